package ir

import "pvsgo/runtime/types"

// An API says what the entries of a Go package are for. It names an entry by its
// place in Program.Entries, which no pass changes. The exports come first, then the
// entries that serve them, and after the passes, the general forms of the exports.
type API struct {
	Exports  []Export
	Machine  *Machine          // nil if there is no step function
	TypeDocs map[string]string // the comments on the types, by name

	// Exact gives, for the slot of a datatype, that type with the bounds of its actuals,
	// which the slot leaves out. It is nil where types with different bounds share a slot.
	Exact map[*types.Type]*types.Type

	// Unpacked gives, for each type that Go code meets and that is or holds a packed bit vector,
	// the type that it stands for. The number for such a vector has the notation types.Bits.
	Unpacked map[*types.Type]*types.Type
}

// None stands for an entry or a parameter that is not there.
const None = -1

// An Export describes the entry at the same place.
type Export struct {
	Signature string        // as in the spec: run(n: nat, s: state): state
	Slots     []*types.Type // of the parameters and then the result, before any pass merges them with others
	Guard
	Fuel int // the parameter that is the MEASURE, and so tells how long a call may run; or None
}

// A Guard is what arguments from Go must meet, beyond fitting their slots.
type Guard struct {
	Check   int       // the entry that faults unless they meet their predicates, or None
	Extents []*Extent // by parameter
}

// An Extent gives the arrays in a value whose domains are known. It is nil if there are none.
type Extent struct {
	Fixed  bool   // the value is an array from Lo to Hi
	Limit  string // or it has the cells from Lo to Hi plus the earlier field or parameter of this name
	Lo, Hi int64
	Most   int64  // with a Limit, an index that the domain never passes
	Text   string // its type
	Cell   *Extent
	Fields map[string]*Extent
}

// A Machine names the entries that run a step function.
type Machine struct {
	Name, Signature string
	Step            int // (state, inputs...) -> state
	Run             int // (count, state, inputs...) -> state
	Start           int // a state that the spec makes, whose program Run is likely to meet; or None
	State           Guard
	Inputs          []*Extent
	Threads         *Threads // or nil
}

// Threads are the word form of a step, specialised to each instruction of a program that no step writes.
type Threads struct {
	Counter, Code int              // the fields of the state with the address and the program
	Steps         map[int64]*Block // by address
	Test          *Block           // takes what a step does, and fails unless the state has that program
}

// Exported reports whether entry i is one that users call, and not one that serves those.
func (p *Program) Exported(i int) bool { return p.API == nil || i < len(p.API.Exports) }
