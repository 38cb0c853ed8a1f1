package machine

import "unsafe"

// A Link names a function by how its address differs from that of a base function, so the zero Link
// names the base. Unlike a func, it needs no test for nil and no write barrier, and so no stack frame.
//
// Both must be top-level functions of the func type F. Their values point outside the heap, and never move.
type Link int

// LinkTo returns the link from base to f.
func LinkTo[F any](base, f F) Link {
	return Link(uintptr(*(*unsafe.Pointer)(unsafe.Pointer(&f))) - uintptr(*(*unsafe.Pointer)(unsafe.Pointer(&base))))
}

// Follow returns the function that l names.
func Follow[F any](base F, l Link) F {
	f := unsafe.Add(*(*unsafe.Pointer)(unsafe.Pointer(&base)), l)
	return *(*F)(unsafe.Pointer(&f))
}
