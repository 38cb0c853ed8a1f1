// Package pack keeps the bit vectors of ground code as numbers, bit i having the weight 2^i.
//
// A function type is packed, everywhere in ground code, if the library's operations on
// bit vectors are used on it and all its values have one constant width. Since aggregates
// that meet have one type by now, a value is converted only on its way into or out of a
// program's entry. A Go package converts nothing: see shown.go. A call gives way to its
// callee's Packed form; any other use of a vector becomes a test or a change of one bit,
// and any other LAMBDA a loop over its bits.
package pack

import (
	"math/big"
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// An extent is the indexes that every value of a function type has.
type extent struct {
	lo, hi int64
	varies bool
}

type packer struct {
	*ir.Program
	extents    map[*types.Type]extent
	pinned     map[*types.Type]bool // stays a function
	widths     map[*types.Type]int  // of the packed types
	inner      map[*types.Type]*types.Type
	converters map[[2]*types.Type]*ir.Func
	shown      map[*types.Type]bool // the vectors that a package's users meet
}

// Run rewrites the ground functions of p.
func Run(p *ir.Program) {
	funcs := slices.DeleteFunc(p.Funcs(), func(f *ir.Func) bool { return f.General })
	k := &packer{
		Program: p, extents: map[*types.Type]extent{}, pinned: map[*types.Type]bool{}, widths: map[*types.Type]int{},
		inner: map[*types.Type]*types.Type{}, converters: map[[2]*types.Type]*ir.Func{}, shown: map[*types.Type]bool{},
	}
	if p.API != nil && len(p.API.Exports) > 0 {
		k.findShown(funcs)
	}
	if !slices.ContainsFunc(funcs, computesBits) && len(k.shown) == 0 {
		return
	}
	k.choose(funcs)
	for _, f := range funcs {
		k.block(f.Body, ir.Renaming{})
	}
	for i, f := range p.Entries {
		if !f.General && p.API == nil {
			p.Entries[i] = k.gate(f)
		}
	}
	for _, f := range funcs {
		f.Result = k.stored(f.Result)
		f.Body.Vars(func(v *ir.Var) { v.Type = k.stored(v.Type) })
	}
	k.show(funcs)
}

// computesBits leaves out equality and update, which any array of booleans may meet.
func computesBits(f *ir.Func) bool {
	return f.Packed != nil && f.Result.Kind != types.Bool && !f.Packed.Body.Results[0].Is(ir.Update)
}

func (k *packer) choose(funcs []*ir.Func) {
	for _, f := range funcs {
		k.survey(f)
	}
	if k.API == nil {
		k.surveyGates()
	} else if len(k.API.Exports) == 0 { // these are word forms, which take and give what their package does
		for _, t := range k.edges() {
			k.pin(t)
		}
	}
	for t := range k.shown {
		k.pack(t)
	}
	for _, f := range slices.DeleteFunc(slices.Clone(funcs), func(f *ir.Func) bool { return !computesBits(f) }) {
		for _, v := range slices.Concat(f.Body.Params, f.Body.Results) {
			k.pack(v.Type)
		}
	}
}

// pack makes t a packed type, if it can be one.
func (k *packer) pack(t *types.Type) {
	if e, made := k.extents[t]; made && !k.pinned[t] && !e.varies && e.lo == 0 && e.hi >= 0 && e.hi < ir.MaxPacked {
		k.widths[t] = int(e.hi) + 1
	}
}

// edges lists the types that the ground entries take and give.
func (k *packer) edges() (edges []*types.Type) {
	for _, f := range k.Entries {
		if !f.General {
			edges = append(edges, f.Result)
			for _, param := range f.Body.Params {
				edges = append(edges, param.Type)
			}
		}
	}
	return edges
}

func eachFunction(t *types.Type, visit func(*types.Type)) {
	t.Contains(func(part *types.Type) bool {
		if part.Kind == types.Func {
			visit(part)
		}
		return false
	})
}

func (k *packer) pin(t *types.Type) {
	eachFunction(t, func(part *types.Type) { k.pinned[part] = true })
}

func (k *packer) note(t *types.Type, e extent) {
	if known, made := k.extents[t]; made && known != e {
		e = extent{varies: true}
	}
	k.extents[t] = e
}

func declaredExtent(t *types.Type) extent {
	switch {
	case len(t.Params) != 1:
	case t.Params[0].Word():
		return extent{lo: t.Params[0].Lo.Int64(), hi: t.Params[0].Hi.Int64()}
	case t.Params[0].Kind == types.Bool || t.Params[0].Kind == types.Enum:
		return extent{hi: int64(len(t.Params[0].Constructors)) - 1}
	}
	return extent{varies: true}
}

func extentOf(lambda *ir.Stmt) extent {
	fixed := func(v *ir.Var) bool { return v.Is(ir.Const) && v.Constant().Num().IsInt64() }
	if ends := lambda.Args; len(ends) == 2 && fixed(ends[0]) && fixed(ends[1]) {
		return extent{lo: ends[0].Constant().Num().Int64(), hi: ends[1].Constant().Num().Int64()}
	}
	return extent{varies: true}
}

// survey notes how f makes its functions.
func (k *packer) survey(f *ir.Func) {
	uses := f.Body.UseCounts()
	f.Body.Walk(func(s *ir.Stmt) { // the body of a quantifier meets no other value, so it may have a type of its own
		if (s.Op == ir.Forall || s.Op == ir.Exists) && s.Args[0].Is(ir.Lambda) && uses[s.Args[0]] == 1 {
			own := *s.Args[0].Type
			own.Params = slices.Clone(own.Params)
			s.Args[0].Type = &own
		}
	})
	f.Body.Walk(func(s *ir.Stmt) {
		switch t := s.Dst().Type; {
		case s.Op == ir.Lambda:
			k.note(t, extentOf(s))
			if t.Result.Kind == types.Bool && !k.pinned[t] && mustStayLazy(s, f) {
				k.pinned[t] = true
			}
		case s.Op == ir.Array:
			k.note(t, extent{hi: int64(len(s.Args)) - 1})
		case s.Op == ir.Update && s.Index == 1:
			k.note(t, extent{varies: true})
		case s.Op == ir.Host && !s.Binds() || s.Op == ir.Forall || s.Op == ir.Exists:
			for _, v := range slices.Concat(s.Args, s.Dsts) {
				if s.Op == ir.Host {
					k.pin(v.Type)
				}
				k.pinned[v.Type] = true
			}
		}
	})
}

// mustStayLazy reports whether computing every bit of a lambda in f could be
// noticed: through an effect, an unknown, or a recursion that would branch at each bit.
func mustStayLazy(lambda *ir.Stmt, f *ir.Func) bool {
	body := &ir.Func{Body: lambda.Blocks[0]}
	return lambda.Effect || slices.ContainsFunc(ir.Reachable(body), func(g *ir.Func) bool {
		return g == f || g.Body.Has(func(s *ir.Stmt) bool { return s.Op == ir.Unknown })
	})
}

// stored returns t with each packed type in it replaced by a range of numbers.
func (k *packer) stored(t *types.Type) *types.Type {
	if t.Scalar() {
		return t
	}
	if k.inner[t] != nil {
		return k.inner[t]
	}
	if width := k.widths[t]; width > 0 {
		if k.inner[t] = ir.PackedType(width); k.shown[t] {
			k.inner[t].Notation, k.inner[t].Name, k.inner[t].Text = types.Bits, t.Name, t.Text
		}
		return k.inner[t]
	}
	if k.inner[t] = t; !t.Contains(func(part *types.Type) bool { return k.widths[part] > 0 }) {
		return t
	}
	u := *t
	k.inner[t], k.Tables[&u] = &u, k.Tables[t]
	u.Fields, u.Params = slices.Clone(t.Fields), slices.Clone(t.Params)
	for i, field := range u.Fields {
		u.Fields[i].Type = k.stored(field.Type)
	}
	for i, param := range u.Params {
		u.Params[i] = k.stored(param)
	}
	if u.Kind == types.Func {
		u.Result = k.stored(u.Result)
	}
	return &u
}

func upTo(lo, hi int) *types.Type { return types.Range(big.NewInt(int64(lo)), big.NewInt(int64(hi))) }
