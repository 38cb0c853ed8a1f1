package emit

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// A layout is the Go type of a record, an enumeration or a datatype.
//
// A datatype is a pointer to one struct with a field per accessor. Its first
// constructor without fields is nil, and it has a tag if two others remain.
// One that is unboxed is the struct itself.
type layout struct {
	name   string
	fields []string // by index in the type's Fields
	tags   []string // the constants for the constructors, if the type has them
	nilTag int      // -1 for none
	tagged bool

	members *scope // the names of its fields and methods
	marked  bool   // each cell has the field made set, which tells it from a new one
	refuses bool   // a cell has the field refused set if Go code made it of parts that are not of their types
}

// layout declares the Go type of t when it is first needed.
func (e *emitter) layout(t *types.Type) *layout {
	if l := e.layouts[t]; l != nil {
		return l
	}
	if exact := e.twins[t]; exact != nil {
		return e.layout(exact)
	}
	l := &layout{name: e.layoutName(t), nilTag: -1, members: newScope()}
	e.layouts[t] = l
	public := e.public[t] != ""
	l.marked = public && byPointer(t) && !e.program.Recycled[t]
	l.refuses = public && e.program.Recycled[t]
	taken := typeMethods
	if t.Kind == types.Data {
		taken = append(slices.Clip(taken), "Tag", "share", "tag", "shared", "made", "refused", "spare")
	}
	for _, name := range taken {
		l.members.fresh(name)
	}
	for _, f := range t.Fields {
		name := Exported(f.Name)
		if public && t.Kind == types.Data { // its cells are parts of many values, so only methods may read them
			name = camel(f.Name)
		}
		l.fields = append(l.fields, l.members.either(name, name+"Field"))
	}
	if t.Kind == types.Data {
		l.nilTag = nilTag(t)
		l.tagged = len(t.Constructors) > 2 || len(t.Constructors) == 2 && l.nilTag < 0
	}
	if t.Kind == types.Enum || l.tagged {
		for _, c := range t.Constructors {
			l.tags = append(l.tags, e.globals.fresh(l.name+Exported(c.Name)))
		}
	}
	declaration := commented(e.support.Line(), e.typeComment(l.name, t))
	if t.Kind == types.Enum {
		declaration.Type().Id(l.name).Add(tagType(t))
		e.declareTags(l, jen.Id(l.name))
		return l
	}
	var fields []jen.Code
	if l.tagged {
		fields = append(fields, jen.Id("tag").Add(tagType(t)))
	}
	if e.program.Recycled[t] {
		fields = append(fields, jen.Id("shared").Bool())
		defer e.declareRecycling(t, l)
	}
	if l.refuses {
		fields = append(fields, jen.Id("refused").Bool())
	}
	if l.marked {
		fields = append(fields, jen.Id("made").Bool())
	}
	for i, f := range t.Fields {
		goType := e.goType
		if t.Kind == types.Record {
			goType = e.outerType
		}
		declared := jen.Id(l.fields[i]).Add(goType(f.Type))
		if public && f.Type.Kind == types.Number {
			declared.Add(comment(f.Type.Text))
		}
		fields = append(fields, declared)
	}
	declaration.Type().Id(l.name).Struct(fields...)
	if t.Kind == types.Data {
		e.declareTags(l, jen.Null())
		e.declareTagMethod(l, t)
	}
	return l
}

func (e *emitter) layoutName(t *types.Type) string {
	switch name := typeName(t); {
	case e.public[t] != "":
		return e.public[t]
	case e.inWords[t]:
		return e.globals.fresh(camel(name) + "InWords")
	case e.portable:
		return e.globals.fresh(camel(name) + "Inner")
	default:
		return e.globals.fresh(name)
	}
}

func (e *emitter) typeComment(name string, t *types.Type) []string {
	written := cmp.Or(t.Name, t.Text)
	if t.Notation == types.List || t.Notation == types.String {
		written = t.Text
	}
	doc := []string{name + " is the PVS type " + written + "."}
	if e.public[t] == "" {
		return doc
	}
	if t.Kind == types.Data && nilTag(t) >= 0 {
		doc[0] += " A nil pointer is " + t.Constructors[nilTag(t)].Name + "."
	}
	return append(doc, paragraph(e.program.API.TypeDocs[t.Name])...)
}

