package value

// A large part that a value repeats is printed once, under a LET. PVS computes that at
// once, so it must stand where the part has a value whenever the whole has one.
//
// Vocabulary:
//
//   - A region is text that is evaluated as a unit: all of the value, a branch of an
//     IF, or the operands of AND or OR from one on. Regions form a tree.
//   - A part is certain in a region if evaluating the region evaluates it.
//   - A part is safe if it has a value whenever the whole has.
//
// A LET starts the innermost region that holds every use of its part. If the part is neither
// certain there nor safe, the LET delays it under a LAMBDA, which each use applies.

import (
	"slices"
	"strconv"
	"strings"

	"pvsgo/runtime/types"
)

// letSize is the least size, in operators and operands, of a value that is worth a name.
const letSize = 16

// force is what follows the name of a delayed part.
const force = "(TRUE)"

type region struct {
	parent *region
	depth  int
	other  *region // the other branch of an IF that is certain in the parent
	copied bool    // it is written more than once, so it can hold no LET
	lets   []let   // users before what they use
}

type let struct {
	v       Value
	delayed *region // the body of its LAMBDA, if it has one
}

func (r *region) child() *region { return &region{parent: r, depth: r.depth + 1} }

// within returns a region for a part of what has this use.
func (u use) within(outer *region) *region {
	r := outer.child()
	r.copied = u.copied
	return r
}

func (r *region) empty() bool { return r == nil || len(r.lets) == 0 }

// A division is the operands of an IF or of a chain of connectives, and the region that each starts.
type division struct {
	operands []Value
	regions  []*region // the first is nil
}

// A use is a place where a part stands.
type use struct {
	in      *region
	certain bool
	copied  bool // it is written more than once
}

// meet returns the one use that stands for several.
func meet(uses []use) use {
	if len(uses) == 1 {
		return uses[0]
	}
	in, certain := uses[0].in, map[*region]bool{}
	for _, u := range uses {
		for r := u.in; r != in; r = r.parent {
			if r.depth < in.depth {
				r, in = in, r
			}
		}
		for r := u.in; u.certain; r = r.parent {
			if certain[r] = true; !certain[r.other] {
				break
			}
		}
	}
	for in.copied {
		in = in.parent
	}
	return use{in, certain[in], true}
}

// strict returns how many of the leading children of v are evaluated whenever v is.
func strict(v Value) int {
	switch op := v.Op(); {
	case op == OpIf || op == OpAnd || op == OpOr:
		return 1
	case op == OpForall || op == OpExists || op == OpLambda || v.p.kind == KindTable && !v.Table().literal():
		return 0
	}
	return len(v.children())
}

// mayFault reports whether v may lack a value where its operands have one. Types keep no
// predicates, so that holds of most applications, and of any aggregate with a declared type.
func mayFault(v Value) bool {
	switch v.Op() {
	case OpSymbol, OpVariable, OpField, OpSum, OpProduct, OpFloor, OpNumerator, OpDenominator, OpIsInteger,
		OpLess, OpLessEq, OpEqual, OpIs, OpNot, OpAnd, OpOr, OpIf:
		return false
	case OpFloorDiv, OpMod:
		return !Bounds(v.p.parts[1]).positive()
	case OpApply:
		f := v.p.parts[0]
		return f.Op() != OpSymbol || len(v.p.parts) != 2 || !plainlyIn(v.p.parts[1], f.p.typ.Params[0])
	}
	return true
}

// plainlyIn reports whether t is a basic type of the prelude that x is sure to be of.
func plainlyIn(x Value, t *types.Type) bool {
	return t.Text == "bool" || t.Text == "real" || whole(x) && (t.Text == "int" || t.Text == "nat" && Bounds(x).NonNegative())
}

// classify finds the parts that are safe, and those that are large, repeated and in scope.
func (s *scope) classify(counts map[*node]int, postorder []Value) (safe, worthName map[*node]bool) {
	safe, worthName = map[*node]bool{postorder[len(postorder)-1].p: true}, map[*node]bool{}
	for _, v := range slices.Backward(postorder) {
		if safe[v.p] {
			for _, part := range v.children()[:strict(v)] {
				safe[canonical(part).p] = true
			}
		}
	}
	sizes := make(map[*node]int, len(postorder))
	guardable := map[*node][]hazard{} // the parts that are not safe, but only for their accessors
	hazardsOfPart := func(part Value) ([]hazard, bool) {
		p := canonical(part).p
		return guardable[p], guardable[p] != nil || safe[p] || counts[p] == 0 && !strings.HasSuffix(s.names[p], force)
	}
	for _, v := range postorder {
		size := 1
		for _, part := range v.children() {
			size += max(1, sizes[canonical(part).p])
		}
		if !safe[v.p] {
			if hazards, ok := hazardsOf(v, hazardsOfPart); ok && hazards == nil {
				safe[v.p] = true
			} else if ok {
				guardable[v.p] = hazards
			}
		}
		if worthName[v.p] = counts[v.p] > 1 && size >= letSize && freeIn(v)&^s.variables == 0; !worthName[v.p] {
			sizes[v.p] = min(size, letSize)
		}
	}
	return safe, worthName
}

