package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"pvsgo/gen"
	"pvsgo/gen/emit"
	"pvsgo/translate/ir"
)

// entryPrefix, with a number, names the entry of a formula.
const entryPrefix = "formula"

// A module is a scratch Go module that holds one batch of generated packages.
type module struct {
	dir      string
	packages []string
}

func newModule() (*module, error) {
	dir, err := os.MkdirTemp("", "pvsgo-corpus-")
	if err != nil {
		return nil, err
	}
	return &module{dir: dir}, os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module corpus\n\ngo 1.26\n"), 0o666)
}

func (m *module) remove() { os.RemoveAll(m.dir) }

// clear removes the packages, and leaves the runtime.
func (m *module) clear() {
	os.RemoveAll(filepath.Join(m.dir, "batch"))
	m.packages = nil
}

// add generates a package, and returns its name.
func (m *module) add(p *ir.Program, theory string) (string, error) {
	name := "theory" + strconv.Itoa(len(m.packages))
	_, err := gen.Package(p, theory, filepath.Join(m.dir, "batch", name), "")
	if err == nil {
		m.packages = append(m.packages, name)
	}
	return name, err
}

func (m *module) goCommand(args ...string) ([]byte, error) {
	command := exec.Command("go", slices.Insert(args, 1, "-trimpath")...)
	command.Dir, command.Env = m.dir, append(os.Environ(), "GOWORK=off", "GOFLAGS=")
	return command.CombinedOutput()
}

// typecheckOnly makes go vet skip every analysis but this idle one. It then finds
// what the compiler would refuse, in a fraction of the time.
const typecheckOnly = "-atomic"

// vet returns what is wrong with each package that is not valid Go.
func (m *module) vet() (map[string]string, error) {
	if len(m.packages) == 0 {
		return nil, nil
	}
	out, err := m.goCommand("vet", typecheckOnly, "./batch/...")
	if err == nil {
		return nil, nil
	}
	findings := map[string]string{}
	for _, name := range m.packages {
		// Line directives place a finding in the spec, so only its own run tells whose it is.
		if out, err := m.goCommand("vet", typecheckOnly, "./batch/"+name); err != nil {
			findings[name] = strings.Join(strings.Fields(string(out)), " ")
		}
	}
	if len(findings) == 0 {
		return nil, fmt.Errorf("go vet: %w\n%s", err, out)
	}
	return findings, nil
}

const driverSource = `package main

import (
	"fmt"
	"os"

%s)

var formulas = map[string]func() (bool, error){
%s}

func main() {
	holds, err := formulas[os.Args[1]]()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	} else if !holds {
		os.Exit(%d)
	}
}
`

// falseStatus is how the driver says that a formula is false.
const falseStatus = 10

func formulaName(pkg string, i int) string {
	return pkg + "." + emit.Exported(entryPrefix+strconv.Itoa(i))
}

// buildDriver links one program that runs any formula of the packages, which have these numbers of them.
func (m *module) buildDriver(sizes map[string]int) error {
	if len(sizes) == 0 {
		return nil
	}
	var imports, entries strings.Builder
	for _, pkg := range slices.Sorted(maps.Keys(sizes)) {
		fmt.Fprintf(&imports, "\t%q\n", "corpus/batch/"+pkg)
		for i := range sizes[pkg] {
			fmt.Fprintf(&entries, "\t%q: %[1]s,\n", formulaName(pkg, i))
		}
	}
	source := fmt.Sprintf(driverSource, &imports, &entries, falseStatus)
	if err := os.WriteFile(filepath.Join(m.dir, "batch", "main.go"), []byte(source), 0o666); err != nil {
		return err
	}
	if out, err := m.goCommand("build", "-o", m.driver(), "./batch"); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, out)
	}
	return nil
}

func (m *module) driver() string { return filepath.Join(m.dir, "driver.exe") }

func (m *module) runFormula(pkg string, i int, folder string, timeout time.Duration) outcome {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	var stderr strings.Builder
	command := exec.CommandContext(ctx, m.driver(), formulaName(pkg, i))
	command.Dir, command.Stderr = folder, &stderr
	switch err := command.Run(); {
	case err == nil:
		return outcome{verdict: holds}
	case ctx.Err() != nil:
		return outcome{verdict: unfinished}
	case command.ProcessState.ExitCode() == falseStatus:
		return outcome{verdict: fails}
	default:
		return outcome{stuck, stderr.String() + err.Error()}
	}
}
