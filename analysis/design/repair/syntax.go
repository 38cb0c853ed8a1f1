package repair

// This file finds the text of a typed expression, and makes the edits that replace it.
// A path lists the expressions that hold an offset, outermost first.

import (
	"reflect"
	"slices"
	"strings"

	"pvsgo/analysis/design/prove"
	"pvsgo/parser"
	"pvsgo/parser/ast"
	"pvsgo/parser/printer"
	"pvsgo/translate/typed"
)

// pathTo returns the path to an offset within a node.
func pathTo(root ast.Node, offset int) (path []ast.Expr) {
	syntaxPackage := reflect.TypeFor[ast.Span]().PkgPath()
	var enter func(reflect.Value) bool
	enter = func(v reflect.Value) (found bool) {
		switch v.Kind() {
		case reflect.Interface:
			return enter(v.Elem())
		case reflect.Pointer:
			if v.IsNil() {
				return false
			}
			if e, ok := v.Interface().(ast.Expr); ok {
				if span := e.Base().Span; offset < int(span.From) || offset >= int(span.To) {
					return false
				}
				path, found = append(path, e), true
			}
			return enter(v.Elem()) || found
		case reflect.Slice:
			for i := 0; i < v.Len() && !found; i++ {
				found = enter(v.Index(i))
			}
		case reflect.Struct:
			for i := 0; i < v.NumField() && !found && v.Type().PkgPath() == syntaxPackage; i++ {
				found = enter(v.Field(i))
			}
		}
		return found
	}
	enter(reflect.ValueOf(root))
	return path
}

// locate returns the path within root to the text of x, or nil. Several expressions may start at one place, as f, f(a) and f(a)`b do.
func (at *place) locate(root ast.Node, x typed.Expr) []ast.Expr {
	const mostLevels = 16
	if x.Pos().Filename() != at.report.Source.Name {
		return nil
	}
	path := pathTo(root, x.Pos().Offset)
	if link := at.report.Spec.Loader.MislinkAt(x); link != nil { // whose syntax is of another parse
		i := slices.IndexFunc(path, func(e ast.Expr) bool {
			return e.Base().From == link.Syntax.Base().From && e.Base().To == link.Syntax.Base().To
		})
		return path[:i+1]
	}
	for i := len(path) - 1; i >= max(0, len(path)-mostLevels); i-- {
		if name, ok := path[i].(*ast.Name); ok && name.ID == "hole" && prove.IsHole(x) || at.means(at.textOf(path[i]), x) {
			return path[:i+1]
		}
	}
	return nil
}

func (at *place) textOf(e ast.Expr) string {
	return at.report.Source.Text[e.Base().From:e.Base().To]
}

// brief returns an expression on one short line.
func brief(e ast.Expr) string {
	const width = 60
	text := []rune(printer.Expr(e))
	if len(text) > width {
		return string(text[:width]) + "..."
	}
	return string(text)
}

// replace returns the edit that puts text in the place.
func (at *place) replace(text string) []edit {
	if e, err := parser.ParseExpr("", text); err == nil && needsParentheses(at.path, e) {
		text = "(" + text + ")"
	}
	span := at.node.Base().Span
	return []edit{at.spaced(edit{int(span.From), int(span.To), text})}
}

// keepOnly returns the edits that cut the last expression of a path down to a part of it, which keeps its layout.
func (at *place) keepOnly(path []ast.Expr, part ast.Expr) []edit {
	whole, kept := path[len(path)-1].Base(), part.Base()
	before, after := edit{int(whole.From), int(kept.From), ""}, edit{int(kept.To), int(whole.To), ""}
	if needsParentheses(path, part) {
		before.text, after.text = "(", ")"
	}
	return []edit{before, at.spaced(after)}
}

// spaced keeps the end of an edit from joining the next word, as it would in `f(x)ELSE`.
func (at *place) spaced(e edit) edit {
	if rest := at.report.Source.Text[e.to:]; rest != "" && 'a' <= rest[0]|' ' && rest[0]|' ' <= 'z' {
		e.text += " "
	}
	return e
}

// needsParentheses reports whether e, in the place of the last expression of a path, could bind differently.
func needsParentheses(path []ast.Expr, e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.Apply:
		if e.Form == ast.Call || e.Form == ast.Bracket {
			return false
		}
	case *ast.Update, *ast.Coercion, *ast.Binder, *ast.Let:
	default:
		return false
	}
	old := path[len(path)-1]
	if old.Parens() > 0 || len(path) == 1 {
		return false
	}
	switch parent := path[len(path)-2].(type) {
	case *ast.Apply:
		return parent.Form == ast.Infix || parent.Form == ast.Prefix || parent.Func == old
	case *ast.Let:
		let, ok := e.(*ast.Let)
		return parent.Where || ok && let.Where
	case *ast.If, *ast.Tuple, *ast.Record, *ast.Collection, *ast.Cond, *ast.Cases:
		return false
	}
	return true
}

// tokenAfter returns the offset of the first token at or after an offset.
func (at *place) tokenAfter(offset int) int {
	text := at.report.Source.Text
	for {
		rest := strings.TrimLeft(text[offset:], " \t\n\v\f")
		if offset = len(text) - len(rest); !strings.HasPrefix(rest, "%") {
			return offset
		}
		offset += strings.IndexByte(rest, '\n') // a token follows
	}
}

// afterBranch returns the offset of the ELSIF or ELSE that follows a branch.
func (at *place) afterBranch(b *ast.Branch) int { return at.tokenAfter(at.outerEnd(b.Value)) }

// outerEnd returns the offset just past an expression and the parentheses round it.
func (at *place) outerEnd(e ast.Expr) int {
	end := int(e.Base().To)
	for range e.Parens() {
		end = at.tokenAfter(end) + 1
	}
	return end
}

// outerStart returns the offset of an expression, or of the first of the parentheses round it.
func (at *place) outerStart(e ast.Expr) int {
	start := int(e.Base().From)
	for range e.Parens() {
		start = strings.LastIndexByte(at.report.Source.Text[:start], '(')
	}
	return start
}

// moduleAt returns the theory that holds an offset.
func moduleAt(file *ast.File, offset int) *ast.Theory {
	i := slices.IndexFunc(file.Modules, func(m ast.Decl) bool { return m.Pos().Offset <= offset && offset < m.End().Offset })
	if i < 0 {
		return nil
	}
	theory, _ := file.Modules[i].(*ast.Theory)
	return theory
}
