package test

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"pvsgo/analysis/test/kernel"
	"pvsgo/parser/source"
	"pvsgo/runtime/sample"
)

// A Status is the kind of a verdict.
type Status string

// The statuses.
const (
	Proved    Status = "proved"
	Passed    Status = "passed"
	Failed    Status = "failed"
	Undecided Status = "undecided"
)

// A Verdict is what became of one formula.
type Verdict struct {
	Name     string `json:"name"`
	Position string `json:"position"`
	Status   Status `json:"status"`
	Text     string `json:"text"`             // the whole verdict, on one line
	Method   string `json:"method,omitempty"` // of a proof: evaluation, exhaustion or symbolic run
	Cases    int    `json:"cases,omitempty"`  // that count, and in which the formula holds

	Axioms         []string  `json:"axioms,omitempty"`   // that the verdict may rest on
	Unproved       []string  `json:"unproved,omitempty"` // obligations that a proof takes as true
	Counterexample []Binding `json:"counterexample,omitempty"`
	Fault          string    `json:"fault,omitempty"`
	Advice         string    `json:"-"` // about the solver
	Partial        bool      `json:"-"` // a proof of a Question may leave out cases that fault
}

// A Binding gives a value, in PVS, to a variable or an uninterpreted constant.
type Binding struct {
	Name     string `json:"name"`
	Value    string `json:"value"`
	Constant bool   `json:"constant,omitempty"`
}

// judge goes from the cheapest way to a verdict to the dearest. Cases come before
// the symbolic run, which would leave out a path that faults. Those that take many draws to find
// come after it, and only if it does not give a proof that leaves out nothing.
func (r *runner) judge(ctx context.Context, p *plan) Verdict {
	v := Verdict{Name: p.Name, Position: p.Pos.String()}
	var cases kernel.Report
	finite, small := p.cases <= sample.MaxCount, false
	if finite {
		job := r.job(p, kernel.Exhaust)
		job.Count = p.cases
		cases = r.spread(ctx, job, minExhaustiveLane)
	}
	random := !finite || cases.Stopped != "" && cases.Failure == nil && p.cases > r.Cases
	prove := sync.OnceValue(func() kernel.Report { return r.do(ctx, r.job(p, kernel.Prove)) })
	if random {
		cases, small = r.sample(ctx, p, fewDraws)
	}
	if random && cases.Failure == nil && cases.Stopped == "" && cases.Passed+cases.Open < r.share() {
		if proof := prove(); proof.Proved && !proof.Partial && !p.incomplete {
			v.Cases = cases.Passed
			if early := r.proved(ctx, v, p, "symbolic run", "", proof); early.Status == Proved && len(early.Unproved) == 0 {
				return early
			}
		}
		cases, small = r.sample(ctx, p, defaultDraws)
	}
	v.Cases, cases.Vacuous, cases.Consulted = cases.Passed, cases.Passed == 0, p.code.Axioms
	switch exhausted := !random && cases.Stopped == "" && cases.Open+cases.Rounded == 0 && !p.incomplete; {
	case cases.Failure != nil:
		return r.refuted(v, p, cases.Failure)
	case exhausted && len(p.inputs) > 0:
		return r.proved(ctx, v, p, "exhaustion", " of "+source.Plural(cases.Passed, "case"), cases)
	case exhausted && cases.Reasoned:
		return r.proved(ctx, v, p, "symbolic run", "", cases)
	case exhausted:
		return r.proved(ctx, v, p, "evaluation", "", cases)
	case len(p.inputs) == 0 && cases.Stopped != "":
		return v.with(Undecided, ": its evaluation "+cases.Stopped)
	}

	proof := prove()
	v.Advice = proof.Advice
	symbolic := "did not decide it"
	switch {
	case proof.Failure != nil:
		return r.refuted(v, p, proof.Failure)
	case proof.Proved && !p.incomplete:
		return r.proved(ctx, v, p, "symbolic run", "", proof)
	case proof.Stopped != "":
		symbolic = proof.Stopped
	}
	kind, wanted := "random case", r.share()
	if !random {
		kind, wanted = "case", 1
	}
	var why string
	switch {
	case cases.Stopped != "":
		why = "the " + kind + "s " + cases.Stopped
	case cases.Doubt != "":
		why = cases.Doubt
	case cases.Open > cases.Passed || !random && cases.Open > 0:
		why = "its cases cannot be evaluated to TRUE or FALSE"
	case cases.Passed == 0 || cases.Passed < wanted/10:
		why = fmt.Sprintf("only %d of %s met the hypotheses", cases.Passed, source.Plural(wanted, kind))
	}
	if why != "" {
		return v.with(Undecided, ": "+why+", and the symbolic run "+symbolic)
	}
	detail := " " + source.Plural(cases.Passed, kind)
	if small {
		detail += fmt.Sprintf(", with numbers up to %d", shortReach)
	}
	if cases.Rounded > 0 {
		detail += ", with approximate functions"
	}
	if cases.Open > 0 {
		detail += fmt.Sprintf(", leaving %d that cannot be evaluated", cases.Open)
	}
	if proof.Stopped != "" {
		detail += "; the symbolic run " + proof.Stopped
	}
	v.Axioms = r.axiomNames(p.code.Axioms)
	return v.with(Passed, detail)
}

