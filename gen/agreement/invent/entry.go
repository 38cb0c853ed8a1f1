package invent

import (
	"math/big"
	"slices"
	"strings"
)

func (g *inventor) declareEntry() {
	g.locals.used, g.repeated = 0, false
	results := &typ{kind: tuple} // for shrinking, which may drop a LET around them
	text := g.binding([]*typ{intType, smallType, boolType, rowType}, func(params []variable) *expr {
		body := g.outcome(results, len(params))
		g.result = "[" + listed(results.parts) + "]"
		if results.kind != tuple {
			g.result = results.name
		}
		if g.Careless {
			g.result, body = "[int, "+g.result+"]", node(nil, "(", g.risk(params), ", ", body, ")")
		}
		return node(nil, Entry, "(", declared(params), "): ", g.result, " =\n    ", body)
	})
	g.declare([]string{Entry}, text)
}

// outcome returns the body of the entry, and fills in its type.
func (g *inventor) outcome(results *typ, inputs int) *expr {
	tell := func() *expr { return g.report(results, g.scope[inputs:]) }
	if !g.Large && !g.oneIn(6) { // a tuple type takes as much Go as a small function
		*results = *intType
		tell = func() *expr { return g.observed(inputs, 2) }
	}
	switch {
	case g.Theme == Machine:
		run := g.functions[len(g.functions)-1]
		run.usual[0] = pick(g, "9", "20", "20", g.scope[1].name+" + 3")
		return g.let(results, run.result, g.callOf(run, run.result, len(run.params), 1), func(variable) *expr { return tell() })
	case g.aliasing() && g.Large:
		results.parts = slices.Repeat([]*typ{intType}, 12)
		return node(results, "(", joined(some(len(results.parts), g.story)...), ")")
	case g.aliasing():
		*results = *intType
		return g.weighted(0, some(1+g.IntN(2), g.story))
	case g.Theme == Numbers && g.oneIn(2):
		return g.let(results, intType, g.guarded(2), func(variable) *expr { return g.lets(results, g.scaled(1+g.IntN(2), 6), 3, tell) })
	}
	return g.lets(results, g.scaled(2+g.IntN(3), 4+g.IntN(6)), 3, tell)
}

// observed returns a number that tells of the latest variable, and of some others that are not among the outer ones.
func (g *inventor) observed(outer, oneMissedIn int) *expr {
	var seen []*expr
	for _, v := range slices.Backward(g.scope[outer:]) {
		if len(seen) == 0 || v.typ.kind <= enumeration || !g.oneIn(oneMissedIn) {
			seen = append(seen, v.expr())
		}
	}
	return g.weighted(0, seen)
}

// report returns a tuple that tells of some of the variables, and fills in its type.
// The others are free to be updated in place.
func (g *inventor) report(results *typ, vars []variable) *expr {
	var items []*expr
	for i, v := range slices.Backward(vars) {
		if len(items) < 2 || !g.oneIn(3) {
			results.parts, items = append(results.parts, intType), append(items, g.digestOf(v.expr()))
		}
		if printable(v.typ) && i%3 == 0 {
			results.parts, items = append(results.parts, v.typ), append(items, v.expr())
		}
	}
	return node(results, "(", joined(items...), ")")
}

// printable reports whether every value of type t has a short literal.
func printable(t *typ) bool {
	return !t.holds(func(part *typ) bool {
		return part.kind == closure || part.kind == array && (part.cells() == 0 || part.cells() > 4) || part.kind == datatype && len(part.forms) > 1
	})
}

// risk returns a number whose obligation may fail, by a little, on some inputs. It is always used, so every engine must fault there.
func (g *inventor) risk(params []variable) *expr {
	small, row := params[1].name, params[3].name
	shifted := node(nil, "(", pick(g, small, small, "-"+small, "2 * "+small, "ndiv("+small+", 2)", "mod("+params[0].name+", 7)"), " + ", g.IntN(5), ")")
	switch g.IntN(5) {
	case 0:
		return node(nil, pick(g, "mod", "ndiv"), "(1000, abs", shifted, ")")
	case 1:
		return node(nil, row, shifted)
	}
	t := span(int64(g.IntN(9)-8), int64(2+g.IntN(14)))
	if g.oneIn(2) {
		shifted, t = node(nil, small), pick(g, span(-2, 12), span(-3, 11))
	}
	g.declare([]string{"confined"}, "confined(amount: ", t, "): int = 2 * amount")
	return node(nil, "confined(", shifted, ")")
}

// chooseRuns favours numbers at which a condition changes. One run has numbers that no word form can hold.
func (g *inventor) chooseRuns() {
	edge := func() *big.Int {
		n := twoTo(pick[uint](g, 31, 32, 61, 62, 63, 63, 64), g.IntN(3)-1)
		return pick(g, n, n, negated(n))
	}
	plain := func() *big.Int {
		if len(g.thresholds) > 0 && g.oneIn(2) {
			return plus(pick(g, g.thresholds...), g.IntN(3)-1)
		}
		return g.constant(intType)
	}
	for i, small := range []int{-3, 12, 0, 1 + g.IntN(3), g.IntN(16) - 3, g.IntN(16) - 3} {
		number := plain
		if i == 5 {
			number = edge
		}
		cells := some(4, func() string { return pick(g, plain, number)().String() })
		g.Runs = append(g.Runs, []string{
			number().String(), big.NewInt(int64(small)).String(), boolType.labels[i%2], "[: " + strings.Join(cells, ", ") + " :]",
		})
	}
}
