package lower

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pvsgo/runtime/types"
	"pvsgo/translate/typed"
)

// A typeTable keeps one *types.Type for each combination of structure and label.
type typeTable struct {
	interned  map[string]*types.Type
	orders    map[string]map[string]int      // for a set of field names, the position of each
	indexes   map[*types.Type]map[string]int // the position of each field
	shapes    map[*types.Type]string
	namesakes map[string][]*typed.Decl // the types that only their order of appearance tells apart

	slots   map[slotKey]*types.Type
	guessed map[typed.Type]bool // see marked

	bitNotation bitNotation
}

// A label is how a type is written. The zero label asks for it to be spelled out.
type label struct{ name, text string }

func newTypeTable() typeTable {
	tt := typeTable{
		interned:  map[string]*types.Type{},
		orders:    map[string]map[string]int{"length seq": {"length": 0, "seq": 1}},
		indexes:   map[*types.Type]map[string]int{},
		shapes:    map[*types.Type]string{},
		namesakes: map[string][]*typed.Decl{},
		slots:     map[slotKey]*types.Type{},
		guessed:   map[typed.Type]bool{},
	}
	tt.intern(types.Real)
	tt.intern(types.Int)
	return tt
}

// intern returns the one type that equals t, whose parts are interned already.
func (tt *typeTable) intern(t *types.Type) *types.Type {
	key := fmt.Appendf(nil, "%d %q %q %s %t %v %v", t.Kind, t.Name, t.Text, t.Family, t.Integer, t.Lo, t.Hi)
	for _, part := range t.Parts() {
		key = fmt.Appendf(key, " %p", part)
	}
	for _, f := range t.Fields {
		key = append(append(key, ' '), f.Name...)
	}
	if known := tt.interned[string(key)]; known != nil {
		return known
	}
	tt.interned[string(key)] = t
	return t
}

// family names the datatype or uninterpreted type d, at actuals of these shapes. The name
// is the same in every program, so that generated packages can exchange symbolic values.
func (tt *typeTable) family(d *typed.Decl, shapes []string) string {
	outline := d.QualifiedName()
	if d.Data != nil {
		for _, v := range d.Data.Variants {
			outline += " | " + v.Constructor.Name
			for _, f := range v.Fields {
				outline += " " + f.Name
			}
		}
	}
	if !slices.Contains(tt.namesakes[outline], d) {
		tt.namesakes[outline] = append(tt.namesakes[outline], d)
	}
	return d.Name + digest(fmt.Sprintf("%s %d %q", outline, slices.Index(tt.namesakes[outline], d), shapes))
}

func digest(text string) string { return fmt.Sprintf("#%.8x", sha256.Sum256([]byte(text))) }

func numberType(whole bool) *types.Type {
	if whole {
		return types.Int
	}
	return types.Real
}

// widened returns a slot for values like those of t that no later update can be wrongly refused by.
func widened(t *types.Type) *types.Type {
	if t.Kind == types.Number {
		return types.Real
	}
	return t
}

func (tt *typeTable) funcType(params []*types.Type, result *types.Type) *types.Type {
	return tt.labelledFunc(params, result, label{})
}

func (tt *typeTable) labelledFunc(params []*types.Type, result *types.Type, as label) *types.Type {
	if as.text == "" {
		texts := make([]string, len(params))
		for i, p := range params {
			texts[i] = p.Text
		}
		as.text = funcText(texts, result.Text)
	}
	return tt.intern(&types.Type{Kind: types.Func, Name: as.name, Text: as.text, Params: params, Result: result})
}

// positions returns the field names of a tuple.
func positions(n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = strconv.Itoa(i + 1)
	}
	return names
}

// packed returns the type of one value that stands for values of these types.
func (tt *typeTable) packed(parts []*types.Type) *types.Type {
	if len(parts) == 1 {
		return parts[0]
	}
	fields := make([]types.Field, len(parts))
	for i, name := range positions(len(parts)) {
		fields[i] = types.Field{Name: name, Type: parts[i]}
	}
	return tt.recordType(fields, label{})
}

