package ir

// Op is what a statement does. Each is shown in its printed form, with the
// fields of Stmt that it uses in capitals.
type Op uint8

// The operations.
const (
	// x = const NUMBER. A number, or the tag of a boolean or an enumerator.
	Const Op = iota
	// x = string TEXT
	String
	// x = list a b ...
	List
	// x = array a b ... The function from below(n) to these n values.
	Array
	// x = unknown SYMBOL. In the ground form, a fault that points to norm.
	Unknown
	// x = global FUNC. The value of a function with no parameters and no
	// effects, computed once, when first reached.
	Global

	// x = neg a, and so on: exact arithmetic. A zero divisor is a fault.
	Neg
	Add
	Sub
	Mul
	Div
	FloorDiv // floor(a / b)
	Mod      // a - b * floor(a / b)
	Power    // b is whole, of either sign
	Floor
	Ceiling
	Numerator
	Denominator
	BitAnd // on naturals
	BitOr
	BitXor
	IsInteger
	Less
	LessEq
	// x = equal a b. Structural, on types that hold no function.
	Equal
	Not
	// x = check a TYPES[0]. The number a, or a fault if that type lacks it.
	Check

	// x = record a b ... One operand per field of x's type.
	Record
	// x = field r INDEX
	Field
	// x = setfield r v INDEX. A copy of r with one field changed. Here and in
	// Update, TYPES holds the type of v if the spec declares that of the result.
	SetField

	// x = construct a b ... INDEX. A Data value with tag INDEX.
	Construct
	// x = is d INDEX. Whether the Enum or Data value d has tag INDEX.
	Is
	// x = access d INDEX. Field INDEX of d's type; a fault if d's constructor lacks it.
	// With PROVED, it is known to have it.
	Access
	// x = ordinal d. The tag of a Bool, Enum or Data value.
	Ordinal
	// x = enumerator n. The Bool or Enum value with tag n, which is in range.
	Enumerator

	// f = lambda [lo hi] TYPES (params) {...}. A closure. TYPES are the parameters'
	// types as declared, for printing. The operands are there when the one parameter
	// ranges over lo..hi (tags, for a Bool or an Enum); applying f elsewhere is a fault.
	// The passes set EFFECT if the body may have one. Two that have the same TEXT, other than "", are equal.
	Lambda
	// x = apply f a ...
	Apply
	// g = update f a ... v INDEX. The function f, but with v at (a ...). INDEX is 1
	// for |->, which may extend the domain. With INPLACE, f is not used again unless
	// it is marked as shared, so its cells may be overwritten.
	Update
	// x = forall p [lo hi]. Whether the function p holds everywhere: on the integers
	// lo..hi in order if they are given. Without them it cannot be computed, and is
	// a fault in the ground form and a term in the general form. INDEX may be Compares.
	Forall
	// x = exists p [lo hi]. As Forall.
	Exists

	// x = call FUNC a ... With DEFERRED, a tail call of the running general form that goes
	// on its worklist: x is absent, and the call's value is merged in when the function returns.
	Call
	// x = host TEXT a ... EFFECT. An operation of the runtime's host package, by name.
	// SYMBOL is how it is written if it stays a term, and TYPES holds its type actual, if any.
	// INDEX is the same wherever values of compatible types are Boxed.
	Host
	// x... = if c {then} {else}. With ASSERTS, this or any other statement stays, though nothing uses x.
	If
	// x... = switch d CASES {...} {...}. Runs the block whose entry in CASES lists
	// the tag of the Enum or Data value d. Every tag is listed once. After the passes
	// d may be a word, and then the last block serves every value that no other lists.
	Switch
	// x... = fail a ... TEXT INDEX. A fault, whose fault.Kind is INDEX. If it has operands, TEXT is a format with a %s for
	// each, and they hold no function but those of strings. Under an undecided condition it yields nothing,
	// and the other branches give the value.
	Fail

	// The rest are made by the passes only.

	// x... = loop a ... (params) {...}. Runs the block on the operands. With
	// PROVED, to yield the operands at once would be right too, only slower.
	Loop
	// x... = continue a ... Jumps to the start of the innermost Loop's block, from any
	// depth of If and Switch. It ends its block; its destinations are never assigned.
	Continue
	// x = literal TEXT. A long List or Array of constants, which TEXT has one to a line.
	Literal
	// x = narrow a. The number a, which is known here to be of x's narrower type.
	Narrow
	// x = wrap a ... INDEX. The WordOp INDEX on these integers modulo 2^64. If x's type
	// has negative numbers, the result is read in two's complement.
	Wrap
	// x = settled a ... In the general form: whether every condition met since this call of
	// the function began was decided or has been merged, and no operand divides the state.
	Settled
	// share a TEXT. Marks the tables in a as shared: updates leave them as they are. TEXT says why.
	Share
	// x = flat t ... CASES. Whether each table is a plain slice of cells from index 0 that
	// covers its type's range, and each one whose position CASES[0] lists is unshared.
	Flat
	// x = load t i. Apply, on a table that an enclosing Flat has tested.
	Load
	// store t i v. Update in place, on such a table.
	Store
	// x = rebuild a b ... d INDEX. Construct, in the cell of d unless that is shared. Nothing uses d again.
	Rebuild
	// release d. Keeps the cell of d, unless that is shared, for a Construct with PROVED
	// in the same function to use. Nothing uses d again.
	Release
	// c = chain TYPES[0]. Begins a Data value that is built from the outside in.
	Chain
	// x = hole. Stands for the part of a chain that is yet to be built.
	Hole
	// link c d INDEX TEXT. Adds d to the chain, with the next hole in field INDEX. TEXT
	// names the function whose recursion this stands for, and which may be endless.
	Link
	// x = close c d. Fills the chain's hole with d, and gives the whole.
	Close
)

// Compares is the INDEX of a Forall that compares two arrays whose size is known only at run time.
const Compares = 1

var opNames = [...]string{
	Const: "const", String: "string", List: "list", Array: "array", Unknown: "unknown", Global: "global",
	Neg: "neg", Add: "add", Sub: "sub", Mul: "mul", Div: "div", FloorDiv: "floordiv", Mod: "mod", Power: "power",
	Floor: "floor", Ceiling: "ceiling", Numerator: "numerator", Denominator: "denominator",
	BitAnd: "bitand", BitOr: "bitor", BitXor: "bitxor", IsInteger: "isinteger",
	Less: "less", LessEq: "lesseq", Equal: "equal", Not: "not", Check: "check",
	Record: "record", Field: "field", SetField: "setfield",
	Construct: "construct", Is: "is", Access: "access", Ordinal: "ordinal", Enumerator: "enumerator",
	Lambda: "lambda", Apply: "apply", Update: "update", Forall: "forall", Exists: "exists",
	Call: "call", Host: "host", If: "if", Switch: "switch", Fail: "fail",
	Loop: "loop", Continue: "continue", Literal: "literal", Narrow: "narrow", Wrap: "wrap", Settled: "settled", Share: "share",
	Flat: "flat", Load: "load", Store: "store", Rebuild: "rebuild", Release: "release",
	Chain: "chain", Hole: "hole", Link: "link", Close: "close",
}

func (op Op) String() string { return opNames[op] }
