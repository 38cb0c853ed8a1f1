// Package smt decides conditions with an SMT solver, which it drives over SMT-LIB
// as one long-lived process.
//
// A condition is decided only when the solver says that one of its two sides is
// unsatisfiable. Whatever the solver cannot be told is left uninterpreted, and
// whatever goes wrong with it leaves the condition undecided.
package smt

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
)

// Options say how to run the solver.
type Options struct {
	// Command is the program and its arguments. The default is z3 -in.
	Command []string
	// Timeout limits one check in linear arithmetic with no quantifier. The default is 10 s.
	// Any other check, which may have no end, gets a twentieth of it, and less after running out.
	Timeout time.Duration
}

const (
	defaultTimeout = 10 * time.Second
	// maxFailures is how often the solver may die, hang or complain before we do without it.
	maxFailures = 4
	// maxExprs is the size past which all that has been translated is forgotten.
	maxExprs = 1 << 20
	// searchRounds is how many candidate models Z3 may refute when it searches for instances.
	searchRounds = 3
)

// A Solver is a sym.Strategy. It starts its process when first asked, and must be closed.
// It is for one goroutine at a time.
type Solver struct {
	options   Options
	hardLimit time.Duration // of a check that may have no end

	watched  context.Context
	process  *process
	script   *script // nil when process is
	failures int
	trouble  error // the latest failure
	// contradiction is raised by every query once it is found, until the axioms change.
	contradiction *fault.Error

	*translator
	axioms   []sym.Axiom
	facts    []sym.Fact
	path     []step // the axioms, then each fact
	pathIDs  map[step]int
	verdicts map[step]sym.Verdict
}

// A step is a formula after the path with this id, or a path of that id with its last formula.
type step struct {
	id int
	e  *expr
}

// scratch is the id of a level that is never kept.
const scratch = -1

// New returns a solver that has no process yet.
func New(options Options) *Solver {
	if len(options.Command) == 0 {
		options.Command = []string{"z3", "-in"}
	}
	options.Timeout = cmp.Or(options.Timeout, defaultTimeout)
	return &Solver{options: options, watched: context.Background(), hardLimit: options.Timeout / 20}
}

// Watch makes each process that s starts end when ctx does.
func (s *Solver) Watch(ctx context.Context) { s.watched = ctx }

// Close ends the process, if there is one. A later query starts another.
func (s *Solver) Close() error {
	if s.process != nil {
		s.process.unwatch()
		s.process.stop()
	}
	s.process, s.script = nil, nil
	return nil
}

// Err tells what went wrong, if anything: contradictory axioms, or the solver's latest failure.
func (s *Solver) Err() error {
	if s.contradiction != nil {
		return s.contradiction
	}
	return s.trouble
}

// Decide implements sym.Strategy. It raises a fault if it finds the axioms contradictory.
// On a path that it finds infeasible it decides nothing, so that recursion stays bounded there.
func (s *Solver) Decide(c *sym.Context, cond value.Value) sym.Verdict {
	if s.failures >= maxFailures {
		return sym.Undecided
	}
	if cond.Op() == value.OpNot {
		return s.Decide(c, value.Not(cond)).Not()
	}
	s.follow(c)
	query := step{s.path[len(s.path)-1].id, s.value(cond)}
	verdict, known := s.verdicts[query]
	if !known && s.contradiction == nil {
		verdict = s.solve(query.e)
		s.verdicts[query] = verdict
	}
	if s.contradiction != nil {
		panic(s.contradiction)
	}
	return verdict
}

// Refutes reports whether the solver finds that cond contradicts the path of c and its axioms.
// It raises a fault if it finds the axioms contradictory. Unlike Decide, it remembers no answer.
func (s *Solver) Refutes(c *sym.Context, cond value.Value) bool {
	s.follow(c)
	if s.contradiction != nil {
		panic(s.contradiction)
	}
	e := s.value(cond)
	if !s.enter(s.path) {
		return false
	}
	s.script.assume(e)
	return s.refute(s.script.literal(s.yes))[0]
}

// follow translates what is new in the axioms and the path of c.
func (s *Solver) follow(c *sym.Context) {
	if s.translator == nil || len(s.exprs) > maxExprs {
		s.Close()
		s.translator, s.path = newTranslator(), nil
		s.pathIDs, s.verdicts = map[step]int{}, map[step]sym.Verdict{}
	}
	if axioms := c.Axioms(); s.path == nil || !slices.Equal(axioms, s.axioms) {
		s.axioms, s.facts, s.path, s.contradiction = slices.Clone(axioms), nil, nil, nil
		s.extend(s.conjunction(axioms))
		s.checkAxioms(nil)
	}
	kept := c.Retained(s.facts)
	s.facts, s.path = append(s.facts[:kept], c.Facts()[kept:]...), s.path[:kept+1]
	for _, fact := range s.facts[kept:] {
		s.extend(s.value(fact.Cond))
	}
}

