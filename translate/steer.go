package translate

import (
	"fmt"
	"slices"

	"pvsgo/translate/typed"
)

// Steer shapes the symbolic runs of the programs that follow: the solver may assume
// the lemmas, as it does axioms, and the opaque definitions stay folded.
func (s *Spec) Steer(lemmas, opaque []string) error {
	for _, name := range lemmas {
		found := slices.DeleteFunc(s.Loader.Lookup(s.Theory, name), func(u typed.Use) bool { return u.Decl.Kind != typed.Formula })
		if len(found) == 0 {
			return fmt.Errorf("theory %s sees no formula named %s", s.Theory.Name, name)
		}
		if found[0].Generic {
			return fmt.Errorf("the formula %s has parameters; give their actuals, as in %[1]s[nat]", name)
		}
		s.lemmas = append(s.lemmas, found[0])
	}
	s.opaque = map[*typed.Decl]bool{}
	for _, name := range opaque {
		uses, err := s.definitions([]string{name})
		if err != nil {
			return err
		}
		for _, use := range uses {
			if use.Decl.Body() == nil || use.Decl.Macro {
				return fmt.Errorf("%s has no definition that could stay folded", name)
			}
			s.opaque[use.Decl] = true
		}
	}
	return nil
}

// Lemmas returns the formulas that Steer has let the solver assume.
func (s *Spec) Lemmas() []typed.Use { return s.lemmas }
