package agreement

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
)

// A state holds the numbers of each attribute: one for a scalar, the cells of an array,
// the items of a list, and the item of a box if it is full. FALSE is 0, and an enumerator is its position.
type state [][]int

// An env is what an expression is evaluated in.
type env struct {
	state state
	args  []int
}

// An expr is PVS text, and its meaning.
type expr[T any] struct {
	text string
	eval func(env) T
}

func constant[T any](text string, v T) expr[T] { return expr[T]{text, func(env) T { return v }} }

func literal(n int) expr[int] { return constant(strconv.Itoa(n), n) }

func unary[A, R any](format string, a expr[A], f func(A) R) expr[R] {
	return expr[R]{fmt.Sprintf(format, a.text), func(e env) R { return f(a.eval(e)) }}
}

func binary[A, B, R any](format string, a expr[A], b expr[B], f func(A, B) R) expr[R] {
	return expr[R]{fmt.Sprintf(format, a.text, b.text), func(e env) R { return f(a.eval(e), b.eval(e)) }}
}

func choice[T any](c expr[bool], a, b expr[T]) expr[T] {
	return expr[T]{fmt.Sprintf("IF %s THEN %s ELSE %s ENDIF", c.text, a.text, b.text), func(e env) T {
		if c.eval(e) {
			return a.eval(e)
		}
		return b.eval(e)
	}}
}

func and(a, b expr[bool]) expr[bool] {
	return binary("(%s AND %s)", a, b, func(a, b bool) bool { return a && b })
}

func not(a expr[bool]) expr[bool] { return unary("(NOT %s)", a, func(a bool) bool { return !a }) }

func within(x expr[int], lo, hi int) expr[bool] {
	return unary(fmt.Sprintf("(%d <= %%[1]s AND %%[1]s <= %d)", lo, hi), x, func(x int) bool { return lo <= x && x <= hi })
}

// A kind is a type of attribute or parameter.
type kind int

const (
	truth    kind = iota // bool
	colour               // an enumeration
	small                // a range
	count                // nat, which the model keeps to a few values
	offset               // int, likewise
	row                  // an array of small
	bits                 // an array of bool
	grid                 // a function of two booleans
	box                  // a datatype
	queue                // a list of small, which the model keeps short
	kindsEnd             // the number of kinds
)

// top is the greatest small number, and the last index of an array.
const top = 2

var colours = []string{"red", "green", "blue"}

const declarations = `  colour: TYPE = {red, green, blue}
  small: TYPE = upto(2)
  box: DATATYPE BEGIN
    bare: bare?
    full(item: small): full?
  END box
`

// kinds has the PVS type of each kind, and the least and greatest number that a model puts in it.
var kinds = [kindsEnd]struct {
	text   string
	lo, hi int
}{
	truth: {"bool", 0, 1}, colour: {"colour", 0, 2}, small: {"small", 0, top}, count: {"nat", 0, 3}, offset: {"int", -1, 2},
	row: {"[small -> small]", 0, top}, bits: {"[small -> bool]", 0, 1}, grid: {"[bool, bool -> bool]", 0, 1},
	box: {"box", 0, top}, queue: {"list[small]", 0, top},
}

func (k kind) finite() bool { return k != count && k != offset && k != queue }

// A variable is an attribute or a parameter.
type variable struct {
	expr[[]int]
	kind kind
}

func (v variable) scalar() expr[int] { return unary("%s", v.expr, func(v []int) int { return v[0] }) }

// A scope makes random expressions over some variables.
type scope struct {
	*rand.Rand
	variables []variable
}

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

// find returns a variable of one of the kinds, unless there is none or chance is against it.
func (s scope) find(wanted ...kind) (variable, bool) {
	found := slices.DeleteFunc(slices.Clone(s.variables), func(v variable) bool { return !slices.Contains(wanted, v.kind) })
	if len(found) == 0 || s.IntN(4) == 0 {
		return variable{}, false
	}
	return pick(s.Rand, found), true
}

func (s scope) index() expr[int] {
	if v, ok := s.find(small); ok {
		return v.scalar()
	}
	return literal(s.IntN(top + 1))
}

func (s scope) cell(array variable) expr[int] {
	return binary("%s(%s)", array.expr, s.index(), func(cells []int, i int) int { return cells[i] })
}

// square returns the arguments of a grid, and the cell that they pick.
func (s scope) square() expr[int] {
	side := func() expr[int] {
		if v, ok := s.find(truth); ok {
			return v.scalar()
		}
		n := s.IntN(2)
		return constant(scalarText(truth, n), n)
	}
	return binary("(%s, %s)", side(), side(), func(a, b int) int { return 2*a + b })
}

func firstOr(otherwise int) func([]int) int {
	return func(items []int) int { return append(slices.Clip(items), otherwise)[0] }
}

// numberOf returns a number that is read from v.
func (s scope) numberOf(v variable) expr[int] {
	switch v.kind {
	case row:
		return s.cell(v)
	case box:
		return unary("CASES %s OF bare: 1, full(held): held ENDCASES", v.expr, firstOr(1))
	case queue:
		return unary("IF cons?(%[1]s) THEN car(%[1]s) ELSE 0 ENDIF", v.expr, firstOr(0))
	}
	return v.scalar()
}

func (s scope) smallNumber() expr[int] {
	v, ok := s.find(small, row, box, queue)
	switch {
	case !ok:
		return literal(s.IntN(top + 1))
	case s.IntN(2) == 0:
		return unary("IF %[1]s < 2 THEN %[1]s + 1 ELSE 0 ENDIF", s.numberOf(v), func(n int) int { return (n + 1) % (top + 1) })
	}
	return s.numberOf(v)
}

