package lower

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pvsgo/runtime/types"
	"pvsgo/translate/typed"
)

// A trust says how much of a PVS type its slot may rely on. It holds down
// through anonymous types; a type that the user has named is at least as declared.
type trust uint8

const (
	declared trust = iota // the bounds that are written, but none from an actual that may be a guess
	exact                 // those of actuals too
	inferred              // no bounds
)

type slotKey struct {
	t    typed.Type
	mode trust
}

func (l *Lowerer) slot(t typed.Type) *types.Type { return l.slotAs(t, declared) }

func (l *Lowerer) slotAs(t typed.Type, mode trust) *types.Type {
	key := slotKey{t, mode}
	if l.slots[key] == nil {
		l.slots[key] = l.newSlot(t, mode)
	}
	return l.slots[key]
}

// marked returns the actuals of d, with a private copy of each type that the
// checker may have guessed. Substitution keeps the copy, so slots can tell
// where the formal stood: member(-1, nats) must not fail because T is nat.
func (l *Lowerer) marked(d *typed.Decl, actuals []typed.Actual) []typed.Actual {
	actuals = slices.Clone(actuals)
	for i, a := range actuals {
		guess := d.Theory.Builtin || i >= len(actuals)-d.OwnParams || isDatatypeTheory(d.Theory)
		if a.Type != nil && l.guessed[a.Type] != guess {
			actuals[i].Type = typed.WithAlias(a.Type, a.Type.Written())
			l.guessed[actuals[i].Type] = guess
		}
	}
	return actuals
}

func isDatatypeTheory(th *typed.Theory) bool {
	return slices.ContainsFunc([]string{"_adt", "_adt_map", "_adt_reduce"}, func(suffix string) bool {
		return strings.HasSuffix(th.Name, suffix)
	})
}

func (l *Lowerer) newSlot(t typed.Type, mode trust) *types.Type {
	for s := t; s != nil && mode == declared; s = typed.Super(s) {
		if l.guessed[s] {
			mode = inferred
		}
	}
	switch {
	case typed.IsBool(t):
		return types.Boolean
	case typed.IsNumber(t) && mode == inferred:
		return types.Real
	case typed.IsNumber(t):
		s := l.spanOf(t)
		return l.intern(&types.Type{Kind: types.Number, Name: l.numberName(t), Text: l.typeText(t), Integer: s.integer, Lo: s.lo, Hi: s.hi})
	}
	t = typed.Base(t)
	if named, ok := t.(*typed.Named); ok {
		return l.namedSlot(named, mode)
	}
	var as label
	if alias := t.Written(); alias != nil {
		as = label{alias.Decl.Name, l.typeText(t)}
		generic := alias.Decl.Theory.Builtin && slices.ContainsFunc(alias.Actuals, func(a typed.Actual) bool { return a.Type != nil })
		if generic && mode != exact {
			t = typed.Base(typed.TypeOf(alias.Decl, l.marked(alias.Decl, alias.Actuals), alias.Args...))
		}
		if mode != exact {
			mode = declared
		}
	}
	return l.structure(t, mode, as)
}

// numberName returns the name of the type that typeText writes for t, if it has no arguments.
func (l *Lowerer) numberName(t typed.Type) string {
	for isOpen(typed.Actual{Type: t}) {
		t = typed.Super(t)
	}
	if alias := t.Written(); alias != nil && len(alias.Args) == 0 {
		return alias.Decl.Name
	}
	return ""
}

func (l *Lowerer) structure(t typed.Type, mode trust, as label) *types.Type {
	switch t := t.(type) {
	case *typed.Func:
		domain := l.slotAs(t.Domain, mode)
		if mode == inferred && typed.IsBool(t.Range) && l.slot(t.Domain).Word() { // bit vectors of different widths stay apart
			domain = l.slot(t.Domain)
		}
		params := []*types.Type{domain}
		if domain.Notation == types.Tuple {
			params = domain.Parts()
		}
		return l.bitNotation.noteArray(t, l.labelledFunc(params, l.slotAs(t.Range, mode), as))
	case *typed.Cotuple:
		return l.cotuple(t, mode, as)
	}
	names, written := fieldsOf(t)
	fields := make([]types.Field, len(written))
	for i, f := range written {
		fields[i] = types.Field{Name: names[i], Type: l.slotAs(f.Type, mode)}
	}
	return l.recordType(fields, as)
}

// fieldsOf returns the fields of a record or a tuple, and their names at run time.
func fieldsOf(t typed.Type) ([]string, []typed.Field) {
	if tuple, ok := t.(*typed.TupleType); ok {
		return positions(len(tuple.Fields)), tuple.Fields
	}
	fields := t.(*typed.RecordType).Fields
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.Name
	}
	return names, fields
}

// variantsOf returns the fields of each constructor of a datatype or a cotuple.
func variantsOf(t typed.Type) [][]typed.Field {
	var variants [][]typed.Field
	switch t := t.(type) {
	case *typed.Cotuple:
		for _, side := range t.Types {
			variants = append(variants, []typed.Field{{Type: side}})
		}
	case *typed.Named:
		for _, v := range t.Decl.Data.Variants {
			variants = append(variants, typed.Bind(t.Decl.Params, t.Actuals).Fields(v.Fields))
		}
	}
	return variants
}

