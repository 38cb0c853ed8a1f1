package bound

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// A symbol names a size, which is never negative, or an integer of either sign.
type symbol struct {
	id   int
	name string
	// magnitude is set on an integer of either sign, and stands for its absolute value.
	magnitude *symbol
	// limit is set on the size of a subtree, and bounds it by older symbols.
	limit poly
	// endless is set if the symbol's type has every large size.
	endless bool
}

// A term is a coefficient times an order of growth in each of some symbols.
type term struct {
	coefficient float64
	factors     map[*symbol]Order
}

// A poly is a sum of terms, by their keys. The nil poly is a missing bound, and
// arithmetic on it gives nil. Polys are never changed once they are built.
type poly map[string]term

const (
	tolerance = 1e-9
	maxTerms  = 200 // a longer bound is given up
)

func constant(c float64) poly { return poly{}.with(term{coefficient: c}) }

func single(s *symbol, o Order) poly { return poly{}.with(term{1, map[*symbol]Order{s: o}}) }

func variable(s *symbol) poly { return single(s, Order{Power: 1}) }

func byAge(a, b *symbol) int { return a.id - b.id }

func (t term) symbols() []*symbol { return slices.SortedFunc(maps.Keys(t.factors), byAge) }

// linear returns the symbol of a term that is a multiple of one, or nil.
func (t term) linear() *symbol {
	for s, o := range t.factors {
		if len(t.factors) == 1 && o == (Order{Power: 1}) {
			return s
		}
	}
	return nil
}

// with adds t to a poly that is still being built.
func (p poly) with(t term) poly {
	key := ""
	for _, s := range t.symbols() {
		key += fmt.Sprintf("%06d%v,", s.id, t.factors[s])
	}
	t.coefficient += p[key].coefficient
	if p[key] = t; math.Abs(t.coefficient) < tolerance {
		delete(p, key)
	}
	return p
}

func (p poly) plus(q poly) poly {
	if p == nil || q == nil || len(p)+len(q) > maxTerms {
		return nil
	}
	sum := maps.Clone(p)
	for key, t := range q {
		t.coefficient += p[key].coefficient
		if sum[key] = t; math.Abs(t.coefficient) < tolerance {
			delete(sum, key)
		}
	}
	return sum
}

func (p poly) minus(q poly) poly    { return p.plus(q.scale(-1)) }
func (p poly) shift(c float64) poly { return p.plus(constant(c)) }

func (p poly) scale(c float64) poly {
	if p == nil {
		return nil
	}
	scaled := poly{}
	for key, t := range p {
		if t.coefficient *= c; !(math.Abs(t.coefficient) < 1e15) { // beyond this, adding 1 is lost
			return nil
		} else if c != 0 {
			scaled[key] = t
		}
	}
	return scaled
}

func (o Order) times(other Order) Order {
	if o.Exponential || other.Exponential {
		return Order{Exponential: true}
	}
	return Order{Power: o.Power + other.Power, Logs: o.Logs + other.Logs}
}

func (p poly) times(q poly) poly {
	if p == nil || q == nil || len(p)*len(q) > 10*maxTerms {
		return nil
	}
	product := poly{}
	for _, a := range p {
		for _, b := range q {
			factors := map[*symbol]Order{}
			maps.Copy(factors, a.factors)
			for s, o := range b.factors {
				factors[s] = factors[s].times(o)
			}
			product.with(term{a.coefficient * b.coefficient, factors})
		}
	}
	return product
}

// number returns the value of a poly without symbols.
func (p poly) number() (float64, bool) {
	t, has := p[""]
	return t.coefficient, p != nil && (len(p) == 0 || has && len(p) == 1)
}

func (p poly) equals(q poly) bool {
	difference := p.minus(q)
	return difference != nil && len(difference) == 0
}

// symbols lists the symbols of p, oldest first.
func (p poly) symbols() (all []*symbol) {
	for _, t := range p {
		all = slices.AppendSeq(all, maps.Keys(t.factors))
	}
	slices.SortFunc(all, byAge)
	return slices.Compact(all)
}

// slope returns the coefficient of s itself.
func (p poly) slope(s *symbol) float64 {
	for _, t := range p {
		if t.linear() == s {
			return t.coefficient
		}
	}
	return 0
}

