package represent

import (
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// cutEdges cuts to words the numbers in the records and arrays that the word forms of a
// package take and give. Any other aggregate crosses the edge as it is, with all that is in it.
func cutEdges(p *ir.Program, funcs []*ir.Func) {
	var edges []*types.Type
	for _, f := range p.Entries {
		edges = append(edges, f.Result)
		for _, param := range f.Body.Params {
			edges = append(edges, param.Type)
		}
	}
	kept, crossing := map[*types.Type]bool{}, map[*types.Type]bool{}
	keep := func(t *types.Type) { t.Contains(func(part *types.Type) bool { kept[part] = true; return false }) }
	hostValues(funcs, func(v *ir.Var) { keep(v.Type) })
	for _, edge := range edges {
		edge.Contains(func(t *types.Type) bool {
			if crossing[t] = true; t.Kind != types.Record && !p.Tables[t] || t.Notation == types.String {
				keep(t)
			} else {
				for _, key := range t.Params {
					keep(key)
				}
			}
			return false
		})
	}
	for t := range crossing {
		if kept[t] {
			continue
		}
		for i, f := range t.Fields {
			if f.Type.Kind == types.Number {
				t.Fields[i].Type = cutToWord(f.Type)
			}
		}
		if t.Result != nil && t.Result.Kind == types.Number {
			t.Result = cutToWord(t.Result)
		}
	}
}

// hostValues visits the variables that the runtime fills or reads at their declared types.
func hostValues(funcs []*ir.Func, visit func(*ir.Var)) {
	for _, f := range funcs {
		f.Body.Walk(func(s *ir.Stmt) {
			if s.Op == ir.String || s.Op == ir.Host {
				for _, v := range s.Args {
					visit(v)
				}
				for _, v := range s.Dsts {
					visit(v)
				}
			}
		})
	}
}
