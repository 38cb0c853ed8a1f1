package fault

import "fmt"

// A Limit is the panic that ends a symbolic run which has grown too large. It is
// no Error, as those drop one branch, and a branch that is merely large must not be dropped.
type Limit struct {
	What string // "terms", "paths" or "seconds"
	Most int64
}

func (l *Limit) Error() string {
	return fmt.Sprintf("the run stopped at its limit of %d %s, so the result is undecided; assume more, ask for fewer steps, or raise --max-%[2]s", l.Most, l.What)
}

// RecoverLimit, when deferred directly, stores a Limit in *err. Other panics pass through.
func RecoverLimit(err *error) {
	switch raised := recover().(type) {
	case nil:
	case *Limit:
		*err = raised
	default:
		panic(raised)
	}
}

const (
	// MaxSwept is the most values that a quantifier or a comparison of arrays sets out to go through.
	MaxSwept = 1 << 38
	// MaxSearched is how many values are tried, for one that decides, where there are more than MaxSwept.
	MaxSearched = 1 << 30
)

// The messages for those limits.
const (
	Unsearched = "this ranges over more than 2^38 values, and the first 2^30 did not decide it"
	Uncompared = "these arrays are too large to compare: they have more than 2^38 cells"
	Unfound    = "min found no member of the set below 2^30; is it empty?"
)