// nilTag returns the constructor of the datatype t that nil stands for, or -1.
func nilTag(t *types.Type) int {
	if ir.Unboxed(t) {
		return -1
	}
	return slices.IndexFunc(t.Constructors, func(c types.Constructor) bool { return len(c.Fields) == 0 })
}

func tagType(t *types.Type) jen.Code {
	if len(t.Constructors) <= math.MaxUint8 {
		return jen.Uint8()
	}
	return jen.Uint32()
}

func (e *emitter) declareTags(l *layout, goType jen.Code) {
	if len(l.tags) == 0 {
		return
	}
	defs := []jen.Code{jen.Id(l.tags[0]).Add(goType).Op("=").Iota()}
	for _, name := range l.tags[1:] {
		defs = append(defs, jen.Id(name))
	}
	e.support.Line().Comment("The constructors of " + l.name + ".").Line().Const().Defs(defs...)
}

func (e *emitter) declareTagMethod(l *layout, t *types.Type) {
	var body []jen.Code
	if l.nilTag >= 0 {
		body = append(body, jen.If(jen.Id("x").Op("==").Nil()).Block(jen.Return(l.tag(l.nilTag).code)))
	} else if e.public[t] != "" && byPointer(t) {
		body = append(body, jen.If(jen.Id("x").Op("==").Nil()).Block(jen.Return(jen.Lit(-1))))
	}
	switch {
	case l.tagged:
		body = append(body, jen.Return(jen.Int().Call(jen.Id("x").Dot("tag"))))
	case l.nilTag == 0:
		body = append(body, jen.Return(jen.Lit(1)))
	default:
		body = append(body, jen.Return(jen.Lit(0)))
	}
	e.support.Line().Comment("Tag returns the position of x's constructor in its datatype.").Line().
		Func().Params(jen.Id("x").Add(e.goType(t))).Id("Tag").Params().Int().Block(body...)
}

func (l *layout) tag(tag int) expr {
	if l.tags != nil {
		return ident(l.tags[tag])
	}
	return ident(strconv.Itoa(tag))
}

// is tests whether x, of the Enum or Data type t, has the given tag.
func (e *emitter) is(x expr, t *types.Type, tag int) expr {
	switch l := e.layout(t); {
	case t.Kind == types.Enum:
		return binary(x, "==", l.tag(tag))
	case ir.Unboxed(t), l.tagged && tag != l.nilTag:
		return binary(x.method("Tag"), "==", l.tag(tag))
	case tag == l.nilTag:
		return binary(x, "==", ident("nil"))
	default:
		return binary(x, "!=", ident("nil"))
	}
}

// construct builds the value of the Data type t with the given tag and fields.
func (e *emitter) construct(t *types.Type, tag int, args []expr) expr {
	l := e.layout(t)
	if tag == l.nilTag {
		return call(jen.Parens(e.goType(t)), ident("nil"))
	}
	if ir.Unboxed(t) {
		return e.cellLiteral(t, tag, args)
	}
	return unary("&", e.cellLiteral(t, tag, args))
}

func (e *emitter) cellLiteral(t *types.Type, tag int, args []expr) expr {
	l := e.layout(t)
	var items []jen.Code
	if l.tagged {
		items = append(items, jen.Id("tag").Op(":").Add(l.tag(tag).code))
	}
	if l.marked {
		items = append(items, jen.Id("made").Op(":").True())
	}
	for i, field := range t.Constructors[tag].Fields {
		items = append(items, jen.Id(l.fields[field]).Op(":").Add(args[i].code))
	}
	return atom(jen.Id(l.name).Values(items...))
}

func (e *emitter) record(t *types.Type, args []expr) expr {
	l := e.layout(t)
	var items []jen.Code
	for i, arg := range args {
		items = append(items, jen.Id(l.fields[i]).Op(":").Add(toOuter(arg, t.Fields[i].Type).code))
	}
	return atom(jen.Id(l.name).Values(items...))
}

// ordinal returns the tag of x as an int64.
func (e *emitter) ordinal(x expr, t *types.Type) expr {
	switch t.Kind {
	case types.Bool:
		return call(e.rt("num", "Bit"), x)
	case types.Data:
		x = x.method("Tag")
	}
	return convert("int64", x)
}

// enumerator returns the Bool or Enum value whose tag is the integer n.
func (e *emitter) enumerator(n expr, t *types.Type) expr {
	if t.Kind == types.Bool {
		return binary(n, "!=", integer(0))
	}
	return convert(e.layout(t).name, n)
}
