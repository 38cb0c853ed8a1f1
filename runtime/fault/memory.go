package fault

// Go cannot recover from an allocation that fails, and the system kills a process that
// takes too much. So a guard looks at the process at intervals, and stops it first.
//
// Vocabulary:
//
//   - The budget is what the process holds, plus what the system would still give it.
//   - A shortage is when the data in use take most of the budget. The rest
//     is for the collector, and for what is allocated between two looks.

import (
	"math"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"time"
)

// Shares of the budget, in percent.
const (
	// LiveShare is for the data in use.
	LiveShare      = 70
	collectorShare = 80 // the collector works harder to stay within it
	heldShare      = 90 // with garbage
)

const (
	lookInterval = 20 * time.Millisecond
	// grace is how long an interpreter has to take up a shortage, before the process ends.
	grace = 200 * time.Millisecond
	// staleAfter is how far the process may grow or shrink before the system is asked again.
	staleAfter = 32 << 20
)

var (
	ceiling atomic.Int64 // GOMEMLIMIT, or the largest number; 0 without a guard
	short   atomic.Int64 // the budget, during a shortage that nobody has taken up
)

// A usage is in bytes.
type usage struct{ mapped, held, live, stacks int64 }

func measure() usage {
	s := []metrics.Sample{
		{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"},
		{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"},
	}
	metrics.Read(s)
	at := func(i int) int64 { return int64(s[i].Value.Uint64()) }
	return usage{mapped: at(0), held: at(0) - at(1), live: at(2), stacks: at(3)}
}

func (u usage) budget() int64 {
	memory, addresses := systemRoom()
	return min(ceiling.Load(), u.held+memory, u.mapped+addresses)
}

// exceeds reports whether u and so many more bytes make a shortage.
func (u usage) exceeds(budget, more int64) bool {
	if runtime.NumGoroutine() < FewGoroutines {
		more += 2 * u.stacks // Go moves a full stack to one of twice the size
	}
	return u.live+u.stacks+more > budget/100*LiveShare || u.held+more > budget/100*heldShare
}

// FewGoroutines is more than a process has, unless a recursion has spread over many by Deeper.
const FewGoroutines = 8

// GuardMemory starts the guard, if there is none yet. At a shortage that
// no interpreter takes up, it calls end, which does not return.
func GuardMemory(end func(*Error)) {
	if ceiling.CompareAndSwap(0, max(1, debug.SetMemoryLimit(-1))) {
		go guard(end)
	}
}

func guard(end func(*Error)) {
	budget, askedAt := int64(math.MaxInt64), int64(-staleAfter)
	for range time.Tick(lookInterval) {
		u := measure()
		if max(u.held-askedAt, askedAt-u.held) >= staleAfter {
			budget, askedAt = u.budget(), u.held
			debug.SetMemoryLimit(budget / 100 * collectorShare)
		}
		if !u.exceeds(budget, 0) {
			continue
		}
		short.Store(budget)
		for began := time.Now(); Short() && time.Since(began) < grace && measure().held < budget; {
			time.Sleep(time.Millisecond)
		}
		if Short() {
			end(withRunningCalls(outOfMemory("", budget)))
		}
		time.Sleep(lookInterval) // for the run to let go of its data
		debug.FreeOSMemory()
	}
}

// Short reports whether there is a shortage. It is quick enough for an interpreter's inner loop.
func Short() bool { return short.Load() != 0 }

// Shortage takes up the shortage, and returns the fault with which the caller ends its run.
func Shortage(site string) *Error { return outOfMemory(site, short.Swap(0)) }

// Affords reports whether so many bytes can be allocated at once. Without a guard, they always can.
func Affords(bytes int64) bool {
	if bytes < staleAfter || ceiling.Load() == 0 {
		return true
	}
	u := measure()
	u.held = min(u.held, u.live+u.stacks) // garbage makes way
	return !u.exceeds(measure().budget(), bytes)
}

// Need raises a fault unless so many bytes can be allocated at once.
func Need(bytes int64) {
	if Affords(bytes) {
		return
	}
	runtime.GC() // what the last collection found in use may have been dropped since
	if !Affords(bytes) {
		panic(outOfMemory("", measure().budget()))
	}
}

func outOfMemory(site string, budget int64) *Error {
	return TooLarge.New(site, "out of memory: the run needs more than %d%% of the %d MB that it can have", LiveShare, budget>>20)
}

// withRunningCalls gives e the lines of PVS that some other goroutine is running.
func withRunningCalls(e *Error) *Error {
	stacks := make([]runtime.StackRecord, 2*runtime.NumGoroutine())
	if n, ok := runtime.GoroutineProfile(stacks); ok {
		for i := 0; i < n && len(e.Calls) == 0; i++ {
			e.addCalls(stacks[i].Stack())
		}
	}
	return e
}
