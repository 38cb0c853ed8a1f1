package table

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"pvsgo/runtime/fault"
)

const site = "a.pvs:1:2"

// A word is a key whose hashes collide.
type word string

func (w word) Hash() uint64     { return uint64(w[0]%8) * 0x1111111111111111 }
func (w word) Equal(k Key) bool { return k == Key(w) }
func (w word) String() string   { return string(w) }

// A version pairs a table with the plain maps that it should equal.
type version struct {
	table   *Table[int64]
	indexed map[int64]int64
	keyed   map[word]int64
}

// A family is the versions of one table.
type family struct {
	base     span
	isSparse bool
	versions []version
}

func initial(i int64) int64 { return i*7 + 1 }

func newFamily(r *rand.Rand) *family {
	size := []int64{0, 1, 5, maxCopied, maxCopied + 1, 300, maxEager + 1}[r.IntN(7)]
	lo := []int64{0, 0, 0, -3, 10, math.MinInt64, math.MaxInt64 - size}[r.IntN(7)]
	if size == 0 {
		lo = 0
	}
	f := &family{base: span{lo, lo + size - 1}}
	var t *Table[int64]
	switch kind := r.IntN(6); {
	case kind == 0:
		f.base, f.isSparse = span{math.MinInt64, math.MaxInt64}, true
		t = Sparse(func(k Key) int64 {
			if i, ok := asIndex(k); ok {
				return initial(i)
			}
			return -1
		}, nil)
	case kind == 1:
		f.base = span{math.MinInt64, math.MaxInt64}
		t = Lazy(f.base.lo, f.base.hi, initial, nil)
	case kind == 2:
		t = Lazy(lo, f.base.hi, initial, nil).KeepLazy()
	case kind == 3 && lo == 0:
		cells := make([]int64, size)
		for i := range cells {
			cells[i] = initial(int64(i))
		}
		t = Of(nil, cells...)
	default:
		t = Lazy(lo, f.base.hi, initial, nil)
	}
	f.versions = []version{{t, map[int64]int64{}, map[word]int64{}}}
	return f
}

func (f *family) index(r *rand.Rand) int64 {
	switch r.IntN(8) {
	case 0:
		return f.base.hi + r.Int64N(6)
	case 1:
		return f.base.lo - r.Int64N(3)
	case 2, 3:
		return f.base.lo + r.Int64N(20)
	}
	return f.base.lo + int64(r.Uint64N(max(1, uint64(f.base.hi-f.base.lo))))
}

func (f *family) want(v version, i int64) (int64, bool) {
	if value, ok := v.indexed[i]; ok {
		return value, true
	}
	return initial(i), f.base.has(i)
}

func (f *family) checkRead(t *testing.T, v version, i int64) {
	var got int64
	err := fault.Catch(func() { got = v.table.Get(i, site) })
	if want, ok := f.want(v, i); ok != (err == nil) || ok && got != want {
		t.Fatalf("at %d over %v: got %d, %v; want %d, %v", i, f.base, got, err, want, ok)
	}
}

func (f *family) checkWrites(t *testing.T, v version) {
	var indexes []int64
	for i, got := range Writes(v.table) {
		if want, ok := f.want(v, i); !ok || got != want || len(indexes) > 0 && i <= indexes[len(indexes)-1] {
			t.Fatalf("Writes yields %d at %d, want %d in order", got, i, want)
		}
		indexes = append(indexes, i)
	}
	if v.table.Rule() != nil && !slices.Equal(indexes, slices.Sorted(maps.Keys(v.indexed))) {
		t.Fatalf("Writes yields %v, want those of %v", indexes, v.indexed)
	}
	if lo, hi, ok := v.table.Bounds(); ok && v.table.Rule() == nil && int64(len(indexes)) != hi-lo+1 {
		t.Fatalf("Writes yields %d cells of %d to %d", len(indexes), lo, hi)
	}
	var keys []word
	for k, got := range KeyWrites(v.table) {
		if keys = append(keys, k.(word)); got != v.keyed[k.(word)] || got != v.table.GetKey(k, site) {
			t.Fatalf("KeyWrites yields %d at %s, want %v", got, k, v.keyed)
		}
	}
	if !slices.Equal(keys, slices.Sorted(maps.Keys(v.keyed))) {
		t.Fatalf("KeyWrites yields %v, want those of %v", keys, v.keyed)
	}
}

func (f *family) checkDifferences(t *testing.T, a, b version) {
	indexes, keys, ok := Differences(a.table, b.table)
	if ok != (a.table.Rule() == b.table.Rule()) || !slices.IsSorted(indexes) {
		t.Fatalf("Differences gives %v, %v", indexes, ok)
	}
	for _, v := range []version{a, b} {
		for i := range v.indexed {
			if _, listed := slices.BinarySearch(indexes, i); ok && a.indexed[i] != b.indexed[i] && !listed {
				t.Fatalf("Differences leaves out %d", i)
			}
		}
		for k := range v.keyed {
			if ok && a.keyed[k] != b.keyed[k] && !slices.Contains(keys, Key(k)) {
				t.Fatalf("Differences leaves out %s", k)
			}
		}
	}
}

