// Counts are exact, so they can show growth that is too small a part of the steps for a fit to notice.

package cost

import (
	"slices"

	"pvsgo/analysis/design/bound"
)

const (
	exactError  = 1e-11 // what is left by rounding alone
	sparePoints = 3     // more than a formula has terms, so that it is no accident if it gives every count
)

// atDoublings keeps the sizes 2, 4, 8 and so on. A recursion on halves grows by stairs, and these are all at the edge of one.
func atDoublings(counts []Count) []Count {
	return slices.DeleteFunc(slices.Clone(counts), func(c Count) bool { return c.Size < 2 || c.Size&(c.Size-1) != 0 })
}

// fitExactly finds the lowest order with a formula that gives the very count at each doubling, or returns nil.
func fitExactly(counts []Count) *Fit {
	var points []point
	for _, c := range atDoublings(counts) {
		points = append(points, point{n: float64(c.Size), steps: float64(max(c.Steps, 1))})
	}
	for _, order := range candidates() {
		if order.Power != float64(int(order.Power)) {
			continue
		}
		for lowerLogs := range 2 {
			basis := allTerms(order, lowerLogs)
			if len(basis) > len(points)-sparePoints {
				continue
			}
			if fit, factors := fitTerms(points, basis); fit.Error < exactError {
				if fit.From = int64(points[0].n); factors[0] <= 0 {
					return nil
				}
				return fit
			}
		}
	}
	return nil
}

// allTerms lists an order and every whole power below it, those with up to lowerLogs logarithms.
func allTerms(order bound.Order, lowerLogs int) (all []bound.Order) {
	for power, most := order.Power, order.Logs; power >= 0; power, most = power-1, lowerLogs {
		for logs := most; logs >= 0; logs-- {
			all = append(all, bound.Order{Power: power, Logs: logs})
		}
	}
	return all
}

// fitAboveFixed fits what the counts add to the first one, if they never fall and are still rising. Otherwise it returns nil.
func fitAboveFixed(counts []Count) *Fit {
	points := worstOfLarger(counts)
	middle := points[len(points)/2].steps
	if !(points[0].steps < middle && middle < points[len(points)-1].steps) {
		return nil
	}
	fixed, rest := counts[0].Steps-1, slices.Clone(counts)
	for i := range rest {
		if rest[i].Steps -= fixed; i > 0 && rest[i].Steps < rest[i-1].Steps {
			return nil
		}
	}
	fit := fitNearly(rest)
	above := fit.model
	fit.model = func(n float64) float64 { return float64(fixed) + above(n) }
	return fit
}
