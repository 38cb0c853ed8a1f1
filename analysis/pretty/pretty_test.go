package pretty

import (
	"slices"
	"strings"
	"testing"
)

func TestLine(t *testing.T) {
	long, quoted := strings.Repeat("x", 60), `"`+strings.Repeat(`a, (\" AND `, 20)+`"`
	for _, c := range []struct{ text, want string }{
		{"a = 1, b = 2", "a = 1, b = 2"},
		{"a = (1, 2), s = (# f := " + long + ", g := " + long + " #)", "a = (1, 2),\n  s = (# f := " + long + ",\n         g := " + long + " #)"},
		{"[: " + long + ", 1, " + long + " :]", "[: " + long + ", 1,\n   " + long + " :]"},
		{"LET t = " + long + " AND " + long + " IN t", "LET t = " + long + "\n    AND " + long + "\n  IN t"},
		{"c = '(', s = " + quoted, "c = '(',\n  s = " + quoted},
	} {
		if got := Line(c.text, 20, 2); got != c.want {
			t.Errorf("got\n%s\nwant\n%s", got, c.want)
		}
	}
}

func TestOnlySpacesChange(t *testing.T) {
	deep := strings.Repeat("node(é, ", 5000) + "leaf" + strings.Repeat(")", 5000)
	for _, text := range []string{deep, deep[:len(deep)/2], deep[len(deep)/2:], deep + ` "open\`} {
		got := Line(text, Wide, 2)
		if !slices.Equal(strings.Fields(got), strings.Fields(text)) || len(got) > 2*len(text) {
			t.Errorf("%.200s\nbecame\n%.200s", text, got)
		}
	}
}
