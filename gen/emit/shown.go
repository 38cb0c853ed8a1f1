package emit

// The spec's code stores any number in a list[below(4)], since an actual may be the checker's guess.
// Go code is shown a word there instead, if every declared type that shares the Go type allows it.

import (
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/passes/represent"
)

// A dataField is one field of a datatype, as that is stored.
type dataField struct {
	of    *types.Type
	index int
}

// findShownFields gives each number in a datatype that Go code meets the hull of its declared types.
func (e *emitter) findShownFields() {
	api, seen := e.program.API, map[[2]*types.Type]bool{}
	e.shown = map[dataField]*types.Type{}
	var meet func(declared, stored *types.Type)
	meet = func(declared, stored *types.Type) {
		if seen[[2]*types.Type{declared, stored}] {
			return
		}
		seen[[2]*types.Type{declared, stored}] = true
		parts := declared.Parts()
		for i, part := range stored.Parts() {
			meet(parts[i], part)
			if stored.Kind != types.Data || part.Kind != types.Number || isVector(part) {
				continue
			}
			bounded, field := parts[i], dataField{stored, i}
			if exact := api.Exact[declared]; exact != nil {
				bounded = exact.Fields[i].Type
			}
			if other := e.shown[field]; other != nil {
				bounded = represent.Hull(other, bounded)
			}
			e.shown[field] = bounded
		}
	}
	for i, export := range api.Exports {
		for j, stored := range paramsAndResult(e.program.Entries[i]) {
			if export.Slots == nil {
				meet(stored, stored)
			} else {
				meet(export.Slots[j], stored)
			}
		}
	}
	// Of these only the stored types are known.
	var others []*types.Type
	if m := api.Machine; m != nil && !slices.ContainsFunc(api.Exports, func(x ir.Export) bool { return x.Signature == m.Signature }) {
		others = paramsAndResult(e.program.Entries[m.Step])
	}
	for _, s := range e.bindings.calls {
		others = append(others, s.Types...)
	}
	for _, t := range others {
		meet(t, t)
	}
}

// paramsAndResult returns the types of the parameters of f, and then that of its result.
func paramsAndResult(f *ir.Func) (all []*types.Type) {
	for _, param := range f.Body.Params {
		all = append(all, param.Type)
	}
	return append(all, f.Result)
}

// shownField returns the type of field i of t as Go code sees it.
func (e *emitter) shownField(t *types.Type, i int) *types.Type {
	stored := t.Fields[i].Type
	if shown := e.shown[dataField{t, i}]; shown != nil && shown.Word() && !stored.Word() {
		return shown
	}
	return stored
}

// restored converts x, a field of a datatype, between the types in which it is stored and shown.
func (e *emitter) restored(x expr, from, to *types.Type) expr {
	if from == to {
		return x
	}
	return e.represent(x, storageOf(from), storageOf(to))
}
