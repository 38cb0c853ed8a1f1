package fault

import (
	"errors"
	"slices"
	"testing"
)

func TestCatchTakesOnlyFaults(t *testing.T) {
	if err := Catch(func() {}); err != nil {
		t.Errorf("got %v from a function that returned", err)
	}
	if err := Catch(func() { Raise("a.pvs:1:2", "%d is odd", 3) }); err == nil || err.Error() != "a.pvs:1:2: 3 is odd" {
		t.Errorf("got %v", err)
	}
	other := errors.New("not a fault")
	defer func() {
		if got := recover(); got != other {
			t.Errorf("got the panic %v, want %v", got, other)
		}
	}()
	t.Errorf("caught %v", Catch(func() { Deeper(1, "", "f", func() int { panic(other) }) }))
}

func TestDeepRecursion(t *testing.T) {
	if got := count(10_000_000, 0, func() {}); got != 10_000_000 {
		t.Errorf("counted %d", got)
	}
}

func TestEndlessRecursion(t *testing.T) {
	err := Catch(func() { count(-1, MaxDepth-4*HopMask, nil) })
	if want := "deep.pvs:1:1: recursion of count is deeper than 12000000 calls; does it end?"; err == nil || err.Error() != want {
		t.Fatalf("got %v, want %s", err, want)
	}
	if calls := err.(*Error).Calls; len(calls) != MaxCalls {
		t.Errorf("recorded %d calls, want %d", len(calls), MaxCalls)
	}
}

func TestCallsSpanGoroutines(t *testing.T) {
	var lines []int
	for _, call := range Catch(func() { count(2, HopMask-1, func() { Raise("", "stop") }) }).(*Error).Calls {
		lines = append(lines, call.Line)
	}
	if want := []int{20, 30, 10, 10, 30}; !slices.Equal(lines, want) {
		t.Errorf("got the lines %v, want %v", lines, want)
	}
}

// count has the shape of a generated function.
func count(n, depth int, atEnd func()) int {
	if depth++; depth&HopMask == 0 {
//line deep.pvs:10
		return Deeper(depth, "deep.pvs:1:1", "count", func() int { return count(n, depth, atEnd) })
	}
	if n == 0 {
//line deep.pvs:20
		atEnd()
		return 0
	}
//line deep.pvs:30
	return 1 + count(n-1, depth, atEnd)
}
