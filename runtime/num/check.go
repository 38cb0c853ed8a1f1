package num

import (
	"fmt"
	"math/big"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/types"
)

// Within returns a if the number type t has it, and otherwise raises a fault.
func Within(a Num, t *types.Type, site string) Num {
	if t.Integer && (!a.IsInteger() || t.Lo != nil && cmpBig(a, t.Lo) < 0 || t.Hi != nil && cmpBig(a, t.Hi) > 0) {
		panic(Misfit(a, t.Text, site))
	}
	return a
}

func cmpBig(a Num, bound *big.Int) int { return a.view().Cmp(bound) }

// Misfit explains why a type of integers lacks a.
func Misfit(a Num, typeText, site string) error {
	if !a.IsInteger() {
		return fault.New(site, "%s is not an integer, as %s requires", a.Brief(), typeText)
	}
	return fault.New(site, "%s is out of range for %s", a.Brief(), typeText)
}

// Brief is String for a message: it gives only the size of a number that would fill the screen.
func (a Num) Brief() string {
	const longestShown = 1024 // bits
	if size := a.bitLen(); size > longestShown {
		return fmt.Sprintf("a number of %d bits", size)
	}
	return a.String()
}

func checkDivisor(b Num, site string) {
	if b.word == 0 {
		fault.Raise(site, "division by zero")
	}
}
