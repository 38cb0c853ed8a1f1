package check

import (
	"slices"

	"pvsgo/parser/ast"
	"pvsgo/translate/typed"
)

func adtSuffix(co bool) string {
	if co {
		return "_codt"
	}
	return "_adt"
}

// enumeration returns the datatype that T: TYPE = {a, b} stands for.
func enumeration(decl *ast.TypeDecl, enum *ast.EnumType) *ast.Datatype {
	data := &ast.Datatype{DeclHead: decl.DeclHead}
	for _, name := range enum.Names {
		data.Constructors = append(data.Constructors, &ast.Constructor{
			Span: name.Span, Name: name, Recognizer: ast.Ident{Span: name.Span, Name: name.Name + "?"},
		})
	}
	return data
}

// declareTopDatatype fills the unit NAME_adt, and makes its companions.
func (u *unit) declareTopDatatype(syntax *ast.Datatype) {
	u.datatype = syntax.Name.Name
	if u.inPrelude() {
		u.c.preludeByName[u.datatype] = u
	}
	u.declareAll(syntax.Assuming)
	inner := *syntax
	inner.Formals, inner.Assuming = nil, nil
	u.declareAll([]ast.Decl{&inner})
	if u.failed() || u.stopped {
		return
	}
	owner := u.byName[u.datatype][slices.IndexFunc(u.byName[u.datatype], func(en *entry) bool { return en.derivation != nil })]
	if slices.ContainsFunc(u.theory.Formals, (*typed.Decl).IsType) {
		u.companion("_map", owner.derivation, (*derivation).declareMap)
	}
	if !syntax.Co {
		u.companion("_reduce", owner.derivation, (*derivation).declareReduce)
	} else {
		u.companion("_coreduce", owner.derivation, (*derivation).declareCoreduce)
	}
}

func (u *unit) companion(suffix string, d *derivation, declare func(*derivation, *unit)) {
	companion := u.c.newUnit(u.theory.Name+suffix, u.theory.Pos, u.inPrelude())
	companion.datatype = u.datatype
	u.companions = append(u.companions, companion)
	companion.exports = append(slices.Clip(u.imports.all), u.self())
	declare(d, companion)
}

// datatypeEntries holds the names that a datatype declares, in the order of its constructors.
type datatypeEntries struct {
	typ                                 *entry
	recognizers, subtypes, constructors []*entry
	accessors                           [][]*entry
}

// declareDatatype adds a datatype's names. The first use of any checks them all.
func (u *unit) declareDatatype(syntax *ast.Datatype) {
	u.declareAll(syntax.Assuming)
	u.declareAll(syntax.Imports)
	if u.stopped {
		return
	}
	var names datatypeEntries
	outer := u.env()
	names.typ = u.add(syntax.Name, typeClass, func(*entry) { outer.datatype(syntax, &names) })
	withType := func(*entry) { names.typ.usable() }
	for _, k := range syntax.Constructors {
		names.recognizers = append(names.recognizers, u.add(k.Recognizer, valueClass, withType))
	}
	for _, name := range syntax.Subtypes {
		names.subtypes = append(names.subtypes, u.add(name, typeClass, withType))
	}
	for _, k := range syntax.Constructors {
		names.constructors = append(names.constructors, u.add(k.Name, valueClass, withType))
		var accessors []*entry
		for _, field := range k.Accessors {
			accessors = append(accessors, u.add(field.Name, valueClass, withType))
		}
		names.accessors = append(names.accessors, accessors)
	}
	names.typ.derivation = &derivation{c: u.c, owner: names.typ, at: syntax.Name.Span}
	names.typ.derivation.declareBasics(syntax)
}

