package decide

// A system of linear inequalities is solved by Fourier-Motzkin elimination.
// It stays small by forgetting rows, which can only make it easier to satisfy.

import (
	"math/big"
	"slices"

	"pvsgo/runtime/num"
	"pvsgo/runtime/value"
)

const (
	maxAtoms = 32
	maxRows  = 96
	// objective is the variable that is not eliminated.
	objective = 0
)

// maxCoefficient stops coefficients from doubling in length with each elimination.
var maxCoefficient = num.FromBig(new(big.Int).Lsh(big.NewInt(1), 256))

// A row says that the sum of its coefficients times the variables is within a finite limit.
type row struct {
	coefficients []num.Num // missing ones are zero
	limit
}

func (r row) of(variable int) num.Num {
	if variable < len(r.coefficients) {
		return r.coefficients[variable]
	}
	return num.Num{}
}

type system struct {
	atoms         []*value.Term // by variable; nil for the objective
	rows          []row
	unsatisfiable bool
}

func newSystem() *system { return &system{atoms: []*value.Term{objective: nil}} }

// variable returns the variable for an atom, or -1 if there is no room for it.
func (s *system) variable(atom *value.Term) int {
	i := slices.Index(s.atoms, atom)
	if i < 0 && len(s.atoms) <= maxAtoms {
		i, s.atoms = len(s.atoms), append(s.atoms, atom)
	}
	return i
}

// A summand is a multiple of a number.
type summand struct {
	scale num.Num
	v     value.Value
}

func plus(v value.Value) summand  { return summand{num.Int(1), v} }
func minus(v value.Value) summand { return summand{num.Int(-1), v} }

// row returns the row that puts a sum within l, and whether there is room for its atoms.
func (s *system) row(l limit, sum ...summand) (row, bool) {
	r := row{limit: l}
	for _, part := range sum {
		constant, monomials := value.Linear(part.v)
		r.at = num.Sub(r.at, num.Mul(part.scale, constant))
		for _, m := range monomials {
			i := s.variable(m.Atom)
			if i < 0 {
				return r, false
			}
			r.coefficients = append(r.coefficients, make([]num.Num, max(0, i+1-len(r.coefficients)))...)
			r.coefficients[i] = num.Add(r.coefficients[i], num.Mul(part.scale, m.Coefficient))
		}
	}
	return r, true
}

// bound says that a sum lies in an interval.
func (s *system) bound(within interval, sum ...summand) {
	for end, l := range within {
		if !l.finite || len(s.rows) >= maxRows {
			continue
		}
		signedSum := make([]summand, len(sum))
		for i, part := range sum {
			signedSum[i] = summand{signed(end, part.scale), part.v}
		}
		if r, ok := s.row(l, signedSum...); ok {
			s.add(r)
		}
	}
}

// aim says that the objective is at most v.
func (s *system) aim(v value.Value) {
	if r, ok := s.row(upTo(num.Int(0), false), minus(v)); ok {
		r.coefficients = append(r.coefficients, num.Num{}) // there may be none yet
		r.coefficients[objective] = num.Int(1)
		s.add(r)
	}
}

// add scales r to coprime coefficients, and rounds its limit if its variables are whole.
// Of rows that then differ only in their limits, it keeps the tightest.
func (s *system) add(r row) {
	var divisor num.Num
	whole, length := true, 0
	for i, c := range r.coefficients {
		if c.Sign() != 0 {
			divisor, length = num.GCD(divisor, c), i+1
			whole = whole && i != objective && s.atoms[i].Type().Integer
		}
	}
	if length == 0 {
		s.unsatisfiable = s.unsatisfiable || r.tighter(upTo(num.Int(0), false))
		return
	}
	r.coefficients, r.at = r.coefficients[:length], num.Div(r.at, divisor, "")
	for i, c := range r.coefficients {
		if c.Sign() == 0 {
			continue
		}
		if r.coefficients[i] = num.Div(c, divisor, ""); num.Less(maxCoefficient, num.Abs(r.coefficients[i])) {
			return
		}
	}
	if whole {
		r.limit = r.whole()
	}
	for i, old := range s.rows {
		if slices.EqualFunc(old.coefficients, r.coefficients, num.Equal) {
			s.rows[i].limit = tightest(old.limit, r.limit)
			return
		}
	}
	if len(s.rows) < maxRows {
		s.rows = append(s.rows, r)
	}
}

// solve returns a limit on the objective, and false if the system has no solution.
func (s *system) solve() (l limit, satisfiable bool) {
	for !s.unsatisfiable {
		variable := s.cheapest()
		if variable == objective {
			break
		}
		s.eliminate(variable)
	}
	for _, r := range s.rows {
		l = r.limit // at most one is left, as the objective has only positive coefficients
	}
	return l, !s.unsatisfiable
}

// cheapest returns the variable whose elimination adds the fewest rows, or the objective if no other is left.
func (s *system) cheapest() int {
	var positive, negative [maxAtoms + 1]int
	for _, r := range s.rows {
		for i, c := range r.coefficients {
			if sign := c.Sign(); sign > 0 {
				positive[i]++
			} else if sign < 0 {
				negative[i]++
			}
		}
	}
	growth := func(i int) int { return positive[i]*negative[i] - positive[i] - negative[i] }
	best := objective
	for i := len(s.atoms) - 1; i > objective; i-- {
		if positive[i]+negative[i] > 0 && (best == objective || growth(i) < growth(best)) {
			best = i
		}
	}
	return best
}

func (s *system) eliminate(variable int) {
	var above, below []row
	s.rows = slices.DeleteFunc(s.rows, func(r row) bool {
		sign := r.of(variable).Sign()
		if sign > 0 {
			above = append(above, r)
		} else if sign < 0 {
			below = append(below, r)
		}
		return sign != 0
	})
	for _, a := range above {
		for _, b := range below {
			if len(s.rows) >= maxRows {
				return
			}
			mix := func(x, y num.Num) num.Num { return num.Sub(num.Mul(y, a.of(variable)), num.Mul(x, b.of(variable))) }
			coefficients := make([]num.Num, max(len(a.coefficients), len(b.coefficients)))
			for i := range coefficients {
				coefficients[i] = mix(a.of(i), b.of(i))
			}
			s.add(row{coefficients, upTo(mix(a.at, b.at), a.strict || b.strict)})
		}
	}
}
