package num_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"pvsgo/runtime/fault"
	. "pvsgo/runtime/num"
	"pvsgo/runtime/types"
)

const site = "a.pvs:1:2"

// integer draws from the sizes at which the forms and the fast paths change.
func integer(r *rand.Rand) *big.Int {
	sizes := []uint{0, 1, 2, 4, 8, 31, 32, 33, 62, 63, 63, 64, 65, 127, 128, 256, 700}
	size := sizes[r.IntN(len(sizes))]
	n := new(big.Int).Lsh(big.NewInt(1), size)
	switch r.IntN(3) {
	case 0:
		n.Add(n, big.NewInt(r.Int64N(5)-2))
	case 1:
		for bit := range int(size) + 1 {
			n.SetBit(n, bit, r.UintN(2))
		}
	default: // smooth numbers, so that fractions cancel
		for n.SetInt64(1); n.BitLen() < int(size); {
			n.Mul(n, big.NewInt(2+r.Int64N(6)))
		}
	}
	if r.IntN(2) == 0 {
		n.Neg(n)
	}
	return n
}

func rational(r *rand.Rand) *big.Rat {
	if d := integer(r); r.IntN(2) == 0 && d.Sign() != 0 {
		return new(big.Rat).SetFrac(integer(r), d)
	}
	return new(big.Rat).SetInt(integer(r))
}

func floor(x *big.Rat) *big.Rat { return new(big.Rat).SetInt(new(big.Int).Div(x.Num(), x.Denom())) }

func TestAgainstBigRat(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	z := func() *big.Rat { return new(big.Rat) }
	whole := func(n *big.Int) *big.Rat { return z().SetInt(n) }
	for range 15000 {
		x, y := rational(r), rational(r)
		a, b := FromRat(x), FromRat(y)
		is := func(op string, got Num, want *big.Rat) {
			canonical := FromRat(want)
			_, isWord := got.Word()
			if got.String() != want.RatString() || !Equal(got, canonical) || got.Hash() != canonical.Hash() ||
				got.Sign() != want.Sign() || got.IsInteger() != want.IsInt() || isWord != (want.IsInt() && want.Num().IsInt64()) {
				t.Fatalf("%s of %s and %s is %s, want %s in canonical form", op, a, b, got, want.RatString())
			}
		}
		holds := func(op string, ok bool) {
			if !ok {
				t.Fatalf("%s is wrong for %s and %s", op, a, b)
			}
		}
		is("Neg", Neg(a), z().Neg(x))
		is("Add", Add(a, b), z().Add(x, y))
		is("Sub", Sub(a, b), z().Sub(x, y))
		is("Sub then Add", Add(Sub(a, b), b), x)
		is("Sub of itself", Sub(a, a), z())
		is("Mul", Mul(a, b), z().Mul(x, y))
		is("Floor", Floor(a), floor(x))
		is("Ceiling", Ceiling(a), z().Neg(floor(z().Neg(x))))
		is("Numerator", Numerator(a), whole(x.Num()))
		is("Denominator", Denominator(a), whole(x.Denom()))
		is("Parse", MustParse(a.String()), x)
		order := x.Cmp(y)
		holds("order", Cmp(a, b) == order && Less(a, b) == (order < 0) && LessEq(a, b) == (order <= 0) && Equal(a, b) == (order == 0))
		holds("order with itself", Cmp(a, FromRat(x)) == 0 && LessEq(a, a) && !Less(a, a))
		holds("Rat and Big", a.Rat().Cmp(x) == 0 && a.Big().Cmp(floor(x).Num()) == 0)
		if y.Sign() != 0 {
			q := floor(z().Quo(x, y))
			is("Div", Div(a, b, site), z().Quo(x, y))
			is("Mul then Div", Div(Mul(a, b), b, site), x)
			is("FloorDiv", FloorDiv(a, b, site), q)
			is("Mod", Mod(a, b, site), z().Sub(x, z().Mul(y, q)))
		}
		if x.IsInt() && y.IsInt() {
			is("BitAnd", BitAnd(a, b), whole(new(big.Int).And(x.Num(), y.Num())))
			is("BitOr", BitOr(a, b), whole(new(big.Int).Or(x.Num(), y.Num())))
			is("BitXor", BitXor(a, b), whole(new(big.Int).Xor(x.Num(), y.Num())))
		}
		if k, ok := b.Word(); ok {
			is("AddInt", AddInt(a, k), z().Add(x, y))
			is("MulInt", MulInt(a, k), z().Mul(x, y))
			holds("order with a word", LessInt(a, k) == (order < 0) && GreaterInt(a, k) == (order > 0) && EqualInt(a, k) == (order == 0))
			holds("AtLeast", (fault.Catch(func() { AtLeast(a, k, "t", site) }) == nil) == (x.IsInt() && order >= 0))
			if x.IsInt() && k > 0 {
				is("FloorDivInt", FloorDivInt(a, k), floor(z().Quo(x, y)))
				is("ModInt", Int(ModInt(a, k)), whole(new(big.Int).Mod(x.Num(), y.Num())))
			}
		}
		if e := r.Int64N(70); x.Sign() != 0 && x.Num().BitLen()+x.Denom().BitLen() < 70 {
			power := z().SetFrac(new(big.Int).Exp(x.Num(), big.NewInt(e), nil), new(big.Int).Exp(x.Denom(), big.NewInt(e), nil))
			is("Power", Power(a, Int(e), site), power)
			is("negative Power", Power(a, Int(-e), site), z().Inv(power))
		}
		is("the first operand afterwards", a, x)
		is("the second operand afterwards", b, y)
	}
}

