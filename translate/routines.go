package translate

import (
	"pvsgo/translate/ir"
	"pvsgo/translate/lower"
	"pvsgo/translate/passes"
)

// Build returns the program whose entries add makes, for an analysis that puts IR of its own
// around the spec's. A symbolic program has the axioms too.
func (s *Spec) Build(o passes.Options, symbolic bool, add func(*lower.Lowerer)) (*ir.Program, error) {
	l := s.lowerer(o)
	add(l)
	return s.finish(l, o, symbolic)
}
