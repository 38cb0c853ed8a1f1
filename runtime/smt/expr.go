package smt

// An expr is a node of the solver's own term graph.
//
// Vocabulary:
//
//   - A template is a body with parameters. It has no other variable in it.
//   - A quantifier or a LAMBDA is an uninterpreted operator that has a template,
//     applied to the variables that it captures. So no expr binds a variable,
//     substitution cannot capture one, and a quantifier is an atom until the
//     solver is told what it means.
//
// Invariants:
//
//   - Equal exprs are one pointer.
//   - Every name is generated. No text from a specification reaches the solver.
//   - Building uses nothing that types claim, as a template may be given any argument.

import (
	"encoding/binary"
	"fmt"
	"slices"

	"pvsgo/runtime/types"
)

type expr struct {
	id         int
	op         *operator
	args       []*expr
	variables  []*expr // those in it, in order of id
	quantified bool    // there is a forall in it
}

func (e *expr) sort() *sort { return e.op.result }

type operatorKind uint8

const (
	builtin operatorKind = iota // of SMT-LIB
	numeral
	constructor
	tester
	selector

	// The rest are declared as uninterpreted functions.

	variable
	symbol      // an unknown, or a primitive that SMT-LIB lacks
	application // of a function whose definition is not in sight
	update      // f a ... v
	lambda
	forall
	membership // whether a Data or Opaque value is of typ
)

type operator struct {
	kind   operatorKind
	text   string
	params []*sort // of a constructor or a declared operator
	result *sort

	tag, index int       // of a constructor, tester or selector
	template   *template // of a lambda or a forall
	// typ is the declared type of a variable or of a symbol's result.
	typ *types.Type
	// guard gives the condition under which a symbol's result is of typ. Nil is always.
	guard func(args []*expr) *expr
	// law gives what is known about an application of a primitive.
	law func(e *expr) *expr
}

func (op *operator) declared() bool { return op.kind >= variable }

type template struct {
	captured, bound []*expr
	body            *expr
	types           []*types.Type        // of the variables that a forall binds
	watched         map[*expr][]position // see positions
}

func (t *template) params() []*expr { return slices.Concat(t.captured, t.bound) }

type exprKey struct {
	op   *operator
	args string
}

// A builder makes exprs.
type builder struct {
	sorts
	exprs     map[exprKey]*expr
	operators map[string]*operator
	names     int
	yes, no   *expr

	claims   map[*expr]claim
	typeKeys map[*types.Type]string
}

func newBuilder() *builder {
	b := &builder{
		sorts:     sorts{byType: map[*types.Type]*sort{}, byKey: map[string]*sort{}},
		exprs:     map[exprKey]*expr{},
		operators: map[string]*operator{},
		claims:    map[*expr]claim{},
		typeKeys:  map[*types.Type]string{},
	}
	b.yes, b.no = b.call("true", boolSort), b.call("false", boolSort)
	return b
}

// declare returns the operator with this key, which is op if there is none yet.
// The empty key always gives a new one.
func (b *builder) declare(key string, op operator) *operator {
	if key != "" {
		key = fmt.Sprint(op.kind, " ", op.result.name, " ", sortNames(op.params), ":", key)
	}
	if found := b.operators[key]; found != nil {
		return found
	}
	op.text = b.freshName()
	if key != "" {
		b.operators[key] = &op
	}
	return &op
}

func (b *builder) freshName() string {
	b.names++
	return fmt.Sprint("k", b.names)
}

func (b *builder) variable(t *types.Type) *expr {
	return b.make(b.declare("", operator{kind: variable, result: b.exact(t), typ: t}))
}

// call applies an operator of SMT-LIB.
func (b *builder) call(text string, result *sort, args ...*expr) *expr {
	return b.make(b.fixed(builtin, text, result), args...)
}

func (b *builder) fixed(kind operatorKind, text string, result *sort) *operator {
	key := text + result.name
	if b.operators[key] == nil {
		b.operators[key] = &operator{kind: kind, text: text, result: result}
	}
	return b.operators[key]
}

// make applies op, and simplifies. Numbers are converted to the sorts of op's params.
func (b *builder) make(op *operator, args ...*expr) *expr {
	if op.params != nil {
		args = slices.Clone(args)
		for i, s := range op.params {
			args[i] = b.convert(args[i], s)
		}
	}
	var ids []byte
	for _, arg := range args {
		ids = binary.AppendUvarint(ids, uint64(arg.id))
	}
	key := exprKey{op, string(ids)}
	e := b.exprs[key]
	if e != nil {
		return e
	}
	if e = b.simplify(op, args); e == nil {
		e = &expr{id: len(b.exprs), op: op, args: args, quantified: op.kind == forall}
		if op.kind == variable {
			e.variables = []*expr{e}
		}
		for _, arg := range args {
			e.variables = union(e.variables, arg.variables)
			e.quantified = e.quantified || arg.quantified
		}
	}
	b.exprs[key] = e
	return e
}

func union(xs, ys []*expr) []*expr {
	switch {
	case len(ys) == 0 || slices.Equal(xs, ys):
		return xs
	case len(xs) == 0:
		return ys
	}
	all := slices.Concat(xs, ys)
	slices.SortFunc(all, func(x, y *expr) int { return x.id - y.id })
	return slices.Compact(all)
}

