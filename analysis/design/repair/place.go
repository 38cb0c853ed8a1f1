package repair

import (
	"pvsgo/analysis/design"
	"pvsgo/analysis/design/prove"
	"pvsgo/parser/ast"
	"pvsgo/translate/typed"
)

// The effort for one difficulty is counted, never timed, so that its repairs do not depend on the machine.
const (
	mostEffort   = 20_000
	checkCost    = 2   // of typechecking a value
	questionCost = 40  // of asking the prover
	trialCost    = 500 // of executing the design
)

// A place is where a difficulty stands. It answers questions about values there.
type place struct {
	*round
	*design.Difficulty
	path []ast.Expr
	node ast.Expr     // the last of path
	vars []*typed.Var // in scope, outermost first

	scope  *scope // made on first use
	equals map[[2]*value]bool
	// unmasking holds the names that mend an ill-typed link, but show up a difficulty that waited on it.
	unmasking []*proposal
	effort    int
	cut       bool // some work was left undone
}

// placeOf returns the place of a difficulty, or nil if it is about no expression of the theory's file.
func (r *round) placeOf(d *design.Difficulty) *place {
	if d.Expr == nil || d.Decl == nil || d.Pos.Filename() != r.report.Source.Name {
		return nil
	}
	theory := moduleAt(r.file(), d.Pos.Offset)
	if theory == nil {
		return nil
	}
	at := &place{round: r, Difficulty: d, equals: map[[2]*value]bool{}}
	for _, premise := range d.Context {
		at.vars = append(at.vars, premise.Vars...)
	}
	if at.path = at.locate(theory, d.Expr); len(at.path) == 0 {
		return nil
	}
	at.node = at.path[len(at.path)-1]
	return at
}

// spend reports whether there is effort left for some work.
func (at *place) spend(cost int) bool {
	at.effort += cost
	at.cut = at.cut || at.effort > mostEffort || at.ctx.Err() != nil
	return !at.cut
}

// check typechecks text here. It returns nil if that fails.
func (at *place) check(text string, expected typed.Type) typed.Expr {
	x, err := at.report.Spec.Loader.Within(at.Decl.Theory, at.vars, "<repair>", text, expected)
	if err != nil {
		return nil
	}
	return x
}

// means reports whether text stands for x here.
func (at *place) means(text string, x typed.Expr) bool {
	read := at.check(text, x.Type())
	if read == nil || typed.ExprString(read) != typed.ExprString(x) {
		return false
	}
	used := typed.FreeVars(x)
	return typed.EqualExpr(read, x) || !at.hides(used) // the actuals, which are not printed, may differ
}

// hides reports whether an inner variable has the name of one of these.
func (at *place) hides(vars []*typed.Var) bool {
	innermost := map[string]*typed.Var{}
	for _, v := range at.vars {
		innermost[v.Name] = v
	}
	for _, v := range vars {
		if other := innermost[v.Name]; other != nil && other != v {
			return true
		}
	}
	return false
}

func (at *place) proves(goal typed.Expr) bool {
	return goal == nil || at.spend(questionCost) && at.report.Prover.Proves(at.Context, goal)
}

// dead reports whether the place is never reached, so that any value would seem to fit.
func (at *place) dead() bool { return at.proves(at.report.Prover.Logic("FALSE")) }

// wanted returns the types that a link here must have.
func (at *place) wanted() (types []typed.Type) {
	if prove.IsHole(at.Expr) { // an open port, or what stands for an ill-typed link
		types = append(types, at.Expr.Type())
	}
	if at.Expected != nil {
		types = append(types, at.Expected)
	}
	return types
}

// fits reports whether v is proved to meet what the place asks for.
func (at *place) fits(v *value) bool {
	for _, want := range at.wanted() {
		x := at.typed(v, want)
		if x == nil || !typed.Compatible(x.Type(), want) || !at.sound(v) || !at.proves(at.report.Prover.Member(x, want)) {
			return false
		}
	}
	return true
}

// typed returns the tree of v, or nil. The hint settles what its arguments leave open.
func (at *place) typed(v *value, hint typed.Type) typed.Expr {
	if v.expr == nil && at.spend(checkCost) {
		if v.expr = at.check(v.text, nil); v.expr == nil && hint != nil {
			v.expr = at.check(v.text, hint)
		}
	}
	return v.expr
}

// sound reports whether each application in v has unequal inputs, which are proved to meet its precondition.
func (at *place) sound(v *value) bool {
	if !v.judged {
		v.judged, v.sound = true, at.judge(v)
	}
	return v.sound
}

func (at *place) judge(v *value) bool {
	if len(v.inputs) == 0 {
		return true
	}
	if at.typed(v, nil) == nil {
		return false
	}
	for i, input := range v.inputs {
		if !at.sound(input) {
			return false
		}
		for _, earlier := range v.inputs[:i] {
			if at.equal(earlier, input) {
				return false
			}
		}
	}
	for call, ok := v.expr.(*typed.Apply); ok; call, ok = call.Fun.(*typed.Apply) {
		if !at.proves(at.report.Prover.Member(call.Arg, typed.Base(call.Fun.Type()).(*typed.Func).Domain)) {
			return false
		}
	}
	return true
}

// equal reports whether two sound values are proved equal.
func (at *place) equal(a, b *value) bool {
	if a.text > b.text {
		a, b = b, a
	}
	same, known := at.equals[[2]*value{a, b}]
	if !known {
		x, y := at.typed(a, nil), at.typed(b, nil)
		same = x != nil && y != nil && typed.Compatible(x.Type(), y.Type()) && at.proves(at.report.Prover.Equal(x, y))
		at.equals[[2]*value{a, b}] = same
	}
	return same
}
