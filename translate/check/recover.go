package check

import (
	"cmp"
	"slices"

	"pvsgo/parser/ast"
	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

// Recovery lets a definition survive links of the wrong type. When its body fails for that reason,
// the checker has named suspects: expressions without which it may pass. One is cut, which is to say
// read as a placeholder of whatever type its place asks for, and the body is checked again.

// A Mislink is an expression of the wrong type, in the body of a definition.
type Mislink struct {
	Fault    *source.Error // what an ordinary check reports
	Syntax   ast.Expr      // what was cut
	Decl     *typed.Decl   // whose body held it
	Expected typed.Type
	Scope    []*typed.Var // outermost first

	// Placeholder stands in the typed tree as an open port does: it is hole[Expected]
	// of a theory named design. Its Decl is its own, so no two placeholders are equal.
	Placeholder *typed.Ref
}

// Recover makes the checker go on past mislinks, in the theories that it has yet to check.
func (c *Checker) Recover() { c.recovering = true }

// Mislinks returns those of all the theories so far. Within a definition they are in the order of the text.
func (c *Checker) Mislinks() []*Mislink { return c.mislinks }

// mislinkLimit bounds the mislinks of one definition, since each costs another check of its body.
const mislinkLimit = 100

// A draft is the body of a definition under recovery.
type draft struct {
	cuts     map[ast.Expr]*Mislink
	suspects []ast.Expr // of the fault on its way, the likeliest first
	misspelt bool       // the fault is an unknown name, which no wider cut may hide
}

// untyped is the fault of a placeholder whose place does not determine its type.
var untyped = &source.Error{Message: "nothing determines the type of this"}

// body checks the body of d, and recovers from mislinks if that was asked for.
func (e *env) body(d *typed.Decl, syntax ast.Expr, goal typed.Type) (result typed.Expr) {
	c := e.unit.c
	if !c.recovering || e.unit.theory.Builtin {
		return e.expr(syntax, goal)
	}
	inner := *e
	inner.draft = &draft{cuts: map[ast.Expr]*Mislink{}}
	var links []*Mislink
	var untried []ast.Expr // the other suspects of the last link
	for {
		inner.draft.suspects = nil
		for _, link := range links {
			link.Placeholder = nil
		}
		fault := attempt(func() { result = inner.expr(syntax, goal) })
		if fault == nil {
			break
		}
		suspects := filter(inner.draft.suspects, func(x ast.Expr) bool { return x != nil && inner.draft.cuts[x] == nil })
		switch {
		case len(suspects) > 0 && len(links) < mislinkLimit:
			links, untried = append(links, &Mislink{Fault: fault, Decl: d}), suspects
		case len(untried) > 0 && !inner.draft.misspelt:
			delete(inner.draft.cuts, links[len(links)-1].Syntax)
		case len(links) == 0:
			panic(fault)
		default:
			if fault != untyped && len(links) < mislinkLimit {
				defer e.unit.run(func() { panic(fault) })
			}
			e.unit.run(func() { panic(links[0].Fault) })
			panic(followOn)
		}
		last := links[len(links)-1]
		last.Syntax, untried = untried[0], untried[1:]
		inner.draft.cuts[last.Syntax] = last
	}
	links = filter(links, func(link *Mislink) bool { return link.Placeholder != nil }) // the rest lie within later cuts
	slices.SortFunc(links, func(a, b *Mislink) int { return cmp.Compare(a.Syntax.Pos().Offset, b.Syntax.Pos().Offset) })
	c.mislinks = append(c.mislinks, links...)
	return result
}

// suspect names the expressions to cut for the fault that is about to be raised.
func (e *env) suspect(syntax ...ast.Expr) {
	if e.draft != nil {
		e.draft.suspects = syntax
	}
}

// suspectArguments names each argument that alone keeps fun from applying, and then the whole application.
// A later argument is the likelier, as the earlier ones have settled a generic function's parameters.
func (e *env) suspectArguments(fun, arg *term) {
	if e.draft == nil {
		return
	}
	items := arg.items
	if items == nil {
		items = []*term{arg}
	}
	appliesWithout := func(cut func(int) bool) bool {
		trial := slices.Clone(items)
		for i := range trial {
			if cut(i) {
				trial[i] = &term{pos: arg.pos, readings: []*reading{{typ: anyType}}}
			}
		}
		whole := trial[0]
		if arg.items != nil {
			whole = e.tuple(arg.pos, trial)
		}
		return len(e.extendAll(e.heads(fun), whole, false)) > 0
	}
	var suspects []ast.Expr
	for i, item := range slices.Backward(items) {
		if appliesWithout(func(j int) bool { return j == i }) {
			suspects = append(suspects, item.syntax)
		}
	}
	for i := 0; suspects == nil && i < len(items); i++ { // several are wrong: find the first of them
		if appliesWithout(func(j int) bool { return j >= i }) && !appliesWithout(func(j int) bool { return j > i }) {
			suspects = append(suspects, items[i].syntax)
		}
	}
	e.suspect(append(suspects, e.surveying)...)
}

func (e *env) isCut(t *term) bool { return e.draft != nil && e.draft.cuts[t.syntax] != nil }

// surveyDraft is surveyNode under recovery.
func (e *env) surveyDraft(syntax ast.Expr) *term {
	if link := e.draft.cuts[syntax]; link != nil {
		return &term{pos: syntax.Pos(), syntax: syntax, readings: []*reading{{typ: anyType}}, build: func(goal typed.Type) typed.Expr {
			return e.placeholder(link, goal)
		}}
	}
	inner := *e
	inner.surveying = syntax
	t := inner.surveyNode(syntax)
	t.syntax = syntax
	return t
}

func (e *env) placeholder(link *Mislink, goal typed.Type) typed.Expr {
	if link.Expected = definite(sharpen(goal)); !complete(link.Expected) {
		e.suspect()
		panic(untyped)
	}
	link.Scope = nil
	for l := e.locals; l != nil; l = l.outer {
		link.Scope = append(link.Scope, l.variable)
	}
	slices.Reverse(link.Scope)
	pos := link.Syntax.Pos()
	theory := &typed.Theory{Name: "design", Pos: pos, Builtin: true}
	formal := &typed.Decl{Kind: typed.FormalType, Name: "T", Pos: pos, Theory: theory, Nonempty: true}
	theory.Formals = []*typed.Decl{formal}
	hole := &typed.Decl{Kind: typed.Const, Name: "hole", Pos: pos, Theory: theory, Params: theory.Formals, Type: &typed.Named{Decl: formal}}
	theory.List = func() []*typed.Decl { return []*typed.Decl{hole} }
	link.Placeholder = refTo(pos, hole, []typed.Actual{{Type: link.Expected}})
	return link.Placeholder
}
