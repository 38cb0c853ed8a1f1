package program

import (
	"fmt"
	"os"
	"sync/atomic"

	"pvsgo/runtime/fault"
)

// ballast is never touched, so it takes no real memory.
//
//lint:ignore U1000 it only has to stay reachable
var ballast []byte

// running is the program that the process is, if it is one.
var running atomic.Pointer[Program]

// ManageMemory is for a process that runs a spec and does nothing else. Specs allocate freely, so
// it keeps Go from collecting garbage again and again while the heap is small. It also makes the
// process end with a message before memory runs out.
func ManageMemory() {
	if os.Getenv("GOGC") == "" {
		ballast = make([]byte, 16<<20)
	}
	fault.GuardMemory(func(shortage *fault.Error) {
		report := "pvsgo: " + shortage.Message
		if p := running.Load(); p != nil {
			if shortage = p.Source.Locate(shortage); shortage.Site == "" && len(p.Entries) == 1 {
				shortage.Site = p.Entries[0].Site
			}
			if shortage.Site != "" {
				report = p.Source.Report(shortage)
			}
		}
		fmt.Fprintln(os.Stderr, report)
		os.Exit(ExitFault)
	})
}
