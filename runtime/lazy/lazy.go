// Package lazy puts off work that would otherwise slow the start of every run.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns what gives the expression, which is compiled on its first use.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
