package kernel

import (
	"fmt"
	"strings"
	"testing"

	"pvsgo/analysis/trace"
	"pvsgo/runtime/types"
)

func TestRows(t *testing.T) {
	point := &types.Type{Kind: types.Record, Text: "point", Fields: []types.Field{{Name: "x", Type: types.Real}, {Name: "on", Type: types.Boolean}}}
	inputs := []trace.Column{{Name: "n", Type: types.Int}, {Name: "p", Type: point}}
	const clean = "[-1 (# x := 3/2, on := TRUE #)]"
	for _, test := range []struct{ text, want string }{
		{"n,x,on\n-1,1.5,TRUE\n", clean},
		{"\r\nOn,N,p.x,spare\r\n,,,\r\n1,−1, 3/2 ,é\r\n", clean},
		{"Run 7\nn,x,on\n", "no title above it"},
		{"n;x;on\n1;1,5;1\n", "in:1:2: this file has ';' between its cells"},
		{"\"n\";\"x\"\n", "not CSV with commas"},
		{"n,x,on\r\"1\",1,1\r", "carriage return alone"},
		{"n\tx\ton\n", `in:1:2: this file has '\t' between its cells`},
		{"n,p`x,on\n-1,15e-1,true", clean},
		{"n,p\n-1,\"(# x := 1.5, on := TRUE #)\"\n", clean},
		{"\n" + `{"on": true, "skip": ["}", {}], "\u006e": -1, "x": "3/2"}` + "\r\n", clean},
		{`{"n": -1, "p": {"x": 1.5, "on": true}}`, clean},
		{"n,x,on\n", ""},
		{"", "in:1:1: the file is empty"},
		{"n,x\n1,2\n", "in:1:1: in this header, nothing gives the input p.on"},
		{"n,n,x,on\n", "n is given twice"},
		{"é,n,x,on\né,0.5,1,1\n", "in:2:3: n: "},
		{"n,x,on\n1,2\n", "in:2:1: this row has 2 cells, so it lacks p.on"},
		{"n,x,on\n1,2,5,TRUE\n", "in:2:7: this row has 4 cells"},
		{"n,x,on\n1,,1\n", "in:2:3: p.x: the cell is empty"},
		{"n,x,on\n(25),1,1\n", "negative number"},
		{"n,x,on\n1.000,1,1\n", "may separate thousands"},
		{"n,x,on\n1,\"1,5\",1\n", "decimal comma"},
		{"n,x,on\n1.23457E+11,1,1\n", "may have rounded"},
		{"n,x,on\n1,\xe9,1\n", "in:2:3: this is not UTF-8"},
		{"n,x,on\r1,1,1\r", "carriage return"},
		{`{"n": 1, "x": 1, "on": 7}`, "in:1:24: p.on: "},
		{`{"n": 1,}`, "in:1:9: this is not JSON Lines"},
	} {
		r, got := newRows("in", strings.NewReader(test.text), inputs), ""
		for {
			row, err := r.next()
			if err != nil {
				got += err.Error()
			}
			if row == nil {
				break
			}
			got += fmt.Sprint(row)
		}
		if !strings.Contains(got, test.want) || (test.want == clean || test.want == "") && got != test.want {
			t.Errorf("%q gave %q, want %q", test.text, got, test.want)
		}
	}
}
