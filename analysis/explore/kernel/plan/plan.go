// Package plan holds the plain data that crosses between the command and the kernel of
// pvsgo explore, and the packing of states that it describes.
//
// Vocabulary:
//
//   - An attribute is a leaf of the state's type, with nested records flattened. It is concrete or symbolic.
//   - A slot is one bit field of the packed concrete attributes. It never straddles two words.
//   - A protocol is a constructor of the action type. An instance is a protocol whose
//     parameters of finite type have values. Its other parameters are unknown.
//   - An instance or a property is mixed if it touches a symbolic attribute, an unknown
//     parameter or an uninterpreted constant. Otherwise it is concrete.
//   - A search state is Plan.Words words. If anything is symbolic, the last has the number of
//     a formula above its slots. In a backward search it has no slots.
package plan

// The entries of a model's program, by index. All are there, whatever the model defines. They
// have the general form if Plan.Symbolic is set, and otherwise may have the ground form.
const (
	// EntryShape has two parameters, with the types of the action and the state as written, and ignores
	// them. If Plan.Symbolic is set, it gives a record of the uninterpreted constants that the model uses.
	EntryShape = iota
	// EntryInit() is the initial state; with Plan.InitIsPredicate, EntryInit(state) tells whether it is one.
	EntryInit
	EntryPre      // (action, state) bool
	EntryPost     // (action, state) state
	EntryMessages // (action, state) list[[string, string, string]]; only run if Plan.HasMessages
	// EntryIsState(state) and EntryIsAction(action) test what the types say beyond their constant bounds.
	EntryIsState
	EntryIsAction
	// EntryProperties + i is Plan.Properties[i]: (state) bool.
	EntryProperties
)

// A Plan describes a model and its split.
type Plan struct {
	Attributes []Attribute
	Slots      []Slot
	Words      int  // of a search state, at least 1
	Symbolic   bool // states have a formula, as they always do in a backward search

	FormulaShift uint // the formula is the bits of the last word from here up

	Protocols  []string // by tag
	Instances  []Instance
	Properties []Property

	InitIsPredicate bool
	// Starts has the possible initial values of the slots. EntryInit has the last word on each.
	Starts      [][]Pattern
	HasMessages bool
	// StateIsConstrained tells that EntryIsState may be false.
	StateIsConstrained bool
}

// An Attribute is a part of the state that is concrete or symbolic as a whole.
type Attribute struct {
	Name     string // such as seats`at; "state" if the state is no record
	Path     []int  // the fields that lead to it
	Concrete bool
}

// A Slot holds a part of a concrete attribute.
type Slot struct {
	Name      string // such as seats`at(3)
	Attribute int
	// Path leads to it from the state: a field's index in a record, a cell's index in an array.
	// A cell's index is the integer or the tag at which it lies, not its distance from the first.
	// If the function's type has no Extent, it is a position among its Keys.
	Path []int64

	// A slot that is not Interned holds an integer or a tag from Lo to Hi, less Lo.
	// An Interned one holds the number that the kernel has given to a value.
	Interned bool
	Lo, Hi   int64

	Word        int
	Shift, Bits uint // Bits is 0 if there is just one value
}

// Mask returns the bits of s in its word.
func (s *Slot) Mask() uint64 { return (1<<s.Bits - 1) << s.Shift }

// Get returns the content of s.
func (s *Slot) Get(state []uint64) uint64 { return state[s.Word] >> s.Shift & (1<<s.Bits - 1) }

// Set replaces the content of s.
func (s *Slot) Set(state []uint64, content uint64) {
	state[s.Word] = state[s.Word]&^s.Mask() | content<<s.Shift
}

// An Instance is one kind of step. Its sets of slots are in rising order, and may hold more than is needed.
type Instance struct {
	Protocol int
	Action   Pattern
	Text     string // such as pay(3, tip)

	Mixed      bool // pre or post is
	MixedGuard bool // pre is

	Guards []int // the slots that pre, and any fault in it, depends on
	// Reads has Guards, and all that post depends on, except for slots that it only leaves as they are.
	// So it has each slot of Writes that is left as it is in some cases.
	Reads  []int
	Writes []int // the slots that post may change

	Touches bool // post may change a symbolic attribute
}

// A Property is an invariant or a goal.
type Property struct {
	Text  string // as the user wrote it
	Goal  bool
	Mixed bool
	Reads []int // slots, in rising order
}
