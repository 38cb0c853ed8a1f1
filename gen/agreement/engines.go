package agreement

import (
	"fmt"
	"maps"
	"runtime/debug"
	"strings"

	"pvsgo/gen/agreement/driver"
	"pvsgo/runtime/fault"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
	"pvsgo/translate"
	"pvsgo/translate/interp"
	"pvsgo/translate/ir"
	"pvsgo/translate/load"
	"pvsgo/translate/lower"
	"pvsgo/translate/passes"
)

// A setting is one way to run the passes.
type setting struct {
	mode passes.Mode
	skip []string
}

var (
	allPasses = setting{}
	noPasses  = setting{skip: passes.Optional()}
	bothForms = setting{mode: passes.Both}
	// What these passes remove would hide a fault in ownership.
	ownershipAlone = setting{skip: []string{"inline", "explode", "tidy", "sink"}}
	onTerms        = setting{mode: passes.Symbolic}
)

// An engine runs IR. Some passes serve only the native one.
type engine bool

const (
	interpreter engine = false
	compiler    engine = true
)

func (s setting) options(e engine) passes.Options {
	return passes.Options{Mode: s.mode, Skip: s.skip, Native: e == compiler, Verify: true}
}

func (s setting) String() string {
	text := [...]string{passes.Ground: "ground", passes.Symbolic: "symbolic", passes.Both: "both forms", passes.General: "general"}[s.mode]
	if len(s.skip) > 0 {
		text += " without " + strings.Join(s.skip, ",")
	}
	return text
}

// openWith checks the last theory in text. A loader takes each file name once.
func openWith(loader *load.Loader, file, text string) (*translate.Spec, error) {
	theories, err := loader.Source(file, text)
	if err != nil {
		return nil, err
	}
	return &translate.Spec{Loader: loader, Theory: theories[len(theories)-1]}, nil
}

// oracle returns the value of an expression, computed with no pass at all.
func oracle(spec *translate.Spec, text string, steps int) (string, error) {
	e, err := spec.Loader.Expr(spec.Theory, text, nil)
	if err != nil {
		return "", err
	}
	l := lower.New(spec.Loader, spec.Theory)
	f := l.Expr("oracle", e)
	l.Program()
	v, err := interp.Eval(f, steps)
	if err != nil {
		return "", err
	}
	return v.String(), nil
}

// interpret returns the value of the entry f of p, on arguments in PVS syntax.
func interpret(p *ir.Program, f *ir.Func, steps int, words ...string) (string, error) {
	args := make([]value.Value, len(words))
	for i, word := range words {
		var err error
		if args[i], err = value.Read(f.Body.Params[i].Type, word); err != nil {
			return "", err
		}
	}
	v, err := interp.New(p, driver.NewContext(false)).Call(f, steps, args...)
	if err != nil {
		return "", err
	}
	return v.String(), nil
}

// normalise returns the symbolic value of the first entry of p, if the run is short.
func normalise(p *ir.Program) (term string, err error) {
	const steps, terms = 10_000, 3000
	value.LimitTerms(value.TermCount() + terms)
	defer value.LimitTerms(0)
	defer fault.RecoverLimit(&err)
	v, err := interp.New(p, driver.NewContext(true)).Call(p.Entries[0], steps)
	if err != nil {
		return "", err
	}
	return v.String(), nil
}

// audit adds a check after each number of p, so that a run finds any bound that a
// pass has wrongly claimed, whether or not a result depends on it.
func audit(p *ir.Program) {
	for _, f := range p.Funcs() {
		auditBlock(f.Body)
	}
}

func auditBlock(b *ir.Block) {
	stmts := b.Stmts
	b.Stmts = nil
	check := func(vs []*ir.Var) {
		for _, v := range vs {
			if v.Type.Integer && !b.Diverges() {
				b.Append(&ir.Stmt{Op: ir.Check, Args: []*ir.Var{v}, Types: []*types.Type{v.Type}}, v.Type)
			}
		}
	}
	check(b.Params)
	for _, s := range stmts {
		for _, inner := range s.Blocks {
			auditBlock(inner)
		}
		b.Stmts = append(b.Stmts, s)
		check(s.Dsts)
	}
}

// link returns one program with the entries of them all, so that one build serves.
func link(programs ...*ir.Program) *ir.Program {
	linked := &ir.Program{Tables: map[*types.Type]bool{}, Recycled: map[*types.Type]bool{}}
	for _, p := range programs {
		linked.Entries = append(linked.Entries, p.Entries...)
		maps.Copy(linked.Tables, p.Tables)
		maps.Copy(linked.Recycled, p.Recycled)
	}
	return linked
}

// caught turns a panic of the compiler into an error, so that its cause can be shrunk.
func caught(run func() error) (err error) {
	defer func() {
		if raised := recover(); raised != nil {
			stack := string(debug.Stack())
			err = fmt.Errorf("panic: %v\n%.1000s", raised, stack[strings.LastIndex(stack, "\npanic(")+1:])
		}
	}()
	return run()
}
