package symbolic_test

import (
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/analysis/explore/kernel/symbolic"
	"pvsgo/analysis/explore/model"
	"pvsgo/runtime/program"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
	"pvsgo/translate"
	"pvsgo/translate/interp"
)

// A subject is a model on the interpreter, with a plain breadth-first search over it.
type subject struct {
	*symbolic.System
	*testing.T
	model     symbolic.Model
	instances []value.Value
	protocols []string // of each instance
	bad       symbolic.Condition
}

// withSubject looks for a violation of the invariant, or for a deadlock if that is "".
func withSubject(t *testing.T, name, invariant string, mixed, backward bool, use func(*subject)) {
	if _, err := exec.LookPath("z3"); err != nil {
		t.Skip("there is no z3")
	}
	name, init, _ := strings.Cut(name, " from ")
	path := "testdata/kinds.pvs@" + name
	if strings.HasSuffix(name, ".pvs") {
		path = "../../../../examples/protocols/" + name
	}
	spec, err := translate.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	request := model.Request{Names: model.Names{Init: init}}
	if invariant != "" {
		request.Invariants = []string{invariant}
	}
	if !mixed {
		request.Concrete = []string{"none"}
	}
	m, err := model.Build(spec, request, backward)
	if err != nil {
		t.Fatal(err)
	}
	err = interp.Link(m.General, 0, func(p *program.Program) error {
		s := &subject{T: t, model: symbolic.Model{
			State: m.State, Init: p.Entries[plan.EntryInit].Run, InitIsPredicate: m.Plan.InitIsPredicate,
			Pre: p.Entries[plan.EntryPre].Run, Post: p.Entries[plan.EntryPost].Run, Axioms: p.Axioms,
			ValidState: p.Entries[plan.EntryIsState].Run, ValidAction: p.Entries[plan.EntryIsAction].Run,
		}}
		for _, a := range m.Plan.Attributes {
			typ := m.State
			for _, i := range a.Path {
				typ = typ.Fields[i].Type
			}
			s.model.Attributes = append(s.model.Attributes, symbolic.Attribute{Name: a.Name, Path: a.Path, Type: typ, Symbolic: !a.Concrete})
		}
		for _, instance := range m.Plan.Instances {
			s.instances = append(s.instances, instance.Action.Value(m.Action, symbolic.Parameter))
			s.protocols = append(s.protocols, m.Plan.Protocols[instance.Protocol])
		}
		if s.bad = (symbolic.Condition{Deadlock: true, Instances: s.instances}); invariant != "" {
			s.bad = symbolic.Condition{Predicate: p.Entries[plan.EntryProperties].Run}
		}
		s.System = symbolic.New(t.Context(), s.model)
		defer s.Close()
		use(s)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// A node is a path.
type node struct {
	states    []symbolic.State
	instances []value.Value
}

const maxNodes = 200

// search returns "safe", "endless", or a trace that it has replayed.
func (s *subject) search(backward bool) string {
	var queue []node
	stored := map[string][]symbolic.Formula{}
	add := func(from node, states []symbolic.State) {
		for _, at := range states {
			if key := fmt.Sprint(at.Concrete); !s.Covered(at.Formula, stored[key]) {
				stored[key] = append(stored[key], at.Formula)
				queue = append(queue, node{append(slices.Clone(from.states), at), from.instances})
			}
		}
	}
	expand, found := s.Post, func(at symbolic.State) (bool, error) { return s.Meets(at, s.bad) }
	if backward {
		expand, found = s.Pre, s.MeetsInit
		add(node{}, must(s.Satisfying(s.bad)))
	} else {
		add(node{}, must(s.Initial()))
	}
	for i := 0; i < len(queue); i++ {
		n := queue[i]
		at := n.states[len(n.states)-1]
		switch {
		case i == maxNodes:
			return "endless"
		case must(found(at)):
			if backward {
				n.instances = slices.Clone(n.instances)
				slices.Reverse(n.states)
				slices.Reverse(n.instances)
			}
			return s.replay(must(s.Witness(n.states, n.instances, s.bad)))
		}
		for _, instance := range s.instances {
			next, err := expand(at, instance)
			if fault, ok := errors.AsType[*symbolic.Fault](err); ok {
				return s.replay(must(s.Witness(n.states, n.instances, symbolic.Condition{Faults: fault})))
			}
			add(node{n.states, append(slices.Clone(n.instances), instance)}, must(next, err))
		}
	}
	return "safe"
}

func (s *subject) replay(w *symbolic.Witness) string {
	state, trace := w.Initial, fmt.Sprint(w.Actions)
	if s.model.InitIsPredicate && must(s.Holds(w, s.model.Init, state)) != sym.True {
		s.Errorf("%v is not initial", state)
	}
	for _, action := range w.Actions {
		if must(s.Holds(w, s.model.Pre, action, state)) != sym.True {
			s.Errorf("%v is not enabled in %v", action, state)
		}
		var err error
		state, err = w.Context().Run(func(c *sym.Context) value.Value { return c.Normal(s.model.Post(c, []value.Value{action, state})) })
		if err != nil {
			return trace + " faults"
		}
		value.Share(state)
	}
	if s.bad.Deadlock && must(s.Deadlocked(w, state, s.instances)) != sym.True || !s.bad.Deadlock && must(s.Holds(w, s.bad.Predicate, state)) != sym.False {
		s.Errorf("%s ends in %v, which is not bad", trace, state)
	}
	return trace
}
