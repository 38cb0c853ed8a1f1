package sym

import "pvsgo/runtime/value"

// A path is a stack of facts, indexed so that they are recognised when met again.
type path struct {
	facts []Fact
	tags  map[*value.Term]int // of the Bool, Enum and Data terms that the facts fix
	trail []*value.Term       // the keys of tags, oldest first
}

// A mark is a length of the path, to go back to.
type mark struct{ facts, trail int }

func (p *path) mark() mark { return mark{len(p.facts), len(p.trail)} }

func (p *path) backTo(m mark) {
	for _, t := range p.trail[m.trail:] {
		delete(p.tags, t)
	}
	p.facts, p.trail = p.facts[:m.facts], p.trail[:m.trail]
}

func (c *Context) suppose(cond value.Value) {
	c.serial++
	c.add(Fact{cond, c.serial})
}

func (p *path) add(fact Fact) {
	p.facts = append(p.facts, fact)
	if t := fact.Cond.Term(); t != nil {
		p.learn(t, 1)
	}
}

func (p *path) learn(t *value.Term, tag int) {
	if _, known := p.tags[t]; known {
		return
	}
	if p.tags == nil {
		p.tags = map[*value.Term]int{}
	}
	p.tags[t], p.trail = tag, append(p.trail, t)
	switch op, args := t.Op(), t.Args(); {
	case op == value.OpNot:
		p.learn(args[0].Term(), 1-tag)
	case op == value.OpAnd && tag == 1, op == value.OpOr && tag == 0:
		p.learn(args[0].Term(), tag)
		p.learn(args[1].Term(), tag)
	case op == value.OpIs && tag == 1:
		p.learn(args[0].Term(), t.Index())
	}
}

// maxConnectives bounds the search through one condition, whose parts may be shared many times.
const maxConnectives = 64

// Recognise tells whether the boolean cond, or its negation, is on the path or is made of
// parts that are. It asks no strategy.
func (c *Context) Recognise(cond value.Value) Verdict {
	budget := maxConnectives
	return c.recognise(cond, &budget)
}

// Prune drops the outer branches of an IF term that the path rules out. A merged state
// has the same condition in many fields, so a fork on one of them makes the others known.
func (c *Context) Prune(v value.Value) value.Value {
	for v.Op() == value.OpIf {
		args := v.Term().Args()
		switch c.Recognise(args[0]) {
		case True:
			v = args[1]
		case False:
			v = args[2]
		default:
			return v
		}
	}
	return v
}

func verdictOf(holds bool) Verdict {
	if holds {
		return True
	}
	return False
}

func (p *path) recognise(cond value.Value, budget *int) Verdict {
	if cond.Kind() == value.KindBool {
		return verdictOf(cond.IsTrue())
	}
	t := cond.Term()
	if tag, ok := p.tags[t]; ok {
		return verdictOf(tag == 1)
	}
	if *budget--; *budget < 0 || t == nil || len(p.tags) == 0 {
		return Undecided
	}
	switch args := t.Args(); t.Op() {
	case value.OpNot:
		return p.recognise(args[0], budget).Not()
	case value.OpIs:
		if tag, ok := p.tags[args[0].Term()]; ok {
			return verdictOf(tag == t.Index())
		}
	case value.OpAnd, value.OpOr:
		decisive := verdictOf(t.Op() == value.OpOr)
		a, b := p.recognise(args[0], budget), p.recognise(args[1], budget)
		if a == decisive || b == decisive {
			return decisive
		} else if a == b {
			return a
		}
	case value.OpIf:
		switch p.recognise(args[0], budget) {
		case True:
			return p.recognise(args[1], budget)
		case False:
			return p.recognise(args[2], budget)
		}
	}
	return Undecided
}
