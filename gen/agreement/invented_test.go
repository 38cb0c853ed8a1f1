package agreement

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"pvsgo/gen/agreement/invent"
	"pvsgo/runtime/fault"
	"pvsgo/runtime/program"
	"pvsgo/translate"
	"pvsgo/translate/interp"
	"pvsgo/translate/ir"
	"pvsgo/translate/passes"
)

var (
	firstSeed = flag.Uint64("first", 0, "the seed of the first random theory")
	seeds     = flag.Uint64("theories", 80, "how many random theories to try")
	built     = flag.Uint64("native", 8, "how many of them to build, at about two seconds each")
	withTerms = flag.Bool("symbolic", true, "also run the random theories on unknowns")
	maxShrunk = flag.Int64("shrink", 3, "how many failures to shrink")
)

const (
	batchSize     = 4       // theories to a build
	oracleSteps   = 300_000 // a theory that takes more is passed over
	compiledSteps = 100 * oracleSteps
	maxTermText   = 50_000
)

// inputs are values for invent.Inputs.
var inputs = [][]string{
	{"0", "-3", "FALSE", "[: 0, 1, 2, 3 :]"},
	{"7", "12", "TRUE", "[: 5, -1, 255, 2 :]"},
	{"-2", "1", "TRUE", "[: 1, 1, 0, -7 :]"},
	{"-9223372036854775808", "0", "FALSE", "[: 2305843009213693952, 9223372036854775807, 18446744073709551616, 3 :]"},
}

// A subject is a random theory with its value on each of the inputs.
type subject struct {
	seed   uint64
	theory *invent.Theory
	spec   *translate.Spec
	want   []string
}

func newSubject(seed uint64, theory *invent.Theory) (*subject, error) {
	s := &subject{seed: seed, theory: theory}
	return s, caught(func() (err error) {
		if s.spec, err = open(theory.String()); err != nil {
			return err
		}
		for _, args := range inputs {
			want, err := oracle(s.spec, invent.Entry+"("+strings.Join(args, ", ")+")", oracleSteps)
			if err != nil {
				return err
			}
			s.want = append(s.want, want)
		}
		return nil
	})
}

