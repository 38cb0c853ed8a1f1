package model

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/analysis/explore/model/depend"
	"pvsgo/parser/source"
	"pvsgo/runtime/finite"
	"pvsgo/runtime/types"
)

// An objection is why an attribute cannot be concrete.
type objection struct {
	pos  source.Pos
	text string
}

func (b *builder) isConcrete(p *plan.Part) bool { return b.concrete[p.Attribute] }

func (b *builder) demote(attribute int, pos source.Pos, text string) {
	if o := (objection{pos, text}); !slices.ContainsFunc(b.objections[attribute], func(other objection) bool { return other.text == o.text }) {
		b.objections[attribute] = append(b.objections[attribute], o)
	}
}

// requested tells which attributes the user wants concrete: all, if the split is automatic.
func (b *builder) requested() ([]bool, error) {
	wanted := slices.Repeat([]bool{b.request.Concrete == nil}, len(b.shape.Attributes))
	var names []string
	for _, a := range b.shape.Attributes {
		names = append(names, a.Name)
	}
	if slices.Equal(b.request.Concrete, []string{"none"}) && !slices.Contains(names, "none") {
		return wanted, nil
	}
	for _, written := range b.request.Concrete {
		name, found := strings.TrimPrefix(strings.ReplaceAll(strings.TrimSpace(written), ".", "`"), "`"), false
		for i, other := range names {
			if other == name || strings.HasPrefix(other, name+"`") {
				wanted[i], found = true, true
			}
		}
		if !found {
			return nil, source.Errorf(b.statePos(), "--concrete names %q, but the attributes are %s", written, strings.Join(names, ", "))
		}
	}
	return wanted, nil
}

// split makes concrete as many of the wanted attributes as the restrictions allow. The user's
// own split is judged as it stands, so no objection to it merely follows from another.
func (b *builder) split(wanted []bool) ([][]plan.Pattern, error) {
	b.concrete, b.objections = slices.Clone(wanted), make([][]objection, len(wanted))
	automatic := b.request.Concrete == nil
	b.judgeTypes()
	b.applyObjections()
	b.judgeWrites()
	for {
		if automatic && b.applyObjections() {
			b.judgeWrites()
			continue
		}
		if automatic && b.backward && b.judgeSize() {
			continue
		}
		starts, complete, err := b.findStarts()
		if complete || err != nil {
			return starts, err
		}
		if !automatic {
			b.applyObjections()
		}
	}
}

// applyObjections makes symbolic each attribute that has an objection, and reports whether one was concrete.
func (b *builder) applyObjections() (changed bool) {
	for i, objections := range b.objections {
		if b.concrete[i] && objections != nil {
			b.concrete[i], changed = false, true
		}
	}
	return changed
}

func (b *builder) judgeTypes() {
	for _, leaf := range b.shape.Leaves {
		if !b.isConcrete(leaf) {
			continue
		}
		if f := unlisted(leaf.Type); f != nil {
			b.demote(leaf.Attribute, b.statePos(), fmt.Sprintf("it holds a function of type %s, whose domain is too large to list", f))
		} else if b.backward && !isFinite(leaf.Type) {
			b.demote(leaf.Attribute, b.statePos(), fmt.Sprintf("a backward search needs a finite type, which %s is not", leaf.Type))
		}
	}
}

// MaxBackward is the most values that the concrete attributes may have together,
// in the automatic split for a backward search: that lists those that a condition leaves free.
const MaxBackward = 1 << 8

// judgeSize objects to the widest concrete attribute, if there are too many values.
func (b *builder) judgeSize() (objected bool) {
	sizes, all := slices.Repeat([]int64{1}, len(b.concrete)), int64(1)
	for _, leaf := range b.shape.Leaves {
		if n := finite.Count(leaf.Type); b.isConcrete(leaf) {
			sizes[leaf.Attribute], all = min(sizes[leaf.Attribute]*n, finite.Many), min(all*n, finite.Many)
		}
	}
	if all > MaxBackward {
		b.demote(slices.Index(sizes, slices.Max(sizes)), b.statePos(), "a backward search would have to list too many of its values")
	}
	return all > MaxBackward
}

// maxCells is the size of the largest array that a concrete attribute may hold.
const maxCells = 1 << 16

// unlisted returns the type of a function in t whose values cannot be compared cell by cell, or nil.
func unlisted(t *types.Type) (found *types.Type) {
	var sequences []*types.Type
	t.Contains(func(u *types.Type) bool {
		if finite.IsSequence(u) {
			sequences = append(sequences, u.Parts()...)
		}
		if lo, hi, ranged := u.Extent(); u.Kind == types.Func && (!ranged || hi-lo >= maxCells) && !slices.Contains(sequences, u) {
			found = u
		}
		return found != nil
	})
	return found
}

func isFinite(t *types.Type) bool {
	return !t.Contains(func(u *types.Type) bool {
		return u.Kind == types.Opaque || u.Kind == types.Number && (u.Lo == nil || u.Hi == nil) || u.Recursive()
	})
}

func (b *builder) judgeWrites() {
	for _, in := range b.instances {
		for _, w := range in.writes {
			leaf := b.shape.Leaves[w.Leaf]
			if !b.isConcrete(leaf) {
				continue
			}
			for s := range w.Data.All() {
				if cause := b.symbolicSource(s); cause != "" {
					b.demote(leaf.Attribute, w.Pos, fmt.Sprintf("%s makes it depend on %s", b.Action.Constructors[in.action.Tag()].Name, cause))
				}
			}
		}
	}
}