func (s scope) operand() expr[int] {
	if v, ok := s.find(small, count, offset, row, box, queue); ok {
		return s.numberOf(v)
	}
	return literal(s.IntN(top + 1))
}

// sum returns x, or x with something added or taken away.
func (s scope) sum(x expr[int]) expr[int] {
	switch s.IntN(6) {
	case 0:
		return binary("(%s + %s)", x, s.operand(), func(a, b int) int { return a + b })
	case 1:
		return binary("(%s - %s)", x, s.operand(), func(a, b int) int { return a - b })
	case 2, 3:
		return unary("(%s + 1)", x, func(a int) int { return a + 1 })
	}
	return x
}

func (s scope) hue() expr[int] {
	if v, ok := s.find(colour); ok && s.IntN(2) == 0 {
		return v.scalar()
	}
	tag := s.IntN(len(colours))
	return constant(colours[tag], tag)
}

func isSet(n int) bool { return n == 1 }

// test returns a condition on v, and perhaps on other variables.
func (s scope) test(v variable) expr[bool] {
	filled := func(items []int) bool { return len(items) > 0 }
	switch either := s.IntN(2) == 0; {
	case v.kind == truth:
		return unary("%s", v.scalar(), isSet)
	case v.kind == colour && either:
		tag := s.IntN(len(colours))
		return unary(colours[tag]+"?(%s)", v.scalar(), func(n int) bool { return n == tag })
	case v.kind == colour:
		return binary("(%s /= %s)", v.scalar(), s.hue(), func(a, b int) bool { return a != b })
	case v.kind == grid:
		return binary("%s%s", v.expr, s.square(), func(cells []int, i int) bool { return isSet(cells[i]) })
	case v.kind == bits && either:
		return unary("%s", s.cell(v), isSet)
	case v.kind == bits:
		return unary("(EXISTS (i: small): NOT %s(i))", v.expr, func(cells []int) bool { return slices.Contains(cells, 0) })
	case v.kind == row && either:
		return binary("(FORALL (i: small): %s(i) <= %s)", v.expr, s.index(), func(cells []int, n int) bool { return slices.Max(cells) <= n })
	case v.kind == box && either:
		return unary("full?(%s)", v.expr, filled)
	case v.kind == queue && either:
		return unary("cons?(%s)", v.expr, filled)
	}
	a, b := s.numberOf(v), s.sum(s.operand())
	switch s.IntN(4) {
	case 0:
		return binary("(%s = %s)", a, b, func(a, b int) bool { return a == b })
	case 1:
		return binary("(%s /= %s)", a, b, func(a, b int) bool { return a != b })
	case 2:
		return binary("(%s < %s)", a, b, func(a, b int) bool { return a < b })
	}
	return binary("(%s >= %s)", a, b, func(a, b int) bool { return a >= b })
}

func (s scope) condition() expr[bool] {
	c := s.test(pick(s.Rand, s.variables))
	switch s.IntN(8) {
	case 0, 1:
		return not(c)
	case 2:
		return binary("(%s OR %s)", c, s.condition(), func(a, b bool) bool { return a || b })
	case 3:
		return binary("(%s IMPLIES %s)", c, s.condition(), func(a, b bool) bool { return !a || b })
	}
	return c
}

func (s scope) bit() expr[int] {
	if s.IntN(2) == 0 {
		n := s.IntN(2)
		return constant(scalarText(truth, n), n)
	}
	return unary("%s", s.condition(), func(b bool) int { return map[bool]int{true: 1}[b] })
}

func alone(x expr[int]) expr[[]int] { return unary("%s", x, func(n int) []int { return []int{n} }) }

// update returns a new value for the attribute v, and any guard that it needs to stay among the kind's values.
func (s scope) update(v variable) (next expr[[]int], guards []expr[bool]) {
	switch k := kinds[v.kind]; v.kind {
	case truth:
		return alone(s.bit()), nil
	case colour:
		return alone(s.hue()), nil
	case small, count, offset:
		x := s.sum(pick(s.Rand, []expr[int]{v.scalar(), v.scalar(), s.operand()}))
		if s.IntN(2) == 0 {
			return alone(x), []expr[bool]{within(x, k.lo, k.hi)}
		}
		return alone(choice(within(x, k.lo, k.hi), x, literal(0))), nil
	case row, bits, grid:
		i, x := unary("(%s)", s.index(), func(i int) int { return i }), s.smallNumber()
		if v.kind != row {
			x = s.bit()
		}
		if v.kind == grid {
			i = s.square()
		}
		return expr[[]int]{fmt.Sprintf("%s WITH [%s := %s]", v.text, i.text, x.text), func(e env) []int {
			cells := slices.Clone(v.eval(e))
			cells[i.eval(e)] = x.eval(e)
			return cells
		}}, nil
	case box:
		if s.IntN(3) == 0 {
			return constant[[]int]("bare", nil), nil
		}
		return unary("full(%s)", s.smallNumber(), func(n int) []int { return []int{n} }), nil
	}
	if s.IntN(3) == 0 {
		return unary("cdr(%s)", v.expr, func(items []int) []int { return items[1:] }),
			[]expr[bool]{unary("cons?(%s)", v.expr, func(items []int) bool { return len(items) > 0 })}
	}
	return binary("cons[small](%s, %s)", s.smallNumber(), v.expr, func(n int, items []int) []int { return append([]int{n}, items...) }),
		[]expr[bool]{unary("(null?(%[1]s) OR null?(cdr(%[1]s)))", v.expr, func(items []int) bool { return len(items) < 2 })}
}

func scalarText(k kind, n int) string {
	switch k {
	case truth, bits, grid:
		return []string{"FALSE", "TRUE"}[n]
	case colour:
		return colours[n]
	}
	return strconv.Itoa(n)
}
