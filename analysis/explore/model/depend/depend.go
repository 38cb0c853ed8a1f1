// Package depend finds what pre, post and a property depend on. It interprets the IR as
// lowering builds it, on a known action and a state of which only the shape is known.
//
// Vocabulary:
//
//   - A source is a leaf of the state, an unknown parameter or an uninterpreted constant.
//   - A value depends on a source as data if the source may give it any number of values.
//   - It depends on one by control if the source only chooses among finitely many ways to compute it.
//   - A source is used if an operation looks at it, and so may fault on it. To move it is no use.
//
// Every answer errs on the side of more dependence.
package depend

import (
	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/parser/source"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
	"pvsgo/translate/ir"
)

// A Source that is no leaf.
type Source struct {
	Name      string
	Parameter bool
}

// An Analysis serves one model. Its first sources are the leaves of the state.
type Analysis struct {
	shape   *plan.Shape
	others  []Source
	numbers map[Source]int
	state   *abstract
	leaves  []*abstract
	ground  *sym.Context
	globals map[*ir.Func]global

	// The rest describe the run in progress.
	used      Set
	tested    Set // the sources of the conditions that the innermost summary has met
	mayFail   bool
	steps     int
	undecided int // how many choices are open
	calls     map[*ir.Func]*activity
	site      source.Pos // the latest statement of the user's spec
}

// New returns an analysis of functions on states of this shape.
func New(shape *plan.Shape) *Analysis {
	a := &Analysis{shape: shape, numbers: map[Source]int{}, ground: sym.New(sym.Options{Ground: true}), globals: map[*ir.Func]global{}}
	a.state = a.initial(shape.Root)
	return a
}

func (a *Analysis) initial(p *plan.Part) *abstract {
	if p.Leaf >= 0 {
		a.leaves = append(a.leaves, &abstract{dependence: dependence{data: single(p.Leaf)}})
		return a.leaves[p.Leaf]
	}
	v := &abstract{form: aggregate, keys: p.Keys}
	v.first, _, v.ranged = p.Type.Extent()
	for _, part := range p.Parts {
		v.parts = append(v.parts, a.initial(part))
	}
	return v
}

// Other describes a source that is no leaf.
func (a *Analysis) Other(source int) Source { return a.others[source-len(a.leaves)] }

func (a *Analysis) from(s Source) *abstract {
	if _, ok := a.numbers[s]; !ok {
		a.numbers[s], a.others = len(a.leaves)+len(a.others), append(a.others, s)
	}
	return &abstract{dependence: dependence{data: single(a.numbers[s])}}
}

// A Write is a leaf that post may change.
type Write struct {
	Leaf int
	Data Set
	Pos  source.Pos
}

// Test returns the sources of f(args..., state), and whether that is FALSE whatever the state.
func (a *Analysis) Test(f *ir.Func, args ...value.Value) (sources Set, never bool) {
	a.run(f, args, func(result *abstract) {
		a.use(result)
		never = result.form == known && result.value.IsFalse() && !a.mayFail && len(a.used) == 0
	})
	return a.used, never
}

// Step returns the sources of post(action, state), but for leaves that it only keeps, and what it changes.
func (a *Analysis) Step(post *ir.Func, action value.Value) (sources Set, writes []Write) {
	var compare func(p *plan.Part, before, after *abstract, pos source.Pos)
	compare = func(p *plan.Part, before, after *abstract, pos source.Pos) {
		if after == before || after.form == failed {
			return
		}
		if after.pos.IsValid() {
			pos = after.pos
		}
		if p.Leaf >= 0 {
			writes = append(writes, Write{p.Leaf, a.use(after).data, pos})
		}
		for i, part := range p.Parts {
			if p.Keys == nil {
				compare(part, before.parts[i], a.field(after, i), pos)
			} else {
				compare(part, before.parts[i], a.apply(after, a.ofValues(value.Arguments(p.Keys[i]))), pos)
			}
		}
	}
	a.run(post, []value.Value{action}, func(result *abstract) {
		writes = nil
		compare(a.shape.Root, a.state, result, post.Pos)
	})
	return a.used, writes
}

// run gives finish the result of f. If that takes too long, the result depends on all that f can reach.
func (a *Analysis) run(f *ir.Func, values []value.Value, finish func(*abstract)) {
	a.used, a.mayFail, a.steps, a.undecided, a.calls, a.site = nil, false, 0, 0, map[*ir.Func]*activity{}, f.Pos
	args := append(a.ofValues(values), a.state)
	defer func() {
		if r := recover(); r == errTooLong {
			all := a.useAll(args)
			for _, g := range ir.Reachable(f) {
				g.Body.Walk(func(s *ir.Stmt) {
					if unknown := a.unknown(s); unknown != nil {
						all = all.with(a.use(unknown))
					}
				})
			}
			finish(opaque(all))
		} else if r != nil {
			panic(r)
		}
	}()
	finish(a.call(f, args))
}

func (a *Analysis) ofValues(values []value.Value) []*abstract {
	out := make([]*abstract, len(values))
	for i, v := range values {
		switch v.Kind() {
		case value.KindTerm:
			out[i] = a.from(Source{v.String(), true})
		case value.KindRecord, value.KindData:
			out[i] = &abstract{form: aggregate, tag: v.Tag(), parts: a.ofValues(v.Parts())}
		case value.KindTable:
			out[i] = &abstract{form: aggregate, ranged: true, parts: a.ofValues(v.Table().Cells())}
			out[i].first, _, _ = v.Range()
		default:
			out[i] = constant(v)
		}
	}
	return out
}
