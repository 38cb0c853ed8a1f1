package paths

import (
	"bufio"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"

	"pvsgo/analysis/jsonline"
	"pvsgo/analysis/pretty"
	"pvsgo/parser/source"
	"pvsgo/runtime/logic"
	"pvsgo/runtime/sample"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
)

// Status names how a path ends, or says that it is undecided.
func (p *Path) Status() string {
	if !p.Feasible() {
		return "undecided"
	}
	return p.Ending.String()
}

func (e Ending) String() string { return [...]string{"feasible", "fault", "cut", "unexplored"}[e] }

// Complete reports whether every path is feasible and was followed to its end.
func (l *Listing) Complete() bool {
	return !l.HasUndecided() && !slices.ContainsFunc(l.Paths, func(p *Path) bool { return p.Ending >= Cut })
}

// HasUndecided reports whether some path is neither refuted nor known to be feasible.
func (l *Listing) HasUndecided() bool {
	return slices.ContainsFunc(l.Paths, func(p *Path) bool { return !p.Feasible() })
}

// Faulty reports whether the function is known to have no value at some point.
func (l *Listing) Faulty() bool {
	return slices.ContainsFunc(l.Paths, func(p *Path) bool { return p.Feasible() && p.Ending == Faults })
}

// Untaken lists the branches of the spec that no listed path takes or merges.
func (l *Listing) Untaken() []*Branch {
	taken := map[*Branch]bool{}
	for _, p := range l.Paths {
		for _, b := range p.Branches {
			taken[b] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(l.Branches), func(b *Branch) bool { return taken[b] || b.Implicit || l.mergedBranches[b] })
}

// Total returns the sum of the paths' counts, or nil if one is not counted.
func (l *Listing) Total() *big.Int {
	total := new(big.Int)
	for _, p := range l.Paths {
		if p.Count.Exact == nil {
			return nil
		}
		total.Add(total, p.Count.Exact)
	}
	return total
}

// exampleTexts returns each value of the example in PVS.
func (p *Path) exampleTexts() []string {
	if p.samples != nil {
		return sample.Each(p.samples, (*sample.Sample).Text)
	}
	return sample.Each(p.Example, func(v value.Value) string { return normal(v).String() })
}

func normal(v value.Value) value.Value {
	if v.Known() {
		return v
	}
	return sym.New(sym.Options{}).Normal(v)
}

// given returns the domain, but for the tests of recursive types, which PVS has no name for.
func (l *Listing) given() value.Value {
	return logic.All(slices.DeleteFunc(slices.Clone(l.Domain), func(cond value.Value) bool {
		return strings.Contains(" "+strings.ReplaceAll(cond.String(), "(", "( "), " member( ")
	})...)
}

// WriteText prints the listing. Drawn, unless nil, has the number of tests of each path.
func (l *Listing) WriteText(w io.Writer, drawn []int64) error {
	out := bufio.NewWriter(w)
	line := func(label, text string) {
		fmt.Fprintf(out, "  %-9s %s\n", label, strings.ReplaceAll(text, "\n", "\n            "))
	}
	term := func(label, text string) { line(label, pretty.Line(text, pretty.Wide, 0)) }
	if given := l.given(); !given.IsTrue() {
		fmt.Fprintf(out, "given %s\n", given)
	}
	for i, p := range l.Paths {
		fmt.Fprintf(out, "path %d: %s\n", i+1, p.headline())
		term("when", logic.All(p.Condition...).String())
		if len(p.Branches) > 0 {
			line("through", l.route(p.Branches))
		}
		if texts := p.exampleTexts(); len(texts) > 0 {
			for i, in := range l.Inputs {
				texts[i] = in.Name + " = " + texts[i]
			}
			term("example", strings.Join(texts, ", "))
		}
		if p.Ending == Returns {
			term("result", p.Result.String())
		} else {
			line(p.Ending.String(), p.Reason)
		}
		if drawn != nil {
			line("drawn", fmt.Sprint(drawn[i]))
		}
	}
	for _, b := range l.Untaken() {
		fmt.Fprintf(out, "no listed path takes %s\n", b)
	}
	fmt.Fprintln(out, l.summary())
	return out.Flush()
}

func (p *Path) headline() string {
	size := "inputs not counted"
	if p.Count.Exact != nil {
		size = source.Plural(p.Count.Exact, "input")
	} else if p.Count.Infinite {
		size = "infinitely many inputs"
	}
	if p.Feasible() && p.Ending == Returns {
		return size
	}
	return p.Status() + ", " + size
}

// maxShownBranches keeps the route of a long loop to a few lines. JSON has it all.
const maxShownBranches = 40

// route names the branches, with no file for those in the file of the spec.
func (l *Listing) route(branches []*Branch) string {
	texts := sample.Each(branches[:min(len(branches), maxShownBranches)], func(b *Branch) string {
		return strings.TrimPrefix(b.String(), l.Spec.Theory.Pos.Filename()+":")
	})
	if more := len(branches) - len(texts); more > 0 {
		texts = append(texts, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(texts, ", ")
}

func (l *Listing) summary() string {
	tally := map[string]int64{}
	for _, p := range l.Paths {
		tally[p.Status()]++
	}
	text := l.Name + ": " + source.Plural(tally["feasible"], "feasible path")
	for _, status := range []string{"fault", "cut", "unexplored", "undecided"} {
		if n := tally[status]; n > 0 {
			text += fmt.Sprintf(", %d %s", n, strings.Replace(status, "fault", "ending in a fault", 1))
		}
	}
	if total := l.Total(); total != nil {
		text += "; " + source.Plural(total, "input") + " in all"
	}
	return text
}

type pathJSON struct {
	Status      string                 `json:"status"`
	Condition   string                 `json:"condition"`
	Example     map[string]value.Value `json:"example"`
	ExampleText map[string]string      `json:"example_text"`
	Inputs      *big.Int               `json:"inputs"`
	Infinite    bool                   `json:"infinite,omitempty"`
	Result      string                 `json:"result,omitempty"`
	Reason      string                 `json:"reason,omitempty"`
	Branches    []string               `json:"branches"`
	Drawn       *int64                 `json:"drawn,omitempty"`
}

// WriteJSON prints the listing as one object. Drawn is as for WriteText, and draw, unless nil, is a member of that name.
func (l *Listing) WriteJSON(w io.Writer, drawn []int64, draw any) error {
	paths := make([]pathJSON, len(l.Paths))
	for i, p := range l.Paths {
		entry := &paths[i]
		*entry = pathJSON{
			Status: p.Status(), Condition: logic.All(p.Condition...).String(), Inputs: p.Count.Exact,
			Infinite: p.Count.Infinite, Reason: p.Reason, Branches: sample.Each(p.Branches, (*Branch).String),
		}
		if p.Feasible() {
			entry.Example, entry.ExampleText = map[string]value.Value{}, map[string]string{}
			for j, text := range p.exampleTexts() {
				entry.Example[l.Inputs[j].Name], entry.ExampleText[l.Inputs[j].Name] = normal(p.Example[j]), text
			}
		}
		if p.Ending == Returns {
			entry.Result = p.Result.String()
		}
		if drawn != nil {
			entry.Drawn = &drawn[i]
		}
	}
	return jsonline.Write(w, struct {
		Function string     `json:"function"`
		Domain   string     `json:"domain"`
		Complete bool       `json:"complete"`
		Inputs   *big.Int   `json:"inputs"`
		Paths    []pathJSON `json:"paths"`
		Untaken  []string   `json:"untaken"`
		Draw     any        `json:"draw,omitempty"`
	}{l.Name, l.given().String(), l.Complete(), l.Total(), paths, sample.Each(l.Untaken(), (*Branch).String), draw})
}
