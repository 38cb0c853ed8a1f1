package lower

import (
	"pvsgo/runtime/types"
	"pvsgo/translate/typed"
)

// To PVS a bvec[N] is any array of N booleans, and a LAMBDA that makes one need not say so.
// So once a program uses bit vectors of some width, all its arrays of that many booleans have their notation.
type bitNotation struct {
	used    map[int64]bool          // widths; 0 stands for those that are not constant
	waiting map[int64][]*types.Type // arrays of booleans whose width is not in use yet
}

// noteArray gives the slot of the function type t the notation of bit vectors, if that is or becomes due.
func (n *bitNotation) noteArray(t *typed.Func, slot *types.Type) *types.Type {
	if slot.Result.Kind != types.Bool || len(slot.Params) != 1 || slot.Params[0].Kind != types.Number {
		return slot
	}
	var width int64
	if index := slot.Params[0]; index.Word() {
		if width = index.Hi.Int64() + 1; index.Lo.Sign() != 0 || width <= 0 {
			return slot
		}
	}
	if n.used == nil {
		n.used, n.waiting = map[int64]bool{}, map[int64][]*types.Type{}
	}
	n.waiting[width] = append(n.waiting[width], slot)
	if cell := t.Range.Written(); n.used[width] || cell != nil && cell.Decl.Is("bit", "bit") {
		for _, array := range n.waiting[width] {
			array.Notation = types.Bits
		}
		n.used[width], n.waiting[width] = true, nil
	}
	return slot
}
