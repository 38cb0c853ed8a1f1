package paths

import (
	"errors"
	"iter"
	"math/rand/v2"
	"slices"

	"pvsgo/analysis/chance/region"
	"pvsgo/runtime/decide"
	"pvsgo/runtime/fault"
	"pvsgo/runtime/logic"
	"pvsgo/runtime/sample"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
	"pvsgo/translate/interp"
)

const (
	maxDraws      = 4    // from a region, for an example
	maxGuesses    = 1000 // at random, when all else has failed
	maxGuessSteps = 100_000
	maxTidied     = 256 // paths, beyond which nobody reads the conditions and examples
	maxModelled   = 32  // cells in a condition, beyond which a small example is not worth the wait
	maxConjuncts  = 80  // in a condition that is tidied, which takes time quadratic in them
)

// examine counts the points of p and looks for an example. It lists p unless there are none.
func (s *search) examine(p *Path) {
	conds := slices.Concat(s.Domain, p.Condition)
	p.Region = s.space.Region(conds, nil)
	if p.Count = p.Region.Count(); isEmpty(p.Count) {
		return
	}
	for point, samples := range s.candidates(p) {
		if s.confirm(p, point, maxSteps) {
			p.Example, p.samples = point, samples
			break
		}
	}
	if p.Count.Exact == nil {
		p.Region = s.space.Region(conds, p.Example)
	}
	if s.SpareCells {
		p.Count = region.Count{}
	}
	s.Paths = append(s.Paths, p)
}

// candidates yields points that may take p, each with its samples if it was made from some.
func (s *search) candidates(p *Path) iter.Seq2[[]value.Value, []*sample.Sample] {
	return func(yield func([]value.Value, []*sample.Sample) bool) {
		offer := func(samples []*sample.Sample) bool {
			return samples == nil || slices.Contains(samples, nil) || yield(pointOf(samples), samples)
		}
		offerModels := func() bool {
			sparse := s.model(p, true)
			return sparse == nil || offer(sparse) && offer(s.model(p, false))
		}
		random := rand.New(rand.NewPCG(uint64(len(s.Paths)), 1))
		ts := sample.Each(s.Inputs, func(in Input) *types.Type { return in.Type })
		// A model is small, which matters for arrays and unbounded numbers. A draw costs far less.
		modelFirst := len(s.Paths) < maxTidied && (p.Count.Exact == nil || slices.ContainsFunc(ts, (*types.Type).HoldsFunction))
		// The solver is asked about each cell that the condition names, so with many a draw comes first.
		if modelFirst && len(logic.TermsIn(value.OpApply, p.Condition...)) > maxModelled {
			if modelFirst = false; !offer(sample.Each(ts, sample.Simplest)) {
				return
			}
		}
		if modelFirst && !offerModels() {
			return
		}
		for range maxDraws {
			if point := p.Region.Draw(random); (point != nil || len(ts) == 0) && !yield(append([]value.Value{}, point...), nil) {
				return
			}
		}
		if !modelFirst && !offerModels() {
			return
		}
		g := sample.Generator{Rand: random, Reach: 100}
		takes := func(samples []*sample.Sample) bool {
			return !slices.Contains(samples, nil) && s.confirm(p, pointOf(samples), maxGuessSteps)
		}
		for range maxGuesses {
			if guess := g.Draw(ts); takes(guess) {
				sample.Shrink(guess, func(smaller []*sample.Sample) bool {
					ok := takes(smaller)
					if ok {
						guess = slices.Clone(smaller)
					}
					return ok
				})
				offer(guess)
				return
			}
		}
	}
}

func pointOf(samples []*sample.Sample) []value.Value {
	return sample.Each(samples, new(sample.Maker).Value)
}

// model returns the solver's point for p, or nil. A sparse one takes far fewer questions, but may miss p.
func (s *search) model(p *Path, sparse bool) (samples []*sample.Sample) {
	if s.Solver == nil {
		return nil
	}
	_, _ = s.context.Run(func(c *sym.Context) value.Value { // a fault only leaves p with no model
		for _, in := range s.Inputs {
			s.Solver.Introduce(c, in.Symbol)
		}
		cond := logic.All(p.Condition...)
		if model := s.Solver.Satisfy(c, cond); model != nil {
			r := sample.NewReader(model, value.And(logic.All(s.Domain...), cond))
			r.Small, r.Sparse = true, sparse
			samples = sample.Each(s.Inputs, func(in Input) *sample.Sample { return r.Read(in.Type, in.Symbol) })
		}
		return value.True
	})
	return samples
}

// confirm runs the function at a point, and reports whether that took p. If so, it takes the words of a fault from the run.
func (s *search) confirm(p *Path, point []value.Value, steps int) bool {
	holds := s.At(logic.All(p.Condition...), point)
	if holds.IsFalse() || !s.Admits(point) {
		return false
	}
	whole := p.Ending == Returns || p.Ending == Faults
	t := tracer{Function: s.Function, enough: func(taken []*Branch) bool { return !s.merged && len(taken) > len(p.Branches) }}
	_, err := t.run(point, steps)
	if whole && (errors.Is(err, errEnough) || errors.Is(err, interp.ErrSteps) || fault.IsTooLarge(err) || (err != nil) != (p.Ending == Faults)) {
		return false
	}
	if !whole && !s.merged {
		t.taken = t.taken[:min(len(t.taken), len(p.Branches))]
	}
	if !slices.Equal(t.taken, p.Branches) && !(s.merged && holds.IsTrue() && isSubsequence(p.Branches, t.taken)) {
		return false
	}
	if p.Ending == Faults {
		p.Reason = err.Error()
	}
	return true
}

func isSubsequence(part, whole []*Branch) bool {
	for _, b := range whole {
		if len(part) > 0 && part[0] == b {
			part = part[1:]
		}
	}
	return len(part) == 0
}

// At returns the value at a point of a term over the inputs. A call in it stays folded.
func (f *Function) At(term value.Value, point []value.Value) value.Value {
	values := map[*value.Term]value.Value{}
	for i, in := range f.Inputs {
		values[in.Symbol.Whole().Term()] = point[i]
	}
	v, err := sym.New(sym.Options{}).Run(func(c *sym.Context) value.Value { return c.Normal(c.Substitute(term, values)) })
	if err != nil {
		return value.Absent
	}
	return v
}

// tidy drops each conjunct that plainly follows from the others, as x /= 0 does from a later x = 1.
func (f *Function) tidy(conds []value.Value) []value.Value {
	for i := 0; i < len(conds) && len(conds) <= maxConjuncts; {
		others := slices.Delete(slices.Clone(conds), i, i+1)
		c := sym.New(sym.Options{Strategy: decide.Assert()})
		for _, cond := range slices.Concat(f.Domain, others) {
			c.Assume(cond)
		}
		if c.Decide(conds[i]) == sym.True {
			conds = others
		} else {
			i++
		}
	}
	return conds
}
