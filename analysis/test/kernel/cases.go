package kernel

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/num"
	"pvsgo/runtime/sample"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// An input is the symbol that a sample stands in for.
type input struct {
	symbol value.Value
	term   *value.Term // nil if its type has one value, which the compiler has put in its place
}

func (s *session) findInputs() {
	c := sym.New(sym.Options{})
	for _, entry := range s.Inputs {
		symbol := s.program.Entries[entry].Run(c, nil)
		s.inputs = append(s.inputs, input{symbol, symbol.Whole().Term()})
	}
}

func (in input) typ() *types.Type {
	switch {
	case in.term != nil:
		return in.term.Type()
	case in.symbol.Kind() == value.KindNumber:
		return types.Range(in.symbol.Num().Big(), in.symbol.Num().Big())
	}
	return in.symbol.Type()
}

// An outcome is what one case comes to.
type outcome int

const (
	excluded outcome = iota // it does not count
	holds
	holdsRounded
	fails
	faults
	open
	failsRounded
	tooLarge // it met a limit of the runtime, which says nothing about the formula
)

// An evaluator runs a formula on cases.
type evaluator struct {
	strategy sym.Strategy
	given    map[*value.Term]value.Value
	context  *sym.Context // that of the last case, if the next can use it
	asked    bool         // the strategy has been
}

// Decide is that of the strategy.
func (e *evaluator) Decide(c *sym.Context, cond value.Value) sym.Verdict {
	e.asked = true
	return e.strategy.Decide(c, cond)
}

func (e *evaluator) interpret(symbol value.Value) value.Value {
	term := symbol.Whole().Term()
	if v, ok := e.given[term]; ok {
		return v
	}
	return sample.Interpret(symbol)
}

// evaluate runs one case. It is exact: an approximate function stays a term, and
// is computed only if that leaves the case open.
func (s *session) evaluate(samples []*sample.Sample) (outcome, *fault.Error) {
	if slices.Contains(samples, nil) {
		return excluded, nil
	}
	s.update(func(*Report) { s.current = time.Now() })
	var m sample.Maker
	s.given = map[*value.Term]value.Value{}
	for i, in := range s.inputs {
		if in.term != nil {
			s.given[in.term] = m.Value(samples[i])
			value.Share(s.given[in.term])
		}
	}
	// A context remembers the values of definitions, which may depend on constants.
	if s.context == nil || len(s.inputs) > s.Variables || m.HasElements() {
		newContext := sym.New
		if s.keepsLedger() {
			newContext = s.watched
		}
		s.context = newContext(sym.Options{Strategy: &s.evaluator, Unfold: s.Unfold, Interpret: s.interpret})
	}
	m.AssumeDistinct(s.context)
	result, failure := s.evaluateIn(s.context)
	if result != open || !s.Approximate {
		return result, failure
	}
	switch rounded, _ := s.evaluateIn(sym.New(sym.Options{Ground: true, Interpret: s.interpret})); rounded {
	case holds:
		return holdsRounded, nil
	case fails:
		return failsRounded, nil
	case excluded:
		return excluded, nil
	}
	return open, nil
}

// keepsLedger reports whether the job's cases may make a proof that has debts.
func (s *session) keepsLedger() bool { return s.Method == Exhaust && s.Symbolic && !s.SkipFaults }

func (s *session) entry(i int) func(*sym.Context) value.Value {
	return func(c *sym.Context) value.Value { return s.program.Entries[i].Run(c, nil) }
}

func normal(c *sym.Context, compute func(*sym.Context) value.Value) (value.Value, error) {
	return c.Run(func(c *sym.Context) value.Value { return c.Normal(compute(c)) })
}

func (s *session) evaluateIn(c *sym.Context) (outcome, *fault.Error) {
	steps := sample.Each(s.Axioms, func(i int) func(*sym.Context) value.Value { return s.program.Axioms[i].Compute })
	steps = append(steps, s.entry(s.Hypothesis), s.entry(s.Goal))
	for i, step := range steps {
		v, err := normal(c, step)
		failure, faulted := errors.AsType[*fault.Error](err)
		switch {
		case faulted && failure.Kind == fault.TooLarge:
			return tooLarge, failure
		case faulted && s.SkipFaults:
			return excluded, nil
		case faulted && i >= len(s.Axioms):
			return faults, failure
		case faulted || !v.Known():
			return open, nil
		case v.IsFalse() && i < len(steps)-1:
			return excluded, nil
		case v.IsFalse():
			return fails, nil
		}
	}
	return holds, nil
}

const (
	maxDraws = 100 // to find one random case that counts
	maxOpen  = 10  // cases, after which a search that has passed fewer gives up
)

// search tries the job's cases until one fails. It returns why it stopped early, if it did.
func (s *session) search() (stopped string) {
	ts := sample.Each(s.inputs, input.typ)
	g := sample.Generator{Reach: s.Reach, Ends: s.Ends, Mentioned: sample.Each(s.Numbers, num.MustParse)}
	for k := s.First; k < s.Count; k += s.Stride {
		if !s.Deadline.IsZero() && time.Now().After(s.Deadline) {
			return "ran out of time"
		}
		var samples []*sample.Sample
		var failure *fault.Error
		result := excluded
		if s.Method == Exhaust {
			samples = sample.Combination(ts, k)
			result, failure = s.evaluate(samples)
		} else {
			// A case depends on its number alone, whichever process tries it.
			g.Rand = rand.New(rand.NewPCG(s.Seed[0]^s.Seed[1], (uint64(k)+1)*0x9e3779b97f4a7c15))
			for draws := 0; draws < cmp.Or(s.Draws, maxDraws) && result == excluded; draws++ {
				samples = g.Draw(ts)
				result, failure = s.evaluate(samples)
			}
		}
		switch result {
		case tooLarge:
			return "met a limit: " + failure.Message
		case fails, faults:
			s.refuted(k, samples, result, failure)
			return ""
		}
		if s.keepsLedger() {
			s.pay(sym.New(sym.Options{}), func(*Report) {})
		}
		s.update(func(r *Report) { r.tally(result, s.asked) })
		if s.report.Open >= maxOpen && s.report.Open > s.report.Passed {
			break
		}
	}
	return ""
}

func (r *Report) tally(result outcome, reasoned bool) {
	r.Reasoned = reasoned
	switch result {
	case holds:
		r.Passed++
	case holdsRounded:
		r.Passed++
		r.Rounded++
	case open:
		r.Open++
	case failsRounded:
		r.Open++
		r.Doubt = "it is false in a case where functions such as sqrt are only approximate"
	}
}

// refuted reports a case, and then each smaller one that fails in the same way.
func (s *session) refuted(k int, samples []*sample.Sample, result outcome, failure *fault.Error) {
	record := func(samples []*sample.Sample, failure *fault.Error) {
		found := &Failure{Case: k, Values: sample.Each(samples, (*sample.Sample).Text)}
		if failure != nil {
			found.Fault = s.program.Source.Locate(failure).Error()
		}
		s.update(func(r *Report) { r.Failure = found })
	}
	if record(samples, failure); s.Rough {
		return
	}
	sample.Shrink(samples, func(smaller []*sample.Sample) bool {
		again, failure := s.evaluate(smaller)
		if again == result {
			record(smaller, failure)
		}
		return again == result
	})
}
