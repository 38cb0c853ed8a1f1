package trace

import (
	"io"
	"slices"
	"strings"

	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// The variables in which Quint records a step's action and its choices.
const itfAction, itfInputs = "mbt::actionTaken", "mbt::nondetPicks"

const itfUnit = `{"#tup":[]}`

// An itfWriter writes the Informal Trace Format of Apalache's ADR-015, a state a line.
type itfWriter struct {
	output
	schema               Schema
	inputKeys, valueKeys []string
	fieldKeys            map[*types.Type][]string
	count                int
}

func newITF(w io.Writer, schema Schema) Writer {
	f := &itfWriter{output: output{w: w}, schema: schema, fieldKeys: map[*types.Type][]string{}}
	f.inputKeys, f.valueKeys = itfKeys(schema.Inputs), itfKeys(schema.Columns)
	f.put(`{"vars":[`)
	keys := slices.Clone(f.valueKeys)
	if schema.Actions {
		keys = append(keys, `"`+itfAction+`":`)
	}
	if len(schema.Inputs) > 0 {
		keys = append(keys, `"`+itfInputs+`":`)
	}
	for i, key := range keys {
		f.putComma(i)
		f.put(strings.TrimSuffix(key, ":"))
	}
	f.put(`],"states":[`)
	return f
}

// itfKeys returns a key for each column. ITF keeps the names that start
// with # for itself, and Quint takes any object with a "tag" for a variant.
func itfKeys(columns []Column) []string {
	columns = slices.Clone(columns)
	for i, c := range columns {
		if c.Name == "tag" || strings.HasPrefix(c.Name, "#") {
			columns[i].Name = "_" + c.Name
		}
	}
	return takenNames{itfAction: true, itfInputs: true}.keys(columns)
}

func (f *itfWriter) Step(index int64, action string, inputs, values []value.Value) error {
	f.putComma(f.count)
	f.put("\n" + `{"#meta":{"index":`)
	f.putInt(int64(f.count))
	if index != int64(f.count) {
		f.put(`,"step":`)
		f.putInt(index)
	}
	f.put("}")
	for i, v := range values {
		f.put(",")
		f.put(f.valueKeys[i])
		f.value(v, f.schema.Columns[i].Type)
	}
	if f.schema.Actions {
		if action == "" && f.count == 0 {
			action = "init"
		}
		f.put(`,"` + itfAction + `":`)
		f.putJSON(action)
	}
	if len(f.inputKeys) > 0 {
		f.inputs(inputs)
	}
	f.put("}")
	f.count++
	return f.endStep()
}

// inputs writes each input as an option, since every state must have every variable.
func (f *itfWriter) inputs(inputs []value.Value) {
	f.put(`,"` + itfInputs + `":{`)
	for i, key := range f.inputKeys {
		f.putComma(i)
		if f.put(key); inputs == nil {
			f.put(`{"tag":"None","value":` + itfUnit)
		} else {
			f.put(`{"tag":"Some","value":`)
			f.value(inputs[i], f.schema.Inputs[i].Type)
		}
		f.put("}")
	}
	f.put("}")
}

// Close writes #meta last, as only now is the outcome known.
func (f *itfWriter) Close(outcome Outcome) error {
	f.put("\n" + `],"#meta":{"format":"ITF","source":`)
	f.putJSON(f.schema.Title)
	if outcome.Failed {
		f.put(`,"status":"violation","description":`)
	} else {
		f.put(`,"status":"ok","description":`)
	}
	f.putJSON(outcome.Message)
	f.put("}}\n")
	return f.Flush()
}

// value writes v, whose declared type is t.
func (f *itfWriter) value(v value.Value, t *types.Type) {
	switch kind := v.Kind(); {
	case kind == value.KindBool:
		f.buf = v.AppendJSON(f.buf)
	case kind == value.KindNumber && v.Num().IsInteger():
		f.put(`{"#bigint":"`)
		f.buf = appendPVS(f.buf, v)
		f.put(`"}`)
	case t.Notation == types.String || t.Notation == types.Char:
		start := len(f.buf)
		if f.buf = v.AppendJSON(f.buf); f.buf[start] != '"' {
			f.buf = f.buf[:start]
			f.unserializable(v)
		}
	case t.Notation == types.Tuple && kind == value.KindRecord:
		f.tuple(v.Parts(), t.Parts())
	case t.Notation == types.List && kind == value.KindData:
		f.list(v, t)
	case kind == value.KindRecord:
		f.fields(v, t, func(i int) int { return i })
	case kind == value.KindEnum || kind == value.KindData && v.Payload() == nil:
		f.variant(v, t)
	case kind == value.KindTable && v.Table().Complete():
		f.function(v.Table(), t)
	case len(t.Params) > 1:
		f.grid(v, t)
	default:
		f.unserializable(v)
	}
}

func (f *itfWriter) unserializable(v value.Value) {
	f.put(`{"#unserializable":`)
	f.putJSON(v.String())
	f.put("}")
}

func (f *itfWriter) tuple(parts []value.Value, partTypes []*types.Type) {
	f.put(`{"#tup":[`)
	for i, part := range parts {
		f.putComma(i)
		f.value(part, partTypes[i])
	}
	f.put("]}")
}

func (f *itfWriter) list(v value.Value, t *types.Type) {
	items, rest := v.Items()
	if rest.IsTerm() {
		f.unserializable(v)
		return
	}
	f.put("[")
	for i, item := range items {
		f.putComma(i)
		f.value(item, t.Fields[0].Type)
	}
	f.put("]")
}

func (f *itfWriter) variant(v value.Value, t *types.Type) {
	c := &t.Constructors[v.Tag()]
	f.put(`{"tag":`)
	f.putJSON(c.Name)
	if f.put(`,"value":`); len(c.Fields) == 0 {
		f.put(itfUnit)
	} else {
		f.fields(v, t, func(i int) int { return c.Fields[i] })
	}
	f.put("}")
}

// fields writes the parts of v as a record. Part i is t.Fields[field(i)].
func (f *itfWriter) fields(v value.Value, t *types.Type, field func(i int) int) {
	keys, ok := f.fieldKeys[t]
	if !ok {
		columns := make([]Column, len(t.Fields))
		for i, field := range t.Fields {
			columns[i] = Column(field)
		}
		keys = itfKeys(columns)
		f.fieldKeys[t] = keys
	}
	f.put("{")
	for i, part := range v.Parts() {
		f.putComma(i)
		f.put(keys[field(i)])
		f.value(part, t.Fields[field(i)].Type)
	}
	f.put("}")
}

// maxGridCells is the most argument lists that a function of several arguments is read at.
const maxGridCells = 4096

// grid writes a function of several arguments as a map from tuples, if it has few cells and all are known.
func (f *itfWriter) grid(v value.Value, t *types.Type) {
	argumentLists := [][]value.Value{nil}
	for _, param := range t.Params {
		var longer [][]value.Value
		for _, args := range argumentLists {
			for _, arg := range members(param, maxGridCells/len(argumentLists)) {
				longer = append(longer, append(slices.Clip(args), arg))
			}
		}
		argumentLists = longer
	}
	cells := make([]value.Value, len(argumentLists))
	for i, args := range argumentLists {
		cells[i] = cell(v, value.Tuple(args))
	}
	if len(cells) == 0 || slices.ContainsFunc(cells, func(c value.Value) bool { return !c.Known() }) {
		f.unserializable(v)
		return
	}
	f.put(`{"#map":[`)
	for i, args := range argumentLists {
		f.putComma(i)
		f.put("[")
		f.tuple(args, t.Params)
		f.put(",")
		f.value(cells[i], t.Result)
		f.put("]")
	}
	f.put("]}")
}

// setTypes are the prelude's names for a function to booleans that is meant as a set.
var setTypes = []string{"set", "setof", "SETOF", "finite_set", "pred", "PRED", "predicate", "PREDICATE"}

func (f *itfWriter) function(table *value.Table, t *types.Type) {
	count := 0
	if t.Result.Kind == types.Bool && slices.Contains(setTypes, t.Name) && table.Value().Known() {
		f.put(`{"#set":[`)
		for key, member := range table.Entries() {
			if member.IsTrue() {
				f.putComma(count)
				f.value(key, t.Params[0])
				count++
			}
		}
	} else {
		f.put(`{"#map":[`)
		for key, v := range table.Entries() {
			f.putComma(count)
			f.put("[")
			f.value(key, t.Params[0])
			f.put(",")
			f.value(v, t.Result)
			f.put("]")
			count++
		}
	}
	f.put("]}")
}
