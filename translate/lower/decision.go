package lower

import (
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

// MarkDecisions makes each If and Switch that the user wrote carry its ir.Decision. It comes before any entry.
func (l *Lowerer) MarkDecisions() { l.marksDecisions = true }

// markDecision marks s, which e became and which decides on subject. Its blocks compute
// the bodies, of which a nil one is missing from the spec.
func (b *builder) markDecision(s *ir.Stmt, e, subject typed.Expr, bodies ...typed.Expr) {
	if _, inLibraryMacro := b.macroSites[e.Pos().File]; !b.marksDecisions || b.fn.Library || b.generated || inLibraryMacro {
		return
	}
	s.Decision, s.Asserts = &ir.Decision{Pos: subject.Pos()}, true
	if !subject.Pos().IsValid() {
		s.Decision.Pos = b.pos
	}
	for i, body := range bodies {
		way := ir.Way{Label: "ELSE", Implicit: true}
		if _, missing := body.(*typed.NoCase); body != nil && !missing {
			way.Pos, way.Implicit = body.Pos(), false
		}
		if s.Op == ir.If && i == 0 {
			way.Label = "THEN"
		} else if s.Op == ir.Switch && len(s.Cases[i]) == 1 {
			way.Label = s.Args[0].Type.Constructors[s.Cases[i][0]].Name
		}
		s.Decision.Ways = append(s.Decision.Ways, way)
	}
}
