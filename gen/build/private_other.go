//go:build !unix

package build

// checkPrivate has no modes to go by here: the cache takes the access rules of the folder above it.
func checkPrivate(string) error { return nil }
