package smt

import "testing"

func TestNumbersOfAModelAreRead(t *testing.T) {
	for text, want := range map[string]string{
		"7": "7", "(- 7)": "-7", "2.0": "2", "(/ 1.0 3.0)": "1/3", "(- (/ 1.0 3.0))": "-1/3", "(/ (- 1) 3)": "-1/3",
		"(root-obj (+ (^ x 2) (- 2)) 1)": "", "(/ 1.0 0.0)": "", "": "",
	} {
		if x, ok := parseRational(text); ok != (want != "") || ok && x.String() != want {
			t.Errorf("%q gives %v, %v; want %q", text, x, ok, want)
		}
	}
}