// recordType returns a record, or a tuple if the fields are named by numerals.
func (tt *typeTable) recordType(written []types.Field, as label) *types.Type {
	t := &types.Type{Kind: types.Record, Name: as.name, Text: as.text, Fields: make([]types.Field, len(written))}
	if len(written) == 0 || isPosition(written[0].Name) {
		t.Notation = types.Tuple
	}
	order := tt.order(written)
	for _, f := range written {
		t.Fields[order[f.Name]] = f
	}
	if f := t.Fields; len(f) == 2 && f[0].Name == "length" && f[1].Name == "seq" && f[0].Type.Kind == types.Number &&
		f[1].Type.Kind == types.Func && f[1].Type.Result.Notation == types.Char {
		t.Notation, t.Text = types.String, cmp.Or(t.Text, "string")
	}
	if t.Text == "" {
		names, texts := make([]string, len(written)), make([]string, len(written))
		for i, f := range t.Fields {
			names[i], texts[i] = f.Name, f.Type.Text
		}
		t.Text = recordText(names, texts)
	}
	t = tt.intern(t)
	tt.indexes[t] = order
	return t
}

func isPosition(name string) bool { return '0' <= name[0] && name[0] <= '9' }

// order places fields as the first record with these names did.
func (tt *typeTable) order(fields []types.Field) map[string]int {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.Name
	}
	key := strings.Join(slices.Sorted(slices.Values(names)), " ")
	if tt.orders[key] == nil {
		order := make(map[string]int, len(names))
		for i, name := range names {
			if isPosition(name) {
				position, _ := strconv.Atoi(name)
				i = position - 1
			}
			order[name] = i
		}
		tt.orders[key] = order
	}
	return tt.orders[key]
}

// fieldIndex returns the position of a field or an accessor in t, or -1.
func (tt *typeTable) fieldIndex(t *types.Type, name string) int {
	if i, ok := tt.indexes[t][name]; ok {
		return i
	}
	return -1
}

// fieldType returns the slot of a field of t, or nil if there is no t or no such field.
func (tt *typeTable) fieldType(t *types.Type, name string) *types.Type {
	if i := tt.fieldIndex(t, name); i >= 0 {
		return t.Fields[i].Type
	}
	return nil
}

// hasFields reports whether t is a record with just these fields, up to compatibility.
func (tt *typeTable) hasFields(t *types.Type, fields []types.Field) bool {
	return t != nil && t.Kind == types.Record && len(t.Fields) == len(fields) &&
		!slices.ContainsFunc(fields, func(f types.Field) bool { return !tt.compatible(tt.fieldType(t, f.Name), f.Type) })
}

// shape returns a short text that is the same for just the compatible types.
func (tt *typeTable) shape(t *types.Type) string {
	switch {
	case t.Kind == types.Number:
		return "number"
	case t.Kind == types.Bool:
		return "bool"
	case t.Family != "":
		return t.Family
	}
	if tt.shapes[t] == "" {
		var parts []string
		for _, part := range t.Parts() {
			parts = append(parts, tt.shape(part))
		}
		for i, f := range t.Fields {
			parts[i] = f.Name + ":" + parts[i]
		}
		tt.shapes[t] = digest(strings.Join(parts, " "))
	}
	return tt.shapes[t]
}

// compatible reports whether there is a type want, and a value of type t may enter it.
func (tt *typeTable) compatible(want, t *types.Type) bool {
	return want == t || want != nil && tt.shape(want) == tt.shape(t)
}

// prefer returns want if a value of type t may enter it, and else t.
func (tt *typeTable) prefer(want, t *types.Type) *types.Type {
	if tt.compatible(want, t) {
		return want
	}
	return t
}
