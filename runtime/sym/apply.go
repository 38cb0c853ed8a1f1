package sym

import (
	"slices"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/table"
	"pvsgo/runtime/value"
)

// Lambda returns a closure of several parameters. The code may keep args.
func Lambda(s *value.Signature, code func(c *Context, args []value.Value) value.Value) value.Value {
	return (&value.Closure{Signature: s, Code: code}).Value()
}

// Lambda1 returns a closure of one parameter, or one that takes its several as a value.Tuple.
func Lambda1(s *value.Signature, code func(c *Context, x value.Value) value.Value) value.Value {
	return (&value.Closure{Signature: s, Code: code}).Value()
}

// LambdaIn returns a closure whose one parameter ranges over lo..hi, which are tags for a Bool or an Enum.
func LambdaIn(s *value.Signature, lo, hi value.Value, code func(c *Context, x value.Value) value.Value) value.Value {
	return (&value.Closure{Signature: s, Code: code, Lo: asNumber(lo), Hi: asNumber(hi), Ranged: true}).Value()
}

func asNumber(bound value.Value) value.Value {
	if i, ok := bound.Index(); ok {
		return value.Int(i)
	}
	return bound
}

// Apply returns f(x).
func (c *Context) Apply(f, x value.Value, site string) value.Value {
	v := f.Cell(x)
	if v.Kind() < value.KindTerm {
		return v
	} else if v.IsAbsent() {
		v = c.apply(f, x, site)
	}
	return c.Prune(v)
}

// ApplyN returns f(args...), for any number of arguments.
func (c *Context) ApplyN(f value.Value, site string, args ...value.Value) value.Value {
	return c.apply(f, value.Tuple(args), site)
}

// apply takes the arguments as one key.
func (c *Context) apply(f, key value.Value, site string) value.Value {
	if c.watchesRisks() {
		c.riskIndex(f, key, site)
	}
	switch key = c.Prune(key); {
	case f.IsAbsent() || key.IsAbsent():
		return value.Absent
	case f.Kind() == value.KindClosure:
		return c.call(f, key, site)
	case value.HasKnownLeaves(key):
		return c.applyToLeaves(f, key, site)
	case f.Kind() == value.KindTable:
		return c.readTable(f.Table(), c.normal(key), site)
	}
	switch t := f.Term(); t.Op() {
	case value.OpIf:
		return c.applyEither(t, key, site)
	case value.OpUpdate:
		return c.readUpdates(t, c.normal(key), site)
	case value.OpLambda:
		return c.apply(c.substitution(nil).closure(t), key, site)
	}
	return value.Application(f, value.Arguments(c.normal(key))...)
}

func (c *Context) call(f, key value.Value, site string) (result value.Value) {
	closure := f.Closure()
	if closure.Ranged && outside(f, key) {
		return c.outOfRange(f, key, site)
	}
	if c.TooDeep() {
		return Deeper(c, site, "LAMBDA", func() value.Value { return c.call(f, key, site) })
	}
	c.depth++
	switch code := closure.Code.(type) {
	case func(*Context, value.Value) value.Value:
		result = code(c, key)
	case func(*Context, []value.Value) value.Value:
		result = code(c, value.Arguments(key))
	}
	c.depth--
	return result
}

// outside reports whether key is known to be outside the range of f.
func outside(f, key value.Value) bool {
	lo, hi, ranged := f.Range()
	if i, ok := key.Index(); ok {
		return ranged && (i < lo || i > hi)
	}
	return ranged && key.Kind() == value.KindNumber
}

func (c *Context) outOfRange(f, key value.Value, site string) value.Value {
	c.raiseOutOfRange(f, key, site)
	return value.Application(c.normal(f), key)
}

// raiseOutOfRange raises the fault of package table, unless a fork is open.
func (c *Context) raiseOutOfRange(f, key value.Value, site string) {
	if c.open == 0 {
		lo, hi, _ := f.Range()
		table.Lazy(lo, hi, func(int64) bool { return false }, nil).GetKey(key, site)
	}
}

// applyToLeaves reads f at each value that key may have, but for those outside its range.
func (c *Context) applyToLeaves(f, key value.Value, site string) value.Value {
	var failure *fault.Error
	v := value.MapLeaves(key, func(leaf value.Value) value.Value {
		if outside(f, leaf) {
			return value.Absent
		}
		return c.applyAside(f, leaf, site, &failure)
	})
	switch {
	case !v.IsAbsent():
		return v
	case failure != nil:
		return c.fail(failure)
	}
	return c.outOfRange(f, key, site)
}

// applyAside applies f where the result may not be needed. If that fails, it sets *failure.
func (c *Context) applyAside(f, key value.Value, site string, failure **fault.Error) value.Value {
	v, err := c.aside(func() value.Value { return c.apply(f, key, site) })
	if err != nil {
		*failure = err
	}
	return v
}

// A write is one that a read at an unknown key may meet.
type write struct{ hit, v value.Value }

