package passes

// A package's callers hold values with exact numbers, and its word forms have records and
// arrays of their own, so generated code converts at the edge. Datatypes are never converted.

import (
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/passes/specialise"
)

// makePackageWordForms gives word forms to the exports that gain by one, and to the machine.
func (r *run) makePackageWordForms() {
	exports := slices.DeleteFunc(slices.Clone(r.Entries[:len(r.API.Exports)]), func(f *ir.Func) bool {
		return !worthWords(f, Ground) || !r.finishes(f)
	})
	r.edgeWordForms(exports, ir.CloneAll(exports), nil)
	if m := r.API.Machine; m != nil {
		step, run := r.Entries[m.Step], r.Entries[m.Run]
		if !step.Body.Has((*ir.Stmt).Acts) && r.finishes(step) {
			// With callees of its own, each has them all inlined.
			listing := &specialise.Listing{}
			r.edgeWordForms([]*ir.Func{step, run}, append(ir.CloneAll([]*ir.Func{step}), ir.CloneAll([]*ir.Func{run})...), listing)
			if r.err == nil {
				m.Threads = listing.Thread(r.inner[len(r.inner)-1], r.words[step])
			}
		}
	}
}

// finishes reports whether the result of f has no part that is yet to be computed.
// In a word form such a part could fault when it is too late to run the exact form.
func (r *run) finishes(f *ir.Func) bool {
	delayed := func(s *ir.Stmt) bool {
		return s.Op == ir.Lambda && f.Result.Contains(func(t *types.Type) bool { return t == s.Dst().Type }) && !sameInWords(s)
	}
	return !reaching(ir.Reachable(f), delayed)[f]
}

// sameInWords reports whether the cells of a Lambda meet no slot that a word form cuts down.
func sameInWords(lambda *ir.Stmt) bool {
	cut := func(t *types.Type) bool {
		return t.Contains(func(t *types.Type) bool { return t.Kind == types.Number && !t.Word() && !ir.Unsigned(t) })
	}
	rule := &ir.Func{Body: lambda.Blocks[0], Result: lambda.Dst().Type}
	return !slices.ContainsFunc(ir.Reachable(rule), func(f *ir.Func) bool {
		differs := cut(f.Result) || f.Recursive() || f.Body.Has(func(s *ir.Stmt) bool { return s.Op == ir.Apply })
		f.Body.Vars(func(v *ir.Var) {
			differs = differs || (v.Type.Kind != types.Number || slices.Contains(f.Body.Params, v)) && cut(v.Type)
		})
		return differs
	})
}

// edgeWordForms makes the copies the word forms of the entries. With a listing, those are a machine's step and run.
func (r *run) edgeWordForms(entries, copies []*ir.Func, listing *specialise.Listing) {
	if len(entries) == 0 || r.err != nil {
		return
	}
	inner := &run{Program: &ir.Program{API: &ir.API{}}, Options: r.Options, inWords: true, listing: listing}
	inner.Mode = Ground
	for _, f := range copies {
		inner.Entries = append(inner.Entries, gate(f))
	}
	if start := r.likelyStart(); start != nil && !yieldsClosure(start) {
		inner.API.Machine = &ir.Machine{Start: len(inner.Entries)}
		inner.Entries = append(inner.Entries, ir.CloneAll([]*ir.Func{start})...)
	}
	r.err, r.inner = inner.all(), append(r.inner, inner.Program)
	for i, f := range entries {
		r.words[f] = inner.Entries[i]
	}
}

func (r *run) likelyStart() *ir.Func {
	if r.API == nil || r.API.Machine == nil || r.API.Machine.Start == ir.None {
		return nil
	}
	return r.Entries[r.API.Machine.Start]
}

// compilePrograms is the pass specialise, which is all that a likely start is for.
func (r *run) compilePrograms() {
	start := r.likelyStart()
	guess := specialise.Guess{Likely: start, MayFault: r.inWords}
	if r.listing != nil {
		guess.Listing, guess.Runner = r.listing, r.Entries[1]
	}
	specialise.Run(r.Program, r.hot(), guess)
	if start != nil {
		m := r.API.Machine
		r.Entries, m.Start = slices.Delete(r.Entries, m.Start, m.Start+1), ir.None
	}
}
