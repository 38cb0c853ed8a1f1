package fault

import "runtime"

const (
	// HopMask spaces the calls of Deeper, so that one goroutine holds frames of
	// up to 32 KB within Go's limit on a stack.
	HopMask = 1<<14 - 1
	// MaxDepth is the deepest that a recursion may go.
	MaxDepth = 12_000_000

	// A recursion with large frames would exhaust memory before MaxDepth, so
	// from watchedDepth on, all stacks together are held to maxStackBytes.
	watchedDepth  = 1 << 17
	maxStackBytes = 6 << 30
)

// Deeper continues a recursion on a fresh goroutine, since a Go stack stops at
// 1 GB, and passes on its result or its panic. A recursive function begins:
//
//	if depth++; depth&fault.HopMask == 0 {
//		return fault.Deeper(depth, site, "f", func() T { return f(x, depth) })
//	}
//
// Go moves a captured variable to the heap, on every call, if it is assigned
// later or is larger than 128 bytes. Copy such a variable inside the if.
func Deeper[T any](depth int, site, name string, rest func() T) T {
	var result T
	hop(depth, site, name, func() { result = rest() })
	return result
}

func hop(depth int, site, name string, rest func()) {
	if depth > MaxDepth || depth >= watchedDepth && StackBytes() > maxStackBytes {
		panic(Endless(site, name, min(depth-1, MaxDepth)))
	}
	returned := false
	ended := make(chan any)
	go func() {
		defer func() { ended <- recover() }()
		rest()
		returned = true
	}()
	raised := <-ended
	if e, ok := raised.(*Error); ok {
		e.recordCalls()
	}
	if raised != nil {
		panic(raised)
	}
	if !returned {
		runtime.Goexit()
	}
}

// Endless returns the fault of a recursion that has gone past a depth.
func Endless(site, name string, depth int) *Error {
	return TooLarge.New(site, "recursion of %s is deeper than %d calls; does it end?", name, depth)
}

// StackBytes returns the size of all goroutines' stacks.
func StackBytes() int64 { return measure().stacks }
