package value

import "pvsgo/runtime/types"

// A function value is a closure, a table or a term. Only package sym can apply
// all three, since a closure needs a context to run in.

// A Signature describes the closures that one LAMBDA makes.
type Signature struct {
	Type   *types.Type
	Names  []string
	Params []*types.Type // as declared, for printing; nil for those of Type

	// Identity, unless nil, is the same only for LAMBDAs that all make one function.
	Identity any
}

// A Closure is a function given by code.
type Closure struct {
	node
	Signature *Signature
	Code      any   // a function of a type that package sym knows
	Lo, Hi    Value // the range of the one parameter, as numbers, if Ranged
	Ranged    bool
}

// Value finishes f, which must not change afterwards, and returns it.
func (f *Closure) Value() Value {
	f.node = node{kind: KindClosure, flags: holdsFunction, typ: f.Signature.Type}
	return Value{p: &f.node}
}

// Closure returns the closure that v is, or nil.
func (v Value) Closure() *Closure {
	if v.Kind() != KindClosure {
		return nil
	}
	return outer[Closure](v.p)
}

// Share marks the tables in v as shared: updates will leave them as they are.
func Share(v Value) {
	if v.p != nil && v.p.flags&holdsFunction != 0 {
		v.p.share()
	}
}

func (p *node) share() {
	switch p.kind {
	case KindTable:
		outer[Table](p).share()
	case KindRecord:
		shareAll(p.parts)
	}
}

func shareAll(vs []Value) {
	for _, v := range vs {
		Share(v)
	}
}
