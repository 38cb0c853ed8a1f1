package cost

import (
	"math"
	"math/rand/v2"
	"testing"
)

// counted gives the counts that Measure would, with its default budget.
func counted(steps func(n float64) float64) []Count {
	var m Measurement
	left := 2e7
	for _, size := range sizes() {
		count := math.Ceil(steps(float64(size)))
		if left -= count; left < 0 || m.ample() {
			break
		}
		m.Counts = append(m.Counts, Count{size, int64(count)})
	}
	return m.Counts
}

func karatsuba(n float64) float64 {
	if n <= 1 {
		return 1
	}
	return 1 + karatsuba(math.Floor(n/2)) + 2*karatsuba(math.Ceil(n/2))
}

func TestFitOrder(t *testing.T) {
	lg, pow := math.Log2, math.Pow
	for i, c := range []struct {
		order string
		noise float64 // that the order must also be found under
		steps func(n float64) float64
	}{
		{"1", 0.2, func(n float64) float64 { return 70 }},
		{"1", 0, func(n float64) float64 { return 1 + math.Mod(n, 7) }},
		{"1", 0, func(n float64) float64 { return min(n, 100) }},
		{"log n", 0.1, func(n float64) float64 { return 2 + math.Floor(lg(n)) }},
		{"log n", 0, func(n float64) float64 { return 50 + lg(n) }},
		{"log n", 0, func(n float64) float64 { return 5000 + math.Floor(lg(n)) }},
		{"log^2 n", 0, func(n float64) float64 { k := math.Floor(lg(n)); return 20 + 9*k + k*k }},
		{"n", 0, func(n float64) float64 { return 500_000 + n }},
		{"n", 0, func(n float64) float64 { return n + 1000*math.Floor(1+lg(n)) }},
		{"n", 0, func(n float64) float64 { return n + 1000*math.Log(n+1) }},
		{"n^2", 0, func(n float64) float64 { return n*n + 10_000*n }},
		{"log^2 n", 0.01, func(n float64) float64 { return 3 + lg(n)*lg(n) }},
		{"n^0.5", 0.05, func(n float64) float64 { return 3 + math.Sqrt(n) }},
		{"n", 0.1, func(n float64) float64 { return 3 * n }},
		{"n", 0.01, func(n float64) float64 { return 50_000 + n }},
		{"n", 0.05, func(n float64) float64 { return n + 40*lg(n) }},
		{"n", 0.05, func(n float64) float64 { return 2*n - lg(n) }},
		{"n", 0.05, func(n float64) float64 { return n - math.Sqrt(n) + 1 }},
		{"n", 0, func(n float64) float64 { return math.Exp2(math.Ceil(lg(n))) }},
		{"n log n", 0.05, func(n float64) float64 { return 1 + n*lg(n) }},
		{"n log n", 0, func(n float64) float64 { return 40*n + n*lg(n) }},
		{"n log n", 0.05, func(n float64) float64 { return n * max(1, lg(n)-4) }},
		{"n log n", 0.02, func(n float64) float64 { return 1 + n*math.Ceil(lg(n)) }},
		{"n log n", 0.01, func(n float64) float64 { return 50_000 + n*lg(n) }},
		{"n log^2 n", 0, func(n float64) float64 { return 1 + n*lg(n)*(lg(n)+1) }},
		{"n^1.5", 0.02, func(n float64) float64 { return n + pow(n, 1.5) }},
		{"n^2", 0.1, func(n float64) float64 { return n * (n + 1) / 2 }},
		{"n^2", 0.02, func(n float64) float64 { return n*n + 500*n }},
		{"n^2", 0.02, func(n float64) float64 { return n*n + 20*n*lg(n) }},
		{"n^2 log n", 0.02, func(n float64) float64 { return 1 + n*n*lg(n) }},
		{"n^2.81", 0, func(n float64) float64 { return pow(n, 2.81) }},
		{"n^3", 0.05, func(n float64) float64 { return pow(n+2, 3) }},
		{"n^3", 0.01, func(n float64) float64 { return 1e5 + pow(n, 3) }},
		{"n^4", 0.02, func(n float64) float64 { return n * (n + 1) * (n + 2) * (n + 3) / 24 }},
		{"n^5", 0.02, func(n float64) float64 { return pow(n, 5) + pow(n, 3) }},
		{"exponential", 0.1, func(n float64) float64 { return pow(1.618, n) }},
		{"exponential", 0.1, func(n float64) float64 { return pow(1.05, n) }},
		{"exponential", 0.1, func(n float64) float64 { return pow(2, math.Floor(n/2)) }},
		{"exponential", 0.1, func(n float64) float64 { return 1e4 + n*pow(2, n) }},
		{"exponential", 0.1, func(n float64) float64 { return math.Gamma(n + 1) }},
	} {
		for seed := range uint64(21) {
			random, noise := rand.New(rand.NewPCG(seed, 0)), c.noise*float64(min(seed, 1))
			fit := FitOrder(counted(func(n float64) float64 { return c.steps(n) * (1 + noise*(2*random.Float64()-1)) }))
			if fit.Order.String() != c.order {
				t.Errorf("case %d, seed %d: got %s, want %s", i, seed, fit.summary(), c.order)
				break
			}
		}
	}
}

func TestFitAdmitsDoubt(t *testing.T) {
	if fit := FitOrder(counted(karatsuba)); math.Abs(fit.Order.Power-math.Log2(3)) > 0.1 || fit.Order.Logs != 0 {
		t.Errorf("three calls on halves: got %s", fit.summary())
	}
	if fit := FitOrder(counted(func(n float64) float64 { return math.Pow(5, math.Floor(math.Log2(n))) })); !fit.Poor || math.Abs(fit.Order.Power-math.Log2(5)) > 0.1 {
		t.Errorf("five calls on halves: got %s", fit.summary())
	}
	if fit := FitOrder(counted(func(n float64) float64 { return 10 + 1e5*math.Floor(min(n/3000, 1)) })); !fit.Poor {
		t.Errorf("a jump: got %s", fit.summary())
	}
	if fit := FitOrder(counted(func(n float64) float64 { return math.Pow(100, n) })); fit != nil {
		t.Errorf("three sizes: got %s", fit.summary())
	}
}
