package fast

import (
	"math"
	"slices"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A Heap holds the values of interned slots in a form that generated code can take apart and build.
//
// A word stands for a value: a number or a tag for itself, and anything else by its handle, the
// place of its cell in Words. A cell is a count of parts, a tag and the parts. The tag of a record is 0, and that of
// an array its first index. A datatype value has a part for each field of its type, which is 0 if its
// constructor lacks the field. No two cells are alike, so equal values have equal handles.
type Heap struct {
	Words []int64

	cells int
	index []int32 // handles by hash, with open addressing; 0 is free
	slots []conversions
	model Model
	parts []int64 // for With
}

// conversions remembers those of one interned slot. A zero stands for one not yet made.
type conversions struct {
	words   []int64 // by number, XOR missing
	numbers []int64 // by handle or small number, plus 1
}

// The layout of a cell.
const (
	TagAt   = 1
	PartsAt = 2
	// FirstHandle is that of the first cell. Code may read a part that means nothing, and 0 is left for those.
	FirstHandle = 1
)

const (
	// MaxNumber is the greatest magnitude of a number in a word. The sum of two cannot overflow.
	MaxNumber = 1 << 60
	// MaxCells is the length of the longest array in a heap.
	MaxCells = 1024
	// Unfit is the word for a value that has none, such as a fraction.
	Unfit = -MaxNumber - 1

	missing  = math.MinInt64
	maxWords = 1 << 20 // past this, the heap is emptied before the next state
)

// CellSize returns how far a cell with this many parts moves the next handle.
func CellSize(parts int) int64 { return int64(PartsAt + parts) }

func (h *Heap) reset(code *Code, model Model) {
	*h = Heap{Words: make([]int64, FirstHandle, 1024), index: make([]int32, 1024), slots: make([]conversions, code.Slots), model: model}
	for _, cell := range code.Constants {
		h.Cell(cell...)
	}
}

func hash(content []int64) int {
	sum := uint64(len(content))
	for _, word := range content {
		sum = (sum ^ sum>>29 + uint64(word)) * 0x9e3779b97f4a7c15
	}
	return int(sum >> 33)
}

func (h *Heap) content(handle int64) []int64 {
	return h.Words[handle+TagAt : handle+PartsAt+h.Words[handle]]
}

// Cell returns the handle of the cell with this tag and these parts.
func (h *Heap) Cell(content ...int64) int64 {
	place := h.find(content)
	if handle := h.index[place]; handle != 0 {
		return int64(handle)
	}
	handle := int64(len(h.Words))
	h.Words = append(append(h.Words, int64(len(content)-1)), content...)
	h.index[place] = int32(handle)
	if h.cells++; 4*h.cells > len(h.index) {
		old := h.index
		h.index = make([]int32, 2*len(old))
		for _, moved := range old {
			if moved != 0 {
				h.index[h.find(h.content(int64(moved)))] = moved
			}
		}
	}
	return handle
}

// find returns the place in the index that has this content, or is free for it.
func (h *Heap) find(content []int64) int {
	mask := len(h.index) - 1
	place := hash(content) & mask
	for h.index[place] != 0 && !slices.Equal(h.content(int64(h.index[place])), content) {
		place = (place + 1) & mask
	}
	return place
}

// Offset returns where the cell of an array has this index, or -1.
func (h *Heap) Offset(array, index int64) int64 {
	if i := index - h.Words[array+TagAt]; 0 <= i && i < h.Words[array] {
		return PartsAt + i
	}
	return -1
}

// With returns an array that has another word at an offset.
func (h *Heap) With(array, offset, word int64) int64 {
	h.parts = append(h.parts[:0], h.content(array)...)
	h.parts[offset-TagAt] = word
	return h.Cell(h.parts...)
}

// Load returns the word for the contents of an interned slot, or Unfit.
func (h *Heap) Load(slot int, number int64) int64 {
	if words := h.slots[slot].words; int(number) < len(words) && words[number] != 0 {
		return words[number] ^ missing
	}
	return h.load(slot, number)
}

func (h *Heap) load(slot int, number int64) int64 {
	word := h.word(h.model.Value(slot, uint64(number)))
	remember(&h.slots[slot].words, number, word^missing)
	return word
}

// Store returns the contents of an interned slot for a word, or -1 if the slot cannot hold it.
func (h *Heap) Store(slot int, word int64) int64 {
	if numbers := h.slots[slot].numbers; uint64(word) < uint64(len(numbers)) && numbers[word] != 0 {
		return numbers[word] - 1
	}
	return h.store(slot, word)
}

func (h *Heap) store(slot int, word int64) (number int64) {
	if fault.Catch(func() { number = int64(h.model.Number(slot, h.value(word, h.model.Type(slot)))) }) != nil {
		return -1
	}
	remember(&h.slots[slot].numbers, word, number+1)
	return number
}

// remember sets an item of a table, unless that would make the table too long.
func remember[T any](table *[]T, i int64, item T) {
	if 0 <= i && i < maxWords {
		*table = append(*table, make([]T, max(0, int(i)+1-len(*table)))...)
		(*table)[i] = item
	}
}

func (h *Heap) word(v value.Value) int64 {
	if n, ok := v.Index(); ok && -MaxNumber <= n && n <= MaxNumber {
		return n
	}
	tag, parts, ok := Spread(v)
	if !ok {
		return Unfit
	}
	content := append(make([]int64, 0, 1+len(parts)), tag)
	for _, part := range parts {
		content = append(content, h.word(part))
	}
	if slices.Contains(content, Unfit) {
		return Unfit
	}
	return h.Cell(content...)
}

// Spread returns the tag and the parts of the cell for v, if it can have one.
func Spread(v value.Value) (tag int64, parts []value.Value, ok bool) {
	switch v.Kind() {
	case value.KindRecord:
		return 0, v.Parts(), true
	case value.KindData:
		parts = make([]value.Value, len(v.Type().Fields))
		for i, field := range v.Type().Constructors[v.Tag()].Fields {
			parts[field] = v.Arg(i)
		}
		return int64(v.Tag()), parts, true
	case value.KindTable:
		if lo, hi, _ := v.Range(); v.Table().Complete() && -MaxNumber <= lo && hi <= MaxNumber && hi-lo < MaxCells {
			return lo, v.Table().Cells(), true
		}
	}
	return 0, nil, false
}

func (h *Heap) value(word int64, t *types.Type) value.Value {
	if t.Scalar() {
		return value.Key(t, word)
	}
	tag, words := h.Words[word+TagAt], h.content(word)[1:]
	var parts []value.Value
	switch t.Kind {
	case types.Func:
		for _, cell := range words {
			parts = append(parts, h.value(cell, t.Result))
		}
		return value.TableFrom(t, tag, parts...)
	case types.Record:
		for i, field := range t.Fields {
			parts = append(parts, h.value(words[i], field.Type))
		}
		return value.Record(t, parts...)
	}
	for _, i := range t.Constructors[tag].Fields {
		parts = append(parts, h.value(words[i], t.Fields[i].Type))
	}
	return value.Construct(t, int(tag), parts...)
}
