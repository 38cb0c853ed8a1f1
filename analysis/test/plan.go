package test

import (
	"cmp"
	"context"
	"embed"
	"slices"

	"pvsgo/analysis/link"
	"pvsgo/analysis/test/kernel"
	"pvsgo/gen/build"
	"pvsgo/parser/source"
	"pvsgo/runtime/host"
	"pvsgo/runtime/sample"
	"pvsgo/runtime/types"
	"pvsgo/translate"
	"pvsgo/translate/ir"
	"pvsgo/translate/lower"
	"pvsgo/translate/passes"
	"pvsgo/translate/typed"
)

// A plan is what is known about one formula before it runs.
type plan struct {
	Formula
	subject // with that of the axioms which bear on it
	code    kernel.Formula
	inputs  []*ir.Symbol
	cases   int  // that would exhaust it, as sample.Count gives
	loops   bool // its time may grow with the size of a number
	// incomplete is set if a part of it cannot be run. That part faults, and a symbolic run would leave its path out.
	incomplete bool
	// contingent, if not "", says what its value turns on that the logic leaves open. No run then proves it.
	contingent string

	uses     []typed.Use             // what its text reaches
	declared map[string][]source.Pos // the functions that it reaches, by the text of a folded call
}

// A suite is the program for some formulas.
type suite struct {
	plans   []*plan
	program *ir.Program
	stated  int      // the program's first axioms are the spec's, and the lemmas to use; the rest describe types
	omitted []string // the axioms that cannot be run
	chosen  []int    // the axioms that say more when run than in the logic, as they make a choice
}

func newSuite(spec *translate.Spec, formulas []Formula, opaque map[*typed.Decl]bool, native bool) (*suite, error) {
	l, s := lower.New(spec.Loader, spec.Theory), &suite{}
	l.Opaque(opaque)
	var claims []lower.Claim
	for _, f := range formulas {
		claims = append(claims, l.Claim(f.premises, f.goal))
	}
	l.Axioms(nil)
	for _, use := range spec.Axioms() {
		if l.Axioms([]typed.Use{use}); l.Stated() == s.stated {
			s.omitted = append(s.omitted, use.Decl.Name)
		}
		s.stated = l.Stated()
	}
	// A lemma is not proved here, so it helps proofs and rules out no case.
	lemmas := map[int]source.Pos{}
	for _, use := range spec.Lemmas() {
		if l.Axioms([]typed.Use{use}); l.Stated() > s.stated {
			lemmas[s.stated], s.stated = use.Decl.Pos, l.Stated()
		}
	}
	s.program = l.Program()

	free := l.Uninterpreted()
	subjects := make([]subject, len(s.program.Axioms))
	for i, axiom := range s.program.Axioms {
		if lower.Chooses(axiom.Func) {
			s.chosen = append(s.chosen, i)
		}
		if _, isLemma := lemmas[i]; !isLemma {
			subjects[i] = subjectOf(free, axiom.Func)
		}
	}
	entries := map[*ir.Symbol]int{}
	for i, claim := range claims {
		p := &plan{Formula: formulas[i], incomplete: l.Incomplete(claim.Hypothesis) || l.Incomplete(claim.Goal)}
		p.code.Hypothesis, p.code.Goal = slices.Index(s.program.Entries, claim.Hypothesis), slices.Index(s.program.Entries, claim.Goal)
		p.subject = subjectOf(free, claim.Hypothesis, claim.Goal)
		p.chooseAxioms(subjects)
		p.code.Background = slices.DeleteFunc(p.code.Background, func(i int) bool { return lemmas[i] == p.Pos || slices.Contains(s.chosen, i) })
		p.inputs, p.code.Variables = slices.Concat(claim.Variables, p.constants), len(claim.Variables)
		p.survey(claim.Hypothesis, claim.Goal)
		p.read(spec)
		if s.makesChoice(p.code.Axioms) {
			p.contingent = lower.FirstChoice
		}
		var ts []*types.Type
		for _, symbol := range p.inputs {
			if _, ok := entries[symbol]; !ok {
				entries[symbol] = len(s.program.Entries)
				l.Symbol(symbol)
			}
			p.code.Inputs, ts = append(p.code.Inputs, entries[symbol]), append(ts, symbol.Type)
		}
		p.cases = sample.Count(ts)
		s.plans = append(s.plans, p)
	}
	// Holes would make each case start in a form that an input is sure to end.
	return s, passes.Run(s.program, passes.Options{Mode: passes.Symbolic, Native: native, Skip: []string{"holes"}})
}

