package ir

import (
	"math/big"

	"pvsgo/runtime/types"
)

// Unsigned reports whether t is a range of naturals that fits a uint64.
func Unsigned(t *types.Type) bool {
	return t.Kind == types.Number && t.Lo != nil && t.Hi != nil && t.Lo.IsUint64() && t.Hi.IsUint64()
}

// A WordOp is what a Wrap does with its operands, each taken modulo 2^64.
type WordOp int

// The operations on words. Those with an operator of Go mean what it does on uint64.
const (
	WordAdd WordOp = iota
	WordSub
	WordMul
	WordDiv
	WordRem
	WordAnd
	WordOr
	WordXor
	ShiftLeft
	ShiftRight
	MulHigh   // floor(a * b / 2^64)
	MulAddMod // mod(a * b + c, m)
	Rotate32  // to the left, by a constant
	Rotate64
)

func (op WordOp) String() string {
	return [...]string{"+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "mulhigh", "muladdmod", "rotate32", "rotate64"}[op]
}

// MaxPacked is the width of the longest bit vector that is kept as a number.
const MaxPacked = 512

// PackedName is the name of each parameter or result of a Packed form that stands for a bit vector.
const PackedName = "bits"

// PackedType returns the numbers that stand for the bit vectors of a width.
func PackedType(width int) *types.Type {
	size := new(big.Int).Lsh(big.NewInt(1), uint(width))
	return types.Range(new(big.Int), size.Sub(size, big.NewInt(1)))
}
