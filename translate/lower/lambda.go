package lower

import (
	"slices"
	"strconv"

	"pvsgo/runtime/table"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

// lambda emits e. If stated is set, the types of its parameters are no guess, and may be tested.
func (b *builder) lambda(e *typed.Lambda, want *types.Type, stated bool) *ir.Var {
	var result *types.Type
	if want != nil {
		result = want.Result
	}
	return b.function(e.Params, want, func() *ir.Var {
		if stated {
			b.entered(e.Params)
		}
		return b.expr(e.Body, result)
	})
}

// function emits a Lambda that binds params, with the ends of its domain if it has them.
func (b *builder) function(params []*typed.Var, want *types.Type, body lazy) *ir.Var {
	var ends []*ir.Var
	if len(params) == 1 && b.isRange(params[0].Type) {
		lo, hi := b.ends(params[0].Type)
		ends = []*ir.Var{lo, hi}
	}
	f := b.closure(params, declared, want, body)
	if f.Def.Args = ends; ends != nil && cellsOf(f.Def) > table.MaxTabulated {
		f.Def.Text = b.identity(f.Def)
	}
	return f
}

// closure emits a Lambda that binds params. Those that are no numbers get slots of the given trust.
func (b *builder) closure(params []*typed.Var, mode trust, want *types.Type, body lazy) *ir.Var {
	spread := params
	if len(params) == 1 {
		if tuple, ok := typed.Base(params[0].Type).(*typed.TupleType); ok {
			spread = componentVars(tuple, params[0].Name)
		}
	}
	vars := make([]*ir.Var, len(spread))
	written := make([]*types.Type, len(spread))
	for i, p := range spread {
		t := b.slotAs(p.Type, mode)
		if t.Kind == types.Number {
			t = b.slotAs(p.Type, exact)
		}
		vars[i], written[i] = &ir.Var{Name: p.Name, Type: t}, b.asWritten(p.Type, t)
	}
	f := b.lambdaOf(vars, want, func() *ir.Var {
		if len(params) == 1 {
			b.bind(params[0], named(b.pack(vars), params[0].Name))
		} else {
			for i, p := range params {
				b.bind(p, vars[i])
			}
		}
		return body()
	})
	f.Def.Types = written
	return f
}

// lambdaOf emits a Lambda whose parameters are already made.
func (b *builder) lambdaOf(params []*ir.Var, want *types.Type, body lazy) *ir.Var {
	block, domain := b.nested(body, params...), typesOf(params)
	result := widened(block.Results[0].Type)
	if want != nil {
		result = b.prefer(want.Result, result)
	}
	t := want
	if want == nil || want.Result != result || !slices.Equal(want.Params, domain) {
		t = b.funcType(domain, result)
	}
	return b.append(&ir.Stmt{Op: ir.Lambda, Blocks: []*ir.Block{block}, Types: domain}, t)
}

// componentVars returns a new variable for each component of a tuple, with names made from stem.
func componentVars(tuple *typed.TupleType, stem string) []*typed.Var {
	vars := make([]*typed.Var, len(tuple.Fields))
	for i, f := range tuple.Fields {
		t := typed.FieldType(tuple.Fields, i, func(j int) typed.Expr { return vars[j].At(vars[j].Pos) })
		vars[i] = &typed.Var{Name: f.Name, Type: t}
		if f.Name == "" {
			vars[i].Name = stem + strconv.Itoa(i+1)
		}
	}
	return vars
}

// etaExpand returns LAMBDA x: fun(x), with one parameter for each name.
func etaExpand(fun typed.Expr, names []string) *typed.Lambda {
	domain := typed.Base(fun.Type()).(*typed.Func).Domain
	params := []*typed.Var{{Type: domain}}
	if len(names) != 1 {
		params = componentVars(typed.Base(domain).(*typed.TupleType), "")
	}
	args := make([]typed.Expr, len(params))
	for i, p := range params {
		p.Name, p.Pos = names[i], fun.Pos()
		args[i] = p.At(p.Pos)
	}
	return &typed.Lambda{At: typed.At(fun.Pos()), Params: params, Body: typed.Call(fun, args...)}
}
