package ir

import (
	"slices"
	"testing"

	"pvsgo/parser/source"
	"pvsgo/runtime/types"
)

var nowhere source.Pos

// conjunction returns the function f(a, b) = a AND NOT b.
func conjunction() *Func {
	a, b := &Var{Name: "a", Type: types.Boolean}, &Var{Name: "b", Type: types.Boolean}
	body, then, otherwise := &Block{Params: []*Var{a, b}}, &Block{}, &Block{}
	then.Results = []*Var{then.Emit(nowhere, Not, types.Boolean, b)}
	otherwise.Results = []*Var{otherwise.Int(nowhere, types.Boolean, 0)}
	body.Results = []*Var{body.Append(&Stmt{Op: If, Args: []*Var{a}, Blocks: []*Block{then, otherwise}}, types.Boolean)}
	return &Func{Name: "f", Body: body, Result: types.Boolean}
}

// caller returns a function that calls f.
func caller(f *Func) *Func {
	body := &Block{Params: Like(f.Body.Params, nil)}
	body.Results = []*Var{body.Append(&Stmt{Op: Call, Func: f, Args: body.Params}, f.Result)}
	return &Func{Name: "g", Body: body, Result: f.Result}
}

func TestPrint(t *testing.T) {
	const want = `func f: bool (a.1: bool, b.2: bool) {
  .3: bool = if a.1 {
    .4: bool = not b.2
    yield .4
  } {
    .5: bool = const 0
    yield .5
  }
  yield .3
}
`
	if got := conjunction().String(); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestEveryOperationHasItsOwnName(t *testing.T) {
	for op, name := range opNames {
		if name == "" || slices.Index(opNames[:], name) != op {
			t.Errorf("operation %d is named %q", op, name)
		}
	}
}

func TestCloneAllSharesNothing(t *testing.T) {
	g := caller(conjunction())
	originals, copies := Reachable(g), Reachable(CloneAll([]*Func{g})...)
	if len(copies) != 2 || copies[0].Name != "f" {
		t.Fatalf("want the callee and then its caller, not %v", copies)
	}
	for i, c := range copies {
		if c == originals[i] || c.String() != originals[i].String() {
			t.Errorf("the copy of\n%sis\n%s", originals[i], c)
		}
		uses := originals[i].Body.UseCounts()
		c.Body.Uses(func(v *Var) {
			if uses[v] > 0 {
				t.Errorf("the copy of %s uses a variable of the original", c.Name)
			}
		})
	}
}

func TestFree(t *testing.T) {
	body := conjunction().Body
	if free := body.Free(); len(free) != 0 {
		t.Errorf("a whole function has the free variables %v", free)
	}
	if free := body.Last().Blocks[0].Free(); !slices.Equal(free, body.Params[1:]) {
		t.Errorf("the first branch has the free variables %v; want b", free)
	}
}

func TestImplies(t *testing.T) {
	body := conjunction().Body
	notB := body.Last().Blocks[0].Results[0]
	for _, c := range []struct{ got, want []Fact }{
		{body.Results[0].Implies(true), []Fact{{body.Params[0], true}, {notB, true}}},
		{body.Results[0].Implies(false), nil},
		{notB.Implies(true), []Fact{{body.Params[1], false}}},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("got %v; want %v", c.got, c.want)
		}
	}
}

func TestEffectsReachCallers(t *testing.T) {
	pure, acting := caller(conjunction()), caller(conjunction())
	inner := acting.Body.Last().Func.Body.Last().Blocks[0].Last()
	inner.Op, inner.Effect = Host, true
	(&Program{Entries: []*Func{pure, acting}}).MarkEffects()
	if pure.Body.Last().Acts() || !acting.Body.Last().Acts() {
		t.Errorf("the pure call acts: %v; the other: %v", pure.Body.Last().Acts(), acting.Body.Last().Acts())
	}
}
