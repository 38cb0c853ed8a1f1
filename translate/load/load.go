// Package load finds, parses and checks PVS theories. It is how the rest of
// pvsgo obtains the trees of package typed.
package load

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"pvsgo/parser"
	"pvsgo/parser/ast"
	"pvsgo/parser/source"
	"pvsgo/translate/check"
	"pvsgo/translate/library"
	"pvsgo/translate/typed"
)

// Options configure a Loader.
type Options struct {
	// LibraryPath lists the folders that hold libraries, as PVS_LIBRARY_PATH does.
	LibraryPath []string
}

// A Loader reads each file once and checks each theory once. It and the trees
// that it returns belong to one goroutine at a time.
//
// A fault in a spec is a *source.Error or a source.ErrorList.
type Loader struct {
	finder  *finder
	checker *check.Checker
	defined map[source.Pos]bool // the names that Instance has given values
}

// New returns a loader. It is quick, since the prelude is checked only as far as it is used.
func New(options Options) *Loader {
	f := newFinder(options.LibraryPath)
	return &Loader{f, check.New(prelude(), f), map[source.Pos]bool{}}
}

// Default returns a loader whose library path is PVS_LIBRARY_PATH.
func Default() *Loader {
	return New(Options{LibraryPath: filepath.SplitList(os.Getenv("PVS_LIBRARY_PATH"))})
}

var prelude = sync.OnceValue(func() []*ast.File { return parseEmbedded(library.Prelude) })

// mostParsers bounds the goroutines that parse at start-up, since each builds its own grammar.
const mostParsers = 4

// parseEmbedded parses files in parallel: it is most of what a short run waits for.
func parseEmbedded(files []library.File) []*ast.File {
	parsed := make([]*ast.File, len(files))
	var taken atomic.Int64
	var parsers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), mostParsers, len(files)) {
		parsers.Go(func() {
			for i := int(taken.Add(1)) - 1; i < len(files); i = int(taken.Add(1)) - 1 {
				var err error
				if parsed[i], err = parser.ParseFile(files[i].Name, files[i].Text); err != nil {
					panic(err) // a fault in the command itself, which any test finds
				}
			}
		})
	}
	parsers.Wait()
	return parsed
}

// Theory checks the theory that FILE[@THEORY] names, with all that it imports.
// The default is the theory named like the file, else the last. The .pvs may be left out.
func (l *Loader) Theory(spec string) (*typed.Theory, error) {
	theory, _, err := l.Instance(spec, nil)
	return theory, err
}

func (l *Loader) module(spec string) (ast.Decl, error) {
	path, name := SplitSpec(spec)
	file, err := l.finder.parse(path)
	if err != nil {
		return nil, err
	}
	module := file.Module(name)
	if name == "" {
		if module = file.Module(strings.TrimSuffix(filepath.Base(path), extension)); module == nil {
			module = file.Modules[len(file.Modules)-1]
		}
	} else if generic, _, ok := strings.Cut(name, "["); ok && file.Module(generic) != nil {
		return nil, fmt.Errorf("%s: name just the theory %s, and give each of its parameters with --with NAME=VALUE", spec, generic)
	} else if module == nil {
		var names []string
		for _, m := range file.Modules {
			names = append(names, m.Head().Name.Name)
		}
		return nil, fmt.Errorf("%s has no theory %s; it has %s", path, name, strings.Join(names, ", "))
	}
	return module, nil
}

// SplitSpec takes FILE[@THEORY] apart. It adds .pvs to FILE if only that exists.
func SplitSpec(spec string) (path, theory string) {
	path = spec
	if at := strings.LastIndex(spec, "@"); at >= 0 && !isFile(spec) && !strings.ContainsAny(spec[at:], `/\.`) {
		path, theory = spec[:at], spec[at+1:]
	}
	if !isFile(path) && isFile(path+extension) {
		path += extension
	}
	return path, theory
}

// File checks every theory and datatype of a file, and returns them in order.
func (l *Loader) File(path string) ([]*typed.Theory, error) {
	file, err := l.finder.parse(path)
	if err != nil {
		return nil, err
	}
	return l.checkAll(file)
}

