package invent

import (
	"math/rand/v2"
	"slices"
)

// A Theme is what a theory spends most of its text on.
type Theme int

// The themes.
const (
	Mixed    Theme = iota
	Aliasing       // arrays within other values
	Cells          // lists and trees that are taken apart and rebuilt
	Numbers
	Machine // a loop that runs a program
)

// A Plan is what is decided of a theory before it is written.
type Plan struct {
	Theme Theme
	// Large is rare: Go's time to compile a theory is most of the cost of trying it, and most faults show in a small one.
	Large bool
	// Careless gives the theory one obligation that fails on some inputs.
	Careless bool

	huge bool // numbers may outgrow a word; without them, word forms run to the end
}

// themes has each as often as it is to be drawn, of 25.
var themes = slices.Concat(
	slices.Repeat([]Theme{Aliasing}, 8), slices.Repeat([]Theme{Numbers}, 9), slices.Repeat([]Theme{Mixed}, 4), slices.Repeat([]Theme{Cells}, 3), []Theme{Machine})

// PlanOf returns the plan of the theory with the given seed.
func PlanOf(seed uint64) Plan {
	random := rand.New(rand.NewPCG(seed, 0))
	p := Plan{Theme: themes[random.IntN(len(themes))], Large: random.IntN(300) == 0}
	p.huge = !p.aliasing() && random.IntN(3) > 0
	p.Careless = p.Theme == Numbers && random.IntN(4) == 0
	return p
}

func (p Plan) aliasing() bool { return p.Theme == Aliasing || p.Theme == Cells }

// scaled chooses a count by the size of the theory.
func (p Plan) scaled(small, large int) int {
	if p.Large {
		return large
	}
	return small
}

// admits reports whether the theory may have this many bytes.
func (p Plan) admits(length int) bool {
	const least, most, mostOfMachine = 700, 1600, 2400
	return length >= least && (p.Large || length <= most || p.Theme == Machine && length <= mostOfMachine)
}
