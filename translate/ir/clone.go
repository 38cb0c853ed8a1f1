package ir

// A Renaming maps variables to their replacements. One that it lacks stands for itself.
type Renaming map[*Var]*Var

// Of returns the replacements of vs.
func (r Renaming) Of(vs []*Var) []*Var {
	out := make([]*Var, len(vs))
	for i, v := range vs {
		if out[i] = r[v]; out[i] == nil {
			out[i] = v
		}
	}
	return out
}

// Fresh replaces each of vs by a new variable like it, defined by def.
func (r Renaming) Fresh(vs []*Var, def *Stmt) []*Var {
	out := make([]*Var, len(vs))
	for i, v := range vs {
		out[i] = &Var{Name: v.Name, Type: v.Type, Def: def}
		r[v] = out[i]
	}
	return out
}

// Clone copies b with new variables.
func (r Renaming) Clone(b *Block) *Block {
	out := &Block{Params: r.Fresh(b.Params, nil)}
	for _, s := range b.Stmts {
		c := *s
		c.Args, c.Blocks = r.Of(s.Args), nil
		for _, inner := range s.Blocks {
			c.Blocks = append(c.Blocks, r.Clone(inner))
		}
		c.Dsts = r.Fresh(s.Dsts, &c)
		out.Stmts = append(out.Stmts, &c)
	}
	out.Results = r.Of(b.Results)
	return out
}

// Clone copies f. The copy calls what f calls, f included.
func (f *Func) Clone() *Func {
	c := *f
	c.Body = Renaming{}.Clone(f.Body)
	return &c
}

// Like returns new variables with the names and types of vs, defined by def.
func Like(vs []*Var, def *Stmt) []*Var { return Renaming{}.Fresh(vs, def) }

// CloneAll copies the roots and all that they call, and returns the copies of the roots.
func CloneAll(roots []*Func) []*Func {
	copies := map[*Func]*Func{}
	for _, f := range Reachable(roots...) {
		copies[f] = f.Clone()
	}
	for _, c := range copies {
		c.Measure = copies[c.Measure]
		c.Body.Walk(func(s *Stmt) { s.Func = copies[s.Func] })
	}
	cloned := make([]*Func, len(roots))
	for i, f := range roots {
		cloned[i] = copies[f]
	}
	return cloned
}

// Apply replaces the uses of variables in b.
func (r Renaming) Apply(b *Block) {
	b.Results = r.Of(b.Results)
	for _, s := range b.Stmts {
		s.Args = r.Of(s.Args)
		for _, inner := range s.Blocks {
			r.Apply(inner)
		}
	}
}