func (s *subject) compile(how setting, e engine) (*ir.Program, error) {
	return s.spec.Functions([]string{invent.Entry}, how.options(e))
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

// A trial compares one way of running the subjects with the oracle.
type trial struct {
	name string
	run  func(subjects ...*subject) error
}

func trials(native bool) []trial {
	all := []trial{{"interpreted", each(interpreted)}}
	if *withTerms {
		all = append(all, trial{"symbolic", each(func(s *subject) error { _, err := symbolic(s); return err })})
	}
	if native {
		all = append(all, trial{"native", natively}, trial{"vet", vetted})
	}
	if native && *withTerms {
		all = append(all, trial{"native and symbolic", nativelySymbolic})
	}
	return all
}

func each(run func(*subject) error) func(...*subject) error {
	return func(subjects ...*subject) error {
		for _, s := range subjects {
			if err := run(s); err != nil {
				return err
			}
		}
		return nil
	}
}

func (s *subject) compare(how any, input int, got string, err error) error {
	if err != nil {
		return fmt.Errorf("%v, on %q: %w", how, inputs[input], err)
	}
	if got != s.want[input] {
		return fmt.Errorf("%v, on %q:\n got %.500s\nwant %.500s", how, inputs[input], got, s.want[input])
	}
	return nil
}

func interpreted(s *subject) error {
	for _, how := range []setting{allPasses, bothForms, ownershipAlone, s.mixed()} {
		p, err := s.compile(how, interpreter)
		if err != nil {
			return fmt.Errorf("%v: %w", how, err)
		}
		audit(p)
		for _, f := range p.Entries {
			for i, args := range inputs {
				got, err := interpret(p, f, compiledSteps, args...)
				if err := s.compare(fmt.Sprint(how, ", general ", f.General), i, got, err); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func natively(subjects ...*subject) error {
	var programs []*ir.Program
	var checks []func(input int, got string) error
	for _, s := range subjects {
		for _, how := range []setting{allPasses, bothForms, []setting{noPasses, s.mixed()}[s.seed%2]} {
			p, err := s.compile(how, compiler)
			if err != nil {
				return fmt.Errorf("%v: %w", how, err)
			}
			programs = append(programs, p)
			for _, f := range p.Entries {
				checks = append(checks, func(input int, got string) error {
					return s.compare(fmt.Sprint(how, ", general ", f.General), input, got, nil)
				})
			}
		}
	}
	outputs, err := native(link(programs...), inputs...)
	for input, lines := range outputs {
		for i, line := range lines {
			if err := checks[i](input, line); err != nil {
				return err
			}
		}
	}
	return err
}

func vetted(subjects ...*subject) error {
	var commands, libraries []*ir.Program
	for _, s := range subjects {
		command, err := s.compile(allPasses, compiler)
		if err != nil {
			return err
		}
		library, err := s.spec.Functions(nil, bothForms.options(compiler))
		if err != nil {
			return err
		}
		commands, libraries = append(commands, command), append(libraries, library)
	}
	return vet(link(commands...), libraries...)
}

var termsChecked atomic.Int64

func (s *subject) onUnknowns(e engine) (*ir.Program, error) {
	var unknowns []string
	for _, input := range invent.Inputs {
		unknowns = append(unknowns, input.Unknown)
	}
	call := invent.Entry + "(" + strings.Join(unknowns, ", ") + ")"
	return s.spec.Expressions([]string{call}, nil, onTerms.options(e))
}

// symbolic runs s on unknowns, and tests the term. That is "" if the run is too large.
func symbolic(s *subject) (term string, err error) {
	p, err := s.onUnknowns(interpreter)
	if err != nil {
		return "", err
	}
	if term, err = normalise(p); errors.Is(err, interp.ErrSteps) || len(term) > maxTermText {
		return "", nil
	} else if err != nil {
		return "", err
	}
	return term, s.instantiate(term)
}

// instantiate reads a term back in, with each of the inputs for its unknowns.
func (s *subject) instantiate(term string) error {
	for i, args := range inputs {
		var bindings []string
		for j, input := range invent.Inputs {
			bindings = append(bindings, input.Unknown+": "+input.Type+" = "+args[j])
		}
		result := "LET result_of_term: " + s.theory.Result() + " = " + term + " IN result_of_term"
		got, err := oracle(s.spec, "LET "+strings.Join(bindings, ", ")+" IN "+result, 4*oracleSteps)
		if _, faulted := errors.AsType[*fault.Error](err); (faulted || errors.Is(err, interp.ErrSteps)) && strings.Contains(term, "LET ") {
			continue // a LET takes a repeated part out from under the conditions that give it a value
		}
		if err := s.compare(fmt.Sprintf("the term %.500s", term), i, got, err); err != nil {
			return err
		}
	}
	return nil
}

func nativelySymbolic(subjects ...*subject) error {
	var programs []*ir.Program
	var run []*subject
	var terms []string
	for _, s := range subjects {
		if term, err := symbolic(s); term != "" && err == nil {
			p, err := s.onUnknowns(compiler)
			if err != nil {
				return err
			}
			programs, run, terms = append(programs, p), append(run, s), append(terms, term)
		}
	}
	if len(programs) == 0 {
		return nil
	}
	outputs, err := native(link(programs...), []string{program.OptionsFlag, `{"Symbolic": true, "Strategy": "assert"}`})
	if err != nil {
		return err
	}
	for i, term := range outputs[0] {
		// The order of a sum depends on which terms were made first.
		if term != terms[i] {
			if err := run[i].instantiate(term); err != nil {
				return err
			}
		}
	}
	termsChecked.Add(int64(len(terms)))
	return nil
}

func TestInvented(t *testing.T) {
	var compared, shrunk atomic.Int64
	t.Cleanup(func() {
		t.Logf("compared %d of %d theories, and the native terms of %d", compared.Load(), *seeds, termsChecked.Load())
		if *seeds >= 20 && 2*compared.Load() < int64(*seeds) {
			t.Error("most theories were passed over")
		}
	})
	report := func(t *testing.T, s *subject, what string, fails func(*invent.Theory) error) {
		if shrunk.Add(1) <= *maxShrunk {
			s.theory.Shrink(func(theory *invent.Theory) bool { return fails(theory) != nil })
			t.Errorf("seed %d, %s: %.1500s\n%s", s.seed, what, fails(s.theory), s.theory)
		} else {
			t.Errorf("seed %d, %s: %.200s", s.seed, what, fails(s.theory))
		}
	}
	for first, end := *firstSeed, *firstSeed+*seeds; first < end; first += batchSize {
		t.Run(fmt.Sprint(first), func(t *testing.T) {
			t.Parallel()
			var subjects []*subject
			for seed := first; seed < min(first+batchSize, end); seed++ {
				s, err := newSubject(seed, invent.New(seed))
				if err == nil {
					subjects = append(subjects, s)
				} else if !errors.Is(err, interp.ErrSteps) {
					report(t, s, "as lowered", func(theory *invent.Theory) error {
						_, other := newSubject(seed, theory)
						return ifAlike(other, err)
					})
				}
			}
			compared.Add(int64(len(subjects)))
			for _, trial := range trials(first-*firstSeed < *built) {
				try := func(subjects ...*subject) error { return caught(func() error { return trial.run(subjects...) }) }
				s, err := culprit(subjects, try)
				if s != nil {
					report(t, s, trial.name, func(theory *invent.Theory) error {
						smaller, invalid := newSubject(s.seed, theory)
						if invalid != nil {
							return nil
						}
						return try(smaller)
					})
					subjects = slices.DeleteFunc(subjects, func(other *subject) bool { return other == s })
				} else if err != nil {
					t.Errorf("%s, only as a batch: %v", trial.name, err)
				}
			}
		})
	}
}

// culprit finds a subject that fails alone, by halving.
func culprit(subjects []*subject, try func(...*subject) error) (*subject, error) {
	if len(subjects) == 0 {
		return nil, nil
	}
	err := try(subjects...)
	if err == nil {
		return nil, nil
	} else if len(subjects) == 1 {
		return subjects[0], err
	}
	for half := range slices.Chunk(subjects, (len(subjects)+1)/2) {
		if s, err := culprit(half, try); s != nil {
			return s, err
		}
	}
	return nil, err
}

// ifAlike returns err if it says what first does, wherever in the theory.
func ifAlike(err, first error) error {
	message := func(err error) string {
		line, _, _ := strings.Cut(err.Error(), "\n")
		_, text, _ := strings.Cut(line, ": ")
		return text
	}
	if err == nil || message(err) != message(first) {
		return nil
	}
	return err
}
