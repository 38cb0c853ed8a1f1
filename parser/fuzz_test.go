package parser_test

import (
	"os"
	"strings"
	"testing"

	"pvsgo/parser"
	"pvsgo/parser/source/sourcetest"
)

// FuzzParse checks that any text is refused at a position, or prints back as the same tree.
// The text is tried as a file and as the body of a theory, which keeps most seeds to one line.
func FuzzParse(f *testing.F) {
	everyForm, err := os.ReadFile("testdata/every_form.pvs")
	if err != nil {
		f.Fatal(err)
	}
	for line := range strings.Lines(string(everyForm)) {
		f.Add(strings.TrimSpace(line))
	}
	f.Add("c: T = -(a, b) ^ NOT x :: T WITH [# y: U #] WHERE x = (#), y = 'x'")
	f.Add("t[(IMPORTING s) S: TYPE FROM T, n: nat]: THEORY EXPORTING ALL BUT a BEGIN ASSUMING a: ASSUMPTION b ENDASSUMING END t")
	f.Add("d[T: TYPE]: DATATYPE WITH SUBTYPES s BEGIN c(a, b: T): c?: s END d")
	f.Add("\xff\xfet\x00:\x00")
	f.Fuzz(func(t *testing.T, text string) {
		for _, text := range []string{text, inTheory(text)} {
			file, err := parser.ParseFile("fuzz.pvs", []byte(text))
			if sourcetest.CheckError(t, err, "fuzz.pvs"); err == nil {
				checkRoundTrip(t, file)
			}
		}
	})
}