func (s *suite) makesChoice(axioms []int) bool {
	return slices.ContainsFunc(axioms, func(i int) bool { return slices.Contains(s.chosen, i) })
}

// A subject is what axioms could constrain in a formula.
type subject struct {
	constants []*ir.Symbol
	families  []string // of uninterpreted types
}

func subjectOf(free map[*ir.Symbol]bool, roots ...*ir.Func) (found subject) {
	for _, f := range ir.Reachable(roots...) {
		f.Body.Walk(func(s *ir.Stmt) {
			if s.Op == ir.Unknown && free[s.Symbol] {
				found.add(subject{constants: []*ir.Symbol{s.Symbol}})
			}
			if s.Op == ir.Unknown || s.Op == ir.Lambda {
				s.Dst().Type.Contains(func(t *types.Type) bool {
					if t.Kind == types.Opaque {
						found.add(subject{families: []string{t.Family}})
					}
					return false
				})
			}
		})
	}
	return found
}

func (s *subject) hasConstant(symbol *ir.Symbol) bool { return slices.Contains(s.constants, symbol) }

func (s *subject) hasFamily(family string) bool { return slices.Contains(s.families, family) }

func (s *subject) empty() bool { return len(s.constants)+len(s.families) == 0 }

func (s *subject) add(other subject) {
	s.constants = append(s.constants, slices.DeleteFunc(slices.Clone(other.constants), s.hasConstant)...)
	s.families = append(s.families, slices.DeleteFunc(slices.Clone(other.families), s.hasFamily)...)
}

// chooseAxioms takes each axiom that shares a part of the subject, which grows by the rest of the axiom's.
func (p *plan) chooseAxioms(axioms []subject) {
	for grown := true; grown; {
		grown = false
		for i, axiom := range axioms {
			if !slices.Contains(p.code.Axioms, i) && (slices.ContainsFunc(axiom.families, p.hasFamily) || slices.ContainsFunc(axiom.constants, p.hasConstant)) {
				p.code.Axioms, grown = append(p.code.Axioms, i), true
				p.add(axiom)
			}
		}
	}
	slices.Sort(p.code.Axioms)
	for i, axiom := range axioms {
		if axiom.empty() {
			p.code.Background = append(p.code.Background, i)
		}
	}
}

const maxMentioned = 64 // numbers of the spec that random cases favour

// survey notes what the code of the formula means for its random cases.
func (p *plan) survey(roots ...*ir.Func) {
	p.declared = map[string][]source.Pos{}
	if lower.Chooses(roots...) {
		p.contingent = lower.FirstChoice
	}
	for _, f := range ir.Reachable(roots...) {
		text := cmp.Or(f.Text, f.Name)
		p.declared[text] = append(p.declared[text], f.Pos)
		f.Body.Walk(func(s *ir.Stmt) {
			switch s.Op {
			case ir.Unknown:
				p.code.Symbolic = p.code.Symbolic || !slices.Contains(p.inputs, s.Symbol)
			case ir.Host:
				p.code.Symbolic = true
				if host.Worldly(s.Text) {
					p.contingent = "this run's random numbers and input"
				}
				p.code.Approximate = p.code.Approximate || host.Approximates(s.Text)
			case ir.Call:
				p.loops = p.loops || s.Func == f && !descendsData(f)
			case ir.Power:
				p.loops = p.loops || !s.Args[1].Is(ir.Const)
			case ir.Forall, ir.Exists:
				p.code.Symbolic = p.code.Symbolic || len(s.Args) == 1
				p.loops = p.loops || slices.ContainsFunc(s.Args[1:], func(end *ir.Var) bool { return !end.Is(ir.Const) })
			case ir.Const:
				n := s.Number.RatString()
				if !f.Library && s.Dst().Type.Kind == types.Number && len(p.code.Numbers) < maxMentioned && !slices.Contains(p.code.Numbers, n) {
					p.code.Numbers = append(p.code.Numbers, n)
				}
			}
		})
	}
}

// descendsData guesses whether the recursion of f is over a datatype.
func descendsData(f *ir.Func) bool {
	return !slices.ContainsFunc(f.Body.Params, func(v *ir.Var) bool { return v.Type.Kind == types.Number || v.Type.Kind == types.Record })
}

//go:embed kernel/*.go
var kernelSource embed.FS

func (s *suite) build(ctx context.Context) (*build.Program, error) {
	return link.Executable(ctx, s.program, "analysis/test/kernel", link.Source{Dir: "analysis/test", Files: kernelSource})
}
