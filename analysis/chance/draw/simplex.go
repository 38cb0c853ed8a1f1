package draw

// The dual simplex method, for: minimise the sum of the weights y, where A y - s = 1 and y, s >= 0.
// A has a row for each branch and a column for each path. Variable p is the weight of path p, and
// variable len(paths)+b is the surplus s of branch b.
//
// Invariant: no reduced cost is negative. Each pivot removes a negative variable from the basis.
// Only the inverse of the basis is stored, so a pivot reads each path once.

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
)

const (
	tolerance = 1e-9
	jitter    = 1e-8 // added to the costs, as their ties would let the method cycle
)

type simplex struct {
	paths   incidence
	inverse [][]float64
	basis   []int     // the variable of each row
	values  []float64 // of those variables
	reduced []float64 // the cost of each variable
}

// solveCover returns the weights of a least cover, and the prices of the branches, which solve the dual programme.
func solveCover(ctx context.Context, paths incidence, branches int) (weights, prices []float64, err error) {
	s := &simplex{paths: paths, reduced: make([]float64, len(paths)+branches)}
	random := rand.New(rand.NewPCG(1, 1))
	for p := range paths {
		s.reduced[p] = 1 + jitter*random.Float64()
	}
	for b := range branches {
		s.inverse, s.basis, s.values = append(s.inverse, make([]float64, branches)), append(s.basis, len(paths)+b), append(s.values, -1)
		s.inverse[b][b] = -1
	}
	entries := make([]float64, len(s.reduced))
	for pivots := 0; ; pivots++ {
		row := s.leaving()
		if row < 0 {
			break
		} else if ctx.Err() != nil {
			return nil, nil, ctx.Err()
		}
		for v := range entries {
			entries[v] = s.entry(row, v)
		}
		v := s.entering(entries)
		if v < 0 || pivots > 100*len(entries) {
			return nil, nil, errors.New("rounding kept the weights of --criterion branches from being found; use --criterion paths")
		}
		s.pivot(row, v, entries)
	}
	weights = make([]float64, len(paths))
	for row, v := range s.basis {
		if v < len(paths) && s.values[row] > tolerance {
			weights[v] = s.values[row]
		}
	}
	return weights, s.reduced[len(paths):], nil
}

// entry returns the tableau's entry for a row and a variable.
func (s *simplex) entry(row, v int) float64 {
	if v < len(s.paths) {
		return sumAt(s.inverse[row], s.paths[v])
	}
	return -s.inverse[row][v-len(s.paths)]
}

// leaving returns the row of the most negative variable, or -1.
func (s *simplex) leaving() int {
	row, least := -1, -tolerance
	for r, x := range s.values {
		if x < least {
			row, least = r, x
		}
	}
	return row
}

// entering returns the variable that can replace that of the row with these entries and keep the invariant, or -1.
func (s *simplex) entering(entries []float64) int {
	const leastPivot = 1e-7
	chosen, least := -1, math.Inf(1)
	for v, entry := range entries {
		if entry < -leastPivot && s.reduced[v]/-entry < least {
			chosen, least = v, s.reduced[v]/-entry
		}
	}
	return chosen
}

func (s *simplex) pivot(row, v int, entries []float64) {
	step := s.reduced[v] / entries[v]
	for u, entry := range entries {
		s.reduced[u] = max(s.reduced[u]-step*entry, 0)
	}
	var used []int
	for b, x := range s.inverse[row] {
		if x != 0 {
			s.inverse[row][b], used = x/entries[v], append(used, b)
		}
	}
	s.basis[row], s.values[row] = v, s.values[row]/entries[v]
	for r, other := range s.inverse {
		if factor := s.entry(r, v); r != row && math.Abs(factor) > tolerance*tolerance {
			for _, b := range used {
				other[b] -= factor * s.inverse[row][b]
			}
			s.values[r] -= factor * s.values[row]
		}
	}
}
