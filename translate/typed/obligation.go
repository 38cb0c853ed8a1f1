package typed

import "pvsgo/parser/source"

// ObligationKind says why an obligation arose.
type ObligationKind string

const (
	SubtypeTCC     ObligationKind = "subtype"      // a value meets the predicates of its expected type
	TerminationTCC ObligationKind = "termination"  // a recursive call lowers the measure
	OrderTCC       ObligationKind = "order"        // the order after BY is well founded
	HandedTCC      ObligationKind = "handed on"    // any call of a recursion that is handed on would lower it: enough, but not needed
	CoverageTCC    ObligationKind = "coverage"     // some guard of a COND or TABLE holds
	DisjointTCC    ObligationKind = "disjointness" // no two guards of a COND or TABLE hold
	CasesTCC       ObligationKind = "cases"        // a CASES has a branch for its subject
	ExistenceTCC   ObligationKind = "existence"    // a type has a member
	AssumptionTCC  ObligationKind = "assumption"   // an instance meets an ASSUMPTION of its theory
	JudgementTCC   ObligationKind = "judgement"    // a JUDGEMENT holds
)

// An Obligation is a formula that PVS would ask its user to prove (a TCC).
type Obligation struct {
	Kind    ObligationKind
	Pos     source.Pos
	Decl    *Decl     // where it arose, or nil for an IMPORTING; its Params may occur free
	Context []Premise // outermost first
	Goal    Expr
	Formula Expr // Goal closed under Context

	// Subject is the value that must be of type Expected, or the recursive call that must lower the measure.
	Subject  Expr
	Expected Type
}

// A Site is an expression, with the type that its place asks for and what is known there.
type Site struct {
	Expr     Expr
	Expected Type
	Context  []Premise
}

// A Premise is one step of the context of an obligation. It is one of:
// Vars alone, for any values of them; Vars with Value, as bound by a LET;
// Cond alone, a condition that holds there.
type Premise struct {
	Vars  []*Var
	Value Expr
	Cond  Expr
}
