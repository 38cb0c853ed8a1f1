package simplify

import (
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// knowledge is what holds at the statement being copied. Leaving a block undoes
// what was learned in it.
type knowledge struct {
	values map[key]*ir.Var
	tags   map[*ir.Var][]int // the tags that a value may still have; absent for any
	undo   []func()
}

// A key identifies the result of a statement with no effect.
type key struct {
	op     ir.Op
	args   [3]*ir.Var
	index  int
	number string
	typ    *types.Type
	callee *ir.Func
}

func newKnowledge() *knowledge {
	return &knowledge{values: map[key]*ir.Var{}, tags: map[*ir.Var][]int{}}
}

func (k *knowledge) mark() int { return len(k.undo) }

func (k *knowledge) restore(mark int) {
	for _, undo := range slices.Backward(k.undo[mark:]) {
		undo()
	}
	k.undo = k.undo[:mark]
}

func (k *knowledge) define(key key, v *ir.Var) {
	k.values[key] = v
	k.undo = append(k.undo, func() { delete(k.values, key) })
}

// keyOf returns the key of s, if a second statement like it may reuse its result.
// Aggregates are made anew, since sharing one would cost its next update a copy.
func keyOf(s *ir.Stmt, tables map[*types.Type]bool) (key, bool) {
	k := key{op: s.Op, index: s.Index, callee: s.Func}
	if len(s.Args) > len(k.args) || s.Effect || len(s.Dsts) != 1 || len(s.Blocks) > 0 {
		return k, false
	}
	copy(k.args[:], s.Args)
	t := s.Dst().Type
	switch s.Op {
	case ir.Field, ir.Access, ir.Global:
		return k, true
	case ir.Apply:
		if tables[s.Args[0].Type] && tables[t] { // a row is there already
			return k, true
		}
	case ir.Const:
		k.number = s.Number.RatString()
	case ir.Check:
		k.typ = s.Types[0]
	case ir.Fail, ir.Continue, ir.Host, ir.Unknown, ir.Settled, ir.Narrow:
		return k, false
	}
	if t.Kind != types.Number {
		k.typ = t
	}
	return k, t.Scalar()
}

// possible returns the tags that v may have here, or nil for any.
func (k *knowledge) possible(v *ir.Var) []int {
	switch {
	case v.Is(ir.Const):
		return []int{int(v.Constant().Num().Int64())}
	case v.Is(ir.Construct):
		return []int{v.Def.Index}
	}
	return k.tags[v]
}

// caseOf returns the case that v is sure to fall in, or -1.
func (k *knowledge) caseOf(v *ir.Var, cases [][]int) int {
	tags := k.possible(v)
	if len(tags) == 0 {
		return -1
	}
	return slices.IndexFunc(cases, func(listed []int) bool {
		return !slices.ContainsFunc(tags, func(tag int) bool { return !slices.Contains(listed, tag) })
	})
}

// restrict records that v has one of the tags, and what follows from that.
func (k *knowledge) restrict(v *ir.Var, tags []int) {
	before := k.tags[v]
	if before != nil {
		tags = slices.DeleteFunc(slices.Clone(tags), func(tag int) bool { return !slices.Contains(before, tag) })
	}
	k.tags[v] = tags
	k.undo = append(k.undo, func() { k.tags[v] = before })
	if v.Type.Kind != types.Bool || len(tags) != 1 {
		return
	}
	for _, fact := range v.Implies(tags[0] == 1) {
		if fact.Var != v {
			k.restrict(fact.Var, []int{boolTag(fact.Holds)})
		}
	}
	if v.Is(ir.Is) {
		k.restrictData(v.Def.Args[0], v.Def.Index, tags[0] == 1)
	}
}

func (k *knowledge) restrictData(d *ir.Var, tag int, has bool) {
	const manyTags = 64 // listing the rest at each of a long chain of tests would be quadratic
	if has {
		k.restrict(d, []int{tag})
	} else if n := len(d.Type.Constructors); n <= manyTags {
		var others []int
		for other := range n {
			if other != tag {
				others = append(others, other)
			}
		}
		k.restrict(d, others)
	}
}

func boolTag(b bool) int {
	if b {
		return 1
	}
	return 0
}