func (e *env) datatype(syntax *ast.Datatype, names *datatypeEntries) {
	c := e.unit.c
	decl, e := e.begin(typed.DataType, syntax.Name, syntax.Formals)
	data := &typed.Datatype{Decl: decl, Co: syntax.Co}
	decl.Data, names.typ.decl = data, decl
	c.derived[decl] = names.typ.derivation
	self := &typed.Named{Decl: decl, Actuals: typed.Identity(decl.Params)}
	member := func(kind typed.Kind, name ast.Ident, v *typed.Variant) *typed.Decl {
		d := e.newDecl(kind, name)
		d.Data, d.Variant = data, v
		return d
	}
	if len(syntax.Constructors) == 0 {
		fail(syntax.Name.Pos(), "a datatype needs at least one constructor")
	}
	for i, k := range syntax.Constructors {
		for _, formal := range k.Formals {
			if name := formal.Head().Name; !slices.Contains(writtenNames(decl.Params), name.Name) {
				fail(name.Pos(), "a constructor can only repeat the parameters of its datatype, and %s has no parameter %s", decl.Name, name.Name)
			}
		}
		v := &typed.Variant{Index: i}
		v.Constructor, v.Recognizer = member(typed.Constructor, k.Name, v), member(typed.Recognizer, k.Recognizer, v)
		v.Recognizer.Type = c.predicateOver(self)
		names.recognizers[i].decl = v.Recognizer
		data.Add(v)
		if len(syntax.Subtypes) > 0 && k.Subtype.Name != decl.Name && !slices.ContainsFunc(syntax.Subtypes, func(s ast.Ident) bool { return s.Name == k.Subtype.Name }) {
			fail(k.Pos(), "each constructor must name one of the types after WITH SUBTYPES")
		}
	}
	for i, name := range syntax.Subtypes {
		variants := filter(data.Variants, func(v *typed.Variant) bool { return syntax.Constructors[v.Index].Subtype.Name == name.Name })
		names.subtypes[i].decl = defineType(e.newDecl(typed.DefinedType, name), c.madeBy(self, variants))
	}

	e.limit = names.constructors[0].order
	sharers := map[string][]*typed.Variant{}
	for i, k := range syntax.Constructors {
		v := data.Variants[i]
		vars, _ := e.components(k.Accessors)
		v.Fields = recordOf(vars).(*typed.RecordType).Fields
		if v.Constructor.Type = c.madeBy(self, []*typed.Variant{v}); len(vars) > 0 {
			v.Constructor.Type = typed.FuncOf(vars, v.Constructor.Type)
		}
		names.constructors[i].decl = v.Constructor
		for j, field := range vars {
			if !occursPositively(decl, field.Type) {
				fail(field.Pos, "%s may occur in its own fields only positively, and not in the domain of a function", decl.Name)
			}
			accessor := sharedAccessor(sharers[field.Name], field)
			if accessor == nil {
				accessor = member(typed.Accessor, k.Accessors[j].Name, nil)
				names.accessors[i][j].decl = accessor
			}
			v.Accessors = append(v.Accessors, accessor)
			sharers[field.Name] = append(sharers[field.Name], v)
		}
	}
	for _, en := range slices.Concat(names.accessors...) {
		if accessor := en.decl; accessor != nil {
			owners := filter(sharers[en.name], func(v *typed.Variant) bool { return v.FieldOf(accessor) >= 0 })
			accessor.Type = c.accessorType(accessor, self, owners)
		}
	}
}

// sharedAccessor returns the accessor of an earlier constructor that has the field's name and shape, or nil.
func sharedAccessor(earlier []*typed.Variant, field *typed.Var) *typed.Decl {
	for _, v := range earlier {
		for i, f := range v.Fields {
			if f.Name == field.Name && typed.Compatible(f.Type, field.Type) {
				return v.Accessors[i]
			}
		}
	}
	return nil
}

func (c *Checker) accessorType(accessor *typed.Decl, self *typed.Named, owners []*typed.Variant) typed.Type {
	whole := &typed.Var{Name: "d", Pos: accessor.Pos, Type: c.madeBy(self, owners)}
	var result typed.Type
	for _, v := range owners {
		t := typed.FieldType(v.Fields, v.FieldOf(accessor), func(j int) typed.Expr {
			return typed.Call(selfRef(v.Accessors[j]), whole.At(whole.Pos))
		})
		if result == nil {
			result = t
		}
		result = join(result, t)
	}
	return typed.FuncOf([]*typed.Var{whole}, result)
}

// madeBy returns the subtype of the values that some of a datatype's constructors make.
func (c *Checker) madeBy(self *typed.Named, variants []*typed.Variant) typed.Type {
	if len(variants) == 1 {
		return &typed.Subtype{Super: self, Pred: selfRef(variants[0].Recognizer)}
	}
	x := &typed.Var{Name: "x", Pos: self.Decl.Pos, Type: self}
	var tests []typed.Expr
	for _, v := range variants {
		tests = append(tests, c.recognizes(x.At(x.Pos), v.Index))
	}
	return subtypeOf([]*typed.Var{x}, c.orTruth(c.connect("OR", tests...), x.Pos, false))
}

// occurs reports whether values of type t can hold values of the declared type.
func occurs(d *typed.Decl, t typed.Type) bool {
	for ; typed.Super(t) != nil; t = typed.Super(t) {
		if n, ok := t.(*typed.Named); ok && n.Decl == d {
			return true
		}
	}
	if n, ok := t.(*typed.Named); ok && n.Decl == d {
		return true
	}
	return !typed.SameShape(t, t, func(part, _ typed.Type) bool { return !occurs(d, part) })
}

func occursPositively(d *typed.Decl, t typed.Type) bool {
	switch t := typed.Base(t).(type) {
	case *typed.Func:
		return !occurs(d, t.Domain) && occursPositively(d, t.Range)
	case *typed.Named:
		for i, a := range t.Actuals {
			if a.Type != nil && occurs(d, a.Type) && (t.Decl == d || !typed.Covariant(t.Decl, i) || !occursPositively(d, a.Type)) {
				return false
			}
		}
		return true
	default:
		return typed.SameShape(t, t, func(part, _ typed.Type) bool { return occursPositively(d, part) })
	}
}
