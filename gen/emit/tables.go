package emit

// This file writes the making, reading and updating of functions in the ground form.

import (
	"math/big"

	"github.com/dave/jennifer/jen"

	"pvsgo/parser/source"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// key returns the argument of a table of type t, and the suffix of the methods that take it.
func (w *function) key(t *types.Type, args []*ir.Var) (variant string, key expr) {
	switch a := args[0]; {
	case len(args) > 1 || !a.Type.Scalar():
		var parts []expr
		for i, arg := range args {
			parts = append(parts, w.encode(w.into(arg, t.Params[i]), t.Params[i]))
		}
		return "Key", call(w.rt("value", "Tuple"), w.valueSlice(parts))
	case a.Type.Kind != types.Number:
		return "", w.ordinal(w.use(a), a.Type)
	case a.Type.Word():
		return "", w.use(a)
	default:
		return "Num", w.number(a)
	}
}

// keyPart returns argument i of the n that a table's key stands for.
func (e *emitter) keyPart(key expr, i, n int) expr {
	whole := atom(key.at(precAtom).Assert(e.valueType()))
	if n == 1 {
		return whole
	}
	return atom(e.rt("value", "Arguments").Call(whole.code).Index(jen.Lit(i)))
}

func (w *function) update(s *ir.Stmt) expr {
	t, last := s.Dst().Type, len(s.Args)-1
	f := w.use(s.Args[0])
	variant, key := w.key(t, s.Args[1:last])
	cell := w.into(s.Args[last], t.Result)
	if s.Index == 1 {
		return f.method("Extend"+variant, key, toCell(cell, t.Result))
	}
	return f.method("Set"+variant, key, toCell(cell, t.Result), w.site(s.Pos))
}

func (w *function) groundLambda(s *ir.Stmt) expr {
	t, vars := s.Dst().Type, s.Blocks[0].Params
	to := sink{returns: true, types: []*types.Type{t.Result}, asCell: w.tables[t] || isVector(t.Result)}
	var params []jen.Code
	if !w.tables[t] {
		body := w.closure(s, to, func() {
			for i, v := range vars {
				l := w.newLocal(v.Name)
				params = append(params, jen.Id(l.name).Add(w.outerType(t.Params[i])))
				w.values[v] = w.represent(fromOuter(l.expr(), t.Params[i]), storageOf(t.Params[i]), storageOf(v.Type))
			}
		})
		return atom(jen.Func().Params(params...).Add(w.outerType(t.Result)).Block(body...))
	}

	// A table gives its rule an index, a number or a key.
	maker, keyType := "Sparse", w.rt("table", "Key")
	var bounds []expr
	switch {
	case len(s.Args) == 2 && s.Args[0].Type.Word() && s.Args[1].Type.Word():
		maker, keyType, bounds = "Lazy", jen.Int64(), []expr{w.use(s.Args[0]), w.use(s.Args[1])}
	case len(s.Args) == 2:
		maker, keyType, bounds = "Over", w.rt("num", "Num"), []expr{w.number(s.Args[0]), w.number(s.Args[1])}
	case len(vars) == 1 && vars[0].Type.Scalar():
		maker, keyType = "SparseNumbers", w.rt("num", "Num")
	}
	keyStorage := inNum
	if maker == "Lazy" {
		keyStorage = inInt64
	}
	body := w.closure(s, to, func() {
		key := w.newLocal(vars[0].Name)
		params = []jen.Code{jen.Id(key.name).Add(keyType)}
		for i, v := range vars {
			var x expr
			switch {
			case maker == "Sparse":
				x = w.decode(w.keyPart(key.expr(), i, len(vars)), t.Params[i])
			case v.Type.Kind == types.Number:
				x = w.represent(key.expr(), keyStorage, storageOf(v.Type))
			default:
				x = w.enumerator(w.represent(key.expr(), keyStorage, inInt64), v.Type)
			}
			if x.local == nil {
				x = w.define(v.Name, x, source.Pos{}).expr()
			}
			w.values[v] = x
		}
	})
	rule := atom(jen.Func().Params(params...).Add(w.cellType(t.Result)).Block(body...))
	if made, ok := w.eagerTable(s, rule); ok {
		return made
	}
	made := call(w.rt("table", maker), append(bounds, rule, w.cellSharer(t.Result))...)
	if s.Index == ir.Remembers {
		return call(w.rt("table", "Remembering"), made)
	}
	if pieces := w.pieces(s); pieces != nil {
		made = call(w.rt("rope", "Splice"+maker), append([]expr{bounds[1], rule, w.cellSharer(t.Result)}, pieces...)...)
	}
	if s.Effect {
		return made.method("KeepLazy")
	}
	return w.comparable(s, made)
}

// comparable adds to the large table that the Lambda s has made what lets it be compared without going through it.
func (w *function) comparable(s *ir.Stmt, made expr) expr {
	if len(s.Args) != 2 || !s.Args[1].Is(ir.Const) || s.Args[1].Constant().Cmp(big.NewRat(maxEagerCells, 1)) < 0 {
		return made
	}
	if body := s.Blocks[0]; body.UseCounts()[body.Params[0]] == 0 {
		made = call(w.rt("table", "Uniform"), made)
	}
	if s.Text != "" {
		identity := w.variable("identity", [2]any{ir.Lambda, s.Text}, func() expr { return atom(jen.New(jen.Byte())) })
		made = call(w.rt("table", "Identified"), made, identity)
	}
	return made
}
