package agreement

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"pvsgo/gen"
	"pvsgo/gen/build"
	"pvsgo/gen/emit"
	"pvsgo/runtime/decide"
	"pvsgo/runtime/sym"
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

// settings lists the first three, and then each optional pass left out alone.
func settings() []setting {
	all := []setting{allPasses, noPasses, bothForms}
	for _, pass := range passes.Optional() {
		all = append(all, setting{skip: []string{pass}})
	}
	return append(all, setting{passes.Both, []string{"ownership"}}, setting{passes.Both, passes.Optional()})
}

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
	text := [...]string{passes.Ground: "ground", passes.Symbolic: "symbolic", passes.Both: "both forms"}[s.mode]
	if len(s.skip) > 0 {
		text += " without " + strings.Join(s.skip, ",")
	}
	return text
}

// open checks the last theory in text.
func open(text string) (*translate.Spec, error) {
	loader := load.New(load.Options{})
	theories, err := loader.Source("spec.pvs", text)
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
	v, err := interp.New(p, sym.New(sym.Options{Ground: true})).Call(f, steps, args...)
	if err != nil {
		return "", err
	}
	return v.String(), nil
}

// normalise returns the symbolic value of the first entry of p, if the run is short.
func normalise(p *ir.Program) (string, error) {
	const steps = 20_000
	strategy, err := decide.ByName("assert")
	if err != nil {
		return "", err
	}
	v, err := interp.New(p, sym.New(sym.Options{Strategy: strategy})).Call(p.Entries[0], steps)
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

// hang is how long a build and its runs may take before they count as endless.
const hang = 5 * time.Minute

// native builds p, and returns the lines that it prints for each list of arguments.
func native(p *ir.Program, runs ...[]string) (outputs [][]string, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), hang)
	defer cancel()
	executable, err := gen.Executable(ctx, p)
	if err != nil {
		return nil, err
	}
	defer executable.Close()
	for _, args := range runs {
		var stdout, stderr bytes.Buffer
		command := exec.CommandContext(ctx, executable.Path, args...)
		command.Stdout, command.Stderr = &stdout, &stderr
		if err := command.Run(); err != nil {
			return nil, fmt.Errorf("%w: %.2000s", err, &stderr)
		}
		lines := strings.Split(strings.TrimSuffix(stdout.String(), "\n"), "\n")
		if len(lines) != len(p.Entries) {
			return nil, fmt.Errorf("%d entries printed %d lines", len(p.Entries), len(lines))
		}
		outputs = append(outputs, lines)
	}
	return outputs, nil
}

// vet runs go vet on main as a main package, and on programs, which have both forms, as a library.
func vet(main *ir.Program, programs ...*ir.Program) error {
	library := link(programs...)
	slices.SortStableFunc(library.Entries, func(f, g *ir.Func) int {
		return strings.Compare(fmt.Sprint(f.General), fmt.Sprint(g.General))
	})
	dir, err := os.MkdirTemp("", "vet")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module vetted\n\ngo 1.26\n"), 0o600); err != nil {
		return err
	}
	if _, err := gen.Package(library, "spec", filepath.Join(dir, "library"), ""); err != nil {
		return err
	}
	files, err := emit.Main(main)
	if err != nil {
		return err
	}
	destination, err := build.Locate(filepath.Join(dir, "command"), "")
	if err != nil {
		return err
	}
	if _, err := destination.Write(files); err != nil {
		return err
	}
	command := exec.Command("go", "vet", "-trimpath", "./library", "./command")
	command.Dir, command.Env = dir, append(os.Environ(), "GOWORK=off", "GOFLAGS=")
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %.2000s", err, output)
	}
	return nil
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
