// Package check turns syntax trees into typed theories.
//
// A theory is a unit (unit.go) whose declarations are entries, found by name
// (scope.go). The prelude's entries are checked when first used; all others in
// order, as their theory is imported.
//
// An expression takes two passes. The survey goes up the tree and gives each
// node a term, which lists its possible readings (term.go, apply.go). The build
// comes down with the expected type, chooses one reading (choose.go), infers
// its actuals (infer.go) and inserts conversions (convert.go). Nothing backtracks.
//
// A fault abandons its declaration: it travels as a panic with a *source.Error,
// which attempt recovers.
package check

import (
	"errors"
	"slices"

	"pvsgo/parser/ast"
	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

// A Request asks for the theory or datatype that an IMPORTING names.
type Request struct {
	From        *source.File // holds the IMPORTING
	Library     string       // before the @, or ""
	LibraryPath string       // from a LIBRARY declaration of that name, or ""
	Name        string
}

// ErrNotFound is what a Finder returns, perhaps wrapped, when there is no such theory.
var ErrNotFound = errors.New("not found")

// A Finder locates theories outside the prelude.
type Finder interface {
	// Find returns the same *ast.Theory or *ast.Datatype each time.
	Find(Request) (ast.Decl, error)
	// Embedded reports whether the file is part of the command.
	Embedded(*source.File) bool
}

// A Checker checks each theory once. It is not safe for concurrent use.
type Checker struct {
	finder   Finder
	units    map[ast.Decl]*unit
	byTheory map[*typed.Theory]*unit
	index    map[string][]*entry // the exported entries of every unit

	prelude       []*unit
	preludeByName map[string]*unit
	builtins      map[[2]string]*typed.Decl
	derived       map[*typed.Decl]*derivation // by datatype
	predicates    map[*typed.Decl]*typed.Decl // from the formal S: TYPE FROM T to S_pred
	families      map[*typed.Decl]*typed.Decl // from the formal R(D): TYPE to its hidden predicate
	importDepth   int

	recovering bool // see recover.go
	mislinks   []*Mislink
}

// New returns a checker for which the theories of the files, in order, are the prelude.
func New(prelude []*ast.File, finder Finder) *Checker {
	c := &Checker{
		finder:        finder,
		units:         map[ast.Decl]*unit{},
		byTheory:      map[*typed.Theory]*unit{},
		index:         make(map[string][]*entry, 2048),
		preludeByName: map[string]*unit{},
		builtins:      map[[2]string]*typed.Decl{},
		predicates:    map[*typed.Decl]*typed.Decl{},
		families:      map[*typed.Decl]*typed.Decl{},
		derived:       map[*typed.Decl]*derivation{},
	}
	for _, file := range prelude {
		for _, module := range file.Modules {
			c.declareModule(module, true)
		}
	}
	return c
}

// Check checks a theory or a datatype with all that it imports.
// A theory that PVS wrote out for a datatype stands for that datatype.
// An error is a source.ErrorList.
func (c *Checker) Check(module ast.Decl) (*typed.Theory, error) {
	head := module.Head()
	if data := c.generatorOf(Request{From: head.File, Name: head.Name.Name}); data != nil {
		module = data
	}
	u := c.unitOf(module)
	return u.theory, u.faults().Err()
}

// CheckPrelude forces the whole prelude, which is otherwise checked on demand.
func (c *Checker) CheckPrelude() error {
	var all source.ErrorList
	for _, u := range c.prelude {
		for _, en := range u.entries {
			en.finish()
		}
		all = append(all, u.errors...)
	}
	return all.Err()
}

// Builtin returns the first declaration of a name in a prelude theory, or nil.
func (c *Checker) Builtin(theory, name string) *typed.Decl {
	key := [2]string{theory, name}
	if d := c.builtins[key]; d != nil {
		return d
	}
	if u := c.preludeByName[theory]; u != nil {
		for _, en := range u.byName[name] {
			if d := en.force().decl; d != nil {
				c.builtins[key] = d
				return d
			}
		}
	}
	return nil
}

// Expr checks an expression as if it stood at the end of a theory. The expected type may be nil.
func (c *Checker) Expr(theory *typed.Theory, syntax ast.Expr, expected typed.Type) (result typed.Expr, err error) {
	if expected == nil {
		expected = anyType
	}
	err = c.atEnd(theory, func(e *env) { result = e.expr(syntax, expected) })
	return result, err
}

// Formula checks a boolean expression at the end of a theory, and closes it over the VARs in it.
func (c *Checker) Formula(theory *typed.Theory, syntax ast.Expr) (result typed.Expr, err error) {
	err = c.atEnd(theory, func(e *env) { result = e.formula(syntax) })
	return result, err
}

// Type checks a type as if it stood at the end of a theory.
func (c *Checker) Type(theory *typed.Theory, syntax ast.Type) (result typed.Type, err error) {
	err = c.atEnd(theory, func(e *env) { result = e.typ(syntax) })
	return result, err
}

// Lookup returns the types, constants and formulas that a name denotes at the
// end of a theory, nearest first: the theory's own, imported ones, the prelude's.
func (c *Checker) Lookup(theory *typed.Theory, name *ast.Name) (uses []typed.Use, err error) {
	err = c.atEnd(theory, func(e *env) {
		found := slices.Concat(e.globals(name, valueClass), e.globals(name, typeClass), e.globals(name, formulaClass))
		slices.SortStableFunc(found, func(a, b *candidate) int { return int(e.localityOf(a) - e.localityOf(b)) })
		for _, cand := range found {
			uses = append(uses, cand.use())
		}
	})
	return uses, err
}

// Axioms returns the axioms of a theory and of each instance that it imports,
// directly or not, but not those of the prelude.
func (c *Checker) Axioms(theory *typed.Theory) []typed.Use {
	u := c.byTheory[theory]
	var uses []typed.Use
	for _, inst := range append(slices.Clone(u.imports.all), u.self()) {
		if inst.unit.inPrelude() {
			continue
		}
		for _, en := range inst.unit.entries {
			if en.class == formulaClass && en.decl != nil && en.decl.IsAxiom() && !inst.owes(en) {
				uses = append(uses, inst.candidate(en).use())
			}
		}
	}
	return uses
}

// Abbreviations returns the instances that AS and THEORY = have named, as a theory sees them.
func (c *Checker) Abbreviations(theory *typed.Theory) map[string]typed.Instance {
	u := c.byTheory[theory]
	named := map[string]typed.Instance{}
	for _, inst := range append(slices.Clone(u.imports.all), u.self()) {
		for _, en := range inst.unit.entries {
			if en.class != theoryClass {
				continue
			}
			if found := u.env().abbreviations(en.name); len(found) == 1 {
				named[en.name] = typed.Instance{Theory: found[0].unit.theory, Actuals: found[0].actuals}
			}
		}
	}
	return named
}

func (c *Checker) atEnd(theory *typed.Theory, work func(*env)) error {
	u := c.byTheory[theory]
	u.prepare()
	if fault := attempt(func() { work(u.env()) }); fault != nil {
		return fault
	}
	return nil
}

// followOn is the fault of using a declaration whose own fault is already reported.
var followOn = &source.Error{Message: "this depends on a declaration that has an error"}

// attempt runs work and returns the fault that ended it, if any.
func attempt(work func()) (fault *source.Error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *source.Error:
			fault = r
		default:
			panic(r)
		}
	}()
	work()
	return nil
}

func fail(pos source.Pos, format string, args ...any) {
	panic(source.Errorf(pos, format, args...))
}
