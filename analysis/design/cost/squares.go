package cost

import (
	"math"
	"slices"
)

// leastSquares finds the factors of the columns whose sum is nearest to target, by Gram and Schmidt. It overwrites both.
func leastSquares(columns [][]float64, target []float64) (factors []float64, rms float64) {
	all := append(slices.Clone(columns), target)
	along := make([][]float64, len(columns)) // along[i][j] is how much of column i was taken out of column j
	for i, c := range columns {
		along[i] = make([]float64, len(all))
		for j := i + 1; j < len(all); j++ {
			along[i][j] = dot(c, all[j]) / dot(c, c)
			for k := range c {
				all[j][k] -= along[i][j] * c[k]
			}
		}
	}
	factors = make([]float64, len(columns))
	for i := range slices.Backward(columns) {
		factors[i] = along[i][len(columns)] - dot(factors, along[i])
	}
	return factors, math.Sqrt(dot(target, target) / float64(len(target)))
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}
