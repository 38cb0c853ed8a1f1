package search

import (
	"syscall"
	"unsafe"
)

// allocate returns n zeroed cells outside Go's heap, or nil if the system has no room. They cost nothing until
// touched, release returns them at once, and they do not let the collector's garbage grow in proportion.
// Huge pages spare a random probe its miss in the address cache.
func allocate[T uint32 | uint64](n int, hugePages bool) []T {
	bytes, err := syscall.Mmap(-1, 0, n*int(unsafe.Sizeof(T(0))), syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	if err != nil {
		return nil
	}
	if hugePages {
		_ = syscall.Madvise(bytes, syscall.MADV_HUGEPAGE) // only a hint
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&bytes[0])), n)
}

func release[T uint32 | uint64](cells []T) {
	if len(cells) > 0 {
		_ = syscall.Munmap(unsafe.Slice((*byte)(unsafe.Pointer(&cells[0])), len(cells)*int(unsafe.Sizeof(T(0))))) // fails only for what was never mapped
	}
}

// onHeap tells whether allocate's memory is counted in Go's heap.
const onHeap = false
