package value

import (
	"cmp"
	"slices"

	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
)

// Op is the operator of a term. Each is shown with its operands.
// An operand may be any value, known or not; a record is a record of terms.
type Op uint8

// The operators.
const (
	NoOp Op = iota // not a term

	// A constant with no definition, written Text.
	OpSymbol
	// [lo hi]. A bound variable called Text, under Index other bound variables. It is free
	// in the conditions that are asked while its scope is built. The operands, which only
	// a LAMBDA's variable has, give a range that its type does not.
	OpVariable
	// r. Field Index of the record term r, which appears nowhere but as such an operand.
	OpField
	// k c1 t1 c2 t2 ... The linear form k + c1*t1 + ...; read it with Linear.
	OpSum
	// d. Accessor Index of d's type. If d's constructor is known, it lacks that field.
	OpAccess
	// f a ... The function f is a table, an IF, an update or a LAMBDA
	// only if it is applied outside its range, on a path that may be infeasible.
	OpApply
	// a ... A call of the function written Text that was not unfolded.
	OpCall

	// a b ... Two or more factors, none of them known.
	OpProduct
	// a b. The divisor is a term or zero.
	OpDiv
	// a b. floor(a / b).
	OpFloorDiv
	// a b. a - b * floor(a / b).
	OpMod
	// a b. The exponent is whole.
	OpPower
	// a. A ceiling is the negated floor of the negation.
	OpFloor
	OpNumerator
	OpDenominator
	// a b, on naturals.
	OpBitAnd
	OpBitOr
	OpBitXor
	// a.
	OpIsInteger

	// p k. In OpLess, OpLessEq and a numeric OpEqual, k is known, and p is a term with no
	// constant part and a positive first coefficient. If p is whole, its coefficients are
	// coprime, k is whole and OpLess is not used; otherwise its first coefficient is 1.
	OpLess
	OpLessEq
	// a b. Of any type but a record.
	OpEqual
	// d. Whether the Enum or Data term d has tag Index. Of two tags, only 0 is tested.
	OpIs
	// a, which is not itself an OpNot.
	OpNot
	// a b.
	OpAnd
	OpOr
	// x ... body. The leading operands are variables. The body says all that their types' bounds do not.
	OpForall
	OpExists
	OpLambda
	// f a ... v. The function f, but with v at (a ...). Index is 1 for |->.
	OpUpdate
	// c a b. The condition is not an OpNot.
	OpIf
)

// MaxVariables limits how many bound variables can be in scope at once.
const MaxVariables = 64

// A Term is the hash-consed form of a value of KindTerm. It can be a map key.
type Term struct {
	node
	index  int
	text   string
	groups []int    // of an OpCall: how many operands each curried list takes
	depth  int      // of its deepest chain of terms
	free   uint64   // bit i is set if the variable with Index i may be free in it
	bounds Interval // of a number
	picks  extremum // of an OpIf
}

// Op returns the operator of v, or NoOp. Unlike Term, it never hash-conses a sum.
func (v Value) Op() Op {
	if v.p == nil {
		return NoOp
	}
	return v.p.op
}

// Term returns the term that v is, or nil.
func (v Value) Term() *Term {
	if !v.IsTerm() {
		return nil
	}
	if v.p.flags&loose != 0 {
		v = build(OpSum, v.p.typ, v.p.parts...)
	}
	return outer[Term](v.p)
}

// Value returns t as a value.
func (t *Term) Value() Value { return Value{p: &t.node} }

// Op returns the operator.
func (t *Term) Op() Op { return t.op }

// Args returns the operands, for reading only.
func (t *Term) Args() []Value { return t.parts }

// Type returns the type of t. Of a symbol, variable, field, accessor, application
// or call it is the declared one, whose bounds hold. Of others it is only compatible.
func (t *Term) Type() *types.Type { return t.typ }

// Index returns the number that the operator takes.
func (t *Term) Index() int { return t.index }

// Text returns the PVS text of a symbol or a called function, or the name of a variable.
func (t *Term) Text() string { return t.text }

// Closed reports whether no bound variable is free in t.
func (t *Term) Closed() bool { return t.free == 0 }

func (t *Term) String() string { return t.Value().String() }

// Symbol returns the unknown of type t that is written text.
func Symbol(text string, t *types.Type) Value {
	return expand(intern(Term{node: node{op: OpSymbol, typ: t}, text: text}, nil))
}

// Variable returns the bound variable that has level others outside it, fewer than
// MaxVariables. It gives both the term to bind and the value to compute with, which
// differ for a record. The optional loHi are as for OpVariable.
func Variable(name string, t *types.Type, level int, loHi ...Value) (binder, v Value) {
	binder = intern(Term{node: node{op: OpVariable, typ: t}, text: name, index: level}, loHi)
	return binder, expand(binder)
}

// Bind returns the OpForall, OpExists or OpLambda term of type t over a normal body.
func Bind(op Op, t *types.Type, binders []Value, body Value) Value {
	return build(op, t, append(slices.Clone(binders), body)...)
}

// Call returns a folded call, with normal arguments, of the function written text.
func Call(text string, groups []int, result *types.Type, args ...Value) Value {
	return expand(intern(Term{node: node{op: OpCall, typ: result}, text: text, groups: groups}, args))
}

