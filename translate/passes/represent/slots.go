package represent

import (
	"math/big"
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// wordLimit bounds a slot of a word form. It leaves room to add a few such numbers with no test for overflow.
var wordLimit = new(big.Int).Lsh(big.NewInt(1), 61)

// A slot is named by the place that holds its type.
type slot = **types.Type

// narrower finds, for each slot of a number, the least type that includes what enters it.
type narrower struct {
	declared map[slot]*types.Type
	params   map[*ir.Var]*types.Type // of closures, as declared
	changed  bool
}

// Narrow cuts each slot down to the numbers that enter it. With words, it then cuts
// each whole one down to a word, as a guess that the checks will test. It leaves a
// program with a general form alone, since unknowns enter slots from everywhere.
func Narrow(p *ir.Program, words bool) {
	funcs := p.Funcs()
	if slices.ContainsFunc(funcs, func(f *ir.Func) bool { return f.General }) {
		return
	}
	n := &narrower{declared: freeSlots(p, funcs), params: map[*ir.Var]*types.Type{}}
	for s := range n.declared {
		*s = nothing
	}
	for n.changed = true; n.changed; {
		n.changed = false
		for _, f := range slices.Backward(funcs) {
			n.block(f.Body)
			n.yield(f.Body, &f.Result)
		}
	}
	for param, t := range n.params {
		param.Type = t
	}
	for s, declared := range n.declared {
		if *s == nothing {
			*s = declared
		}
		if words {
			*s = cutToWord(*s)
		}
	}
	if words && p.API != nil {
		cutEdges(p, funcs)
	}
}

func cutToWord(t *types.Type) *types.Type {
	cut := *t
	if cut.Lo == nil {
		cut.Lo = new(big.Int).Neg(wordLimit)
	}
	if cut.Hi == nil {
		cut.Hi = new(big.Int).Sub(wordLimit, big.NewInt(1))
	}
	if !t.Integer || !cut.Word() || t.Word() {
		return t
	}
	return &cut
}

// freeSlots returns the slots that only the program's own statements fill, with their types.
func freeSlots(p *ir.Program, funcs []*ir.Func) map[slot]*types.Type {
	pinned := map[*types.Type]bool{}
	pin := func(vs ...*ir.Var) {
		for _, v := range vs {
			v.Type.Contains(func(t *types.Type) bool { pinned[t] = true; return false })
		}
	}
	for _, f := range p.Entries {
		pin(f.Body.Params...)
		if p.API != nil {
			pin(f.Body.Results...)
		}
	}
	hostValues(funcs, func(v *ir.Var) { pin(v) })
	free := map[slot]*types.Type{}
	var add func(s slot)
	add = func(s slot) {
		t := *s
		if t.Kind == types.Number {
			free[s] = t
		} else if !pinned[t] {
			pinned[t] = true
			for i := range t.Fields {
				add(&t.Fields[i].Type)
			}
			for i, param := range t.Params {
				if !p.Tables[t] || param.Kind != types.Number { // a table applies its rule to indexes of its own
					add(&t.Params[i])
				}
			}
			if t.Result != nil {
				add(&t.Result)
			}
		}
	}
	for _, f := range funcs {
		add(&f.Result)
		f.Body.Vars(func(v *ir.Var) {
			if v.Type.Kind != types.Number || slices.Contains(f.Body.Params, v) && !slices.Contains(p.Entries, f) {
				add(&v.Type)
			}
		})
	}
	return free
}

func (n *narrower) enter(s slot, t *types.Type) {
	declared := n.declared[s]
	if declared == nil || t == nothing || *s == declared {
		return
	}
	wider := Hull(*s, t)
	if !declared.Includes(t) || wider.Includes(declared) {
		wider = declared
	}
	if wider != *s {
		*s, n.changed = wider, true
	}
}

func (n *narrower) yield(b *ir.Block, s slot) {
	if !b.Diverges() {
		n.enter(s, b.Results[0].Type)
	}
}

func (n *narrower) block(b *ir.Block) {
	for _, s := range b.Stmts {
		if s.Op == ir.Lambda {
			n.bindParams(s)
		}
		for _, inner := range s.Blocks {
			n.block(inner)
		}
		if s.Op == ir.Lambda {
			n.yield(s.Blocks[0], &s.Dst().Type.Result)
		}
		for i, arg := range s.Args {
			n.enter(s.Place(i), arg.Type)
		}
		if s.Dst().Type.Kind == types.Number {
			s.Dst().Type = guaranteed(s)
		}
	}
}

func (n *narrower) bindParams(lambda *ir.Stmt) {
	for i, param := range lambda.Blocks[0].Params {
		if param.Type.Kind != types.Number {
			continue
		}
		if n.params[param] == nil {
			n.params[param] = param.Type
		}
		param.Type = lambda.Dst().Type.Params[i]
		if declared := n.params[param]; param.Type != nothing && !declared.Includes(param.Type) {
			param.Type = declared
		}
	}
}
