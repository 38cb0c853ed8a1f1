package agreement

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"pvsgo/gen/agreement/driver"
	"pvsgo/gen/emit"
	"pvsgo/runtime"
	"pvsgo/translate/ir"
)

//go:embed driver/driver.go
var driverSource []byte

const driverPath = "pvsgo/gen/agreement/driver"

// A Toolchain is a folder with the compiled runtime, against which it calls Go's compiler and linker directly.
// So its builds leave nothing in any cache. They do without Go's inliner, which takes most of the time of an ordinary build.
type Toolchain struct{ Dir, Tools string }

// NewToolchain fills the empty folder dir, from the runtime that this program carries.
func NewToolchain(ctx context.Context, dir string) (Toolchain, error) {
	sources, err := runtime.Files(runtime.Prefix, runtime.Packages()...)
	if err != nil {
		return Toolchain{}, err
	}
	files := map[string][]byte{"pvsgo/go.mod": []byte("module pvsgo\n\ngo " + runtime.GoVersion + ".0\n"), driverPath + "/driver.go": driverSource}
	for name, source := range sources {
		files[runtime.Prefix+"/"+name] = source
	}
	if err := writeFiles(dir, files); err != nil {
		return Toolchain{}, err
	}
	module := filepath.Join(dir, "pvsgo")
	tools, err := runTool(ctx, module, "go", "env", "GOTOOLDIR")
	if err != nil {
		return Toolchain{}, err
	}
	exports, err := runTool(ctx, module, "go", "list", "-trimpath", "-buildvcs=false", "-export", "-deps", "-f", "{{if .Export}}{{.ImportPath}} {{.Export}}{{end}}", "./...")
	if err != nil {
		return Toolchain{}, err
	}
	files = map[string][]byte{} // copies, as Go's cache may be emptied during a long run
	for line := range strings.Lines(exports) {
		path, export, _ := strings.Cut(strings.TrimSpace(line), " ")
		archive := filepath.Join("packages", path+".a")
		if files[archive], err = os.ReadFile(export); err != nil {
			return Toolchain{}, err
		}
		files["importcfg"] = fmt.Appendf(files["importcfg"], "packagefile %s=%s\n", path, filepath.Join(dir, archive))
	}
	return Toolchain{dir, strings.TrimSpace(tools)}, writeFiles(dir, files)
}

func writeFiles(dir string, files map[string][]byte) error {
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, content, 0o600)); err != nil {
			return err
		}
	}
	return nil
}

func runTool(ctx context.Context, dir, tool string, args ...string) (string, error) {
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(ctx, tool, args...)
	command.Dir, command.Stdout, command.Stderr = dir, &stdout, &stderr
	command.Env = append(os.Environ(), "GOWORK=off", "GOFLAGS=", "CGO_ENABLED=0", "GOGC=400")
	if err := command.Run(); err != nil {
		return "", fmt.Errorf("%s: %w: %.1000s%.1000s", filepath.Base(tool), err, &stdout, &stderr)
	}
	return stdout.String(), nil
}

// answers builds p, and returns its answer to each call.
func (t Toolchain) answers(ctx context.Context, p *ir.Program, calls []driver.Call) ([]string, error) {
	files, err := emit.MainFor(p, driverPath)
	if err != nil {
		return nil, err
	}
	return t.answersOf(ctx, files, calls)
}

// answersOf is answers for the files of a main package.
func (t Toolchain) answersOf(ctx context.Context, files map[string][]byte, calls []driver.Call) ([]string, error) {
	dir, err := os.MkdirTemp(t.Dir, "build")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := writeFiles(dir, files); err != nil {
		return nil, err
	}
	imports := "-importcfg=" + filepath.Join(t.Dir, "importcfg")
	compile := []string{imports, "-p=main", "-complete", "-dwarf=false", "-l", "-o=main.a"}
	for name := range files {
		compile = append(compile, name)
	}
	if _, err := runTool(ctx, dir, filepath.Join(t.Tools, "compile"), compile...); err != nil {
		return nil, err
	}
	if _, err := runTool(ctx, dir, filepath.Join(t.Tools, "link"), imports, "-s", "-w", "-o=main.exe", "main.a"); err != nil {
		return nil, err
	}
	var answers []string
	for len(answers) < len(calls) && err == nil {
		var more []string
		more, err = ask(ctx, filepath.Join(dir, "main.exe"), calls[len(answers):])
		answers = append(answers, more...)
	}
	return answers, err
}

// ask returns the answers to the first calls: all of them, or those up to one that ends the process.
func ask(ctx context.Context, executable string, calls []driver.Call) (answers []string, err error) {
	request, err := json.Marshal(calls)
	if err != nil {
		return nil, err
	}
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(ctx, executable)
	command.Stdin, command.Stdout, command.Stderr = bytes.NewReader(request), &stdout, &stderr
	if err := command.Start(); err != nil {
		return nil, err
	}
	ending := command.Wait()
	for replies, answer := json.NewDecoder(&stdout), ""; replies.Decode(&answer) == nil; {
		answers = append(answers, answer)
	}
	if len(answers) < len(calls) {
		answers = append(answers, fmt.Sprintf("crash: %v: %.1000s", ending, &stderr))
	}
	return answers, ctx.Err()
}
