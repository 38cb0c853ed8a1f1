package table

// To settle a table is to compute cells that the spec may never read. One of those
// may take hours, or never end, and Go cannot stop it. So the cells are computed
// on trial: by another goroutine, which the run leaves behind if it takes too long.
//
// Invariants:
//
//   - A goroutine on trial touches only its rule, which is pure, and its own slice.
//   - A LAMBDA has no new trial while one that was left behind is still in a cell.
//   - After a wait in vain, the run goes on lazily for as long, and then waits twice as long.
//     So waiting and laziness each cost at most a few times what the other would have.

import (
	"reflect"
	"runtime"
	"sync/atomic"
	"time"
	"unsafe"

	"pvsgo/runtime/fault"
)

const (
	firstPatience   = 500 * time.Millisecond
	patiencePerCell = time.Microsecond

	// A trial costs microseconds. A LAMBDA that has passed so many needs none for its small tables.
	trustedAfter    = 256
	maxTrustedCells = 1 << 14
)

type outcome uint8

const (
	filled    outcome = iota
	failed            // a cell has no value, or memory is short
	postponed         // the cells take too long for now
)

// A record is how the trials of one LAMBDA have gone.
type record struct {
	passed   atomic.Int32 // since the last that was left behind
	stuck    atomic.Int32 // goroutines that were left behind, and still run
	patience atomic.Int64 // the time that the last of those was given
	restAt   atomic.Int64 // the time since started before which there is no trial
}

var (
	records [509]record // by the address of the code: two that collide only share a reputation
	started = time.Now()
)

func (r *Rule[T]) record() *record {
	code := r.written
	if code == nil {
		code = r.at
	}
	return &records[reflect.ValueOf(code).Pointer()%uintptr(len(records))]
}

// A stretch is the offsets of cells from start up to but excluding end.
type stretch struct{ start, end int }

// allCells returns every value of l. It does not call the rule for a cell that has been written.
func (l *layer[T]) allCells() ([]T, outcome) {
	size, lo, rule := l.hi-l.lo+1, l.lo, l.base.rule
	if rule != nil && rule.record().resting() {
		return nil, postponed
	}
	if !fault.Affords(size * int64(unsafe.Sizeof(*new(T)))) {
		return nil, failed
	}
	cells := make([]T, size)
	if rule == nil {
		l.storeWrites(cells, func(s stretch) { copy(cells[s.start:s.end], l.base.cells[lo+int64(s.start)-l.base.lo:]) })
		return cells, filled
	}
	if size <= maxTrustedCells && rule.record().passed.Load() >= trustedAfter {
		return cells, attempt(func() {
			l.storeWrites(cells, func(s stretch) {
				for at := s.start; at < s.end; at++ {
					cells[at] = rule.at(lo + int64(at))
				}
			})
		})
	}
	var unwritten []stretch
	l.storeWrites(cells, func(s stretch) { unwritten = append(unwritten, s) })
	return cells, rule.record().try(size, func(left *atomic.Bool) {
		for _, s := range unwritten {
			for at := s.start; at < s.end && !left.Load(); at++ {
				cells[at] = rule.at(lo + int64(at))
			}
		}
	})
}

// storeWrites puts the written values of l in cells, and passes each stretch between them to rest.
func (l *layer[T]) storeWrites(cells []T, rest func(stretch)) {
	next := 0
	l.indexed.leaves(func(leaf *node) bool {
		at := int(indexOf(leaf.path) - l.lo)
		if next < at {
			rest(stretch{next, at})
		}
		cells[at], next = *leaf.content.(*T), at+1
		return true
	})
	if next < len(cells) {
		rest(stretch{next, len(cells)})
	}
}

func attempt(compute func()) outcome {
	if fault.Catch(compute) != nil {
		return failed
	}
	return filled
}

func (r *record) resting() bool {
	return r.patience.Load() != 0 && (r.stuck.Load() > 0 || int64(time.Since(started)) < r.restAt.Load())
}

// try runs compute on trial. That returns early once it has been left behind.
func (r *record) try(cells int64, compute func(left *atomic.Bool)) outcome {
	var (
		left     atomic.Bool // also set at the end: whoever sets it first has the say
		result   outcome
		returned bool
	)
	ended := make(chan any, 1)
	go func() {
		defer func() {
			if ended <- recover(); left.Swap(true) {
				r.stuck.Add(-1)
			}
		}()
		result, returned = attempt(func() { compute(&left) }), true
	}()
	patience := max(firstPatience+time.Duration(cells)*patiencePerCell, 2*time.Duration(r.patience.Load()))
	timer := time.NewTimer(patience)
	defer timer.Stop()
	var raised any
	select {
	case raised = <-ended:
	case <-timer.C:
		if !left.Swap(true) {
			r.stuck.Add(1)
			r.passed.Store(0)
			r.restAt.Store(int64(time.Since(started) + patience))
			r.patience.Store(int64(patience))
			return postponed
		}
		raised = <-ended
	}
	if raised != nil {
		panic(raised)
	} else if !returned {
		runtime.Goexit()
	}
	r.passed.Store(min(r.passed.Load()+1, trustedAfter))
	return result
}