// symbolicSource describes a source, or returns "" if it is concrete.
func (b *builder) symbolicSource(s int) string {
	if s < len(b.shape.Leaves) {
		if leaf := b.shape.Leaves[s]; !b.isConcrete(leaf) {
			return "the symbolic attribute " + b.shape.Attributes[leaf.Attribute].Name
		}
		return ""
	}
	other := b.analysis.Other(s)
	if other.Parameter {
		return "the parameter " + other.Name
	}
	return other.Name + ", which has no one value"
}

// refusal returns the objections to the attributes that the user wants concrete.
func (b *builder) refusal() error {
	var problems source.ErrorList
	for i, objections := range b.objections {
		for _, o := range objections {
			problems.Add(source.Errorf(o.pos, "%s cannot be concrete: %s", b.shape.Attributes[i].Name, o.text))
		}
	}
	problems.Sort()
	return problems.Err()
}

// layOut fills in the plan for the split.
func (b *builder) layOut() {
	p := &b.Plan
	for i, a := range b.shape.Attributes {
		attribute := plan.Attribute{Name: a.Name, Concrete: b.concrete[i]}
		for _, field := range a.Path {
			attribute.Path = append(attribute.Path, int(field))
		}
		p.Attributes, p.Symbolic = append(p.Attributes, attribute), p.Symbolic || !attribute.Concrete
	}
	slotOf := b.packSlots()
	slots := func(sources depend.Set) (slots []int, mixed bool) {
		for s := range sources.All() {
			if b.symbolicSource(s) != "" {
				mixed, p.Symbolic = true, true
			} else {
				slots = append(slots, slotOf[s])
			}
		}
		return slots, mixed
	}
	for _, in := range b.instances {
		out := plan.Instance{Protocol: in.action.Tag(), Action: plan.PatternOf(in.action), Text: in.action.String()}
		out.Guards, out.MixedGuard = slots(in.guards)
		out.Reads, out.Mixed = slots(in.guards.Union(in.reads))
		for _, w := range in.writes {
			if b.isConcrete(b.shape.Leaves[w.Leaf]) {
				out.Writes = append(out.Writes, slotOf[w.Leaf])
			} else {
				out.Touches = true
			}
		}
		out.Mixed = out.Mixed || out.Touches || in.open
		p.Instances, p.Symbolic = append(p.Instances, out), p.Symbolic || out.Mixed
	}
	for i, text := range slices.Concat(b.request.Invariants, b.request.Goals, b.request.formulas()) {
		sources, _ := b.analysis.Test(b.lowered[plan.EntryProperties+i])
		property := plan.Property{Text: text, Goal: i >= len(b.request.Invariants)}
		property.Reads, property.Mixed = slots(sources)
		p.Properties = append(p.Properties, property)
	}
	if p.InitIsPredicate { // it may speak of uninterpreted constants
		for _, entry := range []int{plan.EntryInit, plan.EntryIsState} {
			sources, _ := b.analysis.Test(b.lowered[entry])
			slots(sources)
		}
	}
	b.placeFormula()
}

// minFormulaBits can number more formulas than fit in the default limit on memory.
const minFormulaBits = 24

// placeFormula shares the last word if that has room: a search is much quicker on fewer words.
func (b *builder) placeFormula() {
	p := &b.Plan
	p.FormulaShift = 32
	for _, s := range p.Slots {
		if s.Word == p.Words-1 {
			p.FormulaShift = max(p.FormulaShift, s.Shift+s.Bits)
		}
	}
	if p.Words == 0 || b.backward || p.Symbolic && p.FormulaShift > 64-minFormulaBits {
		p.Words, p.FormulaShift = p.Words+1, 32
	}
}

// packSlots puts each concrete leaf in the first word that has room. It returns the slots by leaf.
func (b *builder) packSlots() []int {
	p := &b.Plan
	slotOf := make([]int, len(b.shape.Leaves))
	var filled []uint
	for _, leaf := range b.shape.Leaves {
		if !b.isConcrete(leaf) {
			continue
		}
		s := plan.Slot{Name: leaf.Name, Attribute: leaf.Attribute, Path: leaf.Path}
		switch t := leaf.Type; {
		case t.Word() && t.Lo.BitLen() < 62 && t.Hi.BitLen() < 62:
			s.Lo, s.Hi = t.Lo.Int64(), t.Hi.Int64()
		case t.Kind == types.Bool || t.Kind == types.Enum:
			s.Hi = int64(len(t.Constructors)) - 1
		default:
			s.Interned, s.Hi = true, finite.Count(t)-1
		}
		s.Bits = uint(bits.Len64(uint64(max(s.Hi-s.Lo, 0))))
		if s.Word = slices.IndexFunc(filled, func(used uint) bool { return used+max(s.Bits, 1) <= 64 }); s.Word < 0 {
			s.Word, filled = len(filled), append(filled, 0)
		}
		s.Shift = filled[s.Word]
		filled[s.Word] += s.Bits
		slotOf[leaf.Leaf], p.Slots = len(p.Slots), append(p.Slots, s)
	}
	p.Words = len(filled)
	return slotOf
}

func (b *builder) initName() string { return cmp.Or(b.request.Names.Init, "init") }

func (b *builder) statePos() source.Pos {
	if alias := b.texts.state.Type.Written(); alias != nil && !alias.Decl.Theory.Builtin {
		return alias.Decl.Pos
	}
	return b.texts.state.Pos
}
