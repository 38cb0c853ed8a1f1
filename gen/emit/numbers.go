package emit

import (
	"math"
	"math/big"

	"github.com/dave/jennifer/jen"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// In the ground form a number is an int64 or else a uint64 if its type's bounds fit one, and a num.Num otherwise.

func (w *function) word(v *ir.Var) expr   { return w.represent(w.use(v), storageOf(v.Type), inInt64) }
func (w *function) number(v *ir.Var) expr { return w.represent(w.use(v), storageOf(v.Type), inNum) }

func (e *emitter) constant(n *big.Rat, t *types.Type) expr {
	switch {
	case t.Kind == types.Bool:
		return atom(jen.Lit(n.Sign() != 0))
	case t.Kind == types.Enum:
		return e.layout(t).tag(int(n.Num().Int64()))
	case n.IsInt() && n.Num().IsInt64():
		return e.represent(integer(n.Num().Int64()), inInt64, storageOf(t))
	case storageOf(t) == inUint64:
		return unsignedLiteral(n.Num())
	}
	return e.variable("number", n.RatString(), func() expr { return call(e.rt("num", "MustParse"), text(n.RatString())) })
}

var wordOperators = map[ir.Op]string{
	ir.Add: "+", ir.Sub: "-", ir.Mul: "*", ir.BitAnd: "&", ir.BitOr: "|", ir.BitXor: "^",
	ir.Less: "<", ir.LessEq: "<=", ir.Equal: "==",
}

// numberFunctions names the operations in the packages num and value alike.
var numberFunctions = map[ir.Op]string{
	ir.Neg: "Neg", ir.Add: "Add", ir.Sub: "Sub", ir.Mul: "Mul", ir.Div: "Div", ir.FloorDiv: "FloorDiv", ir.Mod: "Mod", ir.Power: "Power",
	ir.Floor: "Floor", ir.Ceiling: "Ceiling", ir.Numerator: "Numerator", ir.Denominator: "Denominator",
	ir.BitAnd: "BitAnd", ir.BitOr: "BitOr", ir.BitXor: "BitXor", ir.Less: "Less", ir.LessEq: "LessEq", ir.Equal: "Equal",
}

func divides(op ir.Op) bool {
	return op == ir.Div || op == ir.FloorDiv || op == ir.Mod || op == ir.Power
}

// operation refers to a function of the runtime. A part calls it through a variable,
// since inlining it thousands of times would make the build twenty times longer.
func (w *function) operation(pkg, name string) jen.Code {
	if !w.f.Part {
		return w.rt(pkg, name)
	}
	return w.variable(pkg+name, nil, func() expr { return atom(w.rt(pkg, name)) }).code
}

// numeric returns the result of an operation on numbers.
func (w *function) numeric(s *ir.Stmt) expr {
	x, stored := w.stored(s)
	if t := s.Dst().Type; t.Kind == types.Number {
		return w.represent(x, stored, storageOf(t))
	}
	return x
}

func (w *function) stored(s *ir.Stmt) (expr, storage) {
	switch a := s.Args[0]; {
	case s.Op == ir.Wrap:
		return w.wrapped(s), inUint64
	case s.Op == ir.Narrow && storageOf(s.Dst().Type) == inUint64:
		return w.low(a), inUint64
	case s.Op == ir.Narrow && !s.Dst().Type.Includes(a.Type):
		// In a branch that is never taken, a constant may lie outside what it is narrowed to.
		return w.varying(a), storageOf(a.Type)
	case s.Op == ir.Narrow:
		return w.use(a), storageOf(a.Type)
	}
	if x, ok := w.unsigned(s); ok {
		return x, inUint64
	}
	x, isWord := w.cheapest(s)
	if isWord {
		return x, inInt64
	}
	return x, inNum
}

func (w *function) cheapest(s *ir.Stmt) (x expr, isWord bool) {
	a, b := s.Args[0], s.Args[len(s.Args)-1]
	words := a.Type.Word() && b.Type.Word()
	fits := s.Dst().Type.Word() || s.Dst().Type.Kind == types.Bool
	switch {
	case s.Op == ir.Check:
		return w.check(s)
	case s.Op == ir.IsInteger:
		return w.number(a).method("IsInteger"), false
	case s.Op == ir.Neg && words && fits:
		return unary("-", w.use(a)), true
	case wordOperators[s.Op] != "" && words && fits:
		return binary(w.use(a), wordOperators[s.Op], w.use(b)), true
	case (s.Op == ir.FloorDiv || s.Op == ir.Mod) && a.Type.Integer && b.Type.Word() && b.Type.Lo.Sign() > 0:
		return w.divide(s.Op, a, b), s.Op == ir.Mod || words
	case s.Op == ir.Mod && a.Is(ir.Mul) && w.nested[a.Def] && !b.Type.Word():
		return call(w.rt("num", "MulMod"), w.number(a.Def.Args[0]), w.number(a.Def.Args[1]), w.number(b), w.site(s.Pos)), false
	case len(s.Args) == 2 && a.Type.Word() != b.Type.Word():
		if x, ok := w.mixed(s.Op, a, b); ok {
			return x, false
		}
	}
	var args []expr
	for _, arg := range s.Args {
		args = append(args, w.number(arg))
	}
	if divides(s.Op) {
		args = append(args, w.site(s.Pos))
	}
	return call(w.operation("num", numberFunctions[s.Op]), args...), false
}

// mixed uses the cheaper operations that take one word, where there is one.
func (w *function) mixed(op ir.Op, a, b *ir.Var) (expr, bool) {
	swapped := a.Type.Word()
	if swapped {
		a, b = b, a
	}
	with := func(name string) expr { return call(w.operation("num", name), w.number(a), w.use(b)) }
	switch {
	case op == ir.Add || op == ir.Mul || op == ir.Equal:
		return with(numberFunctions[op] + "Int"), true
	case op == ir.Sub && !swapped && b.Type.Lo.Int64() > math.MinInt64:
		return call(w.operation("num", "AddInt"), w.number(a), unary("-", w.use(b))), true
	case op == ir.Less && !swapped:
		return with("LessInt"), true
	case op == ir.Less:
		return with("GreaterInt"), true
	case op == ir.LessEq && !swapped:
		return not(with("GreaterInt")), true
	case op == ir.LessEq:
		return not(with("LessInt")), true
	}
	return expr{}, false
}

// divide returns the quotient or the remainder of a whole number by a positive word.
func (w *function) divide(op ir.Op, a, b *ir.Var) expr {
	x, y := w.use(a), w.use(b)
	if !a.Type.Word() {
		return call(w.operation("num", numberFunctions[op]+"Int"), w.number(a), y)
	}
	lo, hi := a.Type.Lo.Int64(), a.Type.Hi.Int64()
	if k := b.Type.Lo.Int64(); k == b.Type.Hi.Int64() && y.untyped {
		if shift := b.Type.Lo.TrailingZeroBits(); k == 1<<shift && op == ir.Mod {
			return binary(x, "&", integer(k-1))
		} else if k == 1<<shift {
			return binary(x, ">>", integer(int64(shift)))
		}
		if op == ir.Mod && lo >= -k && hi < k {
			return call(w.rt("num", "WrapUp"), x, y)
		} else if op == ir.Mod && lo >= 0 && hi-k < k {
			return call(w.rt("num", "WrapDown"), x, y)
		}
	}
	if lo < 0 {
		return call(w.rt("num", numberFunctions[op]+"Words"), x, y)
	}
	// Unsigned division needs no correction for signs, and 32 bits divide faster than 64.
	unsigned, operator := "uint64", "/"
	if max(hi, b.Type.Hi.Int64()) <= math.MaxUint32 {
		unsigned = "uint32"
	}
	if op == ir.Mod {
		operator = "%"
	}
	if !y.untyped {
		y = convert(unsigned, y)
	}
	return convert("int64", binary(convert(unsigned, x), operator, y))
}

func (w *function) check(s *ir.Stmt) (x expr, isWord bool) {
	a, t := s.Args[0], s.Types[0]
	name, site := text(t.Text), w.site(s.Pos)
	switch {
	case checksWord(s):
		w.refuse(s, outside(w.use(a), a.Type, t))
		return w.use(a), true
	case t.Word():
		return call(w.operation("num", "Narrow"), w.number(a), integer(t.Lo.Int64()), integer(t.Hi.Int64()), name, site), true
	case t.Hi == nil && t.Lo != nil && t.Lo.IsInt64():
		return call(w.operation("num", "AtLeast"), w.number(a), integer(t.Lo.Int64()), name, site), false
	}
	return call(w.rt("num", "Within"), w.number(a), w.descriptor(t), site), false
}

// refuse raises the fault of the Check s if its operand is wrong.
func (w *function) refuse(s *ir.Stmt, wrong expr) {
	misfit := call(w.rt("num", "Misfit"), w.number(s.Args[0]), text(s.Types[0].Text), w.site(s.Pos))
	w.addAt(s.Pos, jen.If(wrong.code).Block(w.lineDirective(s.Pos), jen.Panic(misfit.code)))
}

// checksWord reports whether the Check s is written as an if, which needs no inlining however large its function.
func checksWord(s *ir.Stmt) bool {
	from, to := s.Args[0].Type, s.Types[0]
	return !s.Args[0].Is(ir.Const) && (from.Word() && (to.Word() || ir.Unsigned(to) && to.Lo.IsInt64()) || storageOf(from) == inUint64 && ir.Unsigned(to))
}

// outside tests whether the word x, of type from, is not of type to.
func outside(x expr, from, to *types.Type) expr {
	below, above := from.Lo.Cmp(to.Lo) < 0, from.Hi.Cmp(to.Hi) > 0
	lo, hi := integer(to.Lo.Int64()), integer(to.Hi.Int64())
	switch {
	case !above:
		return binary(x, "<", lo)
	case !below:
		return binary(x, ">", hi)
	case to.Lo.Sign() == 0 && to.Hi.Sign() >= 0:
		return binary(convert("uint64", x), ">", hi)
	}
	return binary(binary(x, "<", lo), "||", binary(x, ">", hi))
}
