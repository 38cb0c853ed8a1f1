package main

import (
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"pvsgo/parser"
	"pvsgo/parser/source"
	"pvsgo/runtime/fault"
	"pvsgo/runtime/num"
	"pvsgo/runtime/table"
	"pvsgo/runtime/value"
)

// figure reads 2^26, 25,000 or 70%.
func figure(text string) int64 {
	exponent, isPower := strings.CutPrefix(text, "2^")
	n, _ := strconv.ParseInt(strings.NewReplacer(",", "", "%", "").Replace(exponent), 10, 64)
	if isPower {
		return 1 << n
	}
	return n
}

func TestStatedLimitsAreTheConstants(t *testing.T) {
	page, err := os.ReadFile(checkout + "/docs/limits.md")
	if err != nil {
		t.Fatal(err)
	}
	for row, want := range map[string]int64{
		"Bits of a product": num.MaxBits, "Bits of the shorter": num.MaxCancelledBits, "Depth of recursion": fault.MaxDepth,
		"Cells of an array": table.MaxTabulated, "Cells of two arrays": fault.MaxSwept, "Values that a quantifier": fault.MaxSwept,
		"Values tried": fault.MaxSearched, "Parts of a printed": value.MaxPrinted, "Bound variables": value.MaxVariables,
		"Data in use": fault.LiveShare, "Bytes of a file": source.MaxSize, "Nesting of expressions": parser.MaxDepth,
	} {
		if found := regexp.MustCompile(`(?m)^\| ` + row + `[^|]*\| (\S+) \|`).FindSubmatch(page); found == nil || figure(string(found[1])) != want {
			t.Errorf("the row %q should state %d: %q", row, want, found)
		}
	}
	powers := regexp.MustCompile(`2\^\d+`).FindAllString(fault.Unsearched+fault.Uncompared+fault.Unfound, -1)
	for i, want := range []int64{fault.MaxSwept, fault.MaxSearched, fault.MaxSwept, fault.MaxSearched} {
		if figure(powers[i]) != want {
			t.Errorf("a message says %s for %d", powers[i], want)
		}
	}
}
