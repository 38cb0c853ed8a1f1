package pack

// The users of a Go package hold its bit vectors as numbers too, so its entries need no gates.
// Each vector that they meet is packed if it can be, whether or not the spec computes with it.

import (
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// findShown finds the vectors in what the entries and the bindings take and give.
func (k *packer) findShown(funcs []*ir.Func) {
	edges := k.edges()
	eachBinding(funcs, func(s *ir.Stmt) { edges = append(edges, s.Types...) })
	for _, edge := range edges {
		eachFunction(edge, func(t *types.Type) {
			if k.note(t, declaredExtent(t)); t.Notation == types.Bits {
				k.shown[t] = true
			} else if t.Result.Kind == types.Bool {
				k.pinned[t] = true
			}
		})
	}
	for i, export := range k.API.Exports {
		for j, param := range k.Entries[i].Body.Params {
			k.pinDependent(param.Type, export.Extents[j])
		}
	}
	if m := k.API.Machine; m != nil {
		params := k.Entries[m.Step].Body.Params
		k.pinDependent(params[0].Type, m.State.Extents[0])
		for j, input := range params[1:] {
			k.pinDependent(input.Type, m.Inputs[j])
		}
	}
}

// pinDependent pins the vectors in t whose width is another argument or field, though that has a bound.
func (k *packer) pinDependent(t *types.Type, e *ir.Extent) {
	switch {
	case e == nil:
	case t.Kind == types.Record:
		for _, f := range t.Fields {
			k.pinDependent(f.Type, e.Fields[f.Name])
		}
	case t.Kind == types.Func:
		k.pinned[t] = k.pinned[t] || !e.Fixed
		k.pinDependent(t.Result, e.Cell)
	}
}

// show gives the bindings their packed types, and tells the emitter what each packed type stands for.
func (k *packer) show(funcs []*ir.Func) {
	if len(k.shown) == 0 {
		return
	}
	eachBinding(funcs, func(s *ir.Stmt) {
		slots := make([]*types.Type, len(s.Types))
		for i, t := range s.Types {
			slots[i] = k.stored(t)
		}
		s.Types = slots
	})
	k.API.Unpacked = map[*types.Type]*types.Type{}
	for t, stored := range k.inner {
		if stored != t {
			k.API.Unpacked[stored] = t
		}
	}
}

func eachBinding(funcs []*ir.Func, visit func(*ir.Stmt)) {
	for _, f := range funcs {
		f.Body.Walk(func(s *ir.Stmt) {
			if s.Binds() {
				visit(s)
			}
		})
	}
}
