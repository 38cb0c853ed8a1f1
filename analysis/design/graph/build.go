package graph

import (
	"fmt"
	"slices"
	"strings"

	"pvsgo/analysis/design"
	"pvsgo/analysis/design/prove"
	"pvsgo/parser/operator"
	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

// A flow is an expression as it is drawn.
type flow struct {
	exits []exit // where its value comes from: one for each branch
	head  *node  // the node that a signal starts, or nil if it has none of its own
}

// A builder makes the configuration of one definition.
type builder struct {
	*configuration
	decl      *typed.Decl
	variables map[*typed.Var][]exit
	calls     []*node // of the definition itself
	guard     *node
	plainness map[typed.Expr]bool

	// Where the marks of an expression go: on the node that shows it, or the port that it is linked to.
	onNode, onPort map[typed.Expr]*[]mark
	byPos          map[source.Pos]typed.Expr
}

func configure(d *typed.Decl, marks []mark) *configuration {
	b := &builder{
		configuration: &configuration{title: d.Name, marks: marks}, decl: d,
		variables: map[*typed.Var][]exit{}, plainness: map[typed.Expr]bool{},
		onNode: map[typed.Expr]*[]mark{}, onPort: map[typed.Expr]*[]mark{}, byPos: map[source.Pos]typed.Expr{},
	}
	body := d.Body()
	for range d.Arity {
		if lambda, ok := body.(*typed.Lambda); ok {
			b.inputs(lambda.Params)
			body = lambda.Body
		}
	}
	value := b.value(body)
	// The value of a call that nothing waits for is that of the next round.
	exits := slices.DeleteFunc(slices.Clone(value.exits), func(e exit) bool { return e.node.shape == recursion })
	if b.calls != nil {
		b.repetition = b.add(&node{shape: recursion, label: "repetition"})
		for _, call := range b.calls {
			b.links = append(b.links, link{again, exit{node: call}, b.repetition, nil})
		}
	}
	b.result = b.add(&node{shape: terminal, label: "result"})
	b.connect(exits, b.result, nil)
	for _, m := range marks {
		spot := b.spotOf(m)
		*spot = append(*spot, m)
	}
	if len(b.nodes) > nodeLimit {
		return &configuration{title: fmt.Sprintf("%s is not drawn: it has %d components, and the limit is %d", d.Name, len(b.nodes), nodeLimit), marks: marks}
	}
	return b.configuration
}

func (b *builder) spotOf(m mark) *[]mark {
	first, second := b.onNode, b.onPort
	if m.Kind == design.Precondition || m.Kind == design.OpenPort || m.Kind == design.IllTyped {
		first, second = second, first
	}
	for _, e := range []typed.Expr{m.Expr, b.byPos[m.Pos]} {
		for _, spot := range []*[]mark{first[e], second[e]} {
			if spot != nil {
				return spot
			}
		}
	}
	return &b.result.marks
}

func (b *builder) add(n *node) *node {
	n.guard, b.nodes = b.guard, append(b.nodes, n)
	return n
}

func (b *builder) connect(exits []exit, to *node, p *port) {
	for _, from := range exits {
		b.links = append(b.links, link{data, from, to, p})
	}
}

func (b *builder) inputs(vars []*typed.Var) {
	for _, v := range vars {
		b.variables[v] = []exit{{node: b.add(&node{shape: terminal, label: v.Name})}}
	}
}

// finish adds n, which shows e, once all its inputs are there.
func (b *builder) finish(n *node, e typed.Expr) flow {
	b.note(b.onNode, e, &b.add(n).marks)
	return flow{[]exit{{node: n}}, n}
}

func (b *builder) note(spots map[typed.Expr]*[]mark, e typed.Expr, spot *[]mark) {
	spots[e] = spot
	if b.byPos[e.Pos()] == nil {
		b.byPos[e.Pos()] = e
	}
}

// noteAll notes e with all its parts.
func (b *builder) noteAll(spots map[typed.Expr]*[]mark, e typed.Expr, spot *[]mark) {
	b.note(spots, e, spot)
	typed.Children(e, func(part typed.Expr) { b.noteAll(spots, part, spot) })
}

// absorb makes e a part of the text of n, and links the variables in it to the port.
func (b *builder) absorb(n *node, p *port, list ...typed.Expr) {
	var linked []*typed.Var
	visit := func(e typed.Expr) {
		if local, ok := e.(*typed.Local); ok && !slices.Contains(linked, local.Var) {
			linked = append(linked, local.Var)
			b.connect(b.variables[local.Var], n, p)
		}
	}
	for _, e := range list {
		b.noteAll(b.onNode, e, &n.marks)
		typed.Walk(e, visit)
	}
}

// plain reports whether e reads better as text: it has no component, branch or open port.
// A binder is text unless it hides an open port or a call of the definition.
func (b *builder) plain(e typed.Expr) bool {
	plain, known := b.plainness[e]
	if known {
		return plain
	}
	switch e := e.(type) {
	case *typed.If, *typed.Cases, *typed.Let:
	case *typed.Ref:
		plain = !prove.IsHole(e)
	case *typed.Lambda, *typed.Quant:
		plain = !typed.Contains(e, prove.IsHole) && !typed.Names(e, b.decl)
	default:
		call, applies := e.(*typed.Apply)
		plain = !applies || b.isOperation(call.Fun)
		typed.Children(e, func(part typed.Expr) { plain = plain && b.plain(part) })
	}
	b.plainness[e] = plain
	return plain
}

// isOperation reports whether fun is a built-in operator, or takes a datatype apart.
func (b *builder) isOperation(fun typed.Expr) bool {
	ref, ok := fun.(*typed.Ref)
	return ok && (ref.Decl.Kind == typed.Accessor || ref.Decl.Kind == typed.Recognizer || ref.Decl.Theory.Builtin && isOperator(ref.Decl))
}

func isOperator(d *typed.Decl) bool {
	op := operator.Lookup(d.Name)
	return op.Infix != 0 || op.Prefix != 0
}

func (b *builder) value(e typed.Expr) flow {
	if local, ok := e.(*typed.Local); ok {
		return flow{exits: b.variables[local.Var]}
	} else if b.plain(e) {
		return b.text(e)
	}
	switch e := e.(type) {
	case *typed.Ref:
		return b.finish(&node{shape: openValue, label: "open: " + e.Type().String()}, e)
	case *typed.Let:
		return b.let(e)
	case *typed.If:
		return b.test(e, e.Cond, []string{"true", "false"}, []typed.Expr{e.Then, e.Else}, nil)
	case *typed.Cases:
		return b.cases(e)
	case *typed.Apply:
		return b.apply(e)
	}
	n := &node{shape: component}
	var labels []string
	switch e := e.(type) {
	case *typed.Lambda:
		n.label = "LAMBDA"
		b.inputs(e.Params)
	case *typed.Quant:
		if n.label = "FORALL"; e.Exists {
			n.label = "EXISTS"
		}
		b.inputs(e.Vars)
	case *typed.Record:
		n.label, labels = "(# #)", e.Names
	case *typed.Select:
		n.label = "`" + e.Name
	case *typed.Project:
		n.label = fmt.Sprint("`", e.Index+1)
	case *typed.Inject:
		n.label = fmt.Sprint("IN_", e.Index+1)
	case *typed.Update:
		n.label = "WITH"
	case *typed.List:
		n.label = "(: :)"
	case *typed.Array:
		n.label = "[: :]"
	default:
		n.label = "( , )"
	}
	var parts []typed.Expr
	typed.Children(e, func(part typed.Expr) { parts = append(parts, part) })
	b.feed(n, labels, parts)
	return b.finish(n, e)
}

func (b *builder) text(e typed.Expr) flow {
	n := &node{shape: formula, label: "no case"}
	if _, missing := e.(*typed.NoCase); !missing {
		n.label = typed.ExprString(e)
	}
	b.absorb(n, nil, e)
	return b.finish(n, e)
}

func (b *builder) let(e *typed.Let) flow {
	value := b.value(e.Value)
	var names []string
	for _, v := range e.Vars {
		b.variables[v], names = value.exits, append(names, v.Name)
	}
	if len(value.exits) == 1 && value.exits[0].node == value.head && value.head.name == "" {
		value.head.name = strings.Join(names, ", ")
	}
	body := b.value(e.Body)
	if body.head == nil {
		body.head = value.head
	}
	return body
}

// test draws a choice by subject among the branches. The variables are those of its patterns.
func (b *builder) test(e, subject typed.Expr, labels []string, branches []typed.Expr, vars []*typed.Var) flow {
	n := &node{shape: test, label: "test", exits: labels}
	var from []exit
	if b.plain(subject) {
		n.label = typed.ExprString(subject)
		b.absorb(n, nil, subject)
		if local, ok := subject.(*typed.Local); ok {
			from = b.variables[local.Var]
		}
	} else {
		from = b.value(subject).exits
		b.connect(from, n, nil)
	}
	result := flow{head: b.finish(n, e).head}
	for _, v := range vars {
		b.variables[v] = from
	}
	b.guard = n
	defer func() { b.guard = n.guard }()
	for i, branch := range branches {
		f := b.value(branch)
		if f.head == nil { // a variable: the signal needs a node to end at
			gate := &node{shape: formula, label: typed.ExprString(branch)}
			b.connect(f.exits, gate, nil)
			f = b.finish(gate, branch)
		}
		entry := &port{signal: true}
		f.head.ports = slices.Insert(f.head.ports, 0, entry)
		b.links = append(b.links, link{signal, exit{n, i}, f.head, entry})
		result.exits = append(result.exits, f.exits...)
	}
	return result
}

func (b *builder) cases(e *typed.Cases) flow {
	var labels []string
	var branches []typed.Expr
	var vars []*typed.Var
	for _, branch := range e.Branches {
		label := fmt.Sprint("IN_", branch.Index+1)
		if t := typed.DatatypeOf(e.Subject.Type()); t != nil {
			label = t.Decl.Data.Variants[branch.Index].Constructor.Name
		}
		labels, branches, vars = append(labels, label), append(branches, branch.Body), append(vars, branch.Vars...)
	}
	if e.Else != nil {
		labels, branches = append(labels, "ELSE"), append(branches, e.Else)
	}
	return b.test(e, e.Subject, labels, branches, vars)
}
