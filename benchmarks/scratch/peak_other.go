//go:build !unix

package scratch

import "os"

// peakMegabytes returns 0, as this system does not say.
func peakMegabytes(*os.ProcessState) float64 { return 0 }