// Source is like File for text in memory. Its imports are found as if it were the file of that name.
func (l *Loader) Source(name, text string) ([]*typed.Theory, error) {
	file, err := l.finder.add(name, []byte(text))
	if err != nil {
		return nil, err
	}
	return l.checkAll(file)
}

// Overlay makes text stand for what the file at path holds. It comes before that file is read.
func (l *Loader) Overlay(path string, text []byte) { l.finder.overlays[path] = text }

func (l *Loader) checkAll(file *ast.File) ([]*typed.Theory, error) {
	var theories []*typed.Theory
	var all, distinct source.ErrorList
	for _, module := range file.Modules {
		if name := module.Head().Name; file.Module(name.Name) != module {
			all.Add(source.Errorf(name.Pos(), "this file already has a theory named %s", name.Name))
		}
		theory, err := l.checker.Check(module)
		theories = append(theories, theory)
		all.Add(err)
	}
	seen := map[*source.Error]bool{}
	for _, fault := range all {
		if !seen[fault] {
			seen[fault] = true
			distinct = append(distinct, fault)
		}
	}
	if distinct != nil {
		return nil, distinct
	}
	return theories, nil
}

// ExprName is the file name in the positions of text given to Expr, Formula, Type and Lookup.
const ExprName = "<expression>"

// Expr checks an expression as if it stood at the end of a theory. The expected type may be nil.
func (l *Loader) Expr(theory *typed.Theory, text string, expected typed.Type) (typed.Expr, error) {
	syntax, err := parser.ParseExpr(ExprName, text)
	if err != nil {
		return nil, err
	}
	return l.checker.Expr(theory, syntax, expected)
}

// Formula checks a boolean expression at the end of a theory, and closes it over the VARs in it.
func (l *Loader) Formula(theory *typed.Theory, text string) (typed.Expr, error) {
	syntax, err := parser.ParseExpr(ExprName, text)
	if err != nil {
		return nil, err
	}
	return l.checker.Formula(theory, syntax)
}

// Type checks a type as if it stood at the end of a theory.
func (l *Loader) Type(theory *typed.Theory, text string) (typed.Type, error) {
	file, err := parser.ParseFile(ExprName, []byte("t: THEORY BEGIN x: VAR\n"+text+"\nEND t"))
	if err != nil {
		return nil, err
	}
	return l.checker.Type(theory, file.Modules[0].(*ast.Theory).Decls[0].(*ast.VarDecl).Type)
}

// Lookup returns the types, constants and formulas that a name such as f, th.f or f[nat]
// denotes at the end of a theory, nearest first. It returns nil if there are none.
func (l *Loader) Lookup(theory *typed.Theory, name string) []typed.Use {
	syntax, _ := parser.ParseExpr(ExprName, name)
	if name, ok := syntax.(*ast.Name); ok {
		uses, _ := l.checker.Lookup(theory, name)
		return uses
	}
	return nil
}

// Axioms returns the axioms of a theory and of each instance that it imports,
// directly or not, but not those of the prelude.
func (l *Loader) Axioms(theory *typed.Theory) []typed.Use { return l.checker.Axioms(theory) }

// Obligations works out the TCCs of a theory, leaving out those that are plainly true.
func (l *Loader) Obligations(theory *typed.Theory) ([]typed.Obligation, error) {
	return l.checker.Obligations(theory)
}

// Abbreviations returns the instances that AS and THEORY = have named, as a theory sees them.
// A name that means several instances there is left out.
func (l *Loader) Abbreviations(theory *typed.Theory) map[string]typed.Instance {
	return l.checker.Abbreviations(theory)
}

// Builtin returns the first declaration of a name in a theory of the prelude, or nil.
func (l *Loader) Builtin(theory, name string) *typed.Decl { return l.checker.Builtin(theory, name) }

// Sources returns the files on disk that the loader has parsed, in the order in which it read them.
func (l *Loader) Sources() []*source.File { return l.finder.sources }
