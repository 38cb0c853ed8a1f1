package printer

import (
	"cmp"
	"strconv"
	"strings"

	"pvsgo/parser/ast"
	"pvsgo/parser/operator"
)

// A context is what stands round an expression, which decides whether it needs parentheses.
// The zero context is a place between brackets or keywords.
type context struct {
	left        operator.Level // an operator must bind tighter than this to stay in the expression
	right       operator.Level // of the operator that comes next
	beforeComma bool
}

func (c context) followedBy(level operator.Level) context { return context{left: c.left, right: level} }

func (c context) precededBy(level operator.Level) context {
	c.left = level
	return c
}

// rightFloor is the level that the right operand of an infix operator must exceed.
func rightFloor(level operator.Level) operator.Level {
	if level.GroupsRight() {
		return level - 1
	}
	return level
}

// operatorOf returns the operator that e names with nothing after it, or the zero Operator.
func operatorOf(e ast.Expr) operator.Operator {
	n, ok := e.(*ast.Name)
	if !ok || n.Library == "" && n.Actuals != nil {
		return operator.Operator{}
	}
	return operator.Lookup(cmp.Or(n.Library, n.Theory, n.ID))
}

// reachOf says how far the operand reaches if e, before parentheses, is read as a prefix operator.
func reachOf(e ast.Expr) operator.Level {
	op := operatorOf(e)
	if op.Name == "IF" {
		return operator.Open
	}
	return op.Prefix
}

func needsParens(e ast.Expr, c context) bool {
	switch e := e.(type) {
	case *ast.Name:
		return (operatorOf(e).Infix != 0 || reachOf(e) != 0) && (c.left != 0 || c.right != 0)
	case *ast.Apply:
		if e.Form == ast.Infix {
			level := operatorOf(e.Func).Infix
			return level <= c.left || c.right > rightFloor(level)
		}
		reach := reachOf(e.Func)
		return reach != 0 && c.right > reach && (e.Form == ast.Prefix || isPlainCall(e))
	case *ast.Coercion:
		// The type would take the arguments or the WITH.
		return operator.Coerce <= c.left || c.right == operator.Postfix || c.right == operator.With
	case *ast.Update:
		return operator.With <= c.left
	case *ast.Binder:
		return e.Kind != ast.SetOf && c.right != 0
	case *ast.Let:
		return c.right != 0 || e.Where && (operator.Where <= c.left || c.beforeComma)
	}
	return false
}

// isPlainCall reports whether a call needs no parentheses round a function that is an operator.
// `<(a)` and `-(a, b)` are calls, but `-(a)` is the prefix form.
func isPlainCall(e *ast.Apply) bool {
	n, ok := e.Func.(*ast.Name)
	return ok && n.Library == "" && n.Theory == "" && n.Mappings == nil && n.Target == nil &&
		(reachOf(n) == 0 || len(e.Args) != 1)
}

func (p *printer) expr(e ast.Expr) { p.exprIn(e, context{}) }

func (p *printer) exprIn(e ast.Expr, c context) { p.operand(e, c, false) }

func (p *printer) optionalExpr(before string, e ast.Expr) {
	if e != nil {
		p.write(before)
		p.expr(e)
	}
}

// operand prints e, in parentheses if c needs them or the caller keeps them.
func (p *printer) operand(e ast.Expr, c context, keepParens bool) {
	if !keepParens && !needsParens(e, c) {
		p.bare(e, c)
		return
	}
	p.write("(")
	p.bare(e, context{})
	p.write(")")
}

var collectionBrackets = [...][2]string{ast.List: {"(: ", " :)"}, ast.Array: {"[: ", " :]"}, ast.Set: {"{: ", " :}"}}

