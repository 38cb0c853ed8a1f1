package search

import (
	"math/bits"
	"slices"
	"sync/atomic"
)

// visited is the queue and the visited set in one.
//
// Each state is stored once, in blocks that never move, in the order found. The index is a table of 2^k slots
// with linear probing. A slot is 0, or holds a state's id plus 1 in its low k bits and a tag from the state's
// hash in the others. A tag only spares comparisons: two states are the same only if all their words are.
// The index says nothing that the blocks do not, so to grow it is freed first and then built again.
//
// A formula is left out of the hash, so states with the same concrete part lie in one run of slots.
// Any number of goroutines may read at once, while nothing is added.
type visited struct {
	width    int
	concrete uint64 // the bits of the last word that are hashed
	count    int

	blocks     [][]uint64
	blockShift uint // a block holds 1<<blockShift states

	slots []uint32
	mask  uint32 // len(slots) - 1, which is also the bits of a slot that hold an id
}

const (
	blockWords   = 1 << 18 // at least; one huge page
	initialSlots = 1 << 10
	maxSlots     = 1 << 32
	hugeSlots    = 1 << 19
	probeBatch   = 256 // first slots that are loaded together, so that their cache misses overlap
)

func newVisited(width int, formulaMask uint64) *visited {
	return &visited{width: width, concrete: ^formulaMask, blockShift: uint(bits.Len(uint((blockWords - 1) / width)))}
}

func (v *visited) close() {
	for _, block := range v.blocks {
		release(block)
	}
	release(v.slots)
	*v = visited{}
}

func (v *visited) state(id StateID) []uint64 {
	at := int(id&(1<<(v.blockShift&31)-1)) * v.width
	return v.blocks[id>>(v.blockShift&31)][at : at+v.width : at+v.width]
}

// word is state for a width of 1.
func (v *visited) word(id StateID) uint64 { return v.blocks[id/blockWords][id%blockWords] }

// nonzero is 1 or 0, with no branch.
func nonzero(word uint64) int { return int((word | -word) >> 63) }

func mix(word uint64) uint64 {
	high, low := bits.Mul64(word^0x2d358dccaa6c78a5, 0x9e3779b97f4a7c15)
	word = (high ^ low) * 0xd6e8feb86659fd93
	return word ^ word>>32
}

// hash gives the first slot in its low half and the tag in its high half.
func (v *visited) hash(state []uint64) uint64 {
	h := mix(state[len(state)-1] & v.concrete)
	for _, word := range state[:len(state)-1] {
		h = mix(h ^ word)
	}
	return h
}

// find returns whether state is stored, and if not, the empty slot where it belongs.
// Unless it met the same tag, no stored state has the same concrete part.
func (v *visited) find(state []uint64, hash uint64) (at uint32, found, metTag bool) {
	slots, mask, tag := v.slots, v.mask, uint32(hash>>32)
	for at = uint32(hash) & mask; slots[at] != 0; at = (at + 1) & mask {
		if slot := slots[at]; slot^tag <= mask {
			if slices.Equal(v.state(StateID(slot&mask-1)), state) {
				return at, true, true
			}
			metTag = true
		}
	}
	return at, false, metTag
}

// touch loads the first slot of each hash. Go has no prefetch, but loads that no branch waits for overlap as well.
//
//go:noinline
func (v *visited) touch(hashes []uint64) (sum uint32) {
	slots, mask := v.slots, v.mask
	for _, hash := range hashes {
		sum += slots[uint32(hash)&mask]
	}
	return sum
}

// candidates are states, end to end, with their hashes.
type candidates struct{ states, hashes []uint64 }

// appendUnknown appends to out those of in that are not stored.
func (v *visited) appendUnknown(out *candidates, in candidates) {
	v.touch(in.hashes)
	switch v.width {
	case 1:
		v.appendUnknownWords(out, in)
		return
	case 2:
		v.appendUnknownPairs(out, in)
		return
	}
	for i, hash := range in.hashes {
		state := in.states[i*v.width : (i+1)*v.width]
		if _, found, _ := v.find(state, hash); !found {
			out.states, out.hashes = append(out.states, state...), append(out.hashes, hash)
		}
	}
}

func (v *visited) appendUnknownWords(out *candidates, in candidates) {
	slots, mask := v.slots, v.mask
next:
	for i, hash := range in.hashes {
		word, tag := in.states[i], uint32(hash>>32)
		for at := uint32(hash) & mask; slots[at] != 0; at = (at + 1) & mask {
			if slot := slots[at]; slot^tag <= mask && v.word(StateID(slot&mask-1)) == word {
				continue next
			}
		}
		out.states, out.hashes = append(out.states, word), append(out.hashes, hash)
	}
}

