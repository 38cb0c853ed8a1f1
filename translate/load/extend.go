package load

import (
	"path/filepath"

	"pvsgo/parser"
	"pvsgo/parser/ast"
	"pvsgo/translate/check"
	"pvsgo/translate/typed"
)

// An Extension adds declarations at the end of a theory, as a prompt does.
type Extension struct {
	finder  *finder
	theory  *typed.Theory
	checked *check.Extension
}

// Extend returns an extension of a theory that no other imports.
func (l *Loader) Extend(theory *typed.Theory) *Extension {
	return &Extension{l.finder, theory, l.checker.Extend(theory)}
}

// Declare adds the declarations in text, as check.Extension does, and returns their names.
func (x *Extension) Declare(text string) (names []string, err error) {
	decls, err := parser.ParseDecls(ExprName, text)
	if err != nil {
		return nil, err
	}
	for _, d := range decls {
		head := d.Head()
		switch d.(type) {
		case *ast.Importing, *ast.TheoryDecl: // imports are found as if the text stood in the theory's file
			home := x.theory.Pos.File
			head.File.Name = filepath.Join(filepath.Dir(home.Name), ExprName)
			x.finder.bySource[head.File] = x.finder.bySource[home]
		}
		if head.Name.Name != "" {
			names = append(names, head.Name.Name)
		}
	}
	return names, x.checked.Declare(decls)
}

// Names returns the names that are visible at the end of a theory, in order.
func (l *Loader) Names(theory *typed.Theory) []string { return l.checker.Names(theory) }
