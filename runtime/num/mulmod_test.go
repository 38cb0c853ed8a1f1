package num

import "testing"

func TestMulModIsModOfMul(t *testing.T) {
	var samples []Num
	for _, text := range []string{"0", "1", "-7", "5/3", "9223372036854775807", "-18446744073709551617", "340282366920938463463374607431768211507"} {
		samples = append(samples, MustParse(text))
	}
	for _, a := range samples {
		for _, b := range samples {
			for _, m := range samples[1:] {
				if got, want := MulMod(a, b, m, ""), Mod(Mul(a, b), m, ""); !Equal(got, want) {
					t.Errorf("mod(%v * %v, %v) = %v, want %v", a, b, m, got, want)
				}
			}
		}
	}
}
