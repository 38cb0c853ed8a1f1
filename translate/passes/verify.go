package passes

import (
	"fmt"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// verify checks scopes and arities and, if typed is set, that each value fits its slot.
func verify(p *ir.Program, typed bool) error {
	for _, f := range p.Funcs() {
		v := verifier{typed: typed, scope: map[*ir.Var]bool{}}
		v.block(f.Body, []*types.Type{f.Result}, nil)
		if v.problem != "" {
			return fmt.Errorf("%s in\n%s", v.problem, f)
		}
	}
	return nil
}

type verifier struct {
	typed   bool
	scope   map[*ir.Var]bool
	problem string
}

func (v *verifier) require(holds bool, format string, args ...any) bool {
	if !holds && v.problem == "" {
		v.problem = fmt.Sprintf(format, args...)
	}
	return holds
}

func (v *verifier) flow(what any, value *ir.Var, slot *types.Type) {
	v.require(v.scope[value], "%v uses %q out of scope", what, value.Name)
	if v.typed && slot != nil {
		fits := slot == value.Type || slot.Kind == types.Number && value.Type.Kind == types.Number && slot.Includes(value.Type)
		v.require(fits, "%v puts %s in a slot of %s", what, value.Type, slot)
	}
}

func (v *verifier) block(b *ir.Block, yields []*types.Type, loop *ir.Stmt) {
	var defined []*ir.Var
	define := func(vs []*ir.Var, def *ir.Stmt) {
		for _, x := range vs {
			v.require(!v.scope[x] && x.Def == def, "%q is defined wrongly", x.Name)
			v.scope[x] = true
		}
		defined = append(defined, vs...)
	}
	define(b.Params, nil)
	for _, s := range b.Stmts {
		v.statement(s, loop)
		define(s.Dsts, s)
	}
	if v.require(len(b.Results) == len(yields), "a block yields %d values for %d", len(b.Results), len(yields)) && !b.Diverges() {
		for i, result := range b.Results {
			v.flow("yield", result, yields[i])
		}
	}
	for _, x := range defined {
		delete(v.scope, x)
	}
}

func (v *verifier) statement(s, loop *ir.Stmt) {
	target := s
	if s.Op == ir.Continue {
		if !v.require(loop != nil && len(loop.Args) == len(s.Args), "continue matches no loop") {
			return
		}
		target = loop
	}
	for i, arg := range s.Args {
		v.flow(s.Op, arg, target.Slot(i))
	}
	var yields []*types.Type
	for _, dst := range s.Dsts {
		yields = append(yields, dst.Type)
	}
	switch s.Op {
	case ir.Lambda:
		yields, loop = []*types.Type{s.Dst().Type.Result}, nil
	case ir.Loop:
		loop = s
	}
	for _, b := range s.Blocks {
		v.block(b, yields, loop)
	}
}
