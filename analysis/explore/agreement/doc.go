// Package agreement tests that every kind of search agrees with a plain enumeration, on seeded random models.
//
// The generator makes each expression twice at once: as PVS text for pvsgo, and as a Go closure for the
// enumeration, which therefore shares nothing with the compiler or the search. For a long run:
//
//	go test ./analysis/explore/agreement -timeout 0 -models 200 -seed 1000
package agreement
