package value

import (
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"pvsgo/runtime/types"
)

// literals has a type of each kind that can be read, with values of it.
func literals() (all []literalSeed) {
	tree := &types.Type{Kind: types.Data, Text: "tree", Family: "tree",
		Constructors: []types.Constructor{{Name: "leaf"}, {Name: "node", Fields: []int{0, 1, 2}}}}
	tree.Fields = []types.Field{{Name: "left", Type: tree}, {Name: "key", Type: colorType}, {Name: "right", Type: tree}}
	sized := &types.Type{Kind: types.Record, Text: "sized", Fields: []types.Field{
		{Name: "size", Type: rangeType(0, 3)}, {Name: "at", Type: functionType(rangeType(0, 2), types.Boolean)}}}
	return []literalSeed{
		{types.Real, []string{"-1/3", "(4.25)", "0xFF", "18446744073709551616"}},
		{rangeType(-5, 5), []string{"-5"}},
		{stringType, []string{`"a\n\x7F\"é"`, "(# length := 1, seq := [: 'a' :] #)"}},
		{charType, []string{`'\''`, "char(55296)"}},
		{listType(pairType), []string{"(: (1, 'a'), (2.5, char(7)) :)", "cons((0, 'b'), null)"}},
		{tree, []string{"node(leaf, red, node(leaf, i, leaf))"}},
		{sized, []string{"(# size := 2, at := [: TRUE, false :] #)"}},
		{functionType(types.Int, natType), []string{"[: :]", "LAMBDA (i: subrange(-1, 0)): IF i = -1 THEN 1 ELSE 2 ENDIF", "LAMBDA (i: below(2)): 7"}},
		{functionType(types.Boolean, functionType(rangeType(1, 2), colorType)), []string{"LAMBDA (b: bool): LAMBDA (k: subrange(1, 2)): green"}},
		{stateType, []string{`(# pc := 1, stack := (: :), name := "", mem := [: 1, 2, 3 :], lit := LAMBDA (c: color): LAMBDA (k: subrange(-1, 1)): TRUE #)`}},
	}
}

type literalSeed struct {
	typ   *types.Type
	texts []string
}

// checkReadsBack checks that v comes back from both of its printed forms.
func checkReadsBack(t *testing.T, typ *types.Type, v Value) {
	t.Helper()
	text := v.String()
	if again, err := Read(typ, text); err != nil || !again.Same(v) {
		t.Fatalf("%s: %.500s reads back as %.500v (error: %v)", typ, text, again, err)
	}
	data := v.AppendJSON(nil)
	if again, err := ReadJSON(typ, data); err != nil || !again.Same(v) {
		t.Fatalf("%s: %.500s reads back from %.500s as %.500v (error: %v)", typ, text, data, again, err)
	}
}

var goTalk = regexp.MustCompile(`%!|<nil>|\b(value|types|num|json|strconv)\.[A-Z]|interface \{\}|Go (value|struct)`)

func checkWording(t *testing.T, err error, input string) {
	t.Helper()
	if word := goTalk.FindString(err.Error()); word != "" && !strings.Contains(input, word) {
		t.Fatalf("this error says %q: %v", word, err)
	}
}

// FuzzRead checks that any text is refused at a column inside it, or gives a value that reads back.
func FuzzRead(f *testing.F) {
	seeds := literals()
	for i, seed := range seeds {
		for _, text := range seed.texts {
			f.Add(uint8(i), text)
		}
	}
	largeTable := regexp.MustCompile(`(?i)(below|subrange)[^)]*\w{5}`)
	f.Fuzz(func(t *testing.T, kind uint8, text string) {
		if largeTable.MatchString(text) {
			t.Skip("millions of cells take seconds to print")
		}
		typ := seeds[int(kind)%len(seeds)].typ
		v, err := Read(typ, text)
		if err == nil {
			checkReadsBack(t, typ, v)
			return
		}
		checkWording(t, err, text)
		digits, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "column "), ":")
		if column, _ := strconv.Atoi(digits); column < 1 || column > utf8.RuneCountInString(text)+1 {
			t.Fatalf("this error has no column in the text: %v", err)
		}
	})
}

// FuzzReadJSON checks that any text is refused, or gives a value that reads back.
func FuzzReadJSON(f *testing.F) {
	seeds := literals()
	for i, seed := range seeds {
		for _, text := range seed.texts {
			v, err := Read(seed.typ, text)
			if err != nil {
				f.Fatal(err)
			}
			f.Add(uint8(i), string(v.AppendJSON(nil)))
		}
	}
	f.Add(uint8(0), "-1.5e-3")
	f.Fuzz(func(t *testing.T, kind uint8, text string) {
		typ := seeds[int(kind)%len(seeds)].typ
		if v, err := ReadJSON(typ, []byte(text)); err == nil {
			checkReadsBack(t, typ, v)
		} else {
			checkWording(t, err, text)
		}
	})
}

func TestCellsOutsideTheDomainAreRefused(t *testing.T) {
	for _, c := range []struct {
		domain     *types.Type
		text, json string
	}{
		{colorType, "LAMBDA (c: subrange(1, 2)): 0", `{"first": 1, "cells": [0, 0]}`},
		{types.Boolean, "LAMBDA (b: subrange(-1, 1)): 0", `{"first": -1, "cells": [0, 0, 0]}`},
		{natType, "LAMBDA (k: subrange(-2, 0)): 0", `{"first": 9223372036854775807, "cells": [0, 0]}`},
	} {
		typ := functionType(c.domain, types.Int)
		if _, err := Read(typ, c.text); err == nil {
			t.Errorf("%s is read as a %s", c.text, typ)
		}
		if _, err := ReadJSON(typ, []byte(c.json)); err == nil {
			t.Errorf("%s is read as a %s", c.json, typ)
		}
	}
}
