package passes

import (
	"math/big"
	"slices"

	"pvsgo/runtime/host"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// maxListed is the size of the largest array that is printed cell by cell.
var maxListed = big.NewRat(1<<20, 1)

// Open reports whether running f may meet an unknown, or what cannot be computed exactly.
func Open(f *ir.Func) bool { return opens(ir.Reachable(f))[f] }

func opens(funcs []*ir.Func) map[*ir.Func]bool {
	return reaching(funcs, func(s *ir.Stmt) bool {
		return s.Op == ir.Unknown || quantifies(s) && len(s.Args) == 1 || s.Op == ir.Host && host.Approximates(s.Text)
	})
}

func makesGlobal(s *ir.Stmt) bool { return s.Op == ir.Host && s.Text == "pvsgo_cell_named" }

// reaching finds the functions that may run a statement which satisfies test.
func reaching(funcs []*ir.Func, test func(*ir.Stmt) bool) map[*ir.Func]bool {
	found := map[*ir.Func]bool{}
	for changed := true; changed; {
		changed = false
		for _, f := range funcs {
			if !found[f] && f.Body.Has(func(s *ir.Stmt) bool { return test(s) || found[s.Func] }) {
				found[f], changed = true, true
			}
		}
	}
	return found
}

// chooseForms is the binding-time analysis: it gives the general form to the
// entries that need it, and to what they may call with an unknown.
func chooseForms(p *ir.Program, mode Mode) {
	g := generaliser{open: opens(p.Funcs()), global: reaching(p.Funcs(), makesGlobal), forms: map[*ir.Func]*ir.Func{}}
	needsGeneral := func(f *ir.Func) bool { return mode == General || mode == Symbolic && g.open[f] || yieldsClosure(f) }
	generalGlobals := slices.ContainsFunc(p.Entries, func(f *ir.Func) bool { return g.global[f] && needsGeneral(f) })
	for i, f := range p.Entries {
		switch {
		case !p.Exported(i) && mode == Both:
		case mode == Both:
			p.Entries = append(p.Entries, g.general(f, false))
		case needsGeneral(f), generalGlobals && g.global[f]:
			p.Entries[i] = g.general(f, true)
		}
	}
	for _, formulas := range [][]ir.Formula{p.Axioms, p.Assumptions} {
		for i, formula := range formulas {
			formulas[i].Func = g.general(formula.Func, false)
		}
	}
	for _, f := range p.Funcs() {
		if !f.General { // only an unknown makes a call ask for its measure
			f.Measure = nil
		}
	}
}

type generaliser struct {
	open   map[*ir.Func]bool
	global map[*ir.Func]bool // it uses a global variable, of which each form would have its own
	forms  map[*ir.Func]*ir.Func
}

// general returns the general form of f. A scalar that depends on no unknown stays
// ground where no condition can be open: in a constant, and at the top of an entry.
func (g generaliser) general(f *ir.Func, entry bool) *ir.Func {
	if f == nil || g.forms[f] != nil {
		return g.forms[f]
	}
	form := f.Clone()
	form.General, g.forms[f] = true, form
	form.Measure = g.general(f.Measure, false)
	form.Body.Walk(func(s *ir.Stmt) {
		if s.Func == nil {
			return
		}
		known := !g.open[s.Func] && !g.global[s.Func] && s.Func.Result.Scalar() && !slices.ContainsFunc(s.Args, func(v *ir.Var) bool { return !v.Is(ir.Const) })
		if known && (s.Op == ir.Global || entry && len(f.Body.Params) == 0 && slices.Contains(form.Body.Stmts, s)) {
			return
		}
		s.Func = g.general(s.Func, false)
	})
	if f.Library && f.Text != "" && !sym.IsHelper(f.Name) && len(f.Body.Params) > 0 && mayFoldHelper(f) {
		body := form.Body
		hide := &ir.Stmt{
			Op: ir.Host, Text: host.HideHelpers, Pos: f.Pos, Args: slices.Concat(body.Results, body.Params),
			Symbol: &ir.Symbol{Text: f.Text, Type: f.Result, Groups: f.Groups},
		}
		body.Results = []*ir.Var{body.Append(hide, f.Result)}
	}
	return form
}

// mayFoldHelper reports whether f only computes, and calls a recursive helper of the library, maybe through others.
func mayFoldHelper(f *ir.Func) bool {
	if f.Recursive() {
		return sym.IsHelper(f.Name)
	}
	return !f.Body.Has(func(s *ir.Stmt) bool { return s.Effect }) &&
		f.Body.Has(func(s *ir.Stmt) bool { return s.Op == ir.Call && sym.IsHelper(s.Func.Name) && mayFoldHelper(s.Func) })
}

// yieldsClosure reports whether the result of f may hold a function that can be
// printed only by applying it to an unknown.
func yieldsClosure(f *ir.Func) bool {
	printed := map[*types.Type]bool{}
	f.Result.Contains(func(t *types.Type) bool {
		if t.Kind == types.Func {
			printed[t] = true
		}
		return false
	})
	return len(printed) > 0 && slices.ContainsFunc(ir.Reachable(f), func(g *ir.Func) bool {
		predicates := map[*ir.Stmt]bool{}
		g.Body.Walk(func(s *ir.Stmt) {
			if quantifies(s) {
				predicates[s.Args[0].Def] = true
			}
		})
		return g.Body.Has(func(s *ir.Stmt) bool {
			return s.Op == ir.Lambda && printed[s.Dst().Type] && !predicates[s] && !listable(s)
		})
	})
}

func listable(lambda *ir.Stmt) bool {
	if len(lambda.Args) == 0 {
		return false
	}
	lo, hi := lambda.Args[0].Constant(), lambda.Args[1].Constant()
	return lo == nil || hi == nil || new(big.Rat).Sub(hi, lo).Cmp(maxListed) < 0
}
