package sample

import (
	"slices"

	"pvsgo/runtime/num"
	"pvsgo/runtime/smt"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A Reader takes samples from a model.
type Reader struct {
	model    *smt.Model
	reads    map[*value.Term][]*value.Term // the applications of each function in the condition
	named    map[value.Value]bool          // the parts of the condition
	ranges   bool                          // it reads a function at a bound variable, so at cells that it does not name
	elements []value.Value                 // of uninterpreted types, all different in the model
	asked    int
	// Small asks for numbers near zero, and for what a function gives far from the points that are read.
	Small bool
	// Sparse reads only the parts that the condition names and, for its quantifiers, the first cells of an array. That may miss the condition.
	Sparse bool
}

// NewReader returns a reader of a model of cond.
func NewReader(model *smt.Model, cond value.Value) *Reader {
	r := &Reader{model: model, reads: map[*value.Term][]*value.Term{}, named: map[value.Value]bool{}}
	r.collect(cond)
	return r
}

// Simplest returns the sample that a Reader gives where a model leaves a value of type t free, or nil if there is none.
func Simplest(t *types.Type) *Sample { return simplest(t) }

// Next gives the samples that follow a fresh allowance of questions.
func (r *Reader) Next() { r.asked = 0 }

const (
	maxQuestions  = 4096 // to the model, after which the rest is as simple as can be
	maxModelCells = 512  // a function of no more points is read at each
	farIndex      = 1 << 30
	firstCells    = 8 // are read of any other array, for the quantifiers that range over it
)

func (r *Reader) collect(v value.Value) {
	if v.Known() || r.named[v] {
		return
	}
	r.named[v] = true
	var parts []value.Value
	switch v.Kind() {
	case value.KindTerm:
		t := v.Term()
		if parts = t.Args(); t.Op() == value.OpApply && t.Closed() {
			r.reads[parts[0].Term()] = append(r.reads[parts[0].Term()], t)
		} else if t.Op() == value.OpApply {
			r.ranges = true
		}
	case value.KindRecord, value.KindData:
		parts = v.Parts()
	}
	for _, part := range parts {
		r.collect(part)
	}
}

func (r *Reader) choose(cond value.Value) bool {
	r.asked++
	return r.model.Choose(cond)
}

func (r *Reader) number(t *types.Type, v value.Value) *Sample {
	r.asked++
	s := simplest(t)
	if r.Small && s != nil {
		r.narrow(value.Sub(v, value.Number(s.number)))
	}
	if x, ok := r.model.Number(v); ok && s != nil && (!t.Integer || x.IsInteger()) {
		s.number = nearest(t, x)
	}
	return s
}

// narrow brings a number as near to zero as the model allows. It prefers one that is whole and positive.
func (r *Reader) narrow(v value.Value) {
	if r.choose(value.Equal(v, value.Int(0))) {
		return
	}
	within := func(n int64) bool {
		return r.choose(value.And(value.LessEq(value.Int(-n), v), value.LessEq(v, value.Int(n))))
	}
	tooNear, enough := int64(0), int64(1)
	for ; !within(enough); tooNear, enough = enough, enough*4 {
		if enough > farIndex {
			return
		}
	}
	for tooNear+1 < enough {
		if middle := (tooNear + enough) / 2; within(middle) {
			enough = middle
		} else {
			tooNear = middle
		}
	}
	_ = r.choose(value.Equal(v, value.Int(enough))) || r.choose(value.Equal(v, value.Int(-enough)))
}

// farKey returns an argument of type t that a condition is unlikely to be about.
func farKey(t *types.Type) value.Value {
	if t.Kind == types.Number {
		return value.Number(nearest(t, num.Int(farIndex)))
	}
	return value.Symbol("!far", t)
}

// Read returns what the model makes of v, or failing that some other value of type t.
func (r *Reader) Read(t *types.Type, v value.Value) *Sample {
	var parts []*Sample
	switch {
	case v.IsAbsent() || r.asked > maxQuestions:
	case r.Sparse && !r.ranges && v.IsTerm() && !r.named[v]:
	case t.Kind == types.Number:
		return r.number(t, v)
	case t.Kind == types.Opaque:
		i := slices.IndexFunc(r.elements, func(e value.Value) bool { return e.Type().Family == t.Family && r.choose(value.Equal(e, v)) })
		if i < 0 {
			i, r.elements = len(r.elements), append(r.elements, v)
		}
		return &Sample{t: t, tag: i}
	case t.Kind == types.Func:
		return r.function(t, v)
	case IsSequence(t):
		length := r.number(t.Fields[0].Type, v.Field(0)).number
		for i := int64(0); i < maxModelCells && num.GreaterInt(length, i) && v.Field(1).IsTerm(); i++ {
			parts = append(parts, r.Read(itemType(t), value.Application(v.Field(1), value.Int(i))))
		}
		return compound(t, 0, parts)
	case t.Kind == types.Record:
		for i, f := range t.Fields {
			parts = append(parts, r.Read(f.Type, v.Field(i)))
		}
		return compound(t, 0, parts)
	case simplest(t) != nil:
		// The simplest constructor comes first, or a part that the condition leaves free might never end.
		for i := range t.Constructors {
			if tag := (simplest(t).tag + i) % len(t.Constructors); r.choose(value.Is(v, tag)) {
				return compound(t, tag, Each(t.Constructors[tag].Fields, func(i int) *Sample { return r.Read(t.Fields[i].Type, value.Access(v, i)) }))
			}
		}
	}
	return simplest(t)
}

func (r *Reader) function(t *types.Type, f value.Value) *Sample {
	s := simplest(t)
	if s == nil || !hasKeys(t) || !f.IsTerm() {
		return s
	}
	if r.Small {
		if usual := r.Read(t.Result, value.Application(f, Each(t.Params, farKey)...)); usual != nil {
			s.parts[0] = usual
		}
	}
	add := func(key []*Sample, cell value.Value) {
		if part := r.Read(t.Result, cell); part != nil && !slices.Contains(key, nil) {
			s.keys, s.parts = append(s.keys, key), append(s.parts, part)
		}
	}
	var keys [][]*Sample
	if index, cells := t.Params[0], Count(t.Params); cells <= maxModelCells && (!r.Sparse || cells <= 2*firstCells) {
		keys = domain(t)
	} else if first := simplest(index); len(t.Params) == 1 && index.Kind == types.Number && first != nil {
		for i := range int64(firstCells) {
			keys = append(keys, []*Sample{{t: index, number: nearest(index, num.AddInt(first.number, i))}})
		}
	}
	for _, key := range keys {
		add(key, value.Application(f, Each(key, new(Maker).Value)...))
	}
	// Later points win, and these are the ones that the condition is about.
	for _, read := range r.reads[f.Term()] {
		key := make([]*Sample, len(t.Params))
		for i, param := range t.Params {
			key[i] = r.Read(param, read.Args()[i+1])
		}
		add(key, read.Expanded())
	}
	return s
}
