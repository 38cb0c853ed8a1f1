package host

import (
	"unicode"

	"pvsgo/runtime/format"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

var notationOperations = map[string]definition{
	"pvsgo_upper": caseMapping(unicode.ToUpper),
	"pvsgo_lower": caseMapping(unicode.ToLower),
	"pvsgo_show":  {run: func(op *Op, args []value.Value) value.Value { return op.string(args[0].String()) }},
	"pvsgo_parse": {run: func(op *Op, args []value.Value) value.Value {
		const bottom, up = 0, 1
		v, err := value.Read(op.Subject, op.text(args[0]))
		if err != nil {
			return value.Construct(op.Result, bottom)
		}
		return value.Construct(op.Result, up, v)
	}},
	"pvsgo_format": {run: func(op *Op, args []value.Value) value.Value {
		text, err := format.Sprint(op.text(args[0]), op.arguments(args[1])...)
		op.must(err)
		return op.string(text)
	}},
}

func caseMapping(convert func(rune) rune) definition {
	return definition{run: func(_ *Op, args []value.Value) value.Value {
		if code, ok := args[0].Int64(); ok && 0 <= code && code <= unicode.MaxRune {
			return value.Int(int64(convert(rune(code))))
		}
		return args[0]
	}}
}

// wrapped returns the one field of v, if v is a record with just that field.
func wrapped(v value.Value, field string) (value.Value, bool) {
	if t := v.Type(); t.Kind == types.Record && len(t.Fields) == 1 && t.Fields[0].Name == field {
		return v.Field(0), true
	}
	return v, false
}

// arguments returns what v gives to a format, as the contract of pvsgo_format says.
func (op *Op) arguments(v value.Value) []any {
	inner, spliced := wrapped(v, "pvsgo_spliced")
	switch t := inner.Type(); {
	case t.Kind != types.Number && t.Notation != types.String && !spliced:
		return []any{format.Shown(v.String())}
	case !spliced:
		return []any{op.lisp(v)}
	case t.Notation == types.Tuple:
		return op.allArguments(inner.Parts())
	case t.Notation == types.List:
		items, _ := inner.Items()
		return []any{op.allArguments(items)}
	case t.Kind == types.Number:
		nearest, _ := inner.Num().Rat().Float64()
		return []any{nearest}
	case t.Notation == types.String && op.text(inner) == "":
		return []any{nil}
	case t.Kind == types.Data && t.Name == "Maybe":
		return []any{op.first(inner.Parts())}
	}
	if held, isCell := wrapped(inner, "pvsgo_held"); isCell {
		items, _ := held.Items()
		return []any{op.first(items)}
	}
	return []any{op.lisp(inner)}
}

func (op *Op) allArguments(vs []value.Value) (all []any) {
	for _, v := range vs {
		all = append(all, op.arguments(v)...)
	}
	return all
}

func (op *Op) first(vs []value.Value) any {
	if len(vs) == 0 {
		return nil
	}
	return op.lisp(vs[0])
}

// lisp returns the Lisp object that is most like v.
func (op *Op) lisp(v value.Value) any {
	switch t := v.Type(); {
	case t.Kind == types.Number:
		return v.Num().Rat()
	case t.Kind == types.Bool:
		return v.IsTrue()
	case t.Notation == types.String:
		return op.text(v)
	case t.Notation == types.Char:
		return rune(min(op.natural(v.Arg(0)), unicode.MaxRune+1))
	case t.Notation == types.List:
		items, _ := v.Items()
		list := make([]any, len(items))
		for i, item := range items {
			list[i] = op.lisp(item)
		}
		return list
	}
	return format.Shown(v.String())
}
