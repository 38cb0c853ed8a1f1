package kernel

// Equal states must be recognised, or a random walk would take exponential time. A state holds
// closures, which cannot be looked into. So the program hands each closure that it makes to the
// Registrar, with the number of its LAMBDA and the values that it captures.

import (
	"encoding/binary"
	"maps"
	"slices"

	"pvsgo/runtime/logic"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// The constants that the kernel defines for the program.
const (
	// Registrar takes (closure, number, captured values...), and gives back the first closure that was made alike.
	Registrar = "pvsgo_registrar"
	// Registering tells whether to call it.
	Registering = "pvsgo_registering"
)

// An identity stands for a term or a closure in a key.
type identity struct {
	number  uint64
	symbols []string // that it may bring into a store
	opaque  bool     // it may bring in any
}

type keys struct {
	registrar   value.Value
	registering bool
	closures    map[string]value.Value
	identities  map[any]identity
}

func newKeys(constants [][]string) keys {
	k := keys{closures: map[string]value.Value{}, identities: map[any]identity{}}
	k.registrar = sym.Lambda(&value.Signature{Type: &types.Type{Kind: types.Func}}, func(_ *sym.Context, args []value.Value) value.Value {
		f := args[0]
		if f.Closure() == nil {
			return f
		}
		w := k.write(args[1:]...)
		if first, ok := k.closures[string(w.text)]; ok {
			return first
		}
		lambda, _ := args[1].Int64()
		symbols := append(w.symbols, constants[lambda]...)
		slices.Sort(symbols)
		k.closures[string(w.text)] = f
		k.identities[f.Closure()] = identity{uint64(len(k.identities)), slices.Compact(symbols), w.opaque}
		return f
	})
	return k
}

// A keyWriter builds a text that is equal only for equal values, and gathers their symbols.
type keyWriter struct {
	keys
	text    []byte
	symbols []string
	opaque  bool
}

func (k keys) write(values ...value.Value) *keyWriter {
	w := &keyWriter{keys: k}
	w.values(values)
	return w
}

func (k keys) keyOf(values ...value.Value) string { return string(k.write(values...).text) }

func (w *keyWriter) number(n int) { w.text = binary.AppendVarint(w.text, int64(n)) }

func (w *keyWriter) values(values []value.Value) {
	w.number(len(values))
	for _, v := range values {
		w.value(v)
	}
}

func (w *keyWriter) value(v value.Value) {
	if n, ok := v.Int64(); ok {
		w.text = binary.AppendVarint(append(w.text, 'w'), n)
		return
	}
	switch w.text = append(w.text, byte(v.Kind())); v.Kind() {
	case value.KindNumber:
		w.text = append(append(w.text, v.String()...), ';')
	case value.KindBool, value.KindEnum:
		w.number(v.Tag())
	case value.KindData:
		w.number(v.Tag())
		w.values(v.Parts())
	case value.KindRecord:
		w.values(v.Parts())
	case value.KindTable:
		for key, cell := range v.Table().Entries() {
			w.value(key)
			w.value(cell)
		}
		if w.text = append(w.text, ';'); !v.Table().Complete() {
			w.value(v.Table().Base())
		}
	case value.KindClosure:
		w.identity(v.Closure(), func() identity { return identity{opaque: true} })
	case value.KindTerm:
		w.identity(v.Term(), func() identity { return w.describe(v) })
	}
}

// describe finds the symbols of a term. A folded call may reach any constant.
func (w *keyWriter) describe(term value.Value) (id identity) {
	if term.HoldsFunction() || contains(value.OpCall, term) {
		return identity{opaque: true}
	}
	for _, x := range logic.SymbolsIn(term) {
		id.symbols = append(id.symbols, x.Term().Text())
	}
	return id
}

func (w *keyWriter) identity(of any, describe func() identity) {
	id, ok := w.identities[of]
	if !ok {
		id = describe()
		id.number = uint64(len(w.identities))
		w.identities[of] = id
	}
	w.text = binary.AppendUvarint(w.text, id.number)
	w.symbols, w.opaque = append(w.symbols, id.symbols...), w.opaque || id.opaque
}

// stateKey forgets the bindings that nothing can need any more, and returns a text that only equal states share.
func (m *machine) stateKey(s *state) string {
	w := m.write(m.shown...)
	for _, agents := range [][]agent{s.waiting, s.choices} {
		w.number(len(agents))
		for _, a := range agents {
			w.value(a.process)
		}
	}
	w.number(len(s.draws))
	for _, d := range s.draws {
		w.values([]value.Value{d.process, d.chosen, value.Number(d.lo), value.Number(d.hi)})
	}
	if len(s.bound) > 0 && !w.opaque {
		slices.Sort(w.symbols)
		maps.DeleteFunc(s.bound, func(x *value.Term, _ value.Value) bool {
			_, needed := slices.BinarySearch(w.symbols, x.Text())
			return !needed
		})
	}
	w.values(s.facts)
	for _, x := range slices.SortedFunc(maps.Keys(s.bound), byText) {
		w.value(x.Value())
		w.value(s.bound[x])
	}
	return string(w.text)
}
