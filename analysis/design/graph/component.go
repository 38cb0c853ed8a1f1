package graph

import (
	"slices"
	"strings"

	"pvsgo/analysis/design/prove"
	"pvsgo/translate/typed"
)

func (b *builder) apply(e *typed.Apply) flow {
	fun, lists := typed.Spine(e)
	var args []typed.Expr
	for _, list := range lists {
		args = append(args, (&typed.Apply{Arg: list}).Args()...)
	}
	n := &node{shape: component, label: "apply"}
	var labels []string
	switch ref, named := fun.(*typed.Ref); {
	case !named || prove.IsHole(ref):
		labels, args = []string{"function"}, slices.Insert(args, 0, fun)
	case ref.Decl.Is("design", "loop") && len(args) == loopArguments:
		return b.loop(e, args)
	default:
		d := ref.Decl
		n.label, labels = d.Name, portNames(d, len(args))
		if d == b.decl {
			n.shape, b.calls = recursion, append(b.calls, n)
		} else if !d.Theory.Builtin && (d.Kind == typed.Const || d.Kind == typed.FormalConst) && d.Body() == nil {
			n.shape = unrefined
		}
	}
	b.feed(n, labels, args)
	return b.finish(n, e)
}

// loopArguments counts those of design.loop: the size, the four parts and the input.
const loopArguments = 6

func (b *builder) loop(e *typed.Apply, args []typed.Expr) flow {
	n := &node{shape: loopBox}
	b.feed(n, []string{"input"}, args[5:])
	uses, links := &port{label: "used by its parts"}, len(b.links)
	if b.absorb(n, uses, args[:5]...); len(b.links) > links {
		n.ports = append(n.ports, uses)
	}
	for _, arg := range args[1:5] {
		part := &port{label: partText(unrestricted(arg)), open: prove.IsHole(arg)}
		n.parts = append(n.parts, part)
		b.noteAll(b.onNode, arg, &part.marks)
	}
	return b.finish(n, e)
}

func partText(e typed.Expr) string {
	switch e := e.(type) {
	case *typed.Lambda:
		return typed.ExprString(e.Body)
	case *typed.Ref:
		if prove.IsHole(e) {
			return ""
		} else if e.Decl.Is("design", "no_step") || e.Decl.Is("design", "no_repetition") {
			return "(empty)"
		}
	}
	return typed.ExprString(e)
}

// unrestricted takes off the conversion that narrows the domain of a function, which the user did not write.
func unrestricted(e typed.Expr) typed.Expr {
	if call, ok := e.(*typed.Apply); ok {
		if ref, ok := call.Fun.(*typed.Ref); ok && ref.Decl.Is("restrict", "restrict") {
			return call.Arg
		}
	}
	return e
}

func portNames(d *typed.Decl, arguments int) (names []string) {
	switch {
	case d.Kind == typed.Constructor:
		for _, f := range d.Variant.Fields {
			names = append(names, f.Name)
		}
		return names
	case d.Theory.Builtin && isOperator(d):
		if arguments == 2 {
			return []string{"left", "right"}
		}
		return nil
	case d.Body() == nil:
		return d.Written
	}
	for lambda, ok := d.Body().(*typed.Lambda); ok; lambda, ok = lambda.Body.(*typed.Lambda) {
		for _, v := range lambda.Params {
			names = append(names, v.Name)
		}
	}
	return names
}

// feed gives n a port for each argument. A constant is written in its port.
func (b *builder) feed(n *node, labels []string, args []typed.Expr) {
	for i, arg := range args {
		p := &port{open: prove.IsHole(arg)}
		if i < len(labels) {
			p.label = labels[i]
		}
		n.ports = append(n.ports, p)
		b.note(b.onPort, arg, &p.marks)
		switch arg = unrestricted(arg); arg.(type) {
		case *typed.Number, *typed.String, *typed.Ref:
			if !p.open {
				p.label = strings.TrimPrefix(p.label+" = "+typed.ExprString(arg), " = ")
			}
		default:
			b.connect(b.value(arg).exits, n, p)
		}
	}
}