func (l *Lowerer) cotuple(t *typed.Cotuple, mode trust, as label) *types.Type {
	out := &types.Type{Kind: types.Data, Name: as.name, Text: as.text}
	var shapes, texts []string
	index := map[string]int{}
	for i, side := range t.Types {
		n, slot := strconv.Itoa(i+1), l.slotAs(side, mode)
		index["OUT_"+n] = i
		out.Fields = append(out.Fields, types.Field{Name: "OUT_" + n, Type: slot})
		out.Constructors = append(out.Constructors, types.Constructor{Name: "IN_" + n, Recognizer: "IN?_" + n, Fields: []int{i}})
		shapes, texts = append(shapes, l.shape(slot)), append(texts, slot.Text)
	}
	out.Family = cotupleText(shapes)
	if out.Text == "" {
		out.Text = cotupleText(texts)
	}
	out = l.intern(out)
	l.indexes[out] = index
	return out
}

// namedSlot returns the slot of a datatype or an uninterpreted type.
func (l *Lowerer) namedSlot(t *typed.Named, mode trust) *types.Type {
	d := t.Decl
	t = &typed.Named{Decl: d, Actuals: l.marked(d, t.Actuals)}
	hasBounds := func(a typed.Actual) bool { return a.Type != nil && l.slotAs(a.Type, exact) != l.slot(a.Type) }
	if mode != exact || !slices.ContainsFunc(t.Actuals, hasBounds) && !holdsGeneric(t) {
		mode = declared
	}
	var shapes []string
	text := l.typeText(t)
	key := fmt.Sprintf("named %p %q %d", d, text, mode)
	for _, a := range t.Actuals {
		if a.Type != nil {
			slot := l.slotAs(a.Type, mode)
			shapes, key = append(shapes, l.shape(slot)), fmt.Sprintf("%s %p", key, slot)
		} else if !isOpen(a) {
			key += " " + a.String()
		}
	}
	if known := l.interned[key]; known != nil {
		return known
	}
	out := &types.Type{Kind: types.Opaque, Name: d.Name, Text: text, Family: l.family(d, shapes)}
	l.interned[key] = out
	if d.Kind == typed.DataType && !d.Data.Co {
		l.fillDatatype(out, t, mode)
	}
	return out
}

// holdsGeneric reports whether a constructor of the datatype t has a field such as a set or a list, whose slot depends on trust.
func holdsGeneric(t *typed.Named) bool {
	var generic func(typed.Field) bool
	generic = func(f typed.Field) bool {
		switch t := typed.Base(f.Type).(type) {
		case *typed.Func:
			return true
		case *typed.Named:
			return len(t.Actuals) > 0
		case *typed.RecordType, *typed.TupleType:
			_, fields := fieldsOf(t)
			return slices.ContainsFunc(fields, generic)
		}
		return false
	}
	return t.Decl.Kind == typed.DataType && len(t.Actuals) == 0 && slices.ContainsFunc(slices.Concat(variantsOf(t)...), generic)
}

// fillDatatype adds the constructors, whose fields may be of the type out itself.
func (l *Lowerer) fillDatatype(out *types.Type, t *typed.Named, mode trust) {
	data := t.Decl.Data
	out.Kind = types.Data
	switch {
	case data.IsEnum():
		out.Kind = types.Enum
	case t.Decl.Is("list_adt", "list"):
		out.Notation = types.List
	case t.Decl.Is("character_adt", "character"):
		out.Notation = types.Char
	}
	index := map[string]int{}
	l.indexes[out] = index
	for tag, fields := range variantsOf(t) {
		variant := data.Variants[tag]
		c := types.Constructor{Name: variant.Constructor.Name, Recognizer: variant.Recognizer.Name}
		for j, f := range fields {
			slot, key := l.slotAs(f.Type, mode), accessorKey(variant.Accessors[j])
			i, shared := index[key]
			switch {
			case !shared:
				i = len(out.Fields)
				index[key], out.Fields = i, append(out.Fields, types.Field{Name: f.Name, Type: slot})
			case slot.Kind == types.Number:
				out.Fields[i].Type = joinNumbers(out.Fields[i].Type, slot)
			case slot != out.Fields[i].Type:
				out.Fields[i].Type = l.slotAs(f.Type, inferred)
			}
			c.Fields = append(c.Fields, i)
		}
		out.Constructors = append(out.Constructors, c)
	}
}

// accessorKey is the name under which fieldIndex knows an accessor. Constructors
// may use one name at different types, and each of those is a field of its own.
func accessorKey(accessor *typed.Decl) string {
	key := accessor.Name
	for _, v := range accessor.Data.Variants {
		if v.FieldOf(accessor) >= 0 {
			break
		}
		if slices.ContainsFunc(v.Accessors, func(other *typed.Decl) bool { return other.Name == accessor.Name }) {
			key += "'"
		}
	}
	return key
}

// asWritten returns the slot of t under the text of t itself, which may be a subtype.
func (l *Lowerer) asWritten(t typed.Type, slot *types.Type) *types.Type {
	text := l.typeText(t)
	if text == slot.Text {
		return slot
	}
	relabelled := *slot
	relabelled.Text = text
	return l.intern(&relabelled)
}
