package smt

import (
	"errors"
	"io"
	"math/big"
	"strings"
	"time"

	"pvsgo/runtime/num"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
)

// A Model gives values to terms, one at a time, so that a condition holds. It is only a
// candidate: the solver knows quantifiers by their instances, and folded calls not at all.
// It serves until its solver is asked anything else.
type Model struct{ solver *Solver }

// Satisfy returns a model of cond, the path of c and its axioms, or nil if the solver finds none.
func (s *Solver) Satisfy(c *sym.Context, cond value.Value) *Model {
	s.follow(c)
	e := s.value(cond)
	if !s.enter(s.path) {
		return nil
	}
	if s.script.assume(e); !s.satisfiable("(check-sat)") {
		return nil
	}
	return &Model{s}
}

func (s *Solver) satisfiable(check string) bool {
	s.script.printf("(set-option :timeout %d)%s", max(1, s.options.Timeout.Milliseconds()/5), check)
	replies, err := s.process.ask(s.script.take(), 1, s.options.Timeout)
	if err != nil {
		s.fail(err)
	}
	return err == nil && replies[0] == sat
}

// name mentions the term v, which may add lemmas. It gives "" if the solver is gone or lacks a sort.
func (m *Model) name(v value.Value) string {
	s := m.solver
	e := s.value(v)
	if s.script == nil || len(s.declarations) > s.script.sortsSent {
		return ""
	}
	defer s.script.settle()
	return s.script.define(s.script.mention(e), e.sort())
}

// Choose makes the normal boolean cond hold from now on, if that agrees with all that has been given.
func (m *Model) Choose(cond value.Value) bool {
	if !cond.IsTerm() {
		return cond.IsTrue()
	}
	name := m.name(cond)
	if name == "" || !m.solver.satisfiable("(check-sat-assuming ("+name+"))") {
		return false
	}
	m.solver.script.printf("(assert %s)", name)
	return true
}

// Number returns a value for the normal number v that agrees with all that has been given.
func (m *Model) Number(v value.Value) (x num.Num, ok bool) {
	if v.Kind() == value.KindNumber {
		return v.Num(), true
	}
	s, name := m.solver, m.name(v)
	if name == "" || !s.satisfiable("(check-sat)") {
		return x, false
	}
	text, err := s.process.valueOf(name, s.options.Timeout)
	if err != nil {
		s.fail(err)
		return x, false
	}
	if x, ok = parseRational(text); ok {
		s.script.printf("(assert (= %s %s))", name, text)
	}
	return x, ok
}

// Introduce lets models give values to the parts of v, whose sort no query may have needed.
// It comes before Satisfy.
func (s *Solver) Introduce(c *sym.Context, v value.Value) {
	s.follow(c)
	s.value(v)
}

// valueOf returns the text of a constant's value in the latest model.
func (p *process) valueOf(name string, limit time.Duration) (string, error) {
	defer time.AfterFunc(limit, p.interrupt).Stop()
	if _, err := io.WriteString(p.input, "(get-value ("+name+`))(echo "`+endMark+"\")\n"); err != nil {
		return "", err
	}
	var lines []string
	for p.replies.Scan() && strings.Trim(p.replies.Text(), `" `) != endMark {
		lines = append(lines, strings.TrimSpace(p.replies.Text()))
	}
	text, opened := strings.CutPrefix(strings.Join(lines, " "), "(("+name+" ")
	text, closed := strings.CutSuffix(text, "))")
	if !opened || !closed {
		return "", errors.New("it gave no model")
	}
	return text, nil
}

// parseRational reads a number such as (- (/ 1.0 3.0)). An algebraic number is none.
func parseRational(text string) (v num.Num, ok bool) {
	result, numerals := big.NewRat(1, 1), 0
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return r == '(' || r == ')' || r == ' ' }) {
		switch x, numeral := new(big.Rat).SetString(word); {
		case word == "-":
			result.Neg(result)
		case word == "/":
		case numeral && numerals == 0:
			result, numerals = result.Mul(result, x), 1
		case numeral && numerals == 1 && x.Sign() != 0:
			result, numerals = result.Quo(result, x), 2
		default:
			return v, false
		}
	}
	return num.FromRat(result), numerals > 0
}
