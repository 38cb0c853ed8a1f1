package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"pvsgo/runtime/host"
	"pvsgo/translate/interp"
	"pvsgo/translate/ir"
	"pvsgo/translate/lower"
	"pvsgo/translate/passes"
	"pvsgo/translate/typed"
)

const testKeyword = "_TEST_"

// A trial is the formulas of one theory, on their way through both engines.
type trial struct {
	theory      *typed.Theory
	formulas    []*typed.Decl
	interpreted []outcome
	pkg         string // in the module
	failure     error  // to make the package
}

// formulasOf returns the tests of a theory, and the lemmas that do not start with a quantifier.
func formulasOf(theory *typed.Theory) []*typed.Decl {
	return slices.DeleteFunc(theory.Decls(), func(d *typed.Decl) bool {
		if d.Kind != typed.Formula || d.IsAxiom() || len(d.Params) > 0 {
			return true
		}
		_, quantified := d.Body().(*typed.Quant)
		return quantified && d.Keyword != testKeyword
	})
}

func (s *survey) run(theories []*typed.Theory) error {
	defer s.module.clear()
	var trials []*trial
	for _, theory := range theories {
		t := &trial{theory: theory, formulas: formulasOf(theory)}
		if len(t.formulas) == 0 {
			continue
		}
		trials = append(trials, t)
		if err := within(t.folder(), func() { s.interpret(t) }); err != nil {
			return err
		}
		t.failure = guard(func() error {
			p, err := s.program(t, passes.Options{Mode: passes.Both, Native: true})
			if err == nil {
				t.pkg, err = s.module.add(p, theory.Name)
			}
			return err
		})
	}
	findings, err := s.module.vet()
	if err != nil {
		return err
	}
	sizes := map[string]int{}
	for _, t := range trials {
		if finding, found := findings[t.pkg]; found {
			t.failure = errors.New(finding)
		} else if t.failure == nil {
			sizes[t.pkg] = len(t.formulas)
		}
	}
	if err := s.module.buildDriver(sizes); err != nil {
		return err
	}
	for _, t := range trials {
		for i, formula := range t.formulas {
			native := outcomeOf(false, t.failure)
			if t.failure == nil {
				native = s.module.runFormula(t.pkg, i, t.folder(), s.timeout)
			}
			s.record(formula, t.interpreted[i], native)
		}
	}
	return nil
}

func (t *trial) folder() string { return filepath.Dir(t.theory.Pos.Filename()) }

func within(folder string, work func()) error {
	before, err := os.Getwd()
	if err == nil {
		err = os.Chdir(folder)
	}
	if err != nil {
		return err
	}
	work()
	return os.Chdir(before)
}

func (s *survey) program(t *trial, o passes.Options) (*ir.Program, error) {
	l := lower.New(s.loader, t.theory)
	for i, formula := range t.formulas {
		l.Expr(entryPrefix+strconv.Itoa(i), formula.Body())
	}
	p := l.Program()
	return p, passes.Run(p, o)
}

func (s *survey) interpret(t *trial) {
	host.Connect(strings.NewReader(""), io.Discard, io.Discard)
	var p *ir.Program
	failure := guard(func() (err error) {
		p, err = s.program(t, passes.Options{Mode: passes.Ground})
		return err
	})
	for i := range t.formulas {
		isTrue, err := false, failure
		if err == nil {
			err = guard(func() error {
				v, err := interp.Eval(p.Entries[i], s.steps)
				isTrue = err == nil && v.IsTrue()
				return err
			})
		}
		t.interpreted = append(t.interpreted, outcomeOf(isTrue, err))
	}
}

func outcomeOf(isTrue bool, err error) outcome {
	switch {
	case errors.Is(err, interp.ErrSteps):
		return outcome{verdict: unfinished}
	case err != nil:
		return outcome{stuck, err.Error()}
	case isTrue:
		return outcome{verdict: holds}
	}
	return outcome{verdict: fails}
}

func (s *survey) record(formula *typed.Decl, interpreted, native outcome) {
	sort := &s.lemmas
	if formula.Keyword == testKeyword {
		sort = &s.tests
	}
	sort.interpreted[interpreted.verdict]++
	sort.native[native.verdict]++
	subject := formula.Pos.String() + " " + formula.Keyword + " " + formula.Name
	if interpreted.verdict != native.verdict {
		if interpreted.verdict != unfinished && native.verdict != unfinished {
			s.disagreements++
		}
		s.note(running, subject+", interpreted", interpreted)
		s.note(running, subject+", native", native)
	} else if native.verdict != holds {
		s.note(running, subject, native)
	}
}
