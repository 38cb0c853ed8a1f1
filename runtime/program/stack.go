package program

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"time"

	"pvsgo/runtime/fault"
)

// watchStack ends the program with a message before Go would with a crash. Recursive
// functions count their depth, but closures that call closures do not, and Go cannot
// recover from a full stack.
func watchStack() {
	const limit = 1 << 30 // the size of Go's largest stack
	debug.SetMaxStack(limit)
	for range time.Tick(20 * time.Millisecond) {
		if size := fault.StackBytes(); size >= limit && runtime.NumGoroutine() < fault.FewGoroutines {
			fmt.Fprintln(os.Stderr, "pvsgo: a function is built from millions of others, each inside the next, and applying it takes more than 512 MB of stack")
			os.Exit(ExitFault)
		}
	}
}
