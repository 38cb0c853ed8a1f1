package emit

// This file names what Go code meets: the exported functions, and the types of their parameters and results.

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// exportNames are those of one definition's two functions.
type exportNames struct{ ground, general string }

// nameAPI names the exports, and the types that Go code can meet. One that the spec does not
// name is called after the first place where it is met, such as StateMem or DivideResult.
func (e *emitter) nameAPI(exports []*ir.Func) (names []exportNames) {
	m := e.program.API.Machine
	if m != nil {
		for _, name := range []string{machineName, "New" + machineName, snapshotName} {
			e.globals.fresh(name)
		}
	}
	meanings := map[string]int{}
	for _, f := range exports {
		meanings[Exported(f.Name)]++
	}
	for _, f := range exports {
		name := Exported(f.Name)
		other := name + "Func"
		if params := f.Body.Params; meanings[name] > 1 && len(params) > 0 {
			name += "Of" + typeName(params[0].Type)
			other = name + typeName(params[len(params)-1].Type)
		}
		name = e.globals.either(name, other)
		names = append(names, exportNames{name, e.globals.fresh(name + "Symbolic")})
	}
	meet := func(owner string, params []*ir.Var, result *types.Type) {
		for _, param := range params {
			e.publish(param.Type, owner+Exported(param.Name))
		}
		e.publish(result, owner+"Result")
	}
	if m != nil {
		step := e.program.Entries[m.Step]
		e.publish(step.Result, machineName+"State")
		meet(machineName, step.Body.Params, step.Result)
	}
	for i, f := range exports {
		meet(names[i].ground, f.Body.Params, f.Result)
	}
	for _, s := range e.bindings.calls {
		for i, t := range s.Types {
			e.publish(t, fmt.Sprint(Exported(s.Symbol.Text), "Value", i+1))
		}
	}
	return names
}

// publish gives t and its parts exported names.
func (e *emitter) publish(t *types.Type, place string) {
	if e.public[t] != "" || !slices.Contains([]types.Kind{types.Enum, types.Record, types.Data, types.Func}, t.Kind) {
		return
	}
	name := place
	if hasOwnName(t) {
		name = typeName(t)
	}
	if item, isList := strings.CutPrefix(t.Text, "list["); isList && name == "RealList" { // the item's slot is wider than was written
		name = Exported(item) + "List"
	}
	if t.Notation == types.List && !hasOwnName(t) {
		place += "List"
	}
	if name == place {
		place += "Type"
	}
	name = e.globals.either(name, place)
	e.public[t], e.publicTypes = name, append(e.publicTypes, t)
	for _, f := range t.Fields {
		part := Exported(f.Name)
		if t.Notation == types.List {
			part = "Item"
		}
		e.publish(f.Type, name+part)
	}
	if t.Kind == types.Func {
		for _, param := range t.Params {
			e.publish(param, name+"Key")
		}
		e.publish(t.Result, name+"Cell")
	}
}

// hasOwnName reports whether typeName says more of t than how it is formed.
func hasOwnName(t *types.Type) bool {
	if t.Notation == types.List && cmp.Or(t.Name, "list") == "list" {
		item := t.Fields[0].Type
		return item.Scalar() || hasOwnName(item)
	}
	return t.Name != "" || t.Notation == types.String
}

// typeName suggests a name for t.
func typeName(t *types.Type) string {
	switch {
	case t.Notation == types.List && (t.Name == "" || t.Name == "list"):
		// The item's own slot may be wider than was written.
		if item := strings.TrimSuffix(strings.TrimPrefix(t.Text, "list["), "]"); token.IsIdentifier(item) {
			return Exported(item) + "List"
		}
		return typeName(t.Fields[0].Type) + "List"
	case t.Notation == types.String && (t.Name == "" || t.Name == "finseq"):
		return "String"
	case t.Name != "":
		return Exported(t.Name)
	case t.Notation == types.Tuple:
		return "Tuple"
	case t.Kind == types.Func:
		return typeName(t.Result) + "Array"
	}
	return kindNames[t.Kind]
}
