package table

import (
	"testing"

	"pvsgo/runtime/fault"
)

func TestProbesOfAVastTable(t *testing.T) {
	old := Lazy(0, 1<<30, func(i int64) int64 {
		if i == 13 {
			fault.Raise("", "unlucky")
		}
		return -i
	}, nil).Set(5, 50, "")
	old.Share()
	if Place(old, 5) != nil {
		t.Error("a shared table may be overwritten")
	}
	next := old.Set(6, 60, "")
	for i, want := range map[int64]int64{5: 50, 6: 60, 7: -7} {
		if got, ok := Probe(next, i); !ok || got != want || *Place(next, i) != want {
			t.Errorf("cell %d is %d, %v; want %d", i, got, ok, want)
		}
		if *Place(next, i) = 1; next.Get(i, "") != 1 || old.Get(i, "") == 1 {
			t.Errorf("the write at %d went to the wrong version", i)
		}
	}
	for _, i := range []int64{-1, 13, 1<<30 + 1} {
		if _, ok := Probe(next, i); ok || Place(next, i) != nil {
			t.Errorf("cell %d has a value", i)
		}
	}
}

func TestRememberingComputesOnlyWhatIsReadAndOnce(t *testing.T) {
	calls := 0
	rows := Remembering(Lazy(1, 100, func(i int64) *Table[int64] { calls++; return Of(nil, i) }, (*Table[int64]).Share))
	for i := range int64(1000) {
		if row := rows.Get(i%3+1, ""); row.Get(0, "") != i%3+1 || row.Set(0, 0, "").Get(0, "") != 0 {
			t.Fatalf("wrong row in round %d", i)
		}
	}
	if calls != 3 {
		t.Errorf("%d calls, want 3", calls)
	}
}

func TestCellsAtHandFollowWrites(t *testing.T) {
	table, want := Lazy(0, 1<<30, func(int64) int64 { return 0 }, nil), map[int64]int64{}
	for n := range int64(20 * recentAfter) {
		i := n * n % 7 * recentCells / 2
		if got := table.Get(i, ""); got != want[i] {
			t.Fatalf("round %d: cell %d is %d, want %d", n, i, got, want[i])
		}
		if n%(3*recentAfter) == 0 {
			table.Share()
		}
		if n > 2*recentAfter && n%(3*recentAfter) < 2*recentAfter && i != 0 { // the others stay frozen until there are notes
			continue
		}
		table, want[i] = table.Set(i, n, ""), n
	}
}
