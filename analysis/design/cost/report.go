package cost

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"pvsgo/analysis/design/bound"
	"pvsgo/analysis/jsonline"
	"pvsgo/translate"
	"pvsgo/translate/typed"
)

const hottestShown = 5

// A Report is all that is known of a function's cost.
type Report struct {
	Function string       `json:"function"`
	Order    *bound.Order `json:"order"`           // nil if none is known
	Basis    string       `json:"basis,omitempty"` // of Order: "measured" or "derived"
	Derived  Derived      `json:"derived"`
	Measured *Measurement `json:"measured"` // nil if there is no input
	Expected *Expectation `json:"expected,omitempty"`
}

// Derived is the bound of a definition, or the reason that it has none.
type Derived struct {
	Name    string       `json:"name"`
	Bound   string       `json:"bound,omitempty"`
	Order   *bound.Order `json:"order"`
	Unknown string       `json:"unknown,omitempty"`
	Assumes []string     `json:"assumes,omitempty"`
	Callees []Derived    `json:"callees,omitempty"`
}

// An Expectation is the worst order that the user accepts.
type Expectation struct {
	Order bound.Order `json:"order"`
	Met   *bool       `json:"met"` // nil if no order is known, or only a poor fit
}

// NewReport derives a bound for function, and takes the order from measured, or else from that bound.
// If the user has chosen the input, the bound cannot stand in, as it is in other sizes. The pointers may be nil.
func NewReport(function translate.Callable, measured *Measurement, chosen bool, expected *bound.Order) *Report {
	r := &Report{Function: function.Name, Measured: measured, Derived: Derived{Name: function.Name, Unknown: "it is not the name of a definition"}}
	head, _ := typed.Spine(function.Body)
	if ref, ok := head.(*typed.Ref); ok {
		r.Derived = describe(bound.DeriveWithCells(ref.Decl))
	}
	if measured != nil && measured.Fit != nil {
		r.Order, r.Basis = &measured.Order, "measured"
	} else if !chosen && r.Derived.Order != nil {
		r.Order, r.Basis = r.Derived.Order, "derived"
	}
	if expected != nil {
		r.Expected = &Expectation{Order: *expected}
		if r.Order != nil && !(r.Basis == "measured" && measured.Poor) {
			r.Expected.Met = new(r.Order.Compare(*expected) <= 0)
		}
	}
	return r
}

func describe(b bound.Bound) Derived {
	d := Derived{Name: b.Decl.Name}
	if b.Unknown != nil {
		if d.Unknown = b.Unknown.Reason; b.Unknown.Pos.IsValid() {
			d.Unknown = b.Unknown.Pos.String() + ": " + d.Unknown
		}
		return d
	}
	d.Bound, d.Order, d.Assumes = b.Formula, &b.Order, b.Assumes
	for _, callee := range b.Callees {
		d.Callees = append(d.Callees, describe(callee))
	}
	return d
}

// WriteJSON prints r as one object.
func (r *Report) WriteJSON(w io.Writer) error {
	return jsonline.Write(w, r)
}

// WriteText prints r for a reader.
func (r *Report) WriteText(out io.Writer) error {
	w := bufio.NewWriter(out)
	r.Derived.write(w)
	if r.Measured == nil {
		fmt.Fprintln(w, "measured  nothing: give --input, with the free size n, to count steps")
	} else {
		r.Measured.write(w)
	}
	if r.Basis == "measured" && r.Derived.Order != nil && r.Order.Compare(*r.Derived.Order) > 0 {
		fmt.Fprintln(w, "\nThe measured order is above the derived one. The input's sizes may outgrow n, or the steps lie in reading an array.")
	}
	if e := r.Expected; e != nil {
		fmt.Fprintf(w, "\nexpected  %s: %s\n", e.Order, r.verdict())
	}
	return w.Flush()
}

func (r *Report) verdict() string {
	switch met := r.Expected.Met; {
	case met == nil && r.Order != nil:
		return "undecided, as the fit is poor; try a larger --budget or another --input"
	case met == nil:
		return "undecided, as no order is known"
	case *met:
		return fmt.Sprintf("met, as the %s order is %s", r.Basis, r.Order)
	case r.Basis == "derived":
		return fmt.Sprintf("not met, as the derived order is %s; that is an upper bound, which an input may not reach", r.Order)
	}
	return fmt.Sprintf("not met, as the measured order is %s", r.Order)
}

// continued begins a line that says more about the one above.
const continued = "          "

func (d Derived) write(w io.Writer) {
	if d.Order == nil {
		fmt.Fprintf(w, "derived   no bound: %s\n", d.Unknown)
		return
	}
	fmt.Fprintf(w, "derived   %s, at most, if each size is n\n", d.Order)
	for _, each := range append([]Derived{d}, d.Callees...) {
		if each.Order != nil && (each.Name == d.Name || *each.Order != bound.Order{}) {
			fmt.Fprintf(w, "%s%s: %s\n", continued, each.Name, each.Bound)
		}
	}
	if len(d.Assumes) > 0 {
		fmt.Fprintf(w, "%scounting one step for each call of %s\n", continued, strings.Join(d.Assumes, ", "))
	}
}

func (f *Fit) summary() string {
	text := fmt.Sprintf("%s, with an error of %.1f%% from n = %d", f.Order, 100*f.Error, f.From)
	if f.Poor {
		text += "; the fit is poor"
	}
	return text
}

func (m *Measurement) write(w io.Writer) {
	if m.Fit == nil {
		fmt.Fprintf(w, "measured  no order: a fit needs %d sizes, and %d could be counted\n", FewestSizes, len(m.Counts))
	} else {
		fmt.Fprintf(w, "measured  %s\n", m.summary())
	}
	fmt.Fprintf(w, "%son the input %s\n", continued, m.Input)
	if m.Fault != "" {
		fmt.Fprintf(w, "%sa size that faults is left out, first %s\n", continued, m.Fault)
	}
	if m.Stopped != "" {
		fmt.Fprintf(w, "%s%s\n", continued, m.Stopped)
	}
	if len(m.Counts) > 0 {
		m.writeBars(w)
	}
	if len(m.Hottest) > 0 {
		m.writeHottest(w)
	}
}

func (m *Measurement) writeHottest(w io.Writer) {
	last := m.Counts[len(m.Counts)-1]
	fmt.Fprintf(w, "\nhottest at n = %d\n", last.Size)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, share := range m.Hottest[:min(len(m.Hottest), hottestShown)] {
		place := "prelude"
		if share.File != "" {
			place = fmt.Sprintf("%s:%d", share.File, share.Line)
		}
		fmt.Fprintf(table, "%7.1f%% %10d\t%s\t%s\n", 100*float64(share.Steps)/float64(last.Steps), share.Steps, share.Name, place)
	}
	table.Flush()
}
