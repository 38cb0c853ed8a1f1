package num

// Abs returns the magnitude of x.
func Abs(x Num) Num {
	if x.Sign() < 0 {
		return Neg(x)
	}
	return x
}

// GCD returns the greatest rational of which all xs are whole multiples, or 0 if they all are.
func GCD(xs ...Num) (g Num) {
	for _, x := range xs {
		for x = Abs(x); x.Sign() != 0; {
			g, x = x, Mod(g, x, "")
		}
	}
	return g
}
