// Package library holds the PVS theories that are built into pvsgo: the
// prelude, which every theory sees, and the libraries that must be imported.
//
// Names and signatures agree with PVS 8. The definitions are written to run
// well, and a declaration without a body is a primitive that the compiler
// recognises by its theory and name. The primitives are:
//
//   - logic: boolean, TRUE, FALSE, the connectives, =, /= and IF.
//   - numbers: the types from number to integer, + - * / < <= > >= and pvsgo_mod.
//   - arithmetic: floor, ceiling, expt, nrem, rem, ndiv, mod, and pvsgo_bit_and, _or and _xor.
//   - sets: pvsgo_elements, pvsgo_fail, pvsgo_most_searched and pvsgo_not_found.
//   - host: every declaration without a body. The file states each contract.
//   - programs and text: return, numerator and denominator.
package library

import (
	"embed"
	"io/fs"
	"maps"
	"path"
	"slices"
)

//go:embed prelude finite_sets bitvectors chance design
var sources embed.FS

// A File is one embedded .pvs file. Callers must not change Text.
type File struct {
	Name string // the folder and the file, as in "prelude/sets.pvs"
	Text []byte
}

// Prelude lists the files whose theories are visible without an IMPORTING.
// Each theory in it uses only those before it.
var Prelude = read("prelude",
	"logic", "functions", "orders", "numbers", "arithmetic", "machine_integers",
	"ordinals", "lists", "finite_sequences", "sets", "images", "sequences",
	"strings", "temporal", "bit_vectors", "quotients", "proof_support",
	"host", "programs", "text", "input_output", "system", "older",
)

// Libraries holds the files of each library that a spec imports by name, as in
// finite_sets@finite_sets_sum. A file holds many theories, and the theories of
// one library import each other without the prefix.
var Libraries = map[string][]File{
	"finite_sets": read("finite_sets", "finite_sets"),
	"bitvectors":  read("bitvectors", "bitvectors"),
	"chance":      read("chance", "chance"),
	"design":      read("design", "design"),
}

func read(folder string, names ...string) []File {
	files := make([]File, len(names))
	for i, name := range names {
		name = path.Join(folder, name+".pvs")
		text, err := sources.ReadFile(name)
		if err != nil {
			panic(err) // a misspelt name in this package, which any test finds
		}
		files[i] = File{Name: name, Text: text}
	}
	return files
}

// Has reports whether name is that of an embedded file.
func Has(name string) bool {
	_, err := fs.Stat(sources, name)
	return err == nil
}

// All returns every embedded file.
func All() []File {
	all := slices.Clone(Prelude)
	for _, name := range slices.Sorted(maps.Keys(Libraries)) {
		all = append(all, Libraries[name]...)
	}
	return all
}
