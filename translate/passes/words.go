package passes

import (
	"maps"
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// wordsPass is the name under which the making of word forms can be skipped.
const wordsPass = "words"

// runWithWordForms runs the table twice: on p, and on a copy whose slots are words.
func runWithWordForms(p *ir.Program, o Options) error {
	entries := slices.Clone(p.Entries)
	copies := ir.CloneAll(entries)
	if err := runTable(p, o); err != nil {
		return err
	}
	words := &ir.Program{}
	for i, f := range p.Entries[:len(entries)] {
		if worthWords(f, o.Mode) {
			f.Words = gate(copies[i])
			words.Entries = append(words.Entries, f.Words)
		}
	}
	o.Mode, o.gambling = Ground, true
	err := runTable(words, o)
	maps.Copy(p.Tables, words.Tables)
	return err
}

// worthWords reports whether the entry f can be run twice, and repeats anything with unbounded numbers.
func worthWords(f *ir.Func, mode Mode) bool {
	// Go callers see the types of an entry, and the word form has its own aggregates.
	foreign := func(t *types.Type) bool { return mode == Both && t.Kind != types.Number && t.Kind != types.Bool }
	if f.General || f.Body.Has((*ir.Stmt).Acts) || foreign(f.Result) ||
		slices.ContainsFunc(f.Body.Params, func(v *ir.Var) bool { return foreign(v.Type) }) {
		return false
	}
	return slices.ContainsFunc(ir.Reachable(f), func(g *ir.Func) bool {
		repeats := g.Recursive() || g.Body.Has(func(s *ir.Stmt) bool { return s.Op == ir.Loop })
		unbounded := false
		g.Body.Vars(func(v *ir.Var) { unbounded = unbounded || v.Type.Integer && !v.Type.Word() })
		return repeats && unbounded
	})
}

// gate returns an entry that calls f. The slots of an entry are fixed by its
// callers, and this leaves those of f free.
func gate(f *ir.Func) *ir.Func {
	body := &ir.Block{Params: ir.Like(f.Body.Params, nil)}
	body.Results = []*ir.Var{body.Append(&ir.Stmt{Op: ir.Call, Func: f, Args: slices.Clone(body.Params), Pos: f.Pos}, f.Result)}
	return &ir.Func{Name: f.Name, Pos: f.Pos, Body: body, Result: f.Result}
}
