package agreement

import (
	"fmt"
	"testing"

	"pvsgo/gen/agreement/invent"
	"pvsgo/translate/ir"
	"pvsgo/translate/load"
)

func TestInvented(t *testing.T) {
	t.Parallel()
	const seeds = 300
	tally := NewTally()
	verdicts := Compare(t.Context(), toolchain(t), 0, seeds, 2)
	for _, s := range largeSubjects(t, 4) {
		verdicts = append(verdicts, Compare(t.Context(), toolchain(t), s.seed, 1, 1)...)
	}
	for _, v := range verdicts {
		if tally.Add(v); v.Disagreement != "" {
			t.Error(v.Report())
		}
	}
	if t.Log(tally); 3*tally.Agreed < 2*seeds || len(tally.Features) < 12 {
		t.Error("too many theories were passed over, or some feature is in none")
	}
}

// largeSubjects returns the first n large theories that the oracle can run.
func largeSubjects(t *testing.T, n int) (subjects []*subject) {
	loader := load.New(load.Options{})
	for seed := uint64(0); len(subjects) < n; seed++ {
		if !invent.PlanOf(seed).Large {
			continue
		}
		s := &subject{seed: seed, theory: invent.New(seed)}
		if err := s.consult(loader, fmt.Sprintf("seed%d.pvs", seed)); err == nil {
			subjects = append(subjects, s)
		} else if err != tooManySteps {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
	return subjects
}

func TestLargeInventedInterpreted(t *testing.T) {
	t.Parallel()
	for _, s := range largeSubjects(t, 30) {
		for _, how := range []setting{allPasses, bothForms, ownershipAlone, s.mixed()} {
			if err := s.interpreted(how); err != nil {
				t.Errorf("seed %d, %v: %v", s.seed, how, err)
			}
		}
	}
}

func TestInventedPassVet(t *testing.T) {
	t.Parallel()
	var commands, libraries []*ir.Program
	for _, s := range largeSubjects(t, 4) {
		command, err := s.compile(allPasses, compiler)
		if err != nil {
			t.Fatal(err)
		}
		library, err := s.spec.Functions(nil, bothForms.options(compiler))
		if err != nil {
			t.Fatal(err)
		}
		commands, libraries = append(commands, command), append(libraries, library)
	}
	if err := vet(link(commands...), libraries...); err != nil {
		t.Error(err)
	}
}

func TestAWrongAnswerIsCaughtAndShrunk(t *testing.T) {
	wrong := func(theory *invent.Theory) bool {
		s := &subject{theory: theory}
		if s.consult(load.New(load.Options{}), "spec.pvs") != nil || !s.varies() {
			return false
		}
		s.want[len(s.want)-1] += "1"
		return s.interpreted(allPasses) != nil && s.symbolic(onTerms) != nil
	}
	theory := invent.New(0)
	for seed := uint64(1); !wrong(theory); seed++ { // some are passed over
		if theory = invent.New(seed); seed > 5 {
			t.Fatal("a wrong answer passes")
		}
	}
	before := len(theory.String())
	if theory.Shrink(wrong); !wrong(theory) || len(theory.String()) >= before {
		t.Errorf("%d bytes shrink to\n%s", before, theory)
	}
}
