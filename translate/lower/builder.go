package lower

import (
	"fmt"
	"math/big"
	"slices"

	"pvsgo/parser/source"
	"pvsgo/runtime/fault"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

// A builder appends the statements of one function.
type builder struct {
	*Lowerer
	fn    *ir.Func
	block *ir.Block
	pos   source.Pos // given to each statement

	// A variable may be bound again in its own scope, since trees share nodes.
	values   map[*typed.Var]*ir.Var
	shadowed []binding

	testing *contracts // nil unless this code tests its types: see Lowerer.Check

	macroSites map[*source.File]source.Pos // where the macros of each library file are being used
	endless    bool                        // the function lists the values of a type that has too many
	generated  bool                        // the function comes with a datatype
	returns    bool                        // the function uses PVSio's return
}

type binding struct {
	variable *typed.Var
	value    *ir.Var
}

// A lazy emits the statements that compute a value, where and if it is called.
type lazy func() *ir.Var

func (l *Lowerer) builderFor(f *ir.Func) *builder {
	return &builder{
		Lowerer: l, fn: f, block: f.Body, pos: f.Pos,
		values: map[*typed.Var]*ir.Var{}, macroSites: map[*source.File]source.Pos{},
	}
}

// finish makes the function yield result.
func (b *builder) finish(result *ir.Var) {
	b.fn.Body.Results = []*ir.Var{result}
	if b.fn.Result == nil {
		b.fn.Result = result.Type
	}
}

func finished(f *ir.Func) bool { return f.Body.Results != nil }

// bind gives v a value until the expression or block being lowered ends. It ignores a nil v.
func (b *builder) bind(v *typed.Var, value *ir.Var) {
	if v != nil {
		b.shadowed = append(b.shadowed, binding{v, b.values[v]})
		b.values[v] = value
	}
}

// bindAll binds one variable to value, or several to its components.
func (b *builder) bindAll(vars []*typed.Var, value *ir.Var) {
	for i, part := range b.spread(value, len(vars)) {
		b.bind(vars[i], part)
	}
}

func (b *builder) unbindTo(mark int) {
	for i := len(b.shadowed) - 1; i >= mark; i-- {
		b.values[b.shadowed[i].variable] = b.shadowed[i].value
	}
	b.shadowed = b.shadowed[:mark]
}

func (b *builder) append(s *ir.Stmt, t *types.Type) *ir.Var {
	s.Pos, s.Args = b.pos, slices.Clone(s.Args) // the passes write to Args
	if s.Effect || s.Op == ir.Call && b.effects[s.Func] {
		b.effects[b.fn] = true
	}
	return b.block.Append(s, t)
}

func (b *builder) emit(op ir.Op, t *types.Type, args ...*ir.Var) *ir.Var {
	return b.append(&ir.Stmt{Op: op, Args: args}, t)
}

func (b *builder) emitAt(op ir.Op, index int, t *types.Type, args ...*ir.Var) *ir.Var {
	return b.append(&ir.Stmt{Op: op, Index: index, Args: args}, t)
}

func (b *builder) call(f *ir.Func, args ...*ir.Var) *ir.Var {
	return b.append(&ir.Stmt{Op: ir.Call, Func: f, Args: args}, f.Result)
}

func (b *builder) fail(t *types.Type, format string, args ...any) *ir.Var {
	return b.failAs(fault.Wrong, t, fmt.Sprintf(format, args...))
}

func (b *builder) failAs(kind fault.Kind, t *types.Type, message string) *ir.Var {
	return b.append(&ir.Stmt{Op: ir.Fail, Text: message, Index: int(kind)}, t)
}

// gap emits a Fail for something that has a meaning in PVS, but none in the IR.
func (b *builder) gap(t *types.Type, format string, args ...any) *ir.Var {
	b.gaps[b.fn] = true
	return b.fail(t, format, args...)
}

func (b *builder) number(n *big.Rat) *ir.Var {
	return b.append(&ir.Stmt{Op: ir.Const, Number: n}, numberType(n.IsInt()))
}

func (b *builder) whole(n *big.Int) *ir.Var { return b.number(new(big.Rat).SetInt(n)) }

func (b *builder) small(n int) *ir.Var { return b.block.Int(b.pos, types.Int, int64(n)) }

func (b *builder) truth(value bool) *ir.Var {
	if value {
		return b.block.Int(b.pos, types.Boolean, 1)
	}
	return b.block.Int(b.pos, types.Boolean, 0)
}

func (b *builder) not(x *ir.Var) *ir.Var { return b.emit(ir.Not, types.Boolean, x) }

// field reads field i of a record or of a datatype value.
func (b *builder) field(x *ir.Var, i int) *ir.Var {
	op := ir.Field
	if x.Type.Kind == types.Data {
		op = ir.Access
	}
	return b.emitAt(op, i, x.Type.Fields[i].Type, x)
}

func (b *builder) fieldNamed(x *ir.Var, name string) *ir.Var {
	return b.field(x, b.fieldIndex(x.Type, name))
}

// spread returns x as n values: itself, or the components of the tuple that it is.
func (b *builder) spread(x *ir.Var, n int) []*ir.Var {
	if n == 1 {
		return []*ir.Var{x}
	}
	parts := make([]*ir.Var, n)
	for i := range parts {
		parts[i] = b.field(x, i)
	}
	return parts
}

// pack is the inverse of spread.
func (b *builder) pack(parts []*ir.Var) *ir.Var {
	if len(parts) == 1 {
		return parts[0]
	}
	return b.emit(ir.Record, b.packed(typesOf(parts)), parts...)
}

func (b *builder) apply(f *ir.Var, args ...*ir.Var) *ir.Var {
	return b.emit(ir.Apply, f.Type.Result, append([]*ir.Var{f}, args...)...)
}

// applyPacked applies f to one value of its domain.
func (b *builder) applyPacked(f, x *ir.Var) *ir.Var {
	return b.apply(f, b.spread(x, len(f.Type.Params))...)
}

// nested returns a block that yields the value of body.
func (b *builder) nested(body lazy, params ...*ir.Var) *ir.Block {
	outer, inner, mark := b.block, &ir.Block{Params: params}, len(b.shadowed)
	b.block = inner
	inner.Results = []*ir.Var{body()}
	b.block = outer
	b.unbindTo(mark)
	return inner
}

// choose emits an If of type t.
func (b *builder) choose(t *types.Type, cond *ir.Var, then, otherwise lazy) *ir.Var {
	return b.append(&ir.Stmt{Op: ir.If, Args: []*ir.Var{cond}, Blocks: []*ir.Block{b.nested(then), b.nested(otherwise)}}, t)
}

func (b *builder) and(x *ir.Var, y lazy) *ir.Var {
	return b.choose(types.Boolean, x, y, func() *ir.Var { return b.truth(false) })
}

func (b *builder) implies(x *ir.Var, y lazy) *ir.Var {
	return b.choose(types.Boolean, x, y, func() *ir.Var { return b.truth(true) })
}

// all emits the conjunction of the tests, which stops at the first that fails.
func (b *builder) all(tests []lazy) *ir.Var {
	switch len(tests) {
	case 0:
		return b.truth(true)
	case 1:
		return tests[0]()
	}
	return b.and(tests[0](), func() *ir.Var { return b.all(tests[1:]) })
}

// byConstructor emits a Switch of type t with a block for each constructor of x.
func (b *builder) byConstructor(t *types.Type, x *ir.Var, body func(tag int) *ir.Var) *ir.Var {
	s := &ir.Stmt{Op: ir.Switch, Args: []*ir.Var{x}}
	for tag := range x.Type.Constructors {
		s.Cases = append(s.Cases, []int{tag})
		s.Blocks = append(s.Blocks, b.nested(func() *ir.Var { return body(tag) }))
	}
	return b.append(s, t)
}

// arguments reads the fields of x, which has the given constructor.
func (b *builder) arguments(x *ir.Var, tag int) []*ir.Var {
	var args []*ir.Var
	for _, i := range x.Type.Constructors[tag].Fields {
		args = append(args, b.field(x, i))
	}
	return args
}

func (b *builder) construct(t *types.Type, tag int, args ...*ir.Var) *ir.Var {
	if t.Kind == types.Enum {
		return b.block.Int(b.pos, t, int64(tag))
	}
	return b.emitAt(ir.Construct, tag, t, args...)
}

func just(x *ir.Var) lazy { return func() *ir.Var { return x } }

func typesOf(vars []*ir.Var) []*types.Type {
	list := make([]*types.Type, len(vars))
	for i, v := range vars {
		list[i] = v.Type
	}
	return list
}
