package texttest

import (
	"flag"
	"fmt"
	"go/ast"
	"go/build/constraint"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pvsgo/gen/build"
	"pvsgo/gen/emit"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
	"pvsgo/translate/interp"
	"pvsgo/translate/passes"
)

var rounds = flag.Uint64("rounds", 6, "how many awkward fillings to try")

// driver stands for the kernel of an analysis.
const driver = "pvsgo/analysis/chance/draw/kernel"

// An outcome is what must not depend on the filling, but for the identifiers.
type outcome struct {
	shape       map[string]int // how often each kind of node has each kind of child; declarations may be sorted by name
	value       string
	identifiers map[string]bool
}

func TestTextStaysTextInGo(t *testing.T) {
	packages := compiledPackages(t)
	var want outcome
	if !t.Run("plain", func(t *testing.T) { want = generate(t, plain(), packages) }) {
		return
	}
	// Whatever the emitter calls its own things, a spec may call something too.
	own := slices.DeleteFunc(slices.Sorted(maps.Keys(want.identifiers)), func(name string) bool { return strings.Contains(strings.ToLower(name), "plain") })
	for seed := range *rounds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			got := generate(t, awkward(seed, own), packages)
			if got.value != want.value {
				t.Errorf("the value is %s, but with plain text it is %s", got.value, want.value)
			}
			for _, shape := range []map[string]int{got.shape, want.shape} {
				for edge := range shape {
					if got.shape[edge] != want.shape[edge] {
						t.Fatalf("there are %d of %s, but with plain text there are %d", got.shape[edge], edge, want.shape[edge])
					}
				}
			}
		})
	}
}

// generate writes the filled template as a package and as a program, and inspects both.
func generate(t *testing.T, f filling, packages types.Importer) outcome {
	o := outcome{shape: map[string]int{}, identifiers: map[string]bool{}}
	spec := f.open(t)
	library, err := spec.Package(nil, "", passes.Options{Native: true})
	check(t, err)
	files, err := emit.Package(library, "awkward", spec.Theory.Name)
	check(t, err)
	o.inspect(t, files, packages)

	command, err := spec.Function("ground_entry", passes.Options{Skip: []string{"inline"}})
	check(t, err)
	files, err = emit.MainFor(command, driver)
	check(t, err)
	o.inspect(t, files, packages)
	result, err := interp.New(command, sym.New(sym.Options{Ground: true})).Call(command.Entries[0], 0, value.Int(7))
	check(t, err)
	o.value = result.String()
	return o
}

var ourDirective = regexp.MustCompile(`^//line [\pL\pN._-]+\.pvs:\d+$`)

func (o outcome) inspect(t *testing.T, files build.Files, packages types.Importer) {
	positions := token.NewFileSet()
	var parsed []*ast.File
	for name, text := range files {
		file, err := parser.ParseFile(positions, name, text, parser.ParseComments)
		check(t, err)
		parsed = append(parsed, file)
		// Since go generate reads lines and not syntax, a string counts as much as a comment.
		for _, line := range strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' }) {
			if line = strings.TrimSpace(line); strings.HasPrefix(line, "//") {
				checkComment(t, line)
			}
		}
		for _, group := range file.Comments {
			for _, comment := range group.List {
				checkComment(t, comment.Text)
			}
		}
		ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
			if _, isComment := n.(*ast.CommentGroup); isComment {
				return false
			}
			if len(stack) > 0 {
				o.shape[fmt.Sprintf("%T in %T", n, stack[len(stack)-1])]++
			}
			return true
		})
	}
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}}
	checked, err := (&types.Config{Importer: packages}).Check("awkward", positions, parsed, info)
	check(t, err)
	for name, object := range info.Defs {
		o.identifiers[name.Name] = true
		// To hide one of these may do no harm in this template, but would in some other spec.
		imported := slices.ContainsFunc(checked.Imports(), func(p *types.Package) bool { return p.Name() == name.Name && p.Path() != driver })
		if object != nil && object.Parent() != nil && (imported || types.Universe.Lookup(name.Name) != nil) {
			t.Errorf("%s hides a name that generated code uses", object)
		}
	}
}

func checkComment(t *testing.T, text string) {
	if !ourDirective.MatchString(text) && (text != "//" && !strings.HasPrefix(text, "// ") && !strings.HasPrefix(text, "//\t") || constraint.IsPlusBuild(text)) {
		t.Errorf("a tool may take %q for a directive", text)
	}
}

// compiledPackages imports what generated code may, from Go's build cache.
func compiledPackages(t *testing.T) types.Importer {
	list, err := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}", "pvsgo/runtime/...", driver).Output()
	check(t, err)
	exports := map[string]string{}
	for line := range strings.Lines(string(list)) {
		path, export, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[path] = export
	}
	return importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
}
