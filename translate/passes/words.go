package passes

import (
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// makeWordForms takes a copy of the entries through the table, with words for slots.
func (r *run) makeWordForms() {
	if r.inWords {
		return
	}
	r.words = map[*ir.Func]*ir.Func{}
	if r.API != nil {
		r.makePackageWordForms()
		return
	}
	entries := slices.DeleteFunc(slices.Clone(r.Entries), func(f *ir.Func) bool { return !worthWords(f, r.Mode) })
	for i, words := range r.wordForms(entries, false) {
		r.words[entries[i]] = words
	}
}

func (r *run) wordForms(entries []*ir.Func, holes bool) []*ir.Func {
	if len(entries) == 0 {
		return nil
	}
	copied := &run{Program: &ir.Program{}, Options: r.Options, inWords: true, inHoles: holes}
	copied.Mode = Ground
	for _, f := range ir.CloneAll(entries) {
		copied.Entries = append(copied.Entries, gate(f))
	}
	r.err, r.inner = copied.all(), append(r.inner, copied.Program)
	return copied.Entries
}

// worthWords reports whether the entry f can be run twice, and repeats anything with unbounded numbers.
func worthWords(f *ir.Func, mode Mode) bool {
	// Go callers see the types of an entry, and the word form has its own aggregates.
	foreign := func(t *types.Type) bool { return mode == Both && t.Kind != types.Number && t.Kind != types.Bool }
	if f.General || f.Body.Has((*ir.Stmt).Acts) && !f.Restartable || foreign(f.Result) ||
		slices.ContainsFunc(f.Body.Params, func(v *ir.Var) bool { return foreign(v.Type) }) {
		return false
	}
	return slices.ContainsFunc(ir.Reachable(f), func(g *ir.Func) bool {
		repeats := g.Recursive() || g.Body.Has(quantifies)
		unbounded := false
		g.Body.Vars(func(v *ir.Var) {
			unbounded = unbounded || v.Type.Kind == types.Number && !v.Type.Word() && !ir.Unsigned(v.Type) && !v.Is(ir.Const)
		})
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
