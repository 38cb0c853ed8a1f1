package agreement

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pvsgo/gen"
	"pvsgo/gen/agreement/driver"
	"pvsgo/gen/build"
	"pvsgo/gen/emit"
	"pvsgo/translate"
	"pvsgo/translate/ir"
	"pvsgo/translate/load"
	"pvsgo/translate/passes"
)

// settings lists the first three, and then each optional pass left out alone.
func settings() []setting {
	all := []setting{allPasses, noPasses, bothForms}
	for _, pass := range passes.Optional() {
		all = append(all, setting{skip: []string{pass}})
	}
	return append(all, setting{passes.Both, []string{"ownership"}}, setting{passes.Both, passes.Optional()})
}

func open(text string) (*translate.Spec, error) {
	return openWith(load.New(load.Options{}), "spec.pvs", text)
}

// answersOf builds p quickly, and returns the answers of all its entries on each list of arguments in turn.
func answersOf(t *testing.T, p *ir.Program, runs ...[]string) (answers []string) {
	t.Helper()
	var calls []driver.Call
	for _, args := range runs {
		for entry := range p.Entries {
			calls = append(calls, driver.Call{Entry: entry, Args: args})
		}
	}
	if err := caught(func() (err error) { answers, err = toolchain(t).answers(t.Context(), p, calls); return err }); err != nil {
		t.Fatal(err)
	}
	return answers
}

// hang is how long a build and its runs may take before they count as endless.
const hang = 5 * time.Minute

// native builds p as the product does, and returns the lines that it prints for each list of arguments.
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
