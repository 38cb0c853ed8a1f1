package table

import (
	"runtime"
	"slices"
	"testing"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/num"
)

func TestFaults(t *testing.T) {
	four := func() *Table[int64] { return Of[int64](nil, 1, 2, 3, 4) }
	huge := Number{num.MustParse("18446744073709551616")}
	for want, run := range map[string]func(){
		"index 7 is out of range 0 to 3":                    func() { four().Get(7, site) },
		"index -1 is out of range 0 to 3":                   func() { four().Set(-1, 0, site) },
		"index 0 is out of range 1 to 9":                    func() { Lazy(1, 9, initial, nil).Get(0, site) },
		"index 0 is out of range: the domain is empty":      func() { Of[int64](nil).Get(0, site) },
		"index 5 is not in the domain":                      func() { four().Extend(6, 0).Get(5, site) },
		"index 18446744073709551616 is out of range 0 to 3": func() { four().GetKey(huge, site) },
		"index w is not in the domain":                      func() { sparseInts(initial, nil).SetKey(word("w"), 0, site) },
	} {
		if err := fault.Catch(run); err == nil || err.Error() != site+": "+want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestNumbersAsKeys(t *testing.T) {
	third := num.MustParse("1/3")
	table := SparseNumbers(num.Neg, nil).SetKey(Number{num.Int(2)}, third, site).SetKey(Number{third}, num.Int(5), site)
	got := []string{
		table.Get(2, site).String(), table.Get(3, site).String(),
		table.GetKey(Number{num.MustParse("2/6")}, site).String(),
	}
	if want := []string{"1/3", "-3", "5"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFillingAGapRestoresBounds(t *testing.T) {
	table := Of[int64](nil, 1).Extend(2, 3)
	if _, _, ok := table.Bounds(); ok {
		t.Error("a domain with a gap has bounds")
	}
	if lo, hi, ok := table.Extend(1, 2).Bounds(); lo != 0 || hi != 2 || !ok {
		t.Errorf("got the bounds %d, %d, %v", lo, hi, ok)
	}
}

func TestWhenRulesAreCalled(t *testing.T) {
	for _, c := range []struct {
		name                string
		size, writes, reads int64
		keepLazy            bool
		calls               int
	}{
		{"untouched", 100, 0, 0, false, 0},
		{"few reads", 100, 0, 10, false, 10},
		{"many reads", 1600, 0, 1e5, false, 100 + freeCalls + 1600},
		{"small, one write", maxCopied, 1, 0, false, maxCopied},
		{"mid-sized, one write", 2000, 1, 0, false, 0},
		{"large, few writes", 1e6, 1000, 0, false, 0},
		{"large, many writes", 16000, 5000, 0, false, 16000 - 1000 - freeCalls},
		{"huge", MaxTabulated + 1, 5000, 0, false, 0},
		{"kept lazy", 100, 50, 1000, true, 500},
	} {
		calls := 0
		table := Lazy(0, c.size-1, func(i int64) int64 { calls++; return i }, nil)
		if c.keepLazy {
			table.KeepLazy()
		}
		for i := range c.writes {
			table = table.Set(i, 0, site)
		}
		for i := range c.reads {
			table.Get(i%c.size, site)
		}
		if calls != c.calls {
			t.Errorf("%s: %d calls, want %d", c.name, calls, c.calls)
		}
	}
}

func TestFaultInACellNobodyAskedFor(t *testing.T) {
	table := Lazy(0, 9, func(i int64) num.Num { return num.Div(num.Int(6), num.Int(i-5), site) }, nil)
	table = table.Set(1, num.Int(42), site)
	for range 100 {
		if a, b := table.Get(1, site).String(), table.Get(8, site).String(); a != "42" || b != "2" {
			t.Fatalf("got %s and %s", a, b)
		}
	}
	if fault.Catch(func() { table.Get(5, site) }) == nil {
		t.Error("the faulty cell has a value")
	}
}

func TestDifferencesAreFewBetweenCloseVersions(t *testing.T) {
	for _, parent := range []*Table[int64]{Of(nil, make([]int64, 5000)...), sparseInts(initial, nil).Set(9, 9, site)} {
		parent.Share()
		indexes, _, ok := Differences(parent.Set(4000, 1, site), parent.Set(3, 1, site))
		if !ok || !slices.Equal(indexes, []int64{3, 4000}) {
			t.Errorf("got %v, %v", indexes, ok)
		}
	}
}

// Everything allocated is counted, so these bound both copying and what is kept.
func TestBytesPerWrite(t *testing.T) {
	const steps = 50_000
	scattered := func(i, size int64) int64 { return i * 7919 % size }
	zeros := func(size int) *Table[num.Num] { return Of(nil, make([]num.Num, size)...) }
	for _, c := range []struct {
		name  string
		start *Table[num.Num]
		step  func(t *Table[num.Num], i int64) *Table[num.Num]
		limit uint64
	}{
		{"in place", zeros(1024), func(t *Table[num.Num], i int64) *Table[num.Num] {
			return t.Set(i%1024, num.Int(i), site)
		}, 0},
		{"sparse, in place", sparseInts(num.Int, nil), func(t *Table[num.Num], i int64) *Table[num.Num] {
			return t.Set(i%16<<40, t.Get(i, site), site)
		}, 0},
		{"every version kept", zeros(1024), func(t *Table[num.Num], i int64) *Table[num.Num] {
			t.Share()
			return t.Set(scattered(i, 1024), num.Int(i), site)
		}, 1200},
		{"every version also written aside", zeros(1 << 16), func(t *Table[num.Num], i int64) *Table[num.Num] {
			t.Share()
			t.Set(0, num.Int(i), site)
			return t.Set(scattered(i, 1<<16), num.Int(i), site)
		}, 3000},
		{"one old version written again and again", zeros(1 << 16), func(t *Table[num.Num], i int64) *Table[num.Num] {
			t.Share()
			if next := t.Set(scattered(i, 1<<16), num.Int(i), site); i < 1<<16/cellsPerPayment {
				return next
			}
			return t
		}, 1200},
		{"appended", zeros(0), func(t *Table[num.Num], i int64) *Table[num.Num] {
			return t.Extend(i, num.Int(i))
		}, 120},
		{"appended, every version kept", zeros(0), func(t *Table[num.Num], i int64) *Table[num.Num] {
			t.Share()
			return t.Extend(i, num.Int(i))
		}, 1200},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		table := c.start
		for i := range int64(steps) {
			table = c.step(table, i)
		}
		runtime.ReadMemStats(&after)
		got := (after.TotalAlloc - before.TotalAlloc) / steps
		if t.Logf("%s: %d bytes a step", c.name, got); got > c.limit {
			t.Errorf("%s: want at most %d", c.name, c.limit)
		}
	}
}

var sink int64

func BenchmarkSlice(b *testing.B) {
	cells := make([]int64, 1024)
	for i := range int64(b.N) {
		cells[i&1023] = cells[i*7&1023] + i
	}
	sink = cells[0]
}

func BenchmarkInPlace(b *testing.B) {
	t := Of(nil, make([]int64, 1024)...)
	for i := range int64(b.N) {
		t = t.Set(i&1023, t.Get(i*7&1023, site)+i, site)
	}
}

func BenchmarkSharedAtEveryStep(b *testing.B) {
	t := Of(nil, make([]num.Num, 1024)...)
	for i := range int64(b.N) {
		t.Share()
		t = t.Set(i*7919&1023, t.Get(i*7&1023, site), site)
	}
}

func BenchmarkSparseInPlace(b *testing.B) {
	t := sparseInts(initial, nil)
	for i := range int64(b.N) {
		t = t.Set(i&65535<<20, t.Get(i*7&65535<<20, site), site)
	}
}
