package main

import (
	"encoding/csv"
	"os/exec"
	"strings"
	"testing"
)

func TestDraw(t *testing.T) { runScripts(t, "testdata/draw") }

// With --strategy assert there is no solver to call.
func TestDrawsAreUniform(t *testing.T) {
	t.Parallel()
	out, err := exec.Command("pvsgo", "paths", checkout+"/examples/triangle.pvs", "trityp",
		"--strategy", "assert", "--draw", "100000", "--seed", "1", "--format", "csv").Output()
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(out))).ReadAll()
	if err != nil || len(rows) != 100_001 {
		t.Fatal(len(rows), err)
	}
	byPath, equilateral := map[string]float64{}, map[string]float64{}
	for _, row := range rows[1:] {
		i, j, k, result, path := row[0], row[1], row[2], row[3], row[4]
		byPath[path]++
		if equal := i == j && j == k && i != "0"; equal != (result == "3") {
			t.Fatalf("the row %v is wrong", row)
		} else if equal {
			equilateral[i]++
		}
	}
	// The limits are the quantiles 0.001 and 0.999: counts that are too even are not random either.
	for _, c := range []struct {
		counts    map[string]float64
		cells     float64
		low, high float64
	}{{byPath, 10, 1.15, 27.88}, {equilateral, 1000, 866.5, 1142.8}} {
		var total, squares float64
		for _, count := range c.counts {
			total, squares = total+count, squares+count*count
		}
		if chi := squares*c.cells/total - total; chi < c.low || chi > c.high {
			t.Errorf("chi-square over %v cells is %.1f", c.cells, chi)
		}
	}
}
