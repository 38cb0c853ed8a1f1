// Package workloads holds the specifications that the benchmarks run, and their known values.
package workloads

import (
	"embed"
	"fmt"
	"strconv"
	"strings"
)

// Specs holds the PVS files.
//
//go:embed *.pvs
var Specs embed.FS

//go:embed expected.tsv
var expected string

// A Row is a known value of a workload. Its times are processor seconds on
// the machine that ran PVSio, or 0 where none was taken.
type Row struct {
	Workload, Function string
	Size               int
	Value              string
	PVSio, ByHand      float64
}

// Expected returns the rows of expected.tsv. Those of one workload go up in size.
func Expected() ([]Row, error) {
	var rows []Row
	_, body, _ := strings.Cut(expected, "\n")
	for line := range strings.Lines(body) {
		var row Row
		var pvsio, byHand string
		_, err := fmt.Sscan(line, &row.Workload, &row.Function, &row.Size, &row.Value, &pvsio, &byHand)
		if err == nil {
			row.PVSio, err = seconds(pvsio)
		}
		if err == nil {
			row.ByHand, err = seconds(byHand)
		}
		if err != nil {
			return nil, fmt.Errorf("expected.tsv:%d: %w", len(rows)+2, err)
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func seconds(field string) (float64, error) {
	if field == "-" {
		return 0, nil
	}
	return strconv.ParseFloat(field, 64)
}
