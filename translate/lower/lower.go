// Package lower turns typed theories into IR. It lowers only what its entries
// reach, with one function for each declaration and instance, and optimises nothing.
//
// Vocabulary:
//
//   - A type or an expression is open if it mentions a local variable, and closed
//     otherwise. The formals of the user's own theory count as constants.
//   - The slot of a PVS type is the run-time type of a place declared with it.
//     Its bounds are checked, so they come only from what the spec declares.
//   - A want is the slot that a value is about to enter, or nil. Literals are
//     built at that type.
//
// Lowering refuses a checked expression only for its size (budget.go). What cannot
// be run becomes an Unknown or a Fail, which is an error only if evaluation reaches it.
package lower

import (
	"slices"

	"pvsgo/parser/source"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

// Names tells what is visible at the end of a theory. A *load.Loader does.
type Names interface {
	Lookup(theory *typed.Theory, name string) []typed.Use
	Abbreviations(theory *typed.Theory) map[string]typed.Instance
	Builtin(theory, name string) *typed.Decl
}

// A Lowerer builds one program. It belongs to the goroutine that uses its loader.
type Lowerer struct {
	program ir.Program

	naming
	typeTable
	budget
	spans     map[typed.Type]*span
	constants constantCache

	instances  map[*typed.Decl][]*instance
	folds      map[foldKey]*ir.Func
	identified map[*ir.Func]int  // see identity
	effects    map[*ir.Func]bool // in the function, its closures or its callees
	gaps       map[*ir.Func]bool // see builder.gap

	checked         bool // see Check
	marksDecisions  bool
	opaque          map[*typed.Decl]bool
	unset           []*typed.Decl // see Needs
	missing         map[*ir.Func][]*typed.Decl
	describeSymbols bool
	undescribed     []*instance // symbols whose types are not yet among the axioms
}

// New returns a Lowerer for expressions and declarations as the theory sees them.
func New(names Names, theory *typed.Theory) *Lowerer {
	return &Lowerer{
		naming:    newNaming(names, theory),
		typeTable: newTypeTable(),
		spans:     map[typed.Type]*span{},
		constants: constantCache{},
		instances: map[*typed.Decl][]*instance{},
		folds:     map[foldKey]*ir.Func{}, identified: map[*ir.Func]int{},
		effects: map[*ir.Func]bool{},
		gaps:    map[*ir.Func]bool{},
	}
}

// Expr adds an entry without parameters that computes the closed expression e.
func (l *Lowerer) Expr(name string, e typed.Expr) *ir.Func {
	b := l.builderFor(&ir.Func{Name: name, Pos: e.Pos(), Body: &ir.Block{}})
	b.startTesting()
	b.compute(e)
	return l.entry(b.fn)
}

// Function adds an entry for the closed expression e. If e names a definition,
// the entry is that definition, with its parameter lists joined. Otherwise it is as for Expr.
func (l *Lowerer) Function(e typed.Expr) *ir.Func {
	ref, ok := e.(*typed.Ref)
	if !ok {
		return l.Expr("value", e)
	}
	if !runnable(ref.Decl) {
		return l.Expr(ref.Decl.Name, e)
	}
	inst, _ := l.definition(ref)
	f := l.guarded(inst)
	if params := slices.Concat(inst.lists...); len(params) == len(f.Body.Params) && f.Written == nil {
		for _, param := range params {
			f.Written = append(f.Written, l.slotAs(param.Type, exact))
		}
		if ref.Decl.Type != nil {
			f.WrittenResult = l.slotAs(resultAfter(inst.ref.Type(), len(inst.lists)), exact)
		}
	}
	return l.entry(f)
}

// Decl adds an entry for a constant or a formula, as Function does.
func (l *Lowerer) Decl(use typed.Use) (*ir.Func, error) {
	d := use.Decl
	if d.IsType() {
		return nil, source.Errorf(d.Pos, "%s is a type, and has no value", d.Name)
	}
	if use.Generic {
		return nil, source.Errorf(d.Pos, "%s has parameters that are still open: give its actuals, as in %s[...]", d.Name, d.Name)
	}
	return l.Function(&typed.Ref{At: typed.At(d.Pos), Decl: d, Actuals: use.Actuals}), nil
}

// Assume adds a closed formula that holds on every path of a symbolic run.
func (l *Lowerer) Assume(name string, formula typed.Expr) {
	l.program.Assumptions = append(l.program.Assumptions, ir.Formula{Name: name, Func: l.closed(name, formula)})
}

// Axioms adds the given axioms, except those that are generic, have effects or cannot be lowered.
// It also makes Program add what the type of each symbol says beyond its slot.
func (l *Lowerer) Axioms(axioms []typed.Use) {
	l.describeSymbols = true
	for _, use := range axioms {
		if d := use.Decl; !use.Generic && d.Body() != nil {
			l.axiom(l.closed(d.Name, typed.Bind(d.Params, use.Actuals).Expr(d.Body())))
		}
	}
}

// Opaque makes the definitions unknowns, as if they had no bodies. It comes before any entry.
func (l *Lowerer) Opaque(decls map[*typed.Decl]bool) { l.opaque = decls }

// Program returns what has been added. The passes change it, so it is the last call.
func (l *Lowerer) Program() *ir.Program {
	for l.describeSymbols && len(l.undescribed) > 0 {
		symbol := l.undescribed[0]
		l.undescribed = l.undescribed[1:]
		l.describe(symbol)
	}
	return &l.program
}

func (l *Lowerer) describe(inst *instance) {
	t, symbol := inst.ref.Type(), inst.symbol
	if !l.saysMore(t, symbol.Type) {
		return
	}
	f := &ir.Func{Name: inst.ref.Decl.Name + "_type", Pos: inst.ref.Decl.Pos, Body: &ir.Block{}, Result: types.Boolean}
	b := l.builderFor(f)
	b.finish(b.member(t, b.append(&ir.Stmt{Op: ir.Unknown, Symbol: symbol}, symbol.Type)))
	l.axiom(f)
}

func (l *Lowerer) axiom(f *ir.Func) {
	if !l.effects[f] && !l.Incomplete(f) {
		l.program.Axioms = append(l.program.Axioms, ir.Formula{Name: f.Name, Func: f})
	}
}

func (l *Lowerer) entry(f *ir.Func) *ir.Func {
	if !slices.Contains(l.program.Entries, f) {
		l.program.Entries = append(l.program.Entries, f)
	}
	return f
}

// closed returns a function without parameters that computes e.
func (l *Lowerer) closed(name string, e typed.Expr) *ir.Func {
	f := &ir.Func{Name: name, Pos: e.Pos(), Body: &ir.Block{}}
	l.builderFor(f).compute(e)
	return f
}