func (v Verdict) with(status Status, detail string) Verdict {
	v.Status, v.Text = status, string(status)+detail
	if assumed := slices.Concat(v.Axioms, v.Unproved); len(assumed) > 0 {
		v.Text += ", assuming " + strings.Join(assumed, ", ")
	}
	return v
}

func (s *suite) axiomNames(axioms []int) (names []string) {
	for _, i := range axioms {
		if name := s.program.Axioms[i].Name; i < s.stated && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// proved gives the verdict on a formula that came out TRUE, once it has looked at what that relies on.
func (r *runner) proved(ctx context.Context, v Verdict, p *plan, method, detail string, proof kernel.Report) Verdict {
	if v.Axioms = r.axiomNames(proof.Consulted); proof.Vacuous && len(v.Axioms) > 0 {
		detail += ", as nothing meets its hypotheses and the axioms"
	} else if proof.Vacuous {
		detail += ", as nothing meets its hypotheses"
	}
	ctx, cancel := context.WithTimeout(ctx, r.Timeout)
	defer cancel()
	for _, o := range r.auditor.doubtful(ctx, p, proof.Folded) {
		if o.Status == Failed {
			v.Axioms = nil
			return v.with(Undecided, fmt.Sprintf(": its proof relies on the obligation %s at %s, which is false%s", o.Name, o.Position, caseText(o.Counterexample)))
		}
		v.Unproved = append(v.Unproved, o.Name)
	}
	for _, site := range slices.Compact(slices.Sorted(slices.Values(proof.Unchecked))) {
		v.Unproved = append(v.Unproved, "no fault at "+cmp.Or(site, "the application of a function"))
	}
	if p.contingent != "" {
		return v.with(Passed, " by "+method+detail+", with "+p.contingent)
	}
	v.Method = method
	return v.with(Proved, " by "+method+detail)
}

// caseText returns " for x = 1, y = 2", or "" if there are no bindings.
func caseText(bindings []Binding) string {
	if len(bindings) == 0 {
		return ""
	}
	return " for " + strings.Join(sample.Each(bindings, func(b Binding) string { return b.Name + " = " + b.Value }), ", ")
}

func (s *suite) refuted(v Verdict, p *plan, failure *kernel.Failure) Verdict {
	var bindings []Binding
	for i, symbol := range p.inputs {
		b := Binding{Name: symbol.Text, Value: failure.Values[i], Constant: i >= p.code.Variables}
		if !b.Constant {
			b.Name = b.Name[:strings.LastIndex(b.Name, "!")]
		}
		bindings = append(bindings, b)
	}
	detail := cmp.Or(caseText(bindings), ": it evaluates to FALSE")
	if failure.Fault != "" {
		detail = strings.TrimPrefix(detail, ": it evaluates to FALSE") + " with a fault: " + failure.Fault
	}
	if p.contingent != "" && failure.Fault == "" {
		detail += ", with " + p.contingent
	}
	switch v.Cases = 0; {
	case p.incomplete && failure.Fault != "":
		return v.with(Undecided, ": a part of it cannot be run: "+failure.Fault)
	case len(s.omitted) > 0 && !p.subject.empty():
		return v.with(Undecided, ": it is not known whether "+strings.Join(s.omitted, ", ")+" allows the case in which it fails"+detail)
	}
	v.Counterexample, v.Fault = bindings, failure.Fault
	return v.with(Failed, detail)
}