func TestAgainstMaps(t *testing.T) {
	for seed := range uint64(400) {
		r := rand.New(rand.NewPCG(seed, 1))
		f := newFamily(r)
		keepOneIn, extends := 1+r.IntN(40), r.IntN(3) == 0
		for step := range int64(600) {
			v := &f.versions[len(f.versions)-1]
			if r.IntN(10) == 0 {
				v = &f.versions[r.IntN(len(f.versions))]
			}
			if r.IntN(keepOneIn) == 0 {
				v.table.Share()
				f.versions = append(f.versions, version{v.table, maps.Clone(v.indexed), maps.Clone(v.keyed)})
				v = &f.versions[len(f.versions)-1]
			}
			i, value := f.index(r), step+1
			_, inDomain := f.want(*v, i)
			switch {
			case f.isSparse && r.IntN(2) == 0:
				k := word(rune('a' + r.IntN(26)))
				v.table, v.keyed[k] = v.table.SetKey(k, value, site), value
			case inDomain:
				v.table, v.indexed[i] = v.table.Set(i, value, site), value
			case extends:
				v.table, v.indexed[i] = v.table.Extend(i, value), value
			case fault.Catch(func() { v.table.Set(i, value, site) }) == nil:
				t.Fatalf("seed %d: wrote %d, outside %v", seed, i, f.base)
			}
			old := f.versions[r.IntN(len(f.versions))]
			f.checkRead(t, old, i)
			f.checkRead(t, old, f.index(r))
			if step%100 == 99 {
				f.checkWrites(t, old)
				f.checkDifferences(t, old, *v)
			}
		}
	}
}

func TestNestedAgainstMaps(t *testing.T) {
	type grid = *Table[*Table[int64]]
	type state struct {
		grid  grid
		cells map[[2]int64]int64
	}
	for seed := range uint64(120) {
		r := rand.New(rand.NewPCG(seed, 2))
		rows, columns := []int64{3, 100, maxEager + 1}[seed%3], []int64{2, 80}[r.IntN(2)]
		newRow := func(int64) *Table[int64] { return Lazy(0, columns-1, func(int64) int64 { return 0 }, nil) }
		if row := newRow(0); r.IntN(2) == 0 {
			row.Share()
			newRow = func(int64) *Table[int64] { return row }
		}
		states := []state{{Lazy(0, rows-1, newRow, (*Table[int64]).Share), map[[2]int64]int64{}}}
		if r.IntN(4) == 0 {
			states[0].grid = sparseInts(newRow, (*Table[int64]).Share)
		}
		for step := range int64(500) {
			s := &states[r.IntN(len(states))]
			if r.IntN(30) == 0 {
				s.grid.Share()
				states = append(states, state{s.grid, maps.Clone(s.cells)})
				s = &states[len(states)-1]
			}
			i, j := r.Int64N(min(rows, 12)), r.Int64N(columns)
			s.grid = s.grid.Set(i, s.grid.Get(i, site).Set(j, step+1, site), site)
			s.cells[[2]int64{i, j}] = step + 1
			for _, s := range states {
				if got, want := s.grid.Get(i, site).Get(j, site), s.cells[[2]int64{i, j}]; got != want {
					t.Fatalf("seed %d, step %d: got %d at (%d, %d), want %d", seed, step, got, i, j, want)
				}
			}
		}
	}
}

// Run with -race: each of these tables settles while others read and update it.
func TestSharedBetweenGoroutines(t *testing.T) {
	const size = 200
	row := func(i int64) *Table[int64] { return Of(nil, i) }
	for round := range 30 {
		shared := Lazy(0, size-1, row, (*Table[int64]).Share)
		if round%3 == 1 {
			shared = shared.Set(0, row(0), site)
			shared.Share()
			shared = shared.Set(1, row(1), site)
		} else if round%3 == 2 {
			shared = sparseInts(row, (*Table[int64]).Share).Set(1, row(1), site)
		}
		shared.Share()
		var group sync.WaitGroup
		for worker := range int64(4) {
			group.Go(func() {
				for step := range int64(4 * size) {
					i := step % size
					shared.Share()
					if step%50 == 49 {
						mine := shared.Set(i, shared.Get(i, site).Set(0, -worker, site), site)
						mine.Share()
						if got := mine.Get(i, site).Get(0, site); got != -worker {
							t.Errorf("worker %d reads %d in its own version", worker, got)
						}
					}
					if got := fmt.Sprint(shared.Get(i, site).Get(0, site)); got != fmt.Sprint(i) {
						t.Errorf("got %s at %d", got, i)
					}
				}
			})
		}
		group.Wait()
	}
}

// sparseInts is Sparse for a domain of indexes alone, which it reads without allocating.
func sparseInts[T any](f func(int64) T, share func(T)) *Table[T] {
	return sparse(&Rule[T]{at: f}, share)
}