// simplify returns a simpler form of op(args), or nil. It moves every read
// down to the unknown that it reads, which is where types say something.
func (b *builder) simplify(op *operator, args []*expr) *expr {
	if len(args) == 0 {
		return nil
	}
	first := args[0]
	switch {
	case op.kind == builtin:
		return b.simplifyBuiltin(op, args)
	case op.kind != selector && op.kind != application:
		return nil
	case first.is("ite"):
		read := func(arm *expr) *expr { return b.make(op, append([]*expr{arm}, args[1:]...)...) }
		return b.ite(first.args[0], read(first.args[1]), read(first.args[2]))
	case first.op.kind == constructor && first.op.tag == op.tag:
		return first.args[op.index]
	case first.op.kind == lambda:
		return b.convert(b.instance(first, args[1:]), op.result)
	case first.op.kind == update:
		last := len(first.args) - 1
		hit := b.yes
		for i, key := range first.args[1:last] {
			hit = b.and(hit, b.equal(first.op.typ.Params[i], key, args[1+i]))
		}
		if hit == b.yes {
			return first.args[last]
		}
		return b.ite(hit, first.args[last], b.make(op, append([]*expr{first.args[0]}, args[1:]...)...))
	}
	return nil
}

func (b *builder) simplifyBuiltin(op *operator, args []*expr) *expr {
	first := args[0]
	switch {
	case op.text == "to_int" && first.is("to_real"), op.text == "not" && first.is("not"):
		return first.args[0]
	case op.text == "is_int" && first.is("to_real"), op.text == "=" && first == args[1]:
		return b.yes
	case op.text == "=" && bare(first).op.kind == numeral && bare(args[1]).op.kind == numeral:
		return b.no
	case op.text != "ite":
		return nil
	case first == b.yes || args[1] == args[2]:
		return args[1]
	case first == b.no:
		return args[2]
	case args[1].is("to_real") && args[2].is("to_real"):
		return b.convert(b.ite(first, bare(args[1]), bare(args[2])), realSort)
	}
	return nil
}

func (e *expr) is(text string) bool { return e.op.kind == builtin && e.op.text == text }

// bare returns e without its conversion to Real.
func bare(e *expr) *expr {
	if e.is("to_real") {
		return e.args[0]
	}
	return e
}

func (b *builder) not(p *expr) *expr { return b.call("not", boolSort, p) }

func (b *builder) and(p, q *expr) *expr {
	switch {
	case p == b.yes || q == b.no:
		return q
	case q == b.yes || p == b.no:
		return p
	}
	return b.call("and", boolSort, p, q)
}

func (b *builder) implies(p, q *expr) *expr {
	if p == b.yes || q == b.yes {
		return q
	}
	return b.call("=>", boolSort, p, q)
}

func (b *builder) ite(cond, x, y *expr) *expr {
	x, y = b.align(x, y)
	return b.call("ite", x.sort(), cond, x, y)
}

// equal returns x = y for values of type t. Two functions that agree on their
// domain may differ here outside it, so their equality stays uninterpreted.
func (b *builder) equal(t *types.Type, x, y *expr) *expr {
	if x != y && t.HoldsFunction() {
		return b.make(b.declare("equal", operator{kind: symbol, params: []*sort{x.sort(), y.sort()}, result: boolSort}), x, y)
	}
	return b.compare("=", x, y)
}

// apply returns f(args) for f of type t. It computes through LAMBDAs, updates and IFs.
func (b *builder) apply(t *types.Type, f *expr, args []*expr) *expr {
	parts := b.parts(t)
	last := len(parts) - 1
	op := b.declare("apply", operator{kind: application, params: append([]*sort{b.of(t)}, parts[:last]...), result: parts[last]})
	return b.make(op, append([]*expr{f}, args...)...)
}

// update returns f WITH [(keys) := v] for f of type t.
func (b *builder) update(t *types.Type, f *expr, keys []*expr, v *expr) *expr {
	op := b.declare("update", operator{kind: update, params: append([]*sort{b.of(t)}, b.parts(t)...), result: b.of(t), typ: t})
	return b.make(op, slices.Concat([]*expr{f}, keys, []*expr{v})...)
}

// bind returns the lambda or forall, of sort result, that binds some variables in body.
func (b *builder) bind(kind operatorKind, result *sort, bound []*expr, body *expr) *expr {
	captured := slices.DeleteFunc(slices.Clone(body.variables), func(x *expr) bool { return slices.Contains(bound, x) })
	key := fmt.Sprint(body.id)
	for _, x := range bound {
		key += fmt.Sprint(" ", x.id)
	}
	op := b.declare(key, operator{kind: kind, params: sortsOf(captured), result: result, template: &template{captured: captured, bound: bound, body: body}})
	return b.make(op, captured...)
}

func sortsOf(exprs []*expr) (list []*sort) {
	for _, e := range exprs {
		list = append(list, e.sort())
	}
	return list
}

// instance returns the body of the lambda or forall e, with values for its bound variables.
func (b *builder) instance(e *expr, values []*expr) *expr {
	values = slices.Concat(e.args, values)
	done := map[*expr]*expr{}
	for i, x := range e.op.template.params() {
		done[x] = b.convert(values[i], x.sort())
	}
	var substitute func(*expr) *expr
	substitute = func(e *expr) *expr {
		if len(e.variables) == 0 {
			return e
		}
		if done[e] == nil {
			args := make([]*expr, len(e.args))
			for i, arg := range e.args {
				args[i] = substitute(arg)
			}
			done[e] = b.make(e.op, args...)
		}
		return done[e]
	}
	return substitute(e.op.template.body)
}