func TestFaultsAndEdges(t *testing.T) {
	huge, half := Power(Int(2), Int(2000), site), MustParse("1/2")
	wideRange := &types.Type{Text: "word", Integer: true, Lo: big.NewInt(0), Hi: MustParse("0xffffffffffffffff").Big()}
	for _, c := range []struct {
		run  func() Num
		want string
	}{
		{func() Num { return Div(half, Num{}, site) }, "division by zero"},
		{func() Num { return Mod(Int(1), Num{}, site) }, "division by zero"},
		{func() Num { return FloorDiv(huge, Num{}, site) }, "division by zero"},
		{func() Num { return Power(Num{}, Int(-1), site) }, "division by zero"},
		{func() Num { return Power(Num{}, Num{}, site) }, "1"},
		{func() Num { return Power(Num{}, huge, site) }, "0"},
		{func() Num { return Power(Int(-1), AddInt(huge, 1), site) }, "-1"},
		{func() Num { return Power(Int(2), half, site) }, "the exponent 1/2 is not an integer"},
		{func() Num { return Power(Int(3), Int(1e9), site) }, "the power is too large: with the exponent 1000000000 it would have more than 67108864 bits"},
		{func() Num { return Power(half, Neg(huge), site) }, "the power is too large: with the exponent a number of 2001 bits it would have more than 67108864 bits"},
		{func() Num { return Int(Narrow(Int(3), 0, 3, "below(4)", site)) }, "3"},
		{func() Num { return Int(Narrow(Int(7), 0, 3, "below(4)", site)) }, "7 is out of range for below(4)"},
		{func() Num { return Int(Narrow(half, 0, 3, "below(4)", site)) }, "1/2 is not an integer, as below(4) requires"},
		{func() Num { return Int(Narrow(huge, 0, math.MaxInt64, "t", site)) }, "a number of 2001 bits is out of range for t"},
		{func() Num { return Int(NarrowWord(-1, 0, 3, "below(4)", site)) }, "-1 is out of range for below(4)"},
		{func() Num { return AtLeast(half, 0, "nat", site) }, "1/2 is not an integer, as nat requires"},
		{func() Num { return Within(half, types.Real, site) }, "1/2"},
		{func() Num { return Within(half, types.Int, site) }, "1/2 is not an integer, as int requires"},
		{func() Num { return Within(Int(-1), wideRange, site) }, "-1 is out of range for word"},
		{func() Num { return Within(FromBig(wideRange.Hi), wideRange, site) }, "18446744073709551615"},
		{func() Num { return Within(AddInt(FromBig(wideRange.Hi), 1), wideRange, site) }, "18446744073709551616 is out of range for word"},
	} {
		var got string
		if err := fault.Catch(func() { got = c.run().String() }); err != nil {
			got = strings.TrimPrefix(err.Error(), site+": ")
		}
		if got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestParse(t *testing.T) {
	long := strings.Repeat("1234567890", 2001)
	for text, want := range map[string]string{
		"-3": "-3", "+3": "3", "010": "10", "2/6": "1/3", "-0.250": "-1/4", "0xfF": "255", "0b101": "5", "0o17": "15",
		"-9223372036854775808": "-9223372036854775808", long: long,
	} {
		if got, err := Parse(text); err != nil || got.String() != want {
			t.Errorf("Parse(%.40q) = %.40s, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "-", "--1", "-+1", "1/0", "1/-2", "1/", "1.", ".5", "1.2.3", "1.5/2", "1e9", "0x", "0x-1", "1_0", " 1", long + "x"} {
		if got, err := Parse(text); err == nil {
			t.Errorf("Parse(%.40q) = %.40s, want an error", text, got)
		}
	}
}

func TestWordsNeedNoMemory(t *testing.T) {
	a, b, third := Int(-1<<40), Int(-77), MustParse("1/3")
	if n := testing.AllocsPerRun(10, func() {
		sink = Add(Mul(a, b), Sub(Mod(a, b, site), FloorDiv(a, b, site)))
		sink = Add(Power(b, Int(9), site), Div(Mul(a, b), b, site))
		sink = Within(Floor(Mul(third, b)), types.Int, site)
	}); n != 0 {
		t.Errorf("%v allocations, want none", n)
	}
}