// withoutSubtrees bounds p from above without the sizes of subtrees, which occur only linearly.
func (p poly) withoutSubtrees() poly {
	for _, s := range slices.Backward(p.symbols()) {
		if c := p.slope(s); s.limit != nil && c != 0 {
			return p.minus(variable(s).scale(c)).plus(s.limit.scale(max(c, 0))).withoutSubtrees()
		}
	}
	return p
}

// loose bounds p from above by a poly with only sizes and positive coefficients, which grows with each.
func (p poly) loose() poly {
	if p = p.withoutSubtrees(); p == nil {
		return nil
	}
	result := poly{}
	for key, t := range p {
		if s := t.linear(); s != nil && s.magnitude != nil {
			result = result.plus(variable(s.magnitude).scale(math.Abs(t.coefficient)))
		} else if t.coefficient > 0 {
			result = result.plus(poly{key: t})
		}
	}
	return result
}

// atMost reports whether p is plainly never above q.
func (p poly) atMost(q poly) bool { return p.minus(q).loose().equals(poly{}) }

// larger bounds both p and q from above.
func larger(p, q poly) poly {
	switch {
	case p.atMost(q):
		return q
	case q.atMost(p):
		return p
	}
	p, q = p.withoutSubtrees(), q.withoutSubtrees()
	return p.plus(q.minus(p).loose())
}

func smaller(p, q poly) poly { return larger(p.scale(-1), q.scale(-1)).scale(-1) }

// growth keeps of p what matters up to a constant factor: its leading terms, each with coefficient 1.
func (p poly) growth() poly {
	if p = p.loose(); p == nil {
		return nil
	}
	leading := poly{}
	for key, t := range p.shift(1) {
		outgrown := false
		for otherKey, other := range p {
			covers := otherKey != key
			for s, o := range t.factors {
				covers = covers && o.Compare(other.factors[s]) <= 0
			}
			outgrown = outgrown || covers
		}
		if !outgrown {
			leading[key] = term{1, t.factors}
		}
	}
	return leading
}

// raised gives the growth of the order o at the size p.
func (p poly) raised(o Order) poly {
	if p = p.growth(); p == nil {
		return nil
	}
	powers, logs := poly{}, constant(1)
	for _, t := range p {
		factors := map[*symbol]Order{}
		for s, inner := range t.factors {
			logs = logs.plus(single(s, Order{Logs: 1}))
			if o.Exponential {
				factors[s] = o
			} else if o.Power > 0 {
				factors[s] = Order{Power: inner.Power * o.Power, Logs: int(math.Ceil(float64(inner.Logs) * o.Power))}
			}
		}
		powers.with(term{1, factors})
	}
	for range o.Logs {
		powers = powers.times(logs)
	}
	return powers.growth()
}

// compose gives the growth of a cost when each symbol has the size that sizeOf gives.
func (p poly) compose(sizeOf func(*symbol) poly) poly {
	if p == nil {
		return nil
	}
	sum := poly{}
	for _, t := range p {
		product := constant(1)
		for s, o := range t.factors {
			product = product.times(sizeOf(s).raised(o))
		}
		sum = sum.plus(product)
	}
	return sum.growth()
}

// order gives the growth of a cost when every size is n.
func (p poly) order() (worst Order) {
	for _, t := range p {
		var order Order
		for _, s := range t.symbols() {
			order = order.times(t.factors[s])
		}
		if order.Compare(worst) > 0 {
			worst = order
		}
	}
	return worst
}

// formula spells a cost in the names of its symbols.
func (p poly) formula() string {
	var terms []string
	for _, key := range slices.Sorted(maps.Keys(p)) {
		var factors []string
		// Bare logarithms go last, as "log n * i" could be misread.
		sizes := p[key].symbols()
		slices.SortStableFunc(sizes, func(a, b *symbol) int {
			return cmp.Compare(min(p[key].factors[b].Power, 1), min(p[key].factors[a].Power, 1))
		})
		for _, s := range sizes {
			if o := p[key].factors[s]; o.Exponential {
				factors = append(factors, "exponential("+s.name+")")
			} else {
				factors = append(factors, o.spell(s.name))
			}
		}
		terms = append(terms, cmp.Or(strings.Join(factors, " * "), "1"))
	}
	return strings.Join(terms, " + ")
}
