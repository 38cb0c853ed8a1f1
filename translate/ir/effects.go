package ir

import (
	"slices"

	"pvsgo/parser/source"
	"pvsgo/runtime/host"
	"pvsgo/runtime/types"
)

// MarkEffects sets Effect on every statement that may have one when it runs, and
// on every Lambda whose body may. Passes keep those statements, once and in order.
func (p *Program) MarkEffects() {
	funcs := p.Funcs()
	calls := map[*Func]bool{}
	applies := map[*types.Type]bool{}
	changed := true
	var mark func(*Block) bool
	mark = func(b *Block) (effect bool) {
		for _, s := range b.Stmts {
			has := s.Effect
			for _, inner := range s.Blocks {
				has = mark(inner) || has
			}
			switch s.Op {
			case Call:
				has = calls[s.Func]
			case Apply, Forall, Exists:
				has = applies[s.Args[0].Type]
			case Host: // it may call the closures that it is given
				for _, arg := range s.Args {
					has = has || applies[arg.Type]
				}
			case Lambda:
				applies[s.Dst().Type] = applies[s.Dst().Type] || has
			}
			if has && !s.Effect {
				s.Effect, changed = true, true
			}
			effect = effect || s.Acts()
		}
		return effect
	}
	for changed {
		changed = false
		for _, f := range funcs {
			calls[f] = mark(f.Body)
		}
	}
}

// Acts reports whether running s may have an effect. Making a closure has none.
func (s *Stmt) Acts() bool { return s.Effect && s.Op != Lambda }

// Worldly reports whether s itself may use files, input, commands, the environment, time or chance.
func (s *Stmt) Worldly() bool { return s.Op == Host && host.Worldly(s.Text) }

// FirstUse returns a place in the user's spec, reached from entries, that is a chosen statement
// or that leads to one in the library.
func FirstUse(entries []*Func, chosen func(*Stmt) bool) (pos source.Pos, found bool) {
	leadsToOne := func(s *Stmt) bool {
		return chosen(s) || s.Func != nil && s.Func.Library &&
			slices.ContainsFunc(Reachable(s.Func), func(g *Func) bool { return g.Body.Has(chosen) })
	}
	for _, f := range Reachable(entries...) {
		if f.Library && !slices.Contains(entries, f) {
			continue
		}
		f.Body.Walk(func(s *Stmt) {
			if !found && leadsToOne(s) {
				pos, found = s.Pos, true
			}
		})
	}
	return pos, found
}

// Boxed returns the variable that s puts in a box or takes out of one, or nil.
// A box holds a value as it is, so its maker and its reader must store that alike.
func (s *Stmt) Boxed() *Var {
	switch {
	case s.Op == Host && s.Text == "pvsgo_box":
		return s.Args[0]
	case s.Op == Host && s.Text == "pvsgo_unbox":
		return s.Dst()
	}
	return nil
}
