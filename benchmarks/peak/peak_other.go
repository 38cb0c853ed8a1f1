//go:build !unix

package peak

import "os"

// Megabytes returns 0, as this system does not say.
func Megabytes(*os.ProcessState) float64 { return 0 }
