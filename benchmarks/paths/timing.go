package main

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"pvsgo/benchmarks/figures"
)

// median returns the processor time of a command that must list so many paths.
func (l *lab) median(paths int, args ...string) (float64, error) {
	var times []float64
	for range l.count {
		run, err := l.Pvsgo(append(args, "--json")...)
		if err != nil {
			return 0, err
		}
		var listing struct{ Paths []struct{} }
		if err := json.Unmarshal([]byte(run.Output), &listing); err != nil || len(listing.Paths) != paths {
			return 0, fmt.Errorf("%v listed %d paths, not %d", args, len(listing.Paths), paths)
		}
		times = append(times, run.Seconds)
	}
	return figures.Median(times), nil
}

// growth times functions of n decisions in a row, each on an input of its own.
func (l *lab) growth(out io.Writer) error {
	return l.grow(out, "Separate decisions", "x%[2]d < 5", true)
}

// chained has each decision compare an input with the next, so that a path's inputs are counted all together.
func (l *lab) chained(out io.Writer) error {
	return l.grow(out, "Chained decisions", "x%d < x%d", false)
}

// grow times the functions whose decision i is the condition, formatted with i and i+1.
func (l *lab) grow(out io.Writer, title, condition string, draw bool) error {
	table := figures.Table{{title, "list, s", "ms a path"}}
	if draw {
		table[0] = append(table[0], "and 100,000 tests for branches, s")
	}
	for n := 8; n <= 14; n += 2 {
		params, terms := []string{"x0"}, []string{}
		for i := range n {
			params = append(params, fmt.Sprint("x", i+1))
			terms = append(terms, fmt.Sprintf("(IF %s THEN %d ELSE 0 ENDIF)", fmt.Sprintf(condition, i, i+1), 1<<i))
		}
		file, err := l.save("row", fmt.Sprintf("f(%s: below(16)): nat = %s", strings.Join(params, ", "), strings.Join(terms, " + ")))
		if err != nil {
			return err
		}
		paths := 1 << n
		listed, err := l.median(paths, "paths", file, "f")
		if err != nil {
			return err
		}
		row := []string{strconv.Itoa(paths) + " paths", figures.Format(listed), figures.Format(1000 * listed / float64(paths))}
		if draw {
			drawn, err := l.median(paths, "paths", file, "f", "--draw", "100000", "--criterion", "branches", "--seed", "1", "-o", "tests.csv")
			if err != nil {
				return err
			}
			row = append(row, figures.Format(drawn))
		}
		table = append(table, row)
	}
	return table.Write(out)
}

func (l *lab) draws(out io.Writer) error {
	table := figures.Table{{"100,000 tests of `trityp`", "s"}}
	for _, row := range [][]string{
		{"only counted"},
		{"as CSV", "-o", "tests.csv"},
		{"as JSON", "-o", "tests.json"},
		{"as a Go test", "-o", "tests_test.go", "--go-package", "triangle", "--go-func", "Classify"},
	} {
		args := []string{"paths", filepath.Join(l.Checkout, "examples", "triangle.pvs"), "trityp", "--draw", "100000", "--seed", "1"}
		seconds, err := l.median(10, append(args, row[1:]...)...)
		if err != nil {
			return err
		}
		table = append(table, []string{row[0], figures.Format(seconds)})
	}
	return table.Write(out)
}
