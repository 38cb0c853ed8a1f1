// Each order has a model: its leading term and the likely lower ones, fitted by least squares to the
// relative errors at the larger sizes. A model is admissible if its leading term really leads: with free
// factors, a model can also imitate other orders, by terms that cancel.
// The answer is the lowest admissible order that fits nearly as well as the best.

package cost

import (
	"cmp"
	"math"
	"slices"

	"pvsgo/analysis/design/bound"
)

// FewestSizes is how many counts a fit needs.
const FewestSizes = 6

const (
	highestPower = 8
	leastShare   = 0.1   // of the steps at the largest size, for a leading term to matter
	mostGross    = 3     // times the steps, for all the terms without their signs
	mostScatter  = 0.05  // the most error that scatter among the counts excuses
	nearly       = 1.5   // times the best error
	negligible   = 0.003 // an error that is as good as none
	poorError    = 0.1
	shortRange   = 32 // a largest size below this cannot tell polynomial orders apart
)

// A Fit is an order of growth that counts suggest.
type Fit struct {
	Order bound.Order `json:"order"`
	// Error is the root mean square of the model's relative errors, at the sizes from From on.
	Error float64 `json:"error"`
	From  int64   `json:"from"`
	Poor  bool    `json:"poor"`

	model func(n float64) float64
}

// A point has the most steps at any size up to n, and how far below that the count at n is, as a fraction.
type point struct{ n, steps, shortfall float64 }

// FitOrder returns the order of growth of counts, which are in order of size. It is nil if they are too few.
func FitOrder(counts []Count) *Fit {
	if len(counts) < FewestSizes {
		return nil
	}
	best := fitNearly(counts)
	if best.Order == (bound.Order{}) {
		best = cmp.Or(fitAboveFixed(counts), best)
	}
	if edges := atDoublings(counts); best.Poor && len(edges) >= FewestSizes {
		// Tall stairs hide the slope. The other sizes still do not follow the curve, so the fit stays poor.
		if fit := fitNearly(edges); !fit.Poor && fit.Order.Compare(best.Order) > 0 {
			best.Order, best.model = fit.Order, fit.model
		}
	}
	// A power of two may be a lucky size, so it can only raise the order.
	if exact := fitExactly(counts); exact != nil && exact.Order.Compare(best.Order) > 0 {
		best, exact.Error = exact, 0
	}
	return best
}

// fitNearly returns the lowest order that fits the larger sizes nearly as well as the best.
func fitNearly(counts []Count) *Fit {
	points := worstOfLarger(counts)
	var fits []*Fit
	least := math.Inf(1)
	for _, order := range candidates() {
		if fit := fitPolynomial(points, order); fit != nil {
			// A curve in log n follows scatter too easily, so log^2 n needs twice the evidence.
			fits, least = append(fits, fit), min(least, fit.Error*float64(max(order.Logs, 1)))
		}
	}
	shortfalls := column(points, func(p point) float64 { return p.shortfall })
	scatter := math.Sqrt(dot(shortfalls, shortfalls) / float64(len(points)))
	enough := max(nearly*least, negligible, min(scatter/2, mostScatter))
	best := fits[slices.IndexFunc(fits, func(f *Fit) bool { return f.Error <= enough })]
	// A recurrence such as Karatsuba's has a power of its own.
	if own := fitPolynomial(points, bound.Order{Power: math.Round(100*slope(points)) / 100}); own != nil && best.Error > max(3*own.Error, 5*negligible) {
		best = own
	}
	// A constant hides exponential growth from the fit, but not from the last few sizes.
	steep := slope(points[len(points)-3:])
	if fit := fitExponential(points); fit != nil && steep > highestPower/2 && (fit.Error < least || steep > highestPower+1) {
		best = fit
	}
	best.From, best.Error = int64(points[0].n), math.Round(best.Error*1e4)/1e4
	best.Poor = best.Error > poorError || !best.Order.Exponential && points[len(points)-1].n < shortRange
	if best.Order.Exponential { // rounding a size, as in 2^(n/2), is a large relative error
		best.Poor = best.Error > 3*poorError
	}
	return best
}

// worstOfLarger gives the upper half of the sizes, on a scale of logarithms, each with the most steps up to it.
// So a lucky size does not pull the fit down.
func worstOfLarger(counts []Count) (points []point) {
	middle := math.Sqrt(float64(counts[0].Size) * float64(counts[len(counts)-1].Size))
	most := int64(1)
	for i, c := range counts {
		if most = max(most, c.Steps); float64(c.Size) >= middle || i >= len(counts)-FewestSizes {
			points = append(points, point{float64(c.Size), float64(most), 1 - float64(max(c.Steps, 1))/float64(most)})
		}
	}
	return points
}

