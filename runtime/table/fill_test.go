package table

import (
	"sync/atomic"
	"testing"
	"time"
)

func TestACellThatStallsHoldsUpOnlyItsReader(t *testing.T) {
	release := make(chan struct{})
	var stalled atomic.Int32
	squares := Lazy(0, 59, func(i int64) int64 {
		if i == 59 {
			stalled.Add(1)
			<-release
		}
		return i * i
	}, nil)
	for i := range int64(5000) {
		if squares = squares.Set(0, i, ""); squares.Get(i%58+1, "") != (i%58+1)*(i%58+1) || squares.Get(0, "") != i {
			t.Fatalf("wrong cell in round %d", i)
		}
	}
	if stalled.Load() > 1 || squares.Rule() == nil {
		t.Errorf("the cell was begun %d times, and the rule is %v", stalled.Load(), squares.Rule())
	}
	record := squares.Rule().record()
	close(release)
	for record.resting() {
		time.Sleep(10 * time.Millisecond)
	}
	if squares = squares.Set(0, 7, ""); squares.Rule() != nil || squares.Get(59, "") != 59*59 || squares.Get(0, "") != 7 {
		t.Error("the table did not settle once its cell could end")
	}
	record.patience.Store(0) // another test's LAMBDA may share it
}
