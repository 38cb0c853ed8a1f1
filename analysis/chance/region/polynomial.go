package region

import (
	"maps"
	"slices"

	"pvsgo/runtime/num"
)

// maxDimension is the most variables that a polytope is summed over.
const maxDimension = 32

// A polynomial maps the exponents of each monomial to its coefficient.
type polynomial map[exponents]num.Num

type exponents [maxDimension]uint8

func (p polynomial) accumulate(e exponents, c num.Num) {
	if p[e] = num.Add(p[e], c); p[e].Sign() == 0 {
		delete(p, e)
	}
}

// byPower returns the coefficients of p as a polynomial in variable x.
func (p polynomial) byPower(x int) (coefs []polynomial) {
	for e, c := range p {
		n := int(e[x])
		for len(coefs) <= n {
			coefs = append(coefs, polynomial{})
		}
		e[x] = 0
		coefs[n][e] = c
	}
	return coefs
}

// runningSum returns the F for which F(x) - F(x-1) is p, by the powers of x.
func (p polynomial) runningSum(x int) []polynomial {
	rest := p.byPower(x)
	total := make([]polynomial, len(rest)+1)
	total[0] = polynomial{}
	for n := len(rest); n > 0; n-- {
		total[n] = polynomial{}
		for e, c := range rest[n-1] {
			c = num.Div(c, num.Int(int64(n)), "")
			total[n][e] = c
			// Take away c * (x^n - (x-1)^n) below its leading term, by the binomial theorem.
			term := num.MulInt(c, int64(-n))
			for j := 2; j <= n; j++ {
				term = num.Div(num.MulInt(term, int64(j-n-1)), num.Int(int64(j)), "")
				rest[n-j].accumulate(e, term)
			}
		}
	}
	return total
}

// compose returns the polynomial with these coefficients at the linear form r.
func (s *solver) compose(coefs []polynomial, r row) polynomial {
	result := polynomial{}
	for _, coef := range slices.Backward(coefs) {
		next := maps.Clone(coef)
		for i, factor := range r {
			if factor.Sign() == 0 {
				continue
			}
			s.spend(2 * len(result))
			for e, c := range result {
				if i < len(r)-1 {
					e[i]++
				}
				next.accumulate(e, num.Mul(c, factor))
			}
		}
		result = next
	}
	return result
}

// A monomial is a term of a polynomial, laid out to be evaluated.
type monomial struct {
	coef    num.Num
	factors []*expr
}

// layOut returns a positive multiple of each of coefs, the same for all, that has whole coefficients.
func layOut(coefs []polynomial, vars []*expr) [][]monomial {
	var all []num.Num
	for _, p := range coefs {
		all = slices.AppendSeq(all, maps.Values(p))
	}
	unit, laid := num.GCD(all...), make([][]monomial, len(coefs))
	for n, p := range coefs {
		for e, c := range p {
			m := monomial{coef: num.Div(c, unit, "")}
			for i, x := range vars {
				m.factors = append(m.factors, slices.Repeat([]*expr{x}, int(e[i]))...)
			}
			laid[n] = append(laid[n], m)
		}
	}
	return laid
}

func sumOf(monomials []monomial) (total num.Num) {
	for _, m := range monomials {
		for _, x := range m.factors {
			m.coef = num.Mul(m.coef, x.value)
		}
		total = num.Add(total, m.coef)
	}
	return total
}

func horner(coefs []num.Num, x num.Num) (y num.Num) {
	for _, c := range slices.Backward(coefs) {
		y = num.Add(num.Mul(y, x), c)
	}
	return y
}
