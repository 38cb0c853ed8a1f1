package format_test

import (
	"math/big"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"pvsgo/runtime/format"
)

type list = []any

func n(i int64) *big.Rat    { return big.NewRat(i, 1) }
func q(a, b int64) *big.Rat { return big.NewRat(a, b) }

func TestDirectives(t *testing.T) {
	for _, c := range []struct {
		control string
		args    list
		want    string
	}{
		{"~a ~s ~S", list{`a"b`, `a"b`, format.Shown("(: 1 :)")}, `a"b "a\"b" (: 1 :)`},
		{"~a ~:a ~a ~a", list{false, list{}, true, list{n(1), list{"x"}}}, "NIL () T (1 (x))"},
		{"~4a|~4@a|~4,3,2,'*a|~va|", list{"é", "é", "é", n(3), "x"}, "é   |   é|é*****|x  |"},
		{"~a ~a ~a", list{1.5, 100.0, 1e-5}, "1.5 100.0 1.0e-5"},
		{"~d ~5,'0d ~@d ~:d ~,,'.,2:@d", list{n(-7), n(42), n(0), n(-1234567), n(12345)}, "-7 00042 +0 -1,234,567 +1.23.45"},
		{"~b ~o ~x ~3r ~36,3r ~d ~3d", list{n(10), n(8), n(-255), n(5), n(35), q(1, 3), "x"}, "1010 10 -FF 12   Z 1/3   x"},
		{"~r; ~r; ~r", list{n(0), n(-21), n(3000412)}, "zero; negative twenty-one; three million four hundred twelve"},
		{"~:r ~:r ~:r ~:r", list{n(1), n(40), n(112), n(1000)}, "first fortieth one hundred twelfth one thousandth"},
		{"~@r ~:@r", list{n(1994), n(49)}, "MCMXCIV XXXXVIIII"},
		{"~c~:c ~@c ~s", list{'a', ' ', 'b', '\n'}, `aSpace #\b #\Newline`},
		{"~d item~:p, ~d tr~:@p, ~d tr~:@p", list{n(2), n(1), n(0)}, "2 items, 1 try, 0 tries"},
		{"~f ~f ~f ~f", list{n(3), q(1, 8), q(1, 3), 0.1}, "3.0 0.125 0.33333334 0.1"},
		{"~,2f ~,2f ~,10f ~,0f", list{q(-1, 8), q(1999, 200), q(1, 3), q(5, 2)}, "-0.13 10.00 0.3333333333 3."},
		{"~6,2f|~3,2f|~3,2,,'*f|~6,1,2,,'_@f|~5f|~4f", list{q(22, 7), q(1, 2), n(100), q(1, 8), q(22, 7), "x"}, "  3.14|.50|***|_+12.5|3.143|   x"},
		{"~e ~,2e ~,2e ~,2,2e", list{n(1500), q(-1, 300), q(9999, 1000), n(0)}, "1.5e+3 -3.33e-3 1.00e+1 0.00e+00"},
		{"~,3,,2e ~,3,,-1e ~9,2,1,,'*,,'Ee", list{n(314), n(314), 1e13}, "31.40e+1 0.031e+4 *********"},
		{"~9,2g|~9,2g", list{3.14159, 314.159}, "  3.1    |  3.14e+2"},
		{"~$ ~1,3$ ~,,8,'_@$ ~,,8,'_:@$", list{q(1, 2), q(-5, 2), n(3), n(3)}, "0.50 -002.5 ___+3.00 +___3.00"},
		{"~/pvs:d/ ~-2/pvs:d/ ~2/pvs:d/ ~-2,3,4/pvs:d/|", list{q(2, 3), q(-1, 2), n(1250), q(10, 6)}, "0.666667 -0.5 1300   1.67 |"},
		{"~&a~&~&b~2&c~2%~~~|", nil, "a\nb\n\nc\n\n~\f"},
		{"a~\n   b~:\n c~@\n  d", nil, "ab c\nd"},
		{"ab~5t|~2,4t|~1,4@t|", nil, "ab   |    | |"},
		{"~a~:*~a~*~a~0@*~a", list{"x", "y", "z"}, "xxzx"},
		{"~? ~@? ~a", list{"<~a>", list{"x"}, "[~a]", "y", "z"}, "<x> [y] z"},
		{"~{~a~^, ~}.~{~a~}~2{~a~}", list{list{n(1), n(2)}, nil, list{"a", "b", "c"}}, "1, 2.ab"},
		{"~:{~a=~a~:^;~} ~{~} ~{x~:} ~@{~a~}", list{list{list{"a", n(1)}, list{"b", n(2)}}, "~a!", list{"c"}, nil, "d", "e"}, "a=1;b=2 c! x de"},
		{"~{~a~#[~; and ~:;, ~]~}", list{list{"a", "b", "c"}}, "a, b and c"},
		{"~[a~;b~]~[a~;b~]~[a~:;z~]~:[n~;y~]~@[<~a>~]~@[<~a>~]", list{n(1), n(2), n(1 << 40), false, nil, "v"}, "bzn<v>"},
		{"~a~^ never ~a", list{"x"}, "x"},
		{"~1,2^a~1,2,3^b", nil, "a"},
		{"~(~a~) ~:(~:*~a~) ~@(~:*~a~) ~:@(~:*~a~)", list{"oNe twO"}, "one two One Two One two ONE TWO"},
		{"~7<a~;b~>|~5<a~>|~5@<a~>|~5:@<a~>", nil, "a     b|    a|a    |  a  "},
	} {
		if got, err := format.Sprint(c.control, c.args...); got != c.want || err != nil {
			t.Errorf("%q gives %q, %v; want %q", c.control, got, err, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		control string
		args    list
		want    string
	}{
		{"ab ~a", nil, "~a at column 4 has no argument left"},
		{"~q", nil, "is not a directive"},
		{"~3,", nil, "is not finished"},
		{"~{~]", nil, "is not closed by ~}"},
		{"~}", nil, "has nothing to close"},
		{"~{~a~}", list{n(1)}, "needs a list"},
		{"~{x~}", list{list{n(1)}}, "would never end"},
		{"~:[a~]", list{nil}, "wrong number of clauses"},
		{"~:*", nil, "moves outside"},
		{"~c", list{"a"}, "needs a character"},
		{"~@r", list{n(4000)}, "only from 1 to 3999"},
		{"~37r", list{n(1)}, "radix"},
		{"~9,0a", list{n(1)}, "at least 1"},
		{"~/print/", list{n(1)}, "only function"},
		{"~99999999999999999999%", nil, "parameter above"},
		{"~:*~@?", nil, "moves outside"},
		{"~@?", list{"~:*~@?"}, "too long"},
		{"~999{~2000000%~}", list{list{n(1)}}, "too long"},
		{strings.Repeat("~(", 2000), nil, "nested more than"},
	} {
		if _, err := format.Sprint(c.control, c.args...); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.20q gives %v; want an error with %q", c.control, err, c.want)
		}
	}
}

func TestAnyControlStringGivesTextOrAnError(t *testing.T) {
	argument := rapid.SampledFrom(list{nil, true, n(0), n(3), n(-2), q(-7, 3), 0.004, "~a", 'c', list{n(1), list{"x"}}})
	control := rapid.StringMatching(`(~((-?[0-9]|v|#|'x)?,){0,6}(-?[0-9]|v)?:?@?[asdxrfeg$c%&tp*?{}\[\];^()<>]|x|~/pvs:d/){1,4}`)
	rapid.Check(t, func(t *rapid.T) {
		text, err := format.Sprint(control.Draw(t, "control"), rapid.SliceOfN(argument, 0, 6).Draw(t, "args")...)
		if err != nil && (text != "" || !strings.HasPrefix(err.Error(), "format: ~")) {
			t.Fatalf("got %q, %v", text, err)
		}
	})
}
