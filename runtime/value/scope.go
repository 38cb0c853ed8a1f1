package value

import (
	"maps"
	"strconv"
	"strings"
	"unicode"

	"pvsgo/runtime/types"
)

// A scope is what the printer knows about names at one place in its output.
type scope struct {
	names     map[*node]string // of bound variables and of values that a LET has bound
	bound     []*node          // the keys of names, in order of binding
	variables uint64           // the bits of the variables in scope
	taken     map[string]bool  // names that a new binding would hide
}

// canonical returns the form of v whose node identifies it.
func canonical(v Value) Value {
	if v.has(loose) {
		return v.Term().Value()
	}
	return v.Whole()
}

func (s *scope) named(v Value) bool { return s.names[v.p] != "" }

func (s *scope) bind(v Value, name string) {
	if s.names == nil {
		s.names = map[*node]string{}
	}
	s.names[v.p], s.bound = name, append(s.bound, v.p)
}

// enter starts the scope of some variables, and returns what leave needs to end it.
func (s *scope) enter(variables uint64) scope {
	outside := *s
	if variables&s.variables != 0 {
		s.names = maps.Clone(s.names)
		maps.DeleteFunc(s.names, func(p *node, _ string) bool { return freeIn(Value{p: p})&variables != 0 })
	}
	s.variables |= variables
	return outside
}

func (s *scope) leave(outside scope) {
	for _, p := range s.bound[len(outside.bound):] {
		delete(s.taken, strings.TrimSuffix(s.names[p], force))
		delete(s.names, p)
	}
	s.names, s.bound, s.variables = outside.names, outside.bound, outside.variables
}

// fresh takes a name, like base, that hides nothing in use and no constructor of t.
func (s *scope) fresh(base string, t *types.Type) string {
	t.Contains(func(t *types.Type) bool {
		s.reserveNamesOf(t)
		return false
	})
	if base == "" {
		base = "x"
	}
	name := base
	for i := 1; s.taken[name]; i++ {
		name = base + "_" + strconv.Itoa(i)
	}
	s.reserve(name)
	return name
}

func (s *scope) reserve(text string) {
	if s.taken == nil {
		s.taken = map[string]bool{}
	}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !inName(r) }) {
		s.taken[word] = true
	}
}

func inName(r rune) bool {
	return r == '_' || r == '?' || unicode.IsLetter(r) || unicode.IsNumber(r) || r > unicode.MaxASCII && !unicode.IsSpace(r)
}

func (s *scope) reserveNamesOf(t *types.Type) {
	for _, c := range t.Constructors {
		s.reserve(c.Name + " " + c.Recognizer)
		for _, i := range c.Fields {
			s.reserve(t.Fields[i].Name)
		}
	}
}

// survey counts the uses of each part of root that holds an unknown and has no name yet.
// It also reserves the names that root mentions.
func (s *scope) survey(root Value) (uses map[*node]int, postorder []Value) {
	type visit struct {
		v       Value
		pending []Value
	}
	uses = map[*node]int{}
	seenTypes := map[*types.Type]bool{}
	stack := []visit{{pending: []Value{root}}}
	for len(stack) > 1 || len(stack[0].pending) > 0 {
		top := &stack[len(stack)-1]
		if len(top.pending) == 0 {
			postorder, stack = append(postorder, top.v), stack[:len(stack)-1]
			continue
		}
		v := canonical(top.pending[0])
		top.pending = top.pending[1:]
		if t := v.Type(); v.p != nil && !seenTypes[t] {
			seenTypes[t] = true
			s.reserveNamesOf(t)
		}
		if !v.has(holdsTerm|holdsFunction) || s.named(v) || v.p.kind == KindTable && s.reservesName(v.Table()) {
			continue
		}
		if uses[v.p]++; uses[v.p] > 1 {
			continue
		}
		parts := v.children()
		if t := v.Term(); t != nil {
			if t.op == OpVariable {
				s.reserve(t.typ.Text)
			} else {
				s.reserve(t.text + " " + primitiveNames[t.op])
			}
			if t.binds()&s.variables != 0 {
				parts = nil // its variables are not the ones in scope here
			}
		}
		stack = append(stack, visit{v, parts})
	}
	return uses, postorder
}

func (s *scope) reservesName(t *Table) bool {
	s.reserve(t.name)
	return t.name != ""
}
