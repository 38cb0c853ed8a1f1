// Package figures sums up measurements and prints them.
package figures

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Table is rows of cells, the heading first.
type Table [][]string

// Write prints t as Markdown that also lines up in a terminal. All but the first column are numbers.
func (t Table) Write(out io.Writer) error {
	widths := make([]int, len(t[0]))
	for _, row := range t {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	rule := []string{strings.Repeat("-", widths[0])}
	for _, width := range widths[1:] {
		rule = append(rule, strings.Repeat("-", width-1)+":")
	}
	var text strings.Builder
	for _, row := range slices.Concat(t[:1], Table{rule}, t[1:]) {
		fmt.Fprintf(&text, "| %-*s |", widths[0], row[0])
		for i := 1; i < len(row); i++ {
			fmt.Fprintf(&text, " %*s |", widths[i], row[i])
		}
		text.WriteByte('\n')
	}
	_, err := io.WriteString(out, text.String())
	return err
}

// Format gives x to two or three significant digits, with no exponent.
func Format(x float64) string {
	switch {
	case x >= 10:
		return fmt.Sprintf("%.0f", x)
	case x >= 0.1:
		return fmt.Sprintf("%.2f", x)
	}
	return fmt.Sprintf("%.3f", x)
}

// Span gives the least and the greatest of xs.
func Span(xs []float64) string { return Format(slices.Min(xs)) + "–" + Format(slices.Max(xs)) }

// Median returns the middle of xs, or the mean of the two in the middle.
func Median(xs []float64) float64 {
	sorted := slices.Sorted(slices.Values(xs))
	return (sorted[len(xs)/2] + sorted[(len(xs)-1)/2]) / 2
}
