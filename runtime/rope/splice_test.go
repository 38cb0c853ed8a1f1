package rope

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/num"
	"pvsgo/runtime/table"
)

// edited replaces so many cells of t, from the index at on, with the added ones.
func edited(t *table.Table[int], at, removed int, added ...int) *table.Table[int] {
	size := int(table.Size(t)) - removed + len(added)
	n := func(i int) num.Num { return num.Int(int64(i)) }
	t.Share()
	return SpliceLazy(int64(size-1), func(i int64) int { return added[int(i)-at] }, nil,
		Piece[int]{End: n(at), From: t}, Piece[int]{End: n(at + len(added))}, Piece[int]{End: n(size), From: t, Shift: n(removed - len(added))})
}

func TestSplicesLeaveEveryVersionRight(t *testing.T) {
	type version struct {
		table *table.Table[int]
		cells []int
	}
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 0))
		versions := []version{{table.Of[int](nil), nil}}
		for step := range 600 {
			old := versions[len(versions)-1]
			if r.IntN(30) == 0 {
				old = versions[max(0, len(versions)-1-r.IntN(5))]
			}
			size := len(old.cells)
			at, removed, added := size, 0, []int{step}
			switch kind := r.IntN(8 + int(seed)*10); {
			case size == 0:
			case kind == 0:
				at, removed, added = size-1, 1, nil
			case kind == 1:
				at, removed = r.IntN(size), r.IntN(2)
			case kind == 2:
				at = r.IntN(size)
				old.table.Share()
				versions = append(versions, version{old.table.Set(int64(at), -step, ""), slices.Replace(slices.Clone(old.cells), at, at+1, -step)})
				continue
			case kind%4 == 3:
				at, removed, added = 0, 1, nil
			}
			versions = append(versions, version{edited(old.table, at, removed, added...), slices.Replace(slices.Clone(old.cells), at, at+removed, added...)})
		}
		for i, v := range versions {
			if got, err := v.table.Slice(); err != nil || !slices.Equal(got, v.cells) {
				t.Fatalf("seed %d, version %d: got %v, %v; want %v", seed, i, got, err, v.cells)
			}
		}
	}
}

func TestAQueueStaysFlat(t *testing.T) {
	queue := table.Of[int](nil)
	for i := range 3000 {
		if queue = edited(queue, int(table.Size(queue)), 0, i); i%3 == 2 {
			queue = edited(queue, 0, 1)
		}
		if table.Readable(queue) == nil {
			t.Fatalf("the queue is not flat after %d pushes", i+1)
		}
	}
}

func TestACellWithNoValueFaultsOnlyItsReader(t *testing.T) {
	from := table.Of(nil, 7)
	rule := func(i int64) int { return from.Get(i, "") }
	for _, last := range []Piece[int]{{End: num.Int(2)}, {End: num.Int(2), From: from}} {
		made := SpliceLazy(1, rule, nil, Piece[int]{End: num.Int(1), From: from}, last)
		if made.Get(0, "") != 7 || fault.Catch(func() { made.Get(1, "") }) == nil {
			t.Errorf("wrong cells with the last piece %v", last)
		}
	}
}