// candidates lists the usual orders, lowest first.
func candidates() (orders []bound.Order) {
	for power := range highestPower + 1 {
		for logs := range 3 {
			if logs == 0 || logs+power <= 4 {
				orders = append(orders, bound.Order{Power: float64(power), Logs: logs})
			}
		}
		if power < 3 {
			orders = append(orders, bound.Order{Power: float64(power) + 0.5})
		}
	}
	return orders
}

// terms lists the model of an order, leading term first.
func terms(order bound.Order) (all []bound.Order) {
	for logs := order.Logs; logs >= 0; logs-- {
		all = append(all, bound.Order{Power: order.Power, Logs: logs})
	}
	if order.Power > 1 {
		all = append(all, bound.Order{Power: math.Ceil(order.Power - 1)})
	}
	if order.Power > 0 {
		all = append(all, bound.Order{})
	}
	return all
}

func termAt(term bound.Order, n float64) float64 {
	return math.Pow(n, term.Power) * math.Pow(math.Log2(n), float64(term.Logs))
}

// fitPolynomial returns nil unless the order is admissible. The order 1 always is.
func fitPolynomial(points []point, order bound.Order) *Fit {
	basis := terms(order)
	if len(basis) > len(points)-2 {
		return nil
	}
	fit, factors := fitTerms(points, basis)
	if len(basis) > 1 && !leads(basis, factors, points) {
		return nil
	}
	return fit
}

// fitTerms fits a sum of terms, of which the first gives the order.
func fitTerms(points []point, basis []bound.Order) (*Fit, []float64) {
	columns := make([][]float64, len(basis))
	for i, term := range basis {
		columns[i] = column(points, func(p point) float64 { return termAt(term, p.n) / p.steps })
	}
	factors, rms := leastSquares(columns, column(points, func(point) float64 { return 1 }))
	return &Fit{Order: basis[0], Error: rms, model: func(n float64) (steps float64) {
		for i, term := range basis {
			steps += factors[i] * termAt(term, n)
		}
		return steps
	}}, factors
}

// leads reports whether the first term of a fitted model is what makes the points grow.
func leads(basis []bound.Order, factors []float64, points []point) bool {
	order, last, gross := basis[0], points[len(points)-1], 0.0
	for i, term := range basis {
		gross += math.Abs(factors[i] * termAt(term, last.n))
	}
	if !(factors[0]*termAt(order, last.n) >= leastShare*last.steps && gross <= mostGross*last.steps) {
		return false
	}
	if order.Logs == 0 {
		return true
	}
	// Without the fixed work, the points must outgrow the order with one logarithm less, and not be far steeper than this one.
	fixed := 0.0
	if order.Power > 0 {
		fixed = max(0, factors[len(factors)-1])
	}
	upper := points[len(points)/2:]
	slopeOf := func(steps func(point) float64) float64 {
		reshaped := slices.Clone(upper)
		for i, p := range upper {
			reshaped[i].steps = steps(p)
		}
		return slope(reshaped)
	}
	const leastExcess, mostExcess = 0.015, 0.2
	own := slopeOf(func(p point) float64 { return p.steps - fixed })
	below := slopeOf(func(p point) float64 { return termAt(basis[1], p.n) })
	return own > below+leastExcess*min(order.Power, 1) && own < slopeOf(func(p point) float64 { return termAt(order, p.n) })+mostExcess
}

// fitExponential fits c · n^p · b^n. It returns nil if b^n is no large part of that.
func fitExponential(points []point) *Fit {
	factors, rms := fitLogarithm(points, func(p point) float64 { return p.n }, logSize)
	if !(factors[1]*points[len(points)-1].n >= 2) {
		return nil
	}
	return &Fit{Order: bound.Order{Exponential: true}, Error: rms, model: func(n float64) float64 {
		return math.Exp(factors[0] + factors[1]*n + factors[2]*math.Log(n))
	}}
}

// slope is the power of n that the points grow with.
func slope(points []point) float64 {
	factors, _ := fitLogarithm(points, logSize)
	return factors[1]
}

func logSize(p point) float64 { return math.Log(p.n) }

// fitLogarithm fits a constant and the given terms to the logarithm of the steps.
func fitLogarithm(points []point, terms ...func(point) float64) (factors []float64, rms float64) {
	columns := [][]float64{column(points, func(point) float64 { return 1 })}
	for _, term := range terms {
		columns = append(columns, column(points, term))
	}
	return leastSquares(columns, column(points, func(p point) float64 { return math.Log(p.steps) }))
}

func column(points []point, of func(point) float64) (values []float64) {
	for _, p := range points {
		values = append(values, of(p))
	}
	return values
}