func (v *visited) appendUnknownPairs(out *candidates, in candidates) {
	const blockPairs = blockWords / 2
	slots, mask := v.slots, v.mask
next:
	for i, hash := range in.hashes {
		first, second, tag := in.states[2*i], in.states[2*i+1], uint32(hash>>32)
		for at := uint32(hash) & mask; slots[at] != 0; at = (at + 1) & mask {
			if slot := slots[at]; slot^tag <= mask {
				id := slot&mask - 1
				if stored := (*[2]uint64)(v.blocks[id/blockPairs][id%blockPairs*2:]); (stored[0]^first)|(stored[1]^second) == 0 {
					continue next
				}
			}
		}
		out.states, out.hashes = append(out.states, first, second), append(out.hashes, hash)
	}
}

// appendRivals appends the formulas that are stored with the concrete part of state, oldest first.
func (v *visited) appendRivals(formulas, state []uint64, hash uint64) []uint64 {
	last, start := v.width-1, len(formulas)
	for at := uint32(hash) & v.mask; v.slots[at] != 0; at = (at + 1) & v.mask {
		if slot := v.slots[at]; slot^uint32(hash>>32) <= v.mask {
			id := StateID(slot&v.mask - 1)
			if other := v.state(id); (other[last]^state[last])&v.concrete == 0 && slices.Equal(other[:last], state[:last]) {
				formulas = append(formulas, uint64(id))
			}
		}
	}
	slices.Sort(formulas[start:])
	for i := start; i < len(formulas); i++ {
		formulas[i] = v.state(StateID(formulas[i]))[last] &^ v.concrete
	}
	return formulas
}

// add stores a state in the slot that find gave. There must be room.
func (v *visited) add(state []uint64, hash uint64, at uint32) {
	if v.width == 1 {
		v.blocks[v.count/blockWords][v.count%blockWords] = state[0]
	} else {
		copy(v.state(StateID(v.count)), state)
	}
	v.count++
	v.slots[at] = uint32(hash>>32)&^v.mask | uint32(v.count)
}

// room is how many states can be added before the next call of grow.
func (v *visited) room() int { return min(len(v.blocks)<<v.blockShift, v.indexCapacity()) - v.count }

func (v *visited) indexCapacity() int { return len(v.slots) / 4 * 3 }

func (v *visited) bytes() int64 { return int64(v.count)*int64(v.width)*8 + int64(len(v.slots))*4 }

// grow makes room for a state or more, unless the index would take more than spare bytes more, or the system refuses.
// After a failure the states can still be read, but not looked up.
func (v *visited) grow(spare int64, workers int) bool {
	if v.count == len(v.blocks)<<v.blockShift {
		block := allocate[uint64](v.width<<v.blockShift, len(v.blocks) > 0)
		if block == nil {
			return false
		}
		v.blocks = append(v.blocks, block)
	}
	if v.count < v.indexCapacity() {
		return true
	}
	size := max(2*len(v.slots), initialSlots)
	if int64(size) > maxSlots || int64(size-len(v.slots))*4 > spare {
		return false
	}
	release(v.slots)
	v.slots, v.mask = allocate[uint32](size, size >= hugeSlots), uint32(size-1)
	if v.slots == nil {
		return false
	}
	workers = min(workers, 1+v.count>>15)
	inParallel(workers, func(w int) { v.index(v.count*w/workers, v.count*(w+1)/workers, workers > 1) })
	return true
}

// index enters the states from first up to end. If shared, other goroutines are entering others.
func (v *visited) index(first, end int, shared bool) {
	var hashes [probeBatch]uint64
	slots, mask := v.slots, v.mask
	for ; first < end; first += probeBatch {
		batch := hashes[:min(probeBatch, end-first)]
		for i := range batch {
			batch[i] = v.hash(v.state(StateID(first + i)))
		}
		for _, hash := range batch {
			atomic.LoadUint32(&slots[uint32(hash)&mask]) // as touch, beside writers
		}
		for i, hash := range batch {
			at, slot := uint32(hash)&mask, uint32(hash>>32)&^mask|uint32(first+i+1)
			for atomic.LoadUint32(&slots[at]) != 0 || shared && !atomic.CompareAndSwapUint32(&slots[at], 0, slot) {
				at = (at + 1) & mask
			}
			if !shared {
				slots[at] = slot
			}
		}
	}
}