func (p *printer) bare(e ast.Expr, c context) {
	switch e := e.(type) {
	case *ast.Name:
		p.name(e)
	case *ast.Number:
		p.write(e.Text)
	case *ast.String:
		p.quoted('"', []rune(e.Value))
	case *ast.Char:
		p.quoted('\'', []rune{e.Value})
	case *ast.Apply:
		p.apply(e, c)
	case *ast.Tuple:
		p.arguments(e.Items)
	case *ast.Collection:
		list(p, collectionBrackets[e.Kind][0], e.Items, collectionBrackets[e.Kind][1], p.exprIn)
	case *ast.Record:
		list(p, "(# ", e.Assignments, " #)", p.assignment)
	case *ast.Update:
		p.exprIn(e.Target, c.followedBy(operator.With))
		list(p, " WITH [", e.Assignments, "]", p.assignment)
	case *ast.Select:
		if e.X != nil {
			p.exprIn(e.X, c.followedBy(operator.Postfix))
		}
		p.selector(e.Field.Name, e.Index)
		p.actuals(e.Actuals)
	case *ast.Coercion:
		p.exprIn(e.X, c.followedBy(operator.Coerce))
		p.optionalType(" :: ", e.Type)
	case *ast.If:
		p.conditional(e)
	case *ast.Cond:
		p.cond(e)
	case *ast.Cases:
		p.cases(e)
	case *ast.Binder:
		p.binder(e, c)
	case *ast.Let:
		p.let(e, c)
	case *ast.Table:
		p.table(e)
	}
}

func (p *printer) arguments(args []ast.Expr) { list(p, "(", args, ")", p.exprIn) }

func (p *printer) apply(e *ast.Apply, c context) {
	op := operatorOf(e.Func)
	switch e.Form {
	case ast.Call:
		if isPlainCall(e) {
			p.bare(e.Func, context{})
		} else {
			p.exprIn(e.Func, c.followedBy(operator.Postfix))
		}
		p.arguments(e.Args)
	case ast.Infix:
		p.operand(e.Args[0], c.followedBy(op.Infix), breaksChain(op, e.Args[0]))
		p.write(" ", op.Name, " ")
		p.operand(e.Args[1], c.precededBy(rightFloor(op.Infix)), breaksChain(op, e.Args[1]))
	case ast.Prefix:
		p.write(op.Name)
		if op.Name == "NOT" {
			p.write(" ")
		}
		_, isTuple := e.Args[0].(*ast.Tuple)
		p.operand(e.Args[0], c.precededBy(op.Prefix), isTuple)
	case ast.Bracket:
		half := len(op.Name) / 2
		list(p, op.Name[:half]+" ", e.Args, " "+op.Name[half:], p.exprIn)
	}
}

// breaksChain reports whether parentheses keep operand out of a chain, as in `(a = b) = c`.
func breaksChain(op operator.Operator, operand ast.Expr) bool {
	inner, ok := operand.(*ast.Apply)
	return ok && op.Chains && inner.Parens() > 0 && inner.Form == ast.Infix && operatorOf(inner.Func).Chains
}

func (p *printer) selector(field string, index int) {
	p.write("`", cmp.Or(field, strconv.Itoa(index)))
}

func (p *printer) assignment(a *ast.Assignment, c context) {
	for _, step := range a.Path {
		switch {
		case step.Args == nil:
			p.selector(step.Field, step.Index)
		case len(a.Path) == 1 && len(step.Args) == 1 && isIdentifier(step.Args[0]):
			p.expr(step.Args[0])
		default:
			p.arguments(step.Args)
		}
	}
	if a.Maplet {
		p.write(" |-> ")
	} else {
		p.write(" := ")
	}
	p.exprIn(a.Value, c)
}

func isIdentifier(e ast.Expr) bool {
	n, ok := e.(*ast.Name)
	return ok && n.Library == "" && n.Theory == "" && n.Actuals == nil && n.Mappings == nil && n.Target == nil &&
		operatorOf(n).Name == "" && !strings.Contains(n.ID, "!")
}

