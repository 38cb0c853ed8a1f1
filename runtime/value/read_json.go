package value

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
)

// ReadJSON reads a value of type t in the shape that MarshalJSON gives it. A number, a bit vector
// or a constructor's value may also be a string in PVS syntax, and a bit vector a number. Numbers are exact.
// Its errors start with the path to the part at fault, such as mem[3].
func ReadJSON(t *types.Type, data []byte) (v Value, err error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var tree any
	if err := decoder.Decode(&tree); err != nil {
		return Value{}, fmt.Errorf("not JSON: %w", err)
	}
	if _, err := decoder.Token(); err != io.EOF {
		return Value{}, errors.New("not JSON: there is more after the value")
	}
	r := &jsonReader{}
	if err = fault.Catch(func() { v = r.value(t, tree) }); err != nil && len(r.path) > 0 {
		err = fmt.Errorf("%s: %w", bytes.TrimPrefix(r.path, []byte(".")), err)
	}
	return v, err
}

type jsonReader struct {
	path   []byte
	counts []Value // as for reader
}

func (r *jsonReader) part(step string, t *types.Type, tree any) Value {
	outer := len(r.path)
	r.path = append(r.path, step...)
	v := r.value(t, tree)
	r.path = r.path[:outer]
	return v
}

func (r *jsonReader) value(t *types.Type, tree any) Value {
	found := "null"
	switch tree := tree.(type) {
	case bool:
		if found = "a boolean"; t.Kind == types.Bool {
			return Bool(tree)
		}
	case json.Number:
		if found = "a number"; t.Kind == types.Number {
			return Number(num.Within(jsonNumber(tree), t, ""))
		}
		if width := declaredWidth(t); width > 0 {
			return literal(t, jsonNumber(tree).String())
		}
	case string:
		found = "a string"
		switch runes := []rune(tree); {
		case t.Notation == types.String:
			return String(t, tree)
		case t.Notation == types.Char && len(runes) == 1:
			return Construct(t, 0, Int(int64(runes[0])))
		case t.Kind == types.Number, t.Kind == types.Enum, t.Kind == types.Data, t.Notation == types.Bits:
			return literal(t, tree)
		}
	case []any:
		found = "an array"
		switch {
		case t.Notation == types.List:
			return List(t, r.items(t.Fields[0].Type, tree)...)
		case t.Notation == types.Tuple && len(tree) == len(t.Fields):
			object := map[string]any{}
			for i, f := range t.Fields {
				object[f.Name] = tree[i]
			}
			return Record(t, r.fields(t.Fields, object)...)
		case t.Notation == types.Tuple:
			found = fmt.Sprintf("%d items", len(tree))
		case t.Kind == types.Func:
			return r.table(t, 0, tree)
		}
	case map[string]any:
		found = "an object"
		cells, hasCells := tree["cells"].([]any)
		switch {
		case t.Kind == types.Record:
			return Record(t, r.fields(t.Fields, tree)...)
		case t.Kind == types.Data:
			return r.constructed(t, tree)
		case t.Kind == types.Func && hasCells && len(tree) == 2:
			if first, ok := r.part(".first", types.Int, tree["first"]).Int64(); ok {
				return r.table(t, first, cells)
			}
		}
	}
	panic(fault.New("", "expected a value of type %s, found %s", t.Text, found))
}

// literal reads PVS text that is short enough to need no column.
func literal(t *types.Type, text string) Value {
	r := &reader{text: text}
	v := r.value(t)
	if r.skipSpace() != "" {
		r.expected("the end of the value")
	}
	return v
}

func jsonNumber(n json.Number) num.Num {
	const maxExponent = 10_000
	digits, exponent := string(n), 0
	if at := bytes.IndexAny([]byte(n), "eE"); at >= 0 {
		var err error
		if exponent, err = strconv.Atoi(digits[at+1:]); err != nil || max(exponent, -exponent) > maxExponent {
			fault.Raise("", "an exponent is at most %d", maxExponent)
		}
		digits = digits[:at]
	}
	x, err := num.Parse(digits)
	if err != nil {
		fault.Raise("", "%v", err)
	}
	if exponent == 0 {
		return x
	}
	return num.Mul(x, num.Power(num.Int(10), num.Int(int64(exponent)), ""))
}

func (r *jsonReader) items(t *types.Type, trees []any) []Value {
	items := make([]Value, len(trees))
	for i, tree := range trees {
		items[i] = r.part("["+strconv.Itoa(i)+"]", t, tree)
	}
	return items
}

func (r *jsonReader) table(t *types.Type, lo int64, trees []any) Value {
	if len(t.Params) > 1 || !t.Params[0].Scalar() {
		fault.Raise("", "a function of type %s has no literal form", t.Text)
	}
	if problem := misfitCells(t, lo, int64(len(trees)), r.counts); problem != "" {
		fault.Raise("", "%s", problem)
	}
	return TableFrom(t, lo, r.items(t.Result, trees)...)
}

func (r *jsonReader) fields(fields []types.Field, object map[string]any) []Value {
	for _, name := range slices.Sorted(maps.Keys(object)) {
		if !slices.ContainsFunc(fields, func(f types.Field) bool { return f.Name == name }) {
			fault.Raise("", "there is no field %.40q", name)
		}
	}
	outer, values := r.counts, make([]Value, len(fields))
	for i, f := range fields {
		tree, given := object[f.Name]
		if !given {
			fault.Raise("", "the field %s is missing", f.Name)
		}
		r.counts = values[:i]
		values[i] = r.part("."+f.Name, f.Type, tree)
	}
	r.counts = outer
	return values
}

func (r *jsonReader) constructed(t *types.Type, object map[string]any) Value {
	name, _ := object["constructor"].(string)
	tag := slices.IndexFunc(t.Constructors, func(c types.Constructor) bool { return c.Name == name })
	if tag < 0 {
		fault.Raise("", `expected "constructor" to name one of %s, found %.40q`, t.Text, name)
	}
	var fields []types.Field
	for _, i := range t.Constructors[tag].Fields {
		fields = append(fields, t.Fields[i])
	}
	given, _ := object["fields"].(map[string]any)
	if args := r.fields(fields, given); len(args) > 0 {
		return Construct(t, tag, args...)
	}
	return Enum(t, tag)
}