// maxAsked is the most writes that one read asks the strategy about.
const maxAsked = 32

// decideRead is Decide, rationed over all the branches of a function that is an IF tree.
func (c *Context) decideRead(cond value.Value) Verdict {
	if verdict := c.Recognise(cond); verdict != Undecided || c.reads != nil && c.asked == maxAsked {
		return verdict
	}
	c.asked++
	return c.Decide(cond)
}

func (c *Context) readTable(t *value.Table, key value.Value, site string) value.Value {
	if key.Known() {
		if !t.Takes(key) {
			return c.outOfRange(t.Value(), key, site)
		}
		if v := t.At(key); !v.IsAbsent() {
			return v
		}
		return c.apply(t.Base(), key, site)
	}
	value.Share(t.Value()) // the result may refer to any cell
	var writes []write
	for at, v := range t.Entries() {
		if hit := value.Equal(key, at); c.Recognise(hit) != False {
			writes = append(writes, write{hit, v})
		}
	}
	if !t.Complete() {
		return c.resolve(writes, t.Base(), key, site)
	}
	if v := c.resolve(writes, value.Absent, key, site); !v.IsAbsent() {
		return v
	}
	return c.outOfRange(t.Value(), key, site)
}

func (c *Context) readUpdates(t *value.Term, key value.Value, site string) value.Value {
	var writes []write
	f := t.Value()
	for f.Op() == value.OpUpdate {
		args := f.Term().Args()
		last := len(args) - 1
		hit := value.Equal(key, value.Tuple(args[1:last]))
		verdict := c.Recognise(hit)
		if f = args[0]; verdict != False {
			writes = append(writes, write{hit, args[last]})
		}
		if verdict == True {
			break
		}
	}
	return c.resolve(writes, f, key, site)
}

// resolve returns the value of the first write that hits, or else base(key). The base may be absent.
func (c *Context) resolve(writes []write, base, key value.Value, site string) value.Value {
	decide := c.Recognise
	if len(writes) <= maxAsked {
		decide = c.decideRead
	}
	var possible []write
	for _, w := range writes {
		verdict := decide(w.hit)
		if verdict != False {
			possible = append(possible, w)
		}
		if verdict == True {
			base = value.Absent
			break
		}
	}
	if len(possible) == 0 {
		return c.apply(base, key, site)
	}
	result := c.reader(base, key)
	for _, w := range slices.Backward(possible) {
		result = value.Merge(w.hit, w.v, result, c.reader)
	}
	return result
}

// A read is an application of an IF term. Such terms share branches, so reads are remembered.
type read struct {
	f   *value.Term
	key value.Value
}

// remembered is the result of a read, which is good while its facts are on the path.
type remembered struct {
	v       value.Value
	failure *fault.Error
	facts   int
	serial  uint64
}

func (c *Context) applyEither(f *value.Term, key value.Value, site string) value.Value {
	if c.reads == nil {
		c.reads, c.asked = map[read]remembered{}, 0
		defer func() { c.reads = nil }()
	}
	if t := key.Term(); t != nil {
		key = t.Value()
	}
	r, ok := c.reads[read{f, key}]
	if !ok || r.facts > len(c.facts) || r.facts > 0 && c.facts[r.facts-1].Serial != r.serial {
		args := f.Args()
		switch c.decideRead(args[0]) {
		case True:
			return c.apply(args[1], key, site)
		case False:
			return c.apply(args[2], key, site)
		}
		r = remembered{facts: len(c.facts)}
		if r.facts > 0 {
			r.serial = c.facts[r.facts-1].Serial
		}
		r.v = c.mergeReads(args, key, site, &r.failure)
		value.Share(r.v)
		c.reads[read{f, key}] = r
	}
	if r.v.IsAbsent() {
		return c.fail(r.failure)
	}
	return r.v
}

// mergeReads applies both branches of an IF. One whose range lacks key is dropped, unless both do.
func (c *Context) mergeReads(branches []value.Value, key value.Value, site string, failure **fault.Error) value.Value {
	cond, a, b := branches[0], branches[1], branches[2]
	switch {
	case outside(a, key) && !outside(b, key):
		a = value.Absent
	case outside(b, key) && !outside(a, key):
		b = value.Absent
	}
	a = c.applyBranch(cond, a, key, site, failure)
	b = c.applyBranch(value.Not(cond), b, key, site, failure)
	return value.Merge(cond, a, b, c.reader)
}

// applyBranch applies the branch f of an IF. A closure runs with the branch's condition on
// the path, but not one that it calls in turn: their reads could then not be remembered.
func (c *Context) applyBranch(cond, f, key value.Value, site string, failure **fault.Error) value.Value {
	if f.Kind() == value.KindClosure && !c.inBranch {
		defer func(m mark) { c.backTo(m); c.inBranch = false }(c.mark())
		c.inBranch = true
		c.suppose(cond)
	}
	return c.applyAside(f, key, site, failure)
}
