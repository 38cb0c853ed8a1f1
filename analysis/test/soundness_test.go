package test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pvsgo/analysis/test/kernel"
	"pvsgo/runtime/decide"
	"pvsgo/translate"
	"pvsgo/translate/load"
)

// A point gives values to x, y and n.
type point [3]int64

const variables = "FORALL (x, y: subrange(-4, 4), n: below(4))"

// A number is an expression in PVS, with its meaning in Go.
type number struct {
	text string
	at   func(point) *big.Rat
}

func floor(x *big.Rat) *big.Rat { return new(big.Rat).SetInt(new(big.Int).Div(x.Num(), x.Denom())) }

func quotient(a, b *big.Rat) *big.Rat { return new(big.Rat).Quo(a, b) }

func product(a, b *big.Rat) *big.Rat { return new(big.Rat).Mul(a, b) }

func remainder(a, b *big.Rat) *big.Rat { return new(big.Rat).Sub(a, product(b, floor(quotient(a, b)))) }

func negated(a *big.Rat) *big.Rat { return new(big.Rat).Neg(a) }

// operators are written with A and B for their operands. One that divides gives 0 for a zero B.
var operators = []struct {
	text    string
	divides bool
	apply   func(a, b *big.Rat) *big.Rat
}{
	{"A + B", false, func(a, b *big.Rat) *big.Rat { return new(big.Rat).Add(a, b) }},
	{"A - B", false, func(a, b *big.Rat) *big.Rat { return new(big.Rat).Sub(a, b) }},
	{"A * B", false, product},
	{"A / B", true, quotient},
	{"floor(A / B)", true, func(a, b *big.Rat) *big.Rat { return floor(quotient(a, b)) }},
	{"ceiling(A / B)", true, func(a, b *big.Rat) *big.Rat { return negated(floor(negated(quotient(a, b)))) }},
	{"A - B * floor(A / B)", true, remainder},
	{"mod(floor(A), 2 * floor(B) + 1)", false, func(a, b *big.Rat) *big.Rat {
		return remainder(floor(a), big.NewRat(2*floor(b).Num().Int64()+1, 1))
	}},
	{"rem(3)(floor(A)) + ndiv(floor(B), 2)", false, func(a, b *big.Rat) *big.Rat {
		return new(big.Rat).Add(remainder(floor(a), big.NewRat(3, 1)), floor(quotient(floor(b), big.NewRat(2, 1))))
	}},
	{"A ^ mod(floor(B), 3)", false, func(a, b *big.Rat) *big.Rat {
		return []*big.Rat{big.NewRat(1, 1), a, product(a, a)}[remainder(floor(b), big.NewRat(3, 1)).Num().Int64()]
	}},
	{"max(abs(A), B)", false, func(a, b *big.Rat) *big.Rat {
		return slices.MaxFunc([]*big.Rat{a, negated(a), b}, (*big.Rat).Cmp)
	}},
	{"IF integer?(A) THEN B ELSE A ENDIF", false, func(a, b *big.Rat) *big.Rat { return map[bool]*big.Rat{true: b, false: a}[a.IsInt()] }},
	{"IF EXISTS (i: int): 2 * i = A THEN B ELSE A ENDIF", false, func(a, b *big.Rat) *big.Rat {
		return map[bool]*big.Rat{true: b, false: a}[quotient(a, big.NewRat(2, 1)).IsInt()]
	}},
	{"((LAMBDA (r: real): r) WITH [(A) := 1])(B)", false, func(a, b *big.Rat) *big.Rat {
		return map[bool]*big.Rat{true: big.NewRat(1, 1), false: b}[a.Cmp(b) == 0]
	}},
}

func randomNumber(r *rand.Rand, depth int) number {
	if depth == 0 || r.IntN(8) == 0 {
		if i := r.IntN(4); i < 3 {
			return number{"xyn"[i : i+1], func(p point) *big.Rat { return big.NewRat(p[i], 1) }}
		}
		k := big.NewRat(r.Int64N(9)-4, r.Int64N(2)+1)
		return number{"(" + k.RatString() + ")", func(point) *big.Rat { return k }}
	}
	op, a, b := operators[r.IntN(len(operators))], randomNumber(r, depth-1), randomNumber(r, depth-1)
	text := op.text
	if op.divides {
		text = "IF B = 0 THEN 0 ELSE " + text + " ENDIF"
	}
	text = strings.ReplaceAll(text, "LAMBDA", "lambda")
	return number{"(" + strings.NewReplacer("A", a.text, "B", b.text).Replace(text) + ")", func(p point) *big.Rat {
		if op.divides && b.at(p).Sign() == 0 {
			return new(big.Rat)
		}
		return op.apply(a.at(p), b.at(p))
	}}
}

// values lists those of e at each point.
func (e number) values() (all []*big.Rat) {
	for k := range int64(9 * 9 * 4) {
		all = append(all, e.at(point{k%9 - 4, k/9%9 - 4, k / 81}))
	}
	return all
}

// Each expression is claimed to stay within its extreme, which is true, and to stay off it, which is only just false.
func TestProofsAgreeWithEnumeration(t *testing.T) {
	const expressions = 40
	r, text := rand.New(rand.NewPCG(1, 2)), "t: THEORY BEGIN\n"
	for i := range expressions {
		e := randomNumber(r, 2)
		relation, extreme := "<", slices.MaxFunc(e.values(), (*big.Rat).Cmp)
		if i%2 == 1 {
			relation, extreme = ">", slices.MinFunc(e.values(), (*big.Rat).Cmp)
		}
		text += fmt.Sprintf("true%d: LEMMA %s: %s %s= %s\nfalse%[1]d: LEMMA %[2]s: %[3]s %[4]s %[5]s\n", i, variables, e.text, relation, extreme.RatString())
	}
	loader := load.Default()
	theories, err := loader.Source("t.pvs", text+"END t")
	if err != nil {
		t.Fatal(err)
	}
	spec := &translate.Spec{Loader: loader, Theory: theories[0]}
	formulas, err := Select(spec, nil, false)
	if err != nil {
		t.Fatal(err)
	}
	lines, proved := strings.Split(text, "\n")[1:], map[string]int{}
	for _, name := range []string{"assert", "smt"} {
		strategy, err := decide.ByName(name)
		if err != nil {
			t.Skip(err)
		}
		defer decide.Close(strategy)
		for i, f := range formulas {
			q, err := NewQuestion(spec, f.premises, f.goal, nil)
			if err != nil {
				t.Fatal(err)
			}
			if q.do(kernel.Job{Method: kernel.Prove, Rough: true}, strategy, proofSteps).Proved {
				if proved[name]++; i%2 == 1 {
					t.Errorf("%s proves %s", name, lines[i])
				}
			}
		}
		if t.Logf("%s proves %d of %d", name, proved[name], expressions); proved[name] < expressions/5 {
			t.Errorf("%s proves too few to tell", name)
		}
	}
}
