package lower

import (
	"math"
	"slices"
	"strings"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

// Export adds the entries of a Go package, and those that check their arguments.
// It comes before any other entry.
func (l *Lowerer) Export(uses []typed.Use) error {
	api := &ir.API{TypeDocs: map[string]string{}, Exact: map[*types.Type]*types.Type{}}
	l.program.API = api
	var distinct []typed.Use
	for _, use := range uses {
		if _, err := l.Decl(use); err != nil {
			return err
		}
		if len(l.program.Entries) > len(distinct) {
			distinct = append(distinct, use)
		}
	}
	for i, use := range distinct {
		ref := referenceTo(use)
		export := ir.Export{Signature: use.Decl.Name, Guard: ir.Guard{Check: ir.None}, Fuel: ir.None}
		if use.Decl.Type != nil {
			l.noteDocs(ref.Type())
			export.Signature += ": " + ref.Type().String()
		}
		if f := l.program.Entries[i]; len(f.Body.Params) > 0 {
			inst, _ := l.definition(ref)
			export.Signature, export.Guard = l.signatureText(inst), l.guard(inst.fn, slices.Concat(inst.lists...))
			if measure := inst.fn.Measure; measure != nil {
				export.Fuel = slices.Index(measure.Body.Params, measure.Body.Results[0])
			}
		}
		for _, param := range l.program.Entries[i].Body.Params {
			export.Slots = append(export.Slots, param.Type)
		}
		export.Slots = append(export.Slots, l.program.Entries[i].Result)
		api.Exports = append(api.Exports, export)
	}
	return nil
}

func referenceTo(use typed.Use) *typed.Ref {
	return &typed.Ref{At: typed.At(use.Decl.Pos), Decl: use.Decl, Actuals: use.Actuals}
}

// resultType returns the type of inst's value, in terms of its parameters.
func resultType(inst *instance) typed.Type {
	t := inst.ref.Type()
	for _, list := range inst.lists {
		t = typed.Base(t).(*typed.Func).RangeAt(typed.Pack(inst.fn.Pos, usesOf(list)...))
	}
	return t
}

func (l *Lowerer) signatureText(inst *instance) string {
	text := inst.ref.Decl.Name
	for _, list := range inst.lists {
		params := make([]string, len(list))
		for i, v := range list {
			params[i] = v.Name + ": " + v.Type.String()
		}
		text += "(" + strings.Join(params, ", ") + ")"
	}
	return text + ": " + resultType(inst).String()
}

// addEntry returns the place of the new entry f.
func (l *Lowerer) addEntry(f *ir.Func) int {
	l.entry(f)
	return len(l.program.Entries) - 1
}

// guard returns what arguments for these parameters of owner must meet.
func (l *Lowerer) guard(owner *ir.Func, params []*typed.Var) ir.Guard {
	g := ir.Guard{Check: ir.None}
	f := &ir.Func{Name: "check_" + owner.Name, Pos: owner.Pos, Result: types.Boolean}
	b := l.begin(f, nil, params)
	for i, p := range params {
		b.admit(b.values[p], p.Type)
		g.Extents = append(g.Extents, l.extentOf(p.Type, params[:i]...))
	}
	b.finish(b.truth(true))
	if f.Body.Has(func(s *ir.Stmt) bool { return s.Asserts }) {
		g.Check = l.addEntry(f)
	}
	return g
}

// admit is require for a value from outside, whose arrays have not been tested as they were filled.
func (b *builder) admit(x *ir.Var, t typed.Type) {
	b.require(x, nil, t)
	b.admitCells(x, t)
}

func (b *builder) admitCells(x *ir.Var, t typed.Type) {
	defer b.unbindTo(len(b.shadowed))
	switch base := typed.Base(t); {
	case !x.Type.HoldsFunction() || x.Type.Notation == types.String:
	case x.Type.Kind == types.Record:
		b.eachField(x, nil, t, func(field *ir.Var, _, t typed.Type) { b.admitCells(field, t) })
	case b.saysMore(base, x.Type):
		test := b.attempt(func() *ir.Var { return b.member(base, x) })
		b.assert([]lazy{test}, "a cell in the arguments does not fit the type "+literal(t.String()))
	}
}

// extentOf describes the arrays in a value of t, whose sizes may depend on the earlier parameters and fields.
func (l *Lowerer) extentOf(t typed.Type, earlier ...*typed.Var) *ir.Extent {
	e := &ir.Extent{Text: t.String()}
	switch base := typed.Base(t).(type) {
	case *typed.Func:
		domain := l.slotAs(base.Domain, exact)
		e.Fixed = typed.IsClosed(base.Domain) && len(l.spanOf(base.Domain).conditions) == 0
		switch {
		case domain.Word():
			e.Lo, e.Hi = domain.Lo.Int64(), domain.Hi.Int64()
		case domain.Kind == types.Bool, domain.Kind == types.Enum:
			e.Hi = int64(len(domain.Constructors)) - 1
		default:
			e.Fixed = false
		}
		if !e.Fixed {
			noteLimit(e, l.spanOf(base.Domain), earlier)
		}
		e.Cell = l.extentOf(base.Range, earlier...)
	case *typed.RecordType, *typed.TupleType:
		e.Fields = map[string]*ir.Extent{}
		names, fields := fieldsOf(base)
		for i, f := range fields {
			if inner := l.extentOf(f.Type, earlier...); inner != nil {
				e.Fields[names[i]] = inner
			}
			// The emitter finds a limit by name, so a field hides any other variable of its name.
			earlier = slices.DeleteFunc(slices.Clone(earlier), func(v *typed.Var) bool { return v.Name == names[i] })
			if f.Var != nil && f.Var.Name == names[i] {
				earlier = append(earlier, f.Var)
			}
		}
	}
	if !e.Fixed && e.Limit == "" && e.Cell == nil && len(e.Fields) == 0 {
		return nil
	}
	return e
}

// noteLimit sets the Limit of e if the domain goes from a constant up to one of the earlier variables.
func noteLimit(e *ir.Extent, domain *span, earlier []*typed.Var) {
	if !domain.integer || domain.lo == nil || !domain.lo.IsInt64() || len(domain.conditions) != 1 || !domain.conditions[0].isUpper() {
		return
	}
	c := domain.conditions[0]
	limit, ok := c.limit.(*typed.Local)
	if !ok || !slices.Contains(earlier, limit.Var) {
		return
	}
	if domain.hi != nil && domain.hi.IsInt64() {
		e.Most = domain.hi.Int64()
	} else {
		e.Most = math.MaxInt64
	}
	e.Limit, e.Lo, e.Hi = limit.Var.Name, domain.lo.Int64(), 0
	if c.relation == "<" {
		e.Hi = -1
	}
}

// noteExact records the bounds that the slot of the datatype t leaves out.
func (l *Lowerer) noteExact(t *typed.Named) {
	slot, bounded := l.slot(t), l.slotAs(t, exact)
	if other, seen := l.program.API.Exact[slot]; seen && other != bounded {
		bounded = nil
	}
	l.program.API.Exact[slot] = bounded
}

// noteDocs records the comments on the named types in t, and the bounds of its datatypes.
func (l *Lowerer) noteDocs(t typed.Type) {
	docs := l.program.API.TypeDocs
	isNew := func(d *typed.Decl) bool {
		_, seen := docs[d.Name]
		if !seen && !d.Theory.Builtin {
			docs[d.Name] = commentAbove(d.Pos)
		}
		return !seen
	}
	if alias := typed.Base(t).Written(); alias != nil && alias.Decl.Kind != typed.DataType {
		isNew(alias.Decl)
	}
	var parts []typed.Field
	switch base := typed.Base(t).(type) {
	case *typed.Func:
		parts = []typed.Field{{Type: base.Domain}, {Type: base.Range}}
	case *typed.RecordType, *typed.TupleType:
		_, parts = fieldsOf(base)
	case *typed.Named:
		if base.Decl.Kind == typed.DataType && len(base.Actuals) > 0 {
			l.noteExact(base)
		}
		for _, a := range base.Actuals {
			if a.Type != nil {
				l.noteDocs(a.Type)
			}
		}
		if base.Decl.Kind == typed.DataType && !base.Decl.Theory.Builtin && isNew(base.Decl) {
			parts = slices.Concat(variantsOf(base)...)
		}
	}
	for _, part := range parts {
		l.noteDocs(part.Type)
	}
}
