//go:build !linux

package search

func allocate[T uint32 | uint64](n int, _ bool) []T { return make([]T, n) }

func release[T uint32 | uint64]([]T) {}

const onHeap = true
