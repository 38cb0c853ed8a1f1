package value

// A bit vector is written with the prelude's nat2bv, in which cell i has the weight 2^i, as it has
// for bv2nat. The prelude's bv, which PVSio prints, gives cell 0 the greatest weight.

import (
	"math/big"
	"slices"
	"strconv"

	"pvsgo/runtime/types"
)

// IsBitVector reports whether v is printed as a number: it has that notation, and every bit is known.
func (v Value) IsBitVector() bool {
	t := v.Table()
	return t != nil && t.typ.Notation == types.Bits && t.Complete() && t.lo == 0 && t.hi >= 0 && t.known()
}

func (p *printer) bitVector(bits []Value) {
	const digitBits, digits = 4, "0123456789ABCDEF"
	var text []byte
	for nibble := range slices.Chunk(bits, digitBits) {
		digit := 0
		for i, bit := range nibble {
			digit |= bit.Tag() << i
		}
		text = append(text, digits[digit])
	}
	slices.Reverse(text)
	p.write("nat2bv[", strconv.Itoa(len(bits)), "](0x", string(text), ")")
}

// declaredWidth returns the width of a type of bit vectors, or 0 if it is none or its width is not constant.
func declaredWidth(t *types.Type) int64 {
	if t.Notation != types.Bits || !t.Params[0].Word() || t.Params[0].Hi.Int64() >= maxCells {
		return 0
	}
	return t.Params[0].Hi.Int64() + 1
}

// bits reads a number that fits a width, and returns its bits from the lowest up.
func (r *reader) bits(width int64) []Value {
	r.skipSpace()
	start := r.at
	if width > maxCells-r.cells {
		r.fail(start, "the bit vectors and LAMBDAs of a value fill at most %d cells", maxCells)
	}
	r.cells += width
	x := r.number(types.Real).Num().Rat()
	if !x.IsInt() || x.Sign() < 0 || int64(x.Num().BitLen()) > width {
		r.fail(start, "a vector of %d bits holds a whole number from 0 to 2^%[1]d - 1", width)
	}
	bits := make([]Value, width)
	for i := range bits {
		bits[i] = Bool(x.Num().Bit(i) == 1)
	}
	return bits
}

var widthType = types.Range(new(big.Int), big.NewInt(maxCells))

// appliedBits reads the "[8](0x41)" after nat2bv or bv. The width may be left out if t gives it.
func (r *reader) appliedBits(t *types.Type) []Value {
	width := declaredWidth(t)
	if width == 0 || !r.peek("(") {
		r.expect("[")
		width = r.number(widthType).n
		r.expect("]")
	}
	r.expect("(")
	bits := r.bits(width)
	r.expect(")")
	return bits
}
