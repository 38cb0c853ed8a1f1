//go:build !unix

package host

import "time"

var started = time.Now()

// processorTime can give only the time that has passed here.
func processorTime() time.Duration { return time.Since(started) }
