package bound

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"pvsgo/runtime/lazy"
)

// Order is an order of growth in one size: n^Power · (log n)^Logs, or exponential.
// The zero value is the order 1.
type Order struct {
	Power float64
	Logs  int
	// Exponential stands for every growth above the polynomials. Power and Logs are then zero.
	Exponential bool
}

// Compare gives -1, 0 or +1 as o grows slower than, like or faster than other.
func (o Order) Compare(other Order) int {
	switch {
	case o.Exponential && other.Exponential:
		return 0
	case o.Exponential:
		return 1
	case other.Exponential:
		return -1
	}
	return cmp.Or(cmp.Compare(o.Power, other.Power), cmp.Compare(o.Logs, other.Logs))
}

// String spells the order: "1", "log n", "n", "n log n", "n^2", "n log^2 n" or "exponential".
func (o Order) String() string {
	if o.Exponential {
		return "exponential"
	}
	return cmp.Or(o.spell("n"), "1")
}

// spell writes a polynomial order in the named size. The order 1 is empty.
func (o Order) spell(size string) string {
	var parts []string
	if o.Power != 0 {
		parts = append(parts, size+exponent(o.Power))
	}
	if o.Logs != 0 {
		parts = append(parts, "log"+exponent(float64(o.Logs))+" "+size)
	}
	return strings.Join(parts, " ")
}

// exponent rounds up to two decimals, so that a printed bound still holds.
func exponent(power float64) string {
	if power == 1 {
		return ""
	}
	return "^" + strconv.FormatFloat(math.Ceil(power*100-1e-9)/100, 'f', -1, 64)
}

// MarshalText spells the order as String does.
func (o Order) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

// UnmarshalText reads the order as ParseOrder does.
func (o *Order) UnmarshalText(text []byte) (err error) {
	*o, err = ParseOrder(string(text))
	return err
}

var (
	namedOrders = map[string]Order{
		"1": {}, "constant": {}, "logarithmic": {Logs: 1}, "linear": {Power: 1},
		"linearithmic": {Power: 1, Logs: 1}, "quadratic": {Power: 2}, "cubic": {Power: 3},
		"sqrtn": {Power: 0.5}, "exponential": {Exponential: true}, "exp": {Exponential: true},
	}
	orderNoise = strings.NewReplacer("**", "^", "²", "^2", "³", "^3",
		" ", "", "\t", "", "*", "", "·", "", "(", "", ")", "")
	orderFactor      = lazy.Regexp(`^(?:n(?:\^(\d{1,3}(?:\.\d+)?))?|(?:log2?|lg|ln)(?:\^(\d{1,2}))?n)`)
	orderLogPower    = lazy.Regexp(`\(\s*log\s*\(?\s*n\s*\)?\s*\)\^(\d+)`)
	orderExponential = lazy.Regexp(`^(?:[2-9]|[1-9]\d+|1\.\d*[1-9]\d*|e)\^n$`)
)

// ParseOrder reads an order as String spells it, or as people write it:
// "O(n^2)", "n*log(n)", "linear", "2^n".
func ParseOrder(text string) (Order, error) {
	rest := strings.ToLower(strings.TrimSpace(text))
	for _, wrapper := range []string{"o(", "θ(", "theta("} {
		rest = strings.TrimPrefix(rest, wrapper)
	}
	// Without its brackets, a power of a logarithm would read as the logarithm of a power.
	rest = orderLogPower().ReplaceAllString(rest, "log^${1}n")
	rest = orderNoise.Replace(rest)
	if order, ok := namedOrders[rest]; ok {
		return order, nil
	}
	if orderExponential().MatchString(rest) {
		return Order{Exponential: true}, nil
	}
	var order Order
	for {
		factor := orderFactor().FindStringSubmatch(rest)
		if factor == nil {
			return Order{}, fmt.Errorf("%q is not an order of growth: write 1, log n, n, n log n, n^2, n^3 and so on, or exponential", text)
		}
		// The pattern admits only numerals, so these cannot fail.
		if factor[0][0] == 'n' {
			power, _ := strconv.ParseFloat(cmp.Or(factor[1], "1"), 64)
			order.Power += power
		} else {
			logs, _ := strconv.Atoi(cmp.Or(factor[2], "1"))
			order.Logs += logs
		}
		if rest = rest[len(factor[0]):]; rest == "" {
			return order, nil
		}
	}
}
