package agreement

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pvsgo/gen/agreement/driver"
	"pvsgo/gen/agreement/invent"
	"pvsgo/runtime/fault"
	"pvsgo/translate"
	"pvsgo/translate/interp"
	"pvsgo/translate/ir"
	"pvsgo/translate/load"
	"pvsgo/translate/lower"
	"pvsgo/translate/passes"
)

const (
	oracleSteps   = 30_000
	compiledSteps = 100 * oracleSteps
	maxTermText   = 20_000
)

// An excuse is a reason why a theory cannot be compared in every way. It is then not counted.
type excuse string

func (e excuse) Error() string { return string(e) }

const (
	tooManySteps excuse = "too many steps"
	trivial      excuse = "same result on every input"
	termTooLarge excuse = "term too large"
	termUnusable excuse = "term not evaluated"
)

// A subject is a random theory with its right answer on each of its runs.
type subject struct {
	seed   uint64
	theory *invent.Theory
	text   string
	spec   *translate.Spec
	want   []string
}

// consult checks the theory, and asks the oracle.
func (s *subject) consult(loader *load.Loader, file string) (err error) {
	s.text, s.want = s.theory.String(), nil
	if s.spec, err = openWith(loader, file, s.text); err != nil {
		return err
	}
	l := lower.New(loader, s.spec.Theory)
	f, err := l.Decl(loader.Lookup(s.spec.Theory, invent.Entry)[0])
	if err != nil {
		return err
	}
	p := l.Program()
	for _, args := range s.theory.Runs {
		want, err := interpret(p, f, oracleSteps, args...)
		if s.theory.Careless {
			want, err = driver.Answer(want, err)
		}
		if errors.Is(err, interp.ErrSteps) {
			return tooManySteps
		} else if err != nil {
			return err
		}
		s.want = append(s.want, want)
	}
	if s.theory.Careless {
		return s.expectFaults()
	}
	return nil
}

// expectFaults adds the faults that the oracle cannot know of, as it is a required pass that tests the bounds of types.
func (s *subject) expectFaults() error {
	p, err := s.compile(noPasses, interpreter)
	if err != nil {
		return err
	}
	for i, args := range s.theory.Runs {
		if got, _ := driver.Answer(interpret(p, p.Entries[0], compiledSteps, args...)); faulted(got) {
			s.want[i] = got
		}
	}
	return nil
}

func faulted(answer string) bool { return strings.HasPrefix(answer, driver.Faulted) }

// varies reports whether the runs give at least two values, so that the theory cannot be worked out at compile time.
func (s *subject) varies() bool {
	return len(slices.Compact(slices.DeleteFunc(slices.Clone(s.want), faulted))) > 1
}

func (s *subject) compile(how setting, e engine) (*ir.Program, error) {
	o := how.options(e)
	o.Verify = s.seed%4 == 0 // it takes as long as the passes
	if how.mode != passes.Symbolic {
		return s.spec.Functions([]string{invent.Entry}, o)
	}
	var unknowns []string
	for _, input := range invent.Inputs {
		unknowns = append(unknowns, input.Unknown)
	}
	return s.spec.Expressions([]string{invent.Entry + "(" + strings.Join(unknowns, ", ") + ")"}, nil, o)
}

// mixed leaves out the passes that the seed's bits name.
func (s *subject) mixed() (how setting) {
	for i, pass := range passes.Optional() {
		if s.seed*0x9e3779b97f4a7c15>>(40+i)&1 == 1 {
			how.skip = append(how.skip, pass)
		}
	}
	return how
}

// compare judges the answer on a run. Any fault will do for another.
func (s *subject) compare(run int, got string) error {
	if want := s.want[run]; got != want && !(faulted(got) && faulted(want)) {
		return fmt.Errorf("on (%s):\n got %.1000s\nwant %.500s", strings.Join(s.theory.Runs[run], ", "), got, want)
	}
	return nil
}

// interpreted runs s after the passes, and tests each bound that they claim.
func (s *subject) interpreted(how setting) error {
	p, err := s.compile(how, interpreter)
	if err != nil {
		return err
	}
	audit(p)
	for _, f := range p.Entries {
		for i, args := range s.theory.Runs {
			got, err := driver.Answer(interpret(p, f, compiledSteps, args...))
			if err != nil {
				return err
			}
			if err := s.compare(i, got); err != nil {
				return err
			}
		}
	}
	return nil
}

// symbolic runs s on unknowns, and tests the term.
func (s *subject) symbolic(how setting) error {
	p, err := s.compile(how, interpreter)
	if err != nil {
		return err
	}
	term, err := normalise(p)
	if _, limited := errors.AsType[*fault.Limit](err); limited || errors.Is(err, interp.ErrSteps) || len(term) > maxTermText {
		return termTooLarge
	} else if err != nil {
		return err
	}
	return s.instantiate(term)
}

// instantiate reads a term back in, with the values of each run that has no fault for its unknowns.
func (s *subject) instantiate(term string) error {
	var params, calls, wants []string
	for _, input := range invent.Inputs {
		params = append(params, input.Unknown+": "+input.Type)
	}
	for i, args := range s.theory.Runs {
		if !faulted(s.want[i]) {
			calls, wants = append(calls, "the_term("+strings.Join(args, ", ")+")"), append(wants, s.want[i])
		}
	}
	if len(calls) < 2 {
		return trivial
	}
	text := fmt.Sprintf("LET the_term(%s): %s = %s IN (%s)", strings.Join(params, ", "), s.theory.Result(), term, strings.Join(calls, ", "))
	got, err := oracle(s.spec, text, compiledSteps/3)
	// A LET takes a repeated part out from under the conditions that give it a value.
	if _, faults := errors.AsType[*fault.Error](err); faults && strings.Contains(term, "LET ") || errors.Is(err, interp.ErrSteps) {
		return termUnusable
	} else if err != nil {
		return fmt.Errorf("the term %.1000s: %w", term, err)
	}
	if want := "(" + strings.Join(wants, ", ") + ")"; got != want {
		return fmt.Errorf("the term %.1000s, on %s:\n got %.500s\nwant %.500s", term, calls, got, want)
	}
	return nil
}
