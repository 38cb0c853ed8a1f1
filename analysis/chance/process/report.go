package process

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"math/big"
	"strings"
	"unicode/utf8"

	"pvsgo/analysis/chance/process/kernel"
	"pvsgo/analysis/jsonline"
)

// A Report is the result of Run.
type Report struct {
	kernel.Report
	Seed uint64
}

// A row is an outcome, or a share of the runs that has none.
type row struct {
	Store       string    `json:"store,omitempty"`
	Probability string    `json:"probability"`
	Count       int64     `json:"count,omitempty"`
	Interval    []float64 `json:"interval,omitempty"`

	share *big.Rat
}

// row returns nil for the share "".
func (r Report) row(store, share string) *row {
	p, ok := new(big.Rat).SetString(share)
	if !ok {
		return nil
	}
	result := &row{Store: store, share: p}
	if r.Runs > 0 {
		result.Count = p.Num().Int64()
		result.Interval = wilson(float64(result.Count), float64(r.Runs))
		p.SetFrac64(result.Count, r.Runs)
	}
	result.Probability = p.RatString()
	return result
}

// wilson returns Wilson's 95% score interval for a probability.
func wilson(hits, runs float64) []float64 {
	const z = 1.959963984540054
	centre, radius := hits+z*z/2, z*math.Sqrt(hits*(runs-hits)/runs+z*z/4)
	return []float64{max(0, (centre-radius)/(runs+z*z)), min(1, (centre+radius)/(runs+z*z))}
}

func (r Report) rows() []*row {
	rows := []*row{}
	for _, o := range r.Outcomes {
		rows = append(rows, r.row(o.Store, o.Share))
	}
	return rows
}

// WriteJSON writes the outcomes as one object.
func (r Report) WriteJSON(w io.Writer) error {
	object := map[string]any{"outcomes": r.rows(), "exact": r.Runs == 0, "complete": !r.Incomplete}
	if r.Runs > 0 {
		object["runs"], object["seed"], object["confidence"] = r.Runs, r.Seed, 0.95
	}
	for name, share := range map[string]string{"unfinished": r.Unfinished, "undecided": r.Undecided} {
		if share != "" {
			object[name] = r.row("", share)
		}
	}
	return jsonline.Write(w, object)
}

// WriteLabelJSON writes the labelled values, which are in PVS syntax, as one object.
func (r Report) WriteLabelJSON(w io.Writer, label string, values []string) error {
	return jsonline.Write(w, map[string]any{"label": label, "values": append([]string{}, values...), "seed": r.Seed, "complete": !r.Incomplete})
}

const (
	barWidth  = 30 // of the likeliest outcome
	maxColumn = 60 // a longer cell does not widen its column
)

// WriteText writes a line for each outcome, with a bar.
func (r Report) WriteText(w io.Writer) error {
	rows := r.rows()
	for _, rest := range []*row{r.row("(unfinished)", r.Unfinished), r.row("(undecided)", r.Undecided)} {
		if rest != nil {
			rows = append(rows, rest)
		}
	}
	var table [][3]string
	var widths [3]int
	likeliest, digits := new(big.Rat), max(4, len(fmt.Sprint(r.Runs-1))) // enough to show one run
	for _, row := range rows {
		p, _ := row.share.Float64()
		cells := [3]string{row.Store, row.Probability, fmt.Sprintf("%.*f", digits, p)}
		if r.Runs > 0 {
			cells[1], cells[2] = cells[2], fmt.Sprintf("[%.*f, %.*f]", digits, row.Interval[0], digits, row.Interval[1])
		}
		for i, cell := range cells {
			widths[i] = max(widths[i], min(maxColumn, utf8.RuneCountInString(cell)))
		}
		if table = append(table, cells); row.share.Cmp(likeliest) > 0 {
			likeliest = row.share
		}
	}
	out := bufio.NewWriter(w)
	for i, cells := range table {
		length, _ := new(big.Rat).Quo(rows[i].share, likeliest).Float64()
		line := fmt.Sprintf("%-*s  %-*s  %s  %s", widths[0], cells[0], widths[1], cells[1], cells[2], strings.Repeat("#", int(math.Round(length*barWidth))))
		fmt.Fprintln(out, strings.TrimRight(line, " "))
	}
	return out.Flush()
}
