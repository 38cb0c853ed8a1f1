package smt

// A script is the text not yet sent to the solver, and a record of what the
// solver will know once it has been. That knowledge is a stack of levels.
//
// An expr is mentioned once its text has been written outside any quantifier.
// Mentioning it brings in its lemma and the instances that it triggers.
//
// Invariants:
//
//   - A text longer than maxInline gets a name, so a script is linear in the term graph.
//   - Each change to the record has an entry in undo, which pop runs.
//   - Sorts are declared below every level.

import (
	"fmt"
	"strings"
)

const maxInline = 80

type script struct {
	*builder
	text      strings.Builder
	sortsSent int
	levels    []level
	undo      []func()

	texts    map[*expr]string // of what is mentioned
	asserted map[*expr]bool
	declared map[*operator]bool
	macros   map[*operator]string // the names of the foralls whose meaning has been given
	pending  []task
	// hard is set by a product or a quotient of unknowns, and by a flood of instances.
	hard bool
	instances
}

// A level is one push. Equal ids stand for equal assertions, in it and below it.
type level struct{ id, undo int }

// A task is work on an expr that waits until the current command has been written.
type task struct {
	run        func(*script, *expr)
	e          *expr
	generation int
}

func newScript(b *builder) *script {
	s := &script{
		builder:   b,
		texts:     map[*expr]string{},
		asserted:  map[*expr]bool{},
		declared:  map[*operator]bool{},
		macros:    map[*operator]string{},
		instances: newInstances(),
	}
	s.text.WriteString("(set-option :print-success false)\n(set-logic ALL)\n")
	return s
}

func (s *script) printf(format string, args ...any) { fmt.Fprintf(&s.text, format+"\n", args...) }

// take returns the text so far, and forgets it.
func (s *script) take() string {
	defer s.text.Reset()
	return s.text.String()
}

// store sets a new key of m until the current level is popped.
func store[K comparable, V any](s *script, m map[K]V, key K, v V) {
	m[key] = v
	s.undo = append(s.undo, func() { delete(m, key) })
}

// assign sets a variable until the current level is popped.
func assign[T any](s *script, variable *T, v T) {
	old := *variable
	*variable = v
	s.undo = append(s.undo, func() { *variable = old })
}

func (s *script) push(id int) {
	s.printf("(push 1)")
	s.levels = append(s.levels, level{id, len(s.undo)})
	s.budget = maxInstances
}

// popTo leaves the first n levels, or none if there are new sorts to declare.
func (s *script) popTo(n int) {
	newSorts := s.declarations[s.sortsSent:]
	if len(newSorts) > 0 {
		n = 0
	}
	if n < len(s.levels) {
		s.printf("(pop %d)", len(s.levels)-n)
		keep := s.levels[n].undo
		for i := len(s.undo) - 1; i >= keep; i-- {
			s.undo[i]()
		}
		s.levels, s.undo = s.levels[:n], s.undo[:keep]
	}
	s.text.WriteString(strings.Join(newSorts, ""))
	s.sortsSent = len(s.declarations)
}

// assume asserts a formula and the lemmas that it brings in.
func (s *script) assume(e *expr) {
	s.assert(e)
	s.settle()
}

// literal mentions a formula, with its lemmas, and returns a name for it.
func (s *script) literal(e *expr) string {
	name := s.define(s.mention(e), boolSort)
	s.useBothWays(e)
	s.settle()
	return name
}

func (s *script) assert(e *expr) {
	s.state(e)
	s.use(e, true)
}

// state asserts e, and leaves its quantifiers alone.
func (s *script) state(e *expr) {
	if e == s.yes || s.asserted[e] {
		return
	}
	store(s, s.asserted, e, true)
	if e.is("and") {
		s.state(e.args[0])
		s.state(e.args[1])
		return
	}
	s.printf("(assert %s)", s.mention(e))
}

func (s *script) later(run func(*script, *expr), e *expr) {
	s.pending = append(s.pending, task{run, e, s.generation})
}

// settle asserts the lemmas and instances of all that has been mentioned.
func (s *script) settle() {
	for i := 0; i < len(s.pending); i++ {
		next := s.pending[i]
		s.generation = next.generation
		next.run(s, next.e)
	}
	s.pending, s.generation = s.pending[:0], 0
}

func (s *script) mention(e *expr) string {
	text, ok := s.texts[e]
	if ok {
		return text
	}
	s.introduce(e)
	if text = apply(e.op.text, e.args, s.mention); len(text) > maxInline {
		text = s.define(text, e.sort())
	}
	store(s, s.texts, e, text)
	if e.op.kind > numeral {
		s.later((*script).welcome, e)
	}
	return text
}

// welcome adds what follows from the mention of e.
func (s *script) welcome(e *expr) {
	s.assert(s.lemma(e))
	s.trigger(e)
}

func apply(head string, args []*expr, text func(*expr) string) string {
	if len(args) == 0 {
		return head
	}
	words := []string{head}
	for _, arg := range args {
		words = append(words, text(arg))
	}
	return "(" + strings.Join(words, " ") + ")"
}

// introduce prepares for the text of e to be written.
func (s *script) introduce(e *expr) {
	if op := e.op; op.declared() && !s.declared[op] {
		store(s, s.declared, op, true)
		s.printf("(declare-fun %s (%s) %s)", op.text, sortNames(op.params), op.result.name)
	}
	if !s.hard && e.nonlinear() {
		assign(s, &s.hard, true)
	}
}

// define names a text. Z3 handles this much faster than a define-fun.
func (s *script) define(text string, of *sort) string {
	name := s.freshName()
	s.printf("(declare-const %s %s)(assert (= %s %s))", name, of.name, name, text)
	return name
}

// explainQuantifiers tells the solver what each forall that may be assumed means.
func (s *script) explainQuantifiers() {
	for i := 0; i < len(s.quantifiers); i++ {
		q := s.quantifiers[i].e
		s.printf("(assert (=> %s %s))", s.mention(q), apply(s.macro(q.op), q.args, s.mention))
		s.settle()
	}
}

// macro defines a function from the captured variables of a forall to the quantified formula.
func (s *script) macro(op *operator) string {
	if name := s.macros[op]; name != "" {
		return name
	}
	var lets []string
	texts := map[*expr]string{}
	var write func(*expr) string
	write = func(e *expr) string {
		text, ok := texts[e]
		switch {
		case ok:
			return text
		case e.op.kind == variable:
			return e.op.text
		case e.op.kind == forall:
			text = apply(s.macro(e.op), e.args, write)
		case len(e.variables) == 0 && !e.quantified:
			return s.mention(e)
		default:
			s.introduce(e)
			text = apply(e.op.text, e.args, write)
		}
		if len(text) > maxInline {
			name := s.freshName()
			lets, text = append(lets, "(let (("+name+" "+text+")) "), name
		}
		texts[e] = text
		return text
	}
	t := op.template
	body, name := write(t.body), s.freshName()
	s.printf("(define-fun %s (%s) Bool (forall (%s) %s%s%s))", name, binders(t.captured), binders(t.bound),
		strings.Join(lets, ""), body, strings.Repeat(")", len(lets)))
	store(s, s.macros, op, name)
	return name
}

func binders(variables []*expr) string {
	var list strings.Builder
	for _, x := range variables {
		fmt.Fprintf(&list, "(%s %s)", x.op.text, x.sort().name)
	}
	return list.String()
}