// placeLets returns the region of all of root, and the divisions within it. Those under
// a binder are never used, as its body is placed afresh, with its variables in scope.
func (s *scope) placeLets(root Value) (*region, map[*node]division) {
	if root.Known() { // its text must not depend on which of its parts an engine shares
		return nil, nil
	}
	counts, postorder := s.survey(root)
	if len(postorder) == 0 {
		return nil, nil
	}
	safe, worthName := s.classify(counts, postorder)
	whole, divisions := &region{}, map[*node]division{}
	uses := map[*node][]use{canonical(root).p: {{in: whole, certain: true}}}
	add := func(part Value, u use) {
		if p := canonical(part).p; counts[p] > 0 {
			uses[p] = append(uses[p], u)
		}
	}
	for _, v := range slices.Backward(postorder) {
		if uses[v.p] == nil { // it is a link of a chain
			continue
		}
		u := meet(uses[v.p])
		if worthName[v.p] {
			in, named := u.in, let{v: v}
			if u.copied = false; !u.certain && !safe[v.p] {
				named.delayed = in.child()
				u = use{in: named.delayed, certain: true}
			}
			in.lets = append(in.lets, named)
		}
		switch op := v.Op(); {
		case op == OpIf || op == OpAnd || op == OpOr:
			d := divide(v, u, func(link Value) bool { return counts[link.p] == 1 })
			divisions[v.p] = d
			add(d.operands[0], u)
			for i, operand := range d.operands[1:] {
				add(operand, use{d.regions[i+1], true, u.copied})
			}
		case !u.copied && v.IsTerm() && v.Term().binds() != 0:
			add(v.p.parts[len(v.p.parts)-1], use{in: u.in.child(), certain: true})
		default:
			n := strict(v)
			for i, part := range v.children() {
				add(part, use{u.in, u.certain && i < n, u.copied})
			}
		}
	}
	return whole, divisions
}

func divide(v Value, u use, isLink func(Value) bool) division {
	if v.p.op == OpIf {
		then, otherwise := u.within(u.in), u.within(u.in)
		if u.certain {
			then.other, otherwise.other = otherwise, then
		}
		return division{v.p.parts, []*region{nil, then, otherwise}}
	}
	d := division{operands: chain(v.Term(), isLink), regions: []*region{nil}}
	for in := u.in; len(d.regions) < len(d.operands); {
		in = u.within(in)
		d.regions = append(d.regions, in)
	}
	return d
}

// chain lists the operands of nested uses of one connective.
func chain(t *Term, isLink func(Value) bool) (operands []Value) {
	for pending := []Value{t.parts[1], t.parts[0]}; len(pending) > 0; {
		v := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if v.Op() == t.op && isLink(v) {
			pending = append(pending, v.p.parts[1], v.p.parts[0])
		} else {
			operands = append(operands, v)
		}
	}
	return operands
}

// division returns that of an IF or a connective. One that was not placed has no regions.
func (p *printer) division(t *Term) division {
	if d, ok := p.divisions[&t.node]; ok {
		return d
	}
	return division{t.parts, make([]*region, len(t.parts))}
}

// body writes all of a value or of what a binder binds.
func (p *printer) body(v Value) {
	whole, divisions := p.placeLets(v)
	defer func(outer map[*node]division) { p.divisions = outer }(p.divisions)
	p.divisions = divisions
	p.region(whole, v)
}

// region writes v, which is all of r, after the LETs of r.
func (p *printer) region(r *region, v Value) {
	defer p.leave(p.enter(0))
	p.lets(r)
	p.value(v, openLevel)
}

func (p *printer) lets(r *region) {
	if r.empty() {
		return
	}
	keyword := "LET "
	for _, l := range slices.Backward(r.lets) {
		p.letCount++
		name := p.fresh("t"+strconv.Itoa(p.letCount), types.Int)
		p.write(keyword, name)
		keyword = ", "
		t := l.v.Type()
		if l.delayed == nil {
			if !t.Scalar() {
				p.write(": ", t.Text)
			}
			p.write(" = ")
			p.value(l.v, orLevel)
			p.bind(l.v, name)
			continue
		}
		if !t.Scalar() {
			p.write(": [bool -> ", t.Text, "]")
		}
		unused := p.fresh("go", types.Int)
		p.write(" = (LAMBDA (", unused, ": bool): ")
		p.region(l.delayed, l.v)
		p.write(")")
		delete(p.taken, unused)
		p.bind(l.v, name+force)
	}
	p.write(" IN ")
}