func (p *printer) conditional(e *ast.If) {
	keyword := "IF "
	for _, branch := range e.Branches {
		p.write(keyword)
		// Straight after IF, an infix operator with no arguments would make IF a name,
		// and a call IF(a, b, c) would take the THEN.
		call, isApply := branch.Guard.(*ast.Apply)
		p.operand(branch.Guard, context{left: operator.Open}, isApply && operatorOf(call.Func).Name == "IF")
		p.optionalExpr(" THEN ", branch.Value)
		keyword = " ELSIF "
	}
	p.optionalExpr(" ELSE ", e.Else)
	p.write(" ENDIF")
}

func (p *printer) cond(e *ast.Cond) {
	list(p, "COND ", e.Branches, "", func(branch *ast.Branch, c context) {
		p.expr(branch.Guard)
		p.write(" -> ")
		p.exprIn(branch.Value, context{beforeComma: c.beforeComma || e.Else != nil})
	})
	p.optionalExpr(", ELSE -> ", e.Else)
	p.write(" ENDCOND")
}

func (p *printer) cases(e *ast.Cases) {
	p.optionalExpr("CASES ", e.X)
	list(p, " OF ", e.Selections, "", func(s *ast.Selection, c context) {
		p.ident(s.Constructor)
		if s.Bindings != nil {
			p.bindingGroup(s.Bindings)
		}
		p.write(": ")
		p.exprIn(s.Value, c)
	})
	p.optionalExpr(" ELSE ", e.Else)
	p.write(" ENDCASES")
}

var binderKeywords = [...]string{ast.Lambda: "LAMBDA ", ast.Forall: "FORALL ", ast.Exists: "EXISTS ", ast.Named: "! "}

func (p *printer) binder(e *ast.Binder, c context) {
	if e.Kind == ast.SetOf {
		p.setOf(e.Bindings, e.Result, e.Body)
		return
	}
	if e.Kind == ast.Named {
		p.name(e.Func)
	}
	p.write(binderKeywords[e.Kind])
	p.bindingGroup(e.Bindings)
	p.optionalType(" -> ", e.Result)
	p.write(": ")
	p.exprIn(e.Body, context{beforeComma: c.beforeComma})
}

func (p *printer) setOf(bindings []*ast.Binding, result ast.Type, body ast.Expr) {
	p.write("{")
	if len(bindings) == 1 && bindings[0].Pred == nil {
		p.binding(bindings[0], context{})
	} else {
		p.bindingGroup(bindings)
	}
	p.optionalType(" -> ", result)
	p.optionalExpr(" | ", body)
	p.write("}")
}

func (p *printer) let(e *ast.Let, c context) {
	if e.Where {
		p.exprIn(e.Body, c.followedBy(operator.Where))
		list(p, " WHERE ", e.Bindings, "", p.letBinding)
		return
	}
	list(p, "LET ", e.Bindings, " IN ", p.letBinding)
	p.exprIn(e.Body, context{beforeComma: c.beforeComma})
}

func (p *printer) letBinding(b *ast.LetBinding, c context) {
	open, close := "(", ") = "
	if len(b.Targets) == 1 {
		open, close = "", " = "
	}
	list(p, open, b.Targets, close, func(target *ast.LetTarget, _ context) {
		p.ident(target.Name)
		p.parameters(target.Params)
		p.optionalType(": ", target.Type)
	})
	p.exprIn(b.Value, c)
}

func (p *printer) table(e *ast.Table) {
	heading := func(h ast.Expr) {
		if h == nil {
			p.write("ELSE")
		}
		p.optionalExpr("", h)
	}
	p.write("TABLE")
	if e.RowExpr != nil {
		p.write(" ")
		p.exprIn(e.RowExpr, context{beforeComma: e.ColumnExpr != nil})
	}
	p.optionalExpr(", ", e.ColumnExpr)
	if e.ColumnHeadings != nil {
		p.write(" |[ ")
		joined(p, e.ColumnHeadings, " | ", heading)
		p.write(" ]|")
	}
	for i, row := range e.Cells {
		if e.RowHeadings != nil {
			p.write(" | ")
			heading(e.RowHeadings[i])
		}
		for _, cell := range row {
			p.write(" |")
			p.optionalExpr(" ", cell)
		}
		p.write(" ||")
	}
	p.write(" ENDTABLE")
}
