// Package prove answers whether a goal holds at a place in a specification.
//
// A call is known by its contract: its result is taken to be of its declared type, since that is a
// question of its own. Each open port is an unknown of its own. A path that faults is left out,
// for the same reason.
package prove

import (
	"context"
	"fmt"
	"slices"
	"time"

	"pvsgo/analysis/test"
	"pvsgo/translate"
	"pvsgo/translate/typed"
)

// A Verdict is the short form of an answer.
type Verdict int

// The verdicts.
const (
	Undecided Verdict = iota
	Holds             // proved
	Fails             // for an example that evaluation has confirmed
)

// A Binding gives a value, in PVS, to a variable, an uninterpreted constant or a call of one.
type Binding = test.Binding

// An Answer is what became of a question.
type Answer struct {
	Verdict Verdict
	Example []Binding // if it Fails
	Why     string    // if it is Undecided
}

// A Prover answers questions about one spec, for one goroutine at a time.
type Prover struct {
	spec *translate.Spec
	ctx  context.Context
	// Advice is a line about the solver, if it was missed or gave trouble.
	Advice string
}

// The budgets of one question.
const (
	proofTime             = time.Second
	fewCases, enoughCases = 24, 200
)

// New returns a prover. Once ctx is done, it leaves each question undecided.
func New(ctx context.Context, spec *translate.Spec) *Prover { return &Prover{spec: spec, ctx: ctx} }

// Ask says whether goal holds in the context. A nil goal does.
func (p *Prover) Ask(context []typed.Premise, goal typed.Expr) Answer {
	if goal == nil || isSubterm(context, goal) {
		return Answer{Verdict: Holds}
	}
	if p.ctx.Err() != nil {
		return Answer{Why: "the run was out of time"}
	}
	bare := newClaim(context, p.withRemainders(goal))
	c, whole := p.withContracts(bare, false), p.withContracts(bare, true)
	// The search is freer where the results of unrefined components are inputs too.
	open, free := p.withFreeResults(c)
	if !free {
		open = c
	}
	search, err := p.question(open, nil)
	if err != nil {
		if p.Proves(Unconditional(context), goal) { // it may be only a test that cannot be run
			return Answer{Verdict: Holds}
		}
		return Answer{Why: err.Error()}
	}
	quantified := len(whole.premises) != len(c.premises) || !slices.EqualFunc(whole.expressions(), c.expressions(), typed.EqualExpr)
	var sampled test.Verdict
	attempts := []func() test.Verdict{
		func() test.Verdict { return refuting(search.Sample(fewCases, 1, false), free) },
		func() test.Verdict { return refuting(p.prove(search, false), free) },
		func() test.Verdict { return p.proveByDefinitions(c) },
		func() test.Verdict { sampled = search.Sample(enoughCases, 2, false); return refuting(sampled, free) },
	}
	if len(c.witnesses) > 0 { // a solver does best with no recursion in sight
		attempts[1], attempts[2] = attempts[2], attempts[1]
	}
	if free || quantified {
		attempts = append(attempts, func() test.Verdict { return p.proveAlone(whole, nil) })
	}
	if quantified {
		attempts = append(attempts, func() test.Verdict { return p.proveByDefinitions(whole) })
	}
	for _, attempt := range attempts {
		switch v := attempt(); v.Status {
		case test.Failed:
			return Answer{Verdict: Fails, Example: v.Counterexample}
		case test.Proved:
			return Answer{Verdict: Holds}
		}
	}
	if sampled.Cases == 0 {
		return Answer{Why: "no proof was found, and no example could be evaluated"}
	}
	return Answer{Why: fmt.Sprintf("it holds in %d examples, but no proof was found", sampled.Cases)}
}

// Judge is Ask as a test.Prover.
func Judge(ctx context.Context, spec *translate.Spec, premises []typed.Premise, goal typed.Expr) test.Verdict {
	answer := New(ctx, spec).Ask(premises, goal)
	statuses := [...]test.Status{Undecided: test.Undecided, Holds: test.Proved, Fails: test.Failed}
	return test.Verdict{Status: statuses[answer.Verdict], Counterexample: answer.Example}
}

// refuting discards a proof about free results, which holds for no reason if one of their types is empty.
func refuting(v test.Verdict, free bool) test.Verdict {
	if free && v.Status == test.Proved {
		v.Status = test.Undecided
	}
	return v
}