func (s *Solver) conjunction(axioms []sym.Axiom) *expr {
	all := s.yes
	for _, axiom := range axioms {
		all = s.and(all, s.value(axiom.Cond))
	}
	return all
}

func (s *Solver) extend(e *expr) {
	next := step{e: e}
	if len(s.path) > 0 {
		next.id = s.path[len(s.path)-1].id
	}
	if s.pathIDs[next] == 0 {
		s.pathIDs[next] = len(s.pathIDs) + 1
	}
	s.path = append(s.path, step{s.pathIDs[next], e})
}

func (s *Solver) solve(cond *expr) sym.Verdict {
	if !s.enter(s.path) {
		return sym.Undecided
	}
	name := s.script.literal(cond)
	refuted := s.refute(name, "(not "+name+")")
	switch {
	case refuted[0] && refuted[1]:
		mentioned := []*expr{cond}
		for _, fact := range s.path[1:] {
			mentioned = append(mentioned, fact.e)
		}
		s.checkAxioms(mentioned)
	case refuted[0]:
		return sym.False
	case refuted[1]:
		return sym.True
	}
	return sym.Undecided
}

// enter has the script assume path and open a scratch level. It reports whether there is a solver to ask.
func (s *Solver) enter(path []step) bool {
	if s.process == nil && !s.start() {
		return false
	}
	kept := min(len(path), len(s.script.levels))
	for kept > 0 && (s.script.levels[kept-1].id != path[kept-1].id || path[kept-1].id == scratch) {
		kept--
	}
	s.script.popTo(kept)
	for _, next := range path[len(s.script.levels):] {
		s.script.push(next.id)
		s.script.assume(next.e)
	}
	s.script.push(scratch)
	return true
}

func (s *Solver) start() bool {
	if s.failures >= maxFailures {
		return false
	}
	p, err := startProcess(s.options.Command)
	if err != nil {
		s.fail(err)
		return false
	}
	p.unwatch = context.AfterFunc(s.watched, p.interrupt)
	s.process, s.script = p, newScript(s.builder)
	return true
}

func (s *Solver) fail(err error) {
	s.Close()
	s.failures++
	s.trouble = fmt.Errorf("the solver %s failed: %w", s.options.Command[0], err)
}

// refute tells which of these literals contradict what is asserted.
// It turns to the quantifiers only if their instances refute none.
func (s *Solver) refute(literals ...string) []bool {
	refuted := s.check(literals, s.script.hard)
	if s.script == nil || s.script.effort == nothing || slices.Contains(refuted, true) {
		return refuted
	}
	rounds := 0
	if s.script.effort == search {
		rounds = searchRounds
	}
	s.script.explainQuantifiers()
	s.script.printf("(set-option :smt.mbqi.max_iterations %d)(set-option :smt.qi.max_instances %d)", rounds, 2*maxInstances)
	return s.check(literals, true)
}

func (s *Solver) check(literals []string, hard bool) []bool {
	limit := s.options.Timeout
	if hard {
		limit = s.hardLimit
	}
	s.script.printf("(set-option :timeout %d)", max(1, limit.Milliseconds()))
	for _, literal := range literals {
		s.script.printf("(check-sat-assuming (%s))", literal)
	}
	began := time.Now()
	// The watchdog also allows for starting, reading, and a solver that is late to see its timeout.
	replies, err := s.process.ask(s.script.take(), len(literals), time.Duration(len(literals))*limit+s.options.Timeout/4)
	if err != nil {
		s.fail(err)
	}
	if hard && slices.Contains(replies, unknown) && time.Since(began) >= limit {
		s.hardLimit = max(limit/2, s.options.Timeout/400)
	}
	refuted := make([]bool, len(literals))
	for i, reply := range replies {
		refuted[i] = reply == unsat
	}
	return refuted
}

// checkAxioms looks for a contradiction among the axioms, with the instances that
// the mentioned formulas trigger. It narrows one down to the axioms that it needs.
func (s *Solver) checkAxioms(mentioned []*expr) {
	if !s.contradictory(s.axioms, mentioned) {
		return
	}
	needed := s.axioms
	for i := len(needed) - 1; i >= 0; i-- {
		if fewer := slices.Concat(needed[:i], needed[i+1:]); s.contradictory(fewer, mentioned) {
			needed = fewer
		}
	}
	if len(needed) == 1 {
		s.contradiction = fault.New("", "the axiom %s is contradictory", needed[0].Name)
		return
	}
	var names []string
	for _, axiom := range needed {
		names = append(names, axiom.Name)
	}
	s.contradiction = fault.New("", "these axioms contradict each other: %s", strings.Join(names, ", "))
}

func (s *Solver) contradictory(axioms []sym.Axiom, mentioned []*expr) bool {
	if len(axioms) == 0 || !s.enter([]step{{scratch, s.conjunction(axioms)}}) {
		return false
	}
	for _, e := range mentioned {
		s.script.literal(e)
	}
	return s.refute(s.script.literal(s.yes))[0]
}
