package invent

import (
	"math/big"
	"slices"
)

func numeral(n *big.Int) string {
	if n.Sign() < 0 {
		return "(" + n.String() + ")"
	}
	return n.String()
}

// nearZero returns the value of t that is closest to 0.
func nearZero(t *typ) *big.Int {
	switch {
	case t.lo != nil && t.lo.Sign() > 0:
		return t.lo
	case t.hi != nil && t.hi.Sign() < 0:
		return t.hi
	}
	return new(big.Int)
}

// samples lists a few values of the scalar type t.
func samples(t *typ) (texts []string) {
	if t.kind != number {
		return t.labels
	}
	for _, n := range []*big.Int{nearZero(t), plus(nearZero(t), 1), plus(nearZero(t), -1), plus(nearZero(t), 2), t.lo, t.hi} {
		if n != nil && t.has(n) && !slices.Contains(texts, numeral(n)) {
			texts = append(texts, numeral(n))
		}
	}
	return texts
}

// constant returns a whole number of type t: a small one, or one near a bound or a power of two.
func (g *inventor) constant(t *typ) *big.Int {
	for {
		n := plus(nearZero(t), g.IntN(13)-4)
		switch g.IntN(6) {
		case 0, 1:
			if bound := pick(g, t.lo, t.hi); bound != nil {
				n = plus(bound, pick(g, 0, 0, 1, -1))
			}
		case 2:
			if n = twoTo(pick[uint](g, 3, 6, 8, 16), g.IntN(3)-1); g.huge {
				n = twoTo(pick[uint](g, 31, 32, 61, 62, 63, 63, 64), g.IntN(3)-1)
			}
			if g.oneIn(3) {
				n = negated(n)
			}
		}
		if t.has(n) {
			return n
		}
	}
}

func (g *inventor) literal(t *typ) *expr { return node(t, numeral(g.constant(t))) }

func (g *inventor) number(t *typ, size int) *expr {
	switch v, ok := g.variable(func(u *typ) bool { return u.whole }); {
	case size <= 0 && ok && t.bounded() && g.oneIn(2): // what is constant is folded away
		return wrapped(t, v.expr())
	case size <= 0:
		return g.literal(t)
	case !t.whole:
		return g.rational(t, size)
	case t.lo == nil && t.hi == nil:
		return g.integer(size)
	}
	return g.confined(t, size)
}

func (g *inventor) wholeType() *typ {
	return pick(g, g.those(func(t *typ) bool { return t.whole })...)
}

// factor is bounded where it may be multiplied in again and again, so that numbers grow slowly.
func (g *inventor) factor(size int) *expr {
	t := g.wholeType()
	if g.repeated && !t.bounded() {
		return node(nil, g.literal(t).pieces...)
	}
	return g.expr(t, size)
}

// divisor is not zero, and is positive if so asked.
func (g *inventor) divisor(size int, positive bool) *expr {
	if g.oneIn(3) {
		return g.expr(pick(g, g.those(func(t *typ) bool {
			return t.bounded() && (t.lo.Sign() > 0 || !positive && t.hi.Sign() < 0)
		}, span(1, 9))...), size)
	}
	n := plus(g.constant(natType), g.IntN(2))
	if n.Sign() == 0 {
		n = big.NewInt(2)
	}
	if !positive && g.oneIn(4) {
		n = negated(plus(n, -min(1, n.BitLen()-1)))
	}
	return node(nil, numeral(n))
}

func (g *inventor) rational(t *typ, size int) *expr {
	a := g.expr(pick(g, t, g.wholeType()), size-1)
	switch g.IntN(6) {
	case 0:
		return node(t, "(", a, pick(g, " + ", " - "), g.expr(t, size-1), ")")
	case 1:
		return node(t, "(", a, " * ", g.factor(size-1), ")")
	case 2:
		return node(t, "(", a, " * 0.75)")
	}
	return node(t, "(", a, " / ", g.divisor(size-1, false), ")")
}

func (g *inventor) integer(size int) *expr {
	t, operand := intType, func() *expr { return g.expr(g.wholeType(), size-1) }
	switch g.IntN(17) {
	case 0, 1:
		return node(t, "(", operand(), " * ", g.factor(size-1), ")")
	case 2:
		return node(t, pick(g, "(-", "(abs", "(sgn"), "(", operand(), "))")
	case 3:
		return node(t, pick(g, "mod(", "ndiv("), operand(), ", ", g.divisor(size-1, true), ")")
	case 4:
		return node(t, "mod(", operand(), ", ", g.divisor(size-1, false), ")")
	case 5:
		return node(t, pick(g, "floor(", "ceiling("), g.rational(realType, size), ")")
	case 6:
		return node(t, pick(g, "min(", "max("), operand(), ", ", operand(), ")")
	case 7:
		return node(t, "(", g.expr(pick(g, smallType, span(0, 3)), size-1), " ^ ", g.expr(span(0, pick[int64](g, 3, 3, 40)), size-1), ")")
	case 8:
		return g.with(t, pick(g, g.aggregates...), size, func(v variable) *expr { return g.digestOf(v.expr()) })
	case 9, 10, 14:
		return g.guarded(size)
	case 11, 12, 13:
		return g.onWords(size)
	}
	return node(t, "(", operand(), pick(g, " + ", " - "), operand(), ")")
}