// Proves reports whether goal is proved in the context. It is cheaper than Ask, as it seeks no small example.
func (p *Prover) Proves(context []typed.Premise, goal typed.Expr) bool {
	if goal == nil {
		return true
	}
	c := p.withContracts(newClaim(context, goal), true)
	v := p.settle(c)
	return v.Status == test.Proved || v.Status == test.Undecided && p.proveByDefinitions(c).Status == test.Proved
}

// ProvesOutright is Proves for a proof that trusts no definition's contract, and leaves out no path.
func (p *Prover) ProvesOutright(context []typed.Premise, goal typed.Expr) bool {
	v := p.settle(newClaim(context, goal).withoutIdleVariables())
	return v.Status == test.Proved && !v.Partial
}

// Doubts reports whether a few cases find goal false. It is a quick filter, whose cases may be impossible.
func (p *Prover) Doubts(context []typed.Premise, goal typed.Expr) bool {
	q, err := p.question(newClaim(context, goal).withoutIdleVariables(), nil)
	return err != nil || q.Sample(2*fewCases, 1, true).Status == test.Failed
}

// Examples returns values that meet the context and make goal false, one set for each seed that finds some.
func (p *Prover) Examples(context []typed.Premise, goal typed.Expr, seeds int) (examples [][]Binding) {
	q, err := p.question(newClaim(context, goal), nil)
	for seed := 0; err == nil && seed < seeds; seed++ {
		if v := q.Sample(fewCases, uint64(seed), true); v.Status == test.Failed {
			examples = append(examples, v.Counterexample)
		}
	}
	return examples
}

// settle tries a few cases, which end most false claims with no solver, and then a proof.
func (p *Prover) settle(c claim) test.Verdict {
	q, err := p.question(c, nil)
	if err != nil {
		return test.Verdict{}
	}
	// What is too slow to compute on small values is too slow to prove in passing.
	if v := q.Sample(4*fewCases, 1, true); v.Status == test.Failed || v.Status == test.Proved && !v.Partial || v.Status == test.Undecided && v.Text != "" {
		return v
	}
	return p.prove(q, true)
}

func (p *Prover) question(c claim, opaque map[*typed.Decl]bool) (*test.Question, error) {
	if err := p.ctx.Err(); err != nil {
		return nil, err
	}
	return test.NewQuestion(p.spec, c.premises, c.goal, opaque)
}

func (p *Prover) prove(q *test.Question, rough bool) test.Verdict {
	ctx, cancel := context.WithTimeout(p.ctx, proofTime)
	defer cancel()
	v := q.Prove(ctx, rough)
	if v.Advice != "" && ctx.Err() == nil {
		p.Advice = v.Advice
	}
	return v
}

// proveByDefinitions folds each recursion, and states its definition once for each call that the claim makes.
// A symbolic run unfolds two equal calls unequally if more is known on the way to one of them.
func (p *Prover) proveByDefinitions(c claim) test.Verdict {
	if stated, folded := p.withDefinitions(c); len(folded) > 0 {
		return p.proveAlone(stated, folded)
	}
	return test.Verdict{}
}

// proveAlone seeks a proof, and no example.
func (p *Prover) proveAlone(c claim, opaque map[*typed.Decl]bool) test.Verdict {
	q, err := p.question(c, opaque)
	if err != nil {
		return test.Verdict{}
	}
	return p.prove(q, true)
}

// Member returns the formula that x is of type want, or nil if its own type says so.
func (p *Prover) Member(x typed.Expr, want typed.Type) typed.Expr {
	return p.spec.Loader.Constraint(x, x.Type(), want)
}

// Equal returns the formula a = b.
func (p *Prover) Equal(a, b typed.Expr) typed.Expr { return p.spec.Loader.Equality(a, b) }

// Logic applies a connective of the prelude, such as NOT. With no arguments, it gives TRUE or FALSE.
func (p *Prover) Logic(name string, args ...typed.Expr) typed.Expr {
	ref := &typed.Ref{At: typed.At(p.spec.Theory.Pos), Decl: p.spec.Loader.Builtin("booleans", name)}
	if len(args) == 0 {
		return ref
	}
	return typed.Call(ref, args...)
}
