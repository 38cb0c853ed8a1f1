// Package agreement tests that every way to run a specification gives the same
// value: interpreted or native, ground or general, with any of the optional passes.
// The oracle is the interpreter on IR straight from lowering.
//
// A long run on random theories, which prints each failure shrunk:
//
//	go test ./gen/agreement -run Invented -timeout 0 -first 1000 -theories 5000 -native 1000
package agreement