// onWords computes as hashes and ciphers do: within a word, by way of numbers that are not.
func (g *inventor) onWords(size int) *expr {
	width := pick[uint](g, 8, 32)
	if g.huge {
		width = pick[uint](g, 32, 63, 64, 64)
	}
	t, word, k := intType, unsigned(width), uint(1+g.IntN(int(width)-1))
	operand := func() *expr { return g.expr(pick(g, word, word, smallType), size-1) }
	return g.let(t, word, g.expr(word, size-1), func(x variable) *expr {
		shift := node(nil, "2 ^ ", g.expr(span(0, pick[int64](g, 7, 63, 64, 70)), min(size-1, 1)))
		switch g.IntN(7) {
		case 0:
			return node(t, "(ndiv(", x.name, ", ", twoTo(k, 0), ") + mod(", x.name, " * ", twoTo(width-k, 0), ", ", word.size(), "))")
		case 1:
			return node(t, "(mod(", x.name, ", ", twoTo(k, 0), ") * ", twoTo(width-k, 0), " + ndiv(", x.name, ", ", twoTo(k, 0), "))")
		case 2:
			return node(t, pick(g, "mod(", "ndiv("), x.name, ", ", shift, ")")
		case 3:
			return node(t, "mod(", x.name, " * ", shift, ", ", word.size(), ")")
		case 4:
			other := g.let(word, word, g.expr(word, size-1), func(y variable) *expr {
				return node(word, "IF ", y.name, " <= ", x.name, " THEN ", x.name, " - ", y.name, " ELSE ", y.name, " + ", x.name, " - ", x.name, " ENDIF")
			})
			return g.let(t, word, other, variable.expr)
		}
		modulus := pick(g, word.size(), word.size(), twoTo(width, -59), twoTo(k, 0), twoTo(64+k%2, 0))
		return node(t, pick(g, "mod(", "mod(", "ndiv("), pick(g, "", "", "-"), x.name, " * ", operand(), pick(g, " + ", " - "), operand(), ", ", modulus, ")")
	})
}

// guarded computes with a number of which a condition tells something.
func (g *inventor) guarded(size int) *expr {
	return g.with(intType, pick(g, g.wholeType(), smallType), size, func(v variable) *expr {
		k := g.constant(v.typ)
		g.thresholds = append(g.thresholds, k)
		use := func() *expr {
			origin := plus(k, pick(g, 0, 0, 0, 1, -1, 2, -2))
			if v.typ.bounded() && g.oneIn(3) {
				origin = pick(g, v.typ.lo, v.typ.hi)
			}
			shifted := node(intType, "(", v.name, " - ", numeral(origin), ")")
			switch g.IntN(4) {
			case 0:
				return node(intType, "(", shifted, " * ", g.factor(0), ")")
			case 1:
				return g.expr(intType, size-1)
			}
			return node(intType, pick(g, "mod(", "ndiv("), shifted, ", ", g.divisor(0, true), ")")
		}
		test := node(boolType, "(", v.name, g.comparison(), numeral(k), ")")
		switch g.IntN(4) {
		case 0:
			other := g.expr(v.typ, 0)
			if v.typ.bounded() {
				other = wrapped(v.typ, g.marker())
			}
			test = node(boolType, "(", v.name, pick(g, " = ", g.comparison()), other, ")")
		case 1:
			test = node(boolType, "(", test, pick(g, " AND ", " OR "), g.expr(v.typ, 0), g.comparison(), v.name, ")")
		}
		return node(intType, "(IF ", test, " THEN ", use(), " ELSE ", use(), " ENDIF)")
	})
}

// wrapped brings the whole number e within both bounds of t.
func wrapped(t *typ, e *expr) *expr {
	return node(t, "(", numeral(t.lo), " + mod(", e, ", ", t.size(), "))")
}

// confined brings a number within the bounds of t.
func (g *inventor) confined(t *typ, size int) *expr {
	switch choice := g.IntN(5); {
	case t.bounded() && choice < 2:
		return wrapped(t, g.expr(intType, size-1))
	case t.lo != nil && choice == 2:
		return g.with(t, t, size, func(v variable) *expr {
			return node(t, "(IF ", v.name, pick(g, " = ", " <= "), numeral(t.lo), " THEN ", g.literal(t), " ELSE ", v.name, " - 1 ENDIF)")
		})
	case t.hi == nil && choice < 2:
		return node(t, "(", g.expr(t, size-1), " + ", g.expr(natType, size-1), ")")
	}
	return g.with(t, g.wholeType(), size, func(v variable) *expr {
		value := node(nil, v.name, pick(g, "", "", " + 1", " - 1"))
		test := node(nil, "TRUE")
		if t.lo != nil {
			test = node(nil, numeral(t.lo), " <= ", value)
		}
		if t.hi != nil {
			test = node(nil, test, " AND ", value, " < ", numeral(plus(t.hi, 1)))
		}
		return node(t, "(IF ", test, " THEN ", value, " ELSE ", g.expr(t, size-1), " ENDIF)")
	})
}
