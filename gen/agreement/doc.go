// Package agreement tests that every way to run a specification gives the same
// value: interpreted or native, ground or general, with any of the optional passes.
// The oracle is the interpreter on IR straight from lowering.
//
// Package invent writes random theories, and Compare tries a batch of them. The
// command long does so at length, and planted shows that it finds faults.
package agreement
