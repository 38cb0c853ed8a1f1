//go:build unix

package scratch

import (
	"os"
	"runtime"
	"syscall"
)

// peakMegabytes returns what was resident at the peak.
func peakMegabytes(state *os.ProcessState) float64 {
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return peak / (1 << 20)
	}
	return peak / (1 << 10)
}