// Recall returns the folded call t with other arguments.
func (t *Term) Recall(args []Value) Value { return Call(t.text, t.groups, t.typ, args...) }

// Application returns the OpApply term of f on normal arguments.
func Application(f Value, args ...Value) Value {
	return expand(build(OpApply, f.Type().Result, append([]Value{f}, args...)...))
}

// Updated returns the OpUpdate term that is f but with v at the normal arguments args.
func Updated(f Value, args []Value, v Value, extends bool) Value {
	t := Term{node: node{op: OpUpdate, typ: f.Type()}}
	if extends {
		t.index = 1
	}
	if old := f.Term(); old != nil && old.op == OpUpdate && allSame(old.parts[1:len(old.parts)-1], args) {
		f, t.index = old.parts[0], max(t.index, old.index)
	}
	return intern(t, slices.Concat([]Value{f}, args, []Value{v}))
}

// Expanded returns t as a value to compute with, which for a record is the record of its fields.
func (t *Term) Expanded() Value { return expand(t.Value()) }

// expand turns a term of a record type into the record of its fields.
func expand(v Value) Value {
	t := v.Type()
	if t.Kind != types.Record {
		return v
	}
	p := allocate(len(t.Fields))
	for i, f := range t.Fields {
		p.parts[i] = expand(selection(OpField, f.Type, v, i))
	}
	return p.seal(KindRecord, t, 0)
}

// Whole undoes the expansion of an unknown record: it returns the term
// whose fields, unchanged, make up the record v. Any other v is returned as it is.
func (v Value) Whole() Value {
	if v.Kind() != KindRecord || !v.has(holdsTerm) {
		return v
	}
	var whole Value
	for i, part := range v.p.parts {
		part = part.Whole()
		if part.Op() != OpField || part.Term().index != i || i > 0 && part.p.parts[0] != whole {
			return v
		}
		whole = part.p.parts[0]
	}
	if !alike(whole.p.typ, v.p.typ, false, nil) {
		return v
	}
	return whole
}

func build(op Op, t *types.Type, operands ...Value) Value {
	return intern(Term{node: node{op: op, typ: t}}, operands)
}

func selection(op Op, t *types.Type, of Value, index int) Value {
	return intern(Term{node: node{op: op, typ: t}, index: index}, []Value{of})
}

// adopt gives a new term its operands and what follows from them.
func (t *Term) adopt(operands []Value) {
	t.parts = make([]Value, len(operands))
	for i, v := range operands {
		if u := v.Term(); u != nil {
			v, t.depth = u.Value(), max(t.depth, u.depth+1)
		}
		t.parts[i] = v
		t.free |= freeIn(v)
	}
	switch t.op {
	case OpVariable:
		t.free |= 1 << t.index
	case OpForall, OpExists, OpLambda:
		t.free &^= t.binds()
	case OpIf:
		if knownLeaves(t.parts[1]) && knownLeaves(t.parts[2]) {
			t.flags |= hasKnownLeaves
		} else if t.typ.Kind == types.Number {
			t.picks = extremumOf(t.parts[0], t.parts[1], t.parts[2])
		}
	}
	if t.flags &^= holdsVariable; t.free != 0 {
		t.flags |= holdsVariable
	}
	if t.typ.Kind == types.Number {
		t.bounds = t.deriveBounds()
	}
}

// binds returns the bits of the variables that t binds.
func (t *Term) binds() (mask uint64) {
	if t.op == OpForall || t.op == OpExists || t.op == OpLambda {
		for _, x := range t.parts[:len(t.parts)-1] {
			mask |= 1 << x.Term().index
		}
	}
	return mask
}

// freeIn returns the bits of the variables that are free in the normal value v.
func freeIn(v Value) (mask uint64) {
	for v.has(holdsVariable | holdsFunction) {
		if v.p.kind == KindTerm {
			return mask | v.Term().free
		}
		parts := v.children()
		if len(parts) == 0 {
			break
		}
		for _, part := range parts[:len(parts)-1] {
			mask |= freeIn(part)
		}
		v = parts[len(parts)-1]
	}
	return mask
}

// children returns the values that the normal value v is made of.
func (v Value) children() []Value {
	if v.p.kind == KindTable && v.Table().Complete() {
		return v.Table().Cells()
	}
	return v.p.parts
}

// order sorts the atoms of a sum and the factors of a product, simplest first. It depends on
// structure alone, so that results do not change with the order in which terms were made.
func order(a, b Value) int {
	if a == b {
		return 0
	}
	s, t := a.Term(), b.Term()
	if s == nil || t == nil {
		if a.Kind() == KindNumber && b.Kind() == KindNumber {
			return num.Cmp(a.Num(), b.Num())
		}
		return cmp.Or(cmp.Compare(a.Kind(), b.Kind()), cmp.Compare(a.n, b.n), cmp.Compare(a.Hash(), b.Hash()))
	}
	if c := cmp.Or(cmp.Compare(s.depth, t.depth), cmp.Compare(s.op, t.op), cmp.Compare(s.index, t.index), cmp.Compare(s.text, t.text)); c != 0 {
		return c
	}
	return slices.CompareFunc(s.parts, t.parts, order)
}
