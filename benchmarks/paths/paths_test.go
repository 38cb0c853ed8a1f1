package main

import (
	"slices"
	"testing"
)

func TestEachTokenIsMutated(t *testing.T) {
	var got []string
	for _, m := range (subject{variables: []string{"a", "b"}}).mutants("f = a + 1 % a > 0", 3, 1) {
		got = append(got, m.text)
	}
	want := []string{"f = b + 1 % a > 0", "f = a - 1 % a > 0", "f = a * 1 % a > 0", "f = a + (1 + 1) % a > 0", "f = a + (1 - 1) % a > 0"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestMutantCallsItsOwnFunctions(t *testing.T) {
	got := renamed("  f(a: nat): nat = g(a)\n  h(a: nat): nat =\n    f(a)\n")
	if want := "  f_mutant(a: nat): nat = g(a)\n  h_mutant(a: nat): nat =\n    f_mutant(a)\n"; got != want {
		t.Errorf("got %q", got)
	}
}
