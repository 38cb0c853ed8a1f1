package interp

import (
	"slices"

	"pvsgo/runtime/num"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
	"pvsgo/translate/ir"
)

// A function is an ir.Func with what running it needs.
type function struct {
	*ir.Func
	body      *routine      // nil until it is first called
	recursion *sym.Function // nil if its calls need not be tracked
	global    *sym.Global
	visiting  bool
}

// A routine is a body with a frame of its own: that of a function or of a Lambda.
// The parameters take the first slots, and the free variables the next.
type routine struct {
	code     []instruction // the blocks of an If, a Switch or a Loop follow it
	body     block
	size     int
	captures []int // the slots, in the frame that makes the closure, of its free variables
}

// A block is a stretch of code that ends in a yield, or for the body of a routine in a finish.
type block struct {
	start  int
	cost   int // in steps, not counting nested blocks
	params []int
}

// The operations that end a block. Their operands are its results.
const (
	yield ir.Op = 64 + iota // beyond those of the IR, but near enough for a jump table
	finish
)

// An instruction is a statement with its variables resolved to slots.
type instruction struct {
	op        ir.Op
	tail      bool  // a call of the running function, whose result that function returns
	dst, a, b int32 // the first destination and the first two operands
	constant  value.Value
	*details
}

type details struct {
	stmt       *ir.Stmt
	site       string // "" in the library
	dsts, args []int
	blocks     []block
	blockOf    []int    // by tag
	end        int      // where the code after the blocks starts
	owner      *details // of a yield, the statement whose block it ends; of a Continue, its Loop
	callee     *function
	lambda     *routine
	remembers  bool // see remembering
	signature  *value.Signature
}

// function returns f. On the way it marks one function of each cycle of calls as recursive.
func (m *Machine) function(f *ir.Func) *function {
	fn := m.functions[f]
	if fn != nil {
		if fn.visiting {
			fn.track()
		}
		return fn
	}
	fn = &function{Func: f, visiting: true}
	m.functions[f] = fn
	f.Body.Walk(func(s *ir.Stmt) {
		if s.Func != nil {
			m.function(s.Func)
		} else if s.Op == ir.Settled {
			fn.track()
		}
	})
	fn.visiting = false
	return fn
}

func (fn *function) track() {
	if fn.recursion == nil {
		fn.recursion = sym.NewFunction(fn.Name, fn.Text, fn.Groups, fn.Result).Controlled(fn.Control...)
	}
}

// A compiler resolves the variables of one routine.
type compiler struct {
	m       *Machine
	fn      *function
	routine *routine
	slots   map[*ir.Var]int
	loop    *details // the innermost
	next    int      // the first slot that no variable in scope has
}

// compile takes, for a Lambda, the compiler of the routine that makes the closure.
func (m *Machine) compile(fn *function, body *ir.Block, outer *compiler) *routine {
	c := &compiler{m: m, fn: fn, routine: &routine{size: 1}, slots: map[*ir.Var]int{}}
	params := c.defineAll(body.Params)
	if outer != nil {
		// Whatever the body uses that has a slot outside is free in it, as variables are never rebound.
		body.Uses(func(v *ir.Var) {
			from, visible := outer.slots[v]
			if _, captured := c.slots[v]; visible && !captured {
				c.routine.captures = append(c.routine.captures, from)
				c.define(v)
			}
		})
	}
	c.routine.body = c.block(body, params, nil, outer == nil)
	return c.routine
}

func (c *compiler) define(v *ir.Var) int {
	c.slots[v] = c.next
	c.next++
	c.routine.size = max(c.routine.size, c.next)
	return c.slots[v]
}

func (c *compiler) defineAll(vs []*ir.Var) []int {
	slots := make([]int, len(vs))
	for i, v := range vs {
		slots[i] = c.define(v)
	}
	return slots
}

func (c *compiler) use(vs []*ir.Var) []int {
	slots := make([]int, len(vs))
	for i, v := range vs {
		slot, ok := c.slots[v]
		if !ok {
			panic("interp: a variable is used out of its scope in\n" + c.fn.String())
		}
		slots[i] = slot
	}
	return slots
}

// block compiles b, a block of owner. It is in tail position if its function returns what it yields.
func (c *compiler) block(b *ir.Block, params []int, owner *details, tail bool) block {
	start := len(c.routine.code)
	for _, s := range b.Stmts {
		c.statement(s, tail && s == b.Tail())
	}
	last := instruction{op: yield, details: &details{args: c.use(b.Results), owner: owner}}
	if owner == nil {
		last.op = finish
	}
	c.emit(last)
	return block{start, len(b.Stmts) + 1, params}
}

func (c *compiler) emit(in instruction) {
	operands := slices.Concat(in.args[:min(2, len(in.args))], []int{0, 0})
	if in.a, in.b = int32(operands[0]), int32(operands[1]); len(in.dsts) > 0 {
		in.dst = int32(in.dsts[0])
	}
	c.routine.code = append(c.routine.code, in)
}

func (c *compiler) statement(s *ir.Stmt, tail bool) {
	in := instruction{op: s.Op, details: &details{stmt: s, args: c.use(s.Args)}}
	if s.Op == ir.Lambda {
		in.lambda = c.m.compile(c.fn, s.Blocks[0], c)
		in.remembers = c.m.mayRemember(c.fn.Func, s)
		in.signature = &value.Signature{Type: s.Dst().Type, Params: s.Types}
		if s.Text != "" {
			in.signature.Identity = [2]any{c.m, s.Text}
		}
		for _, param := range s.Blocks[0].Params {
			in.signature.Names = append(in.signature.Names, param.Name)
		}
	}
	in.dsts = c.defineAll(s.Dsts)
	if !c.fn.Library && s.Pos.IsValid() && slices.Contains(faulting, s.Op) {
		in.site = s.Pos.String()
	}
	switch s.Op {
	case ir.Const:
		in.constant = constant(s)
	case ir.String:
		in.constant = value.String(s.Dst().Type, s.Text)
		value.Share(in.constant)
	case ir.Unknown:
		in.constant = value.Symbol(s.Symbol.Text, s.Symbol.Type)
	case ir.Construct:
		if len(s.Args) == 0 {
			in.op, in.constant = ir.Const, value.Enum(s.Dst().Type, s.Index)
		}
	case ir.Call, ir.Global:
		in.callee, in.tail = c.m.function(s.Func), tail && s.Func == c.fn.Func
		if s.Op == ir.Global && in.callee.global == nil {
			in.callee.global = sym.NewGlobal(s.Func.Text)
		}
	case ir.Continue:
		in.owner = c.loop
	}
	if c.emit(in); s.Op == ir.If || s.Op == ir.Switch || s.Op == ir.Loop {
		c.blocks(in.details, tail)
	}
}

func (c *compiler) blocks(owner *details, tail bool) {
	s, inScope, outerLoop := owner.stmt, c.next, c.loop
	if s.Op == ir.Loop {
		c.loop = owner
	}
	for _, b := range s.Blocks {
		owner.blocks = append(owner.blocks, c.block(b, c.defineAll(b.Params), owner, tail))
		c.next = inScope
	}
	owner.blockOf, owner.end, c.loop = blocksByTag(s), len(c.routine.code), outerLoop
}

// faulting lists the operations that need a site: they may fault, or run code that does.
var faulting = []ir.Op{ir.Unknown, ir.Global, ir.Mul, ir.Div, ir.FloorDiv, ir.Mod, ir.Power, ir.Check, ir.Access,
	ir.Apply, ir.Update, ir.Forall, ir.Exists, ir.Call, ir.Host, ir.Fail}

func constant(s *ir.Stmt) value.Value {
	if t := s.Dst().Type; t.Kind != types.Number {
		return value.Enum(t, int(s.Number.Num().Int64()))
	}
	return value.Number(num.FromRat(s.Number))
}

func blocksByTag(s *ir.Stmt) []int {
	if s.Op != ir.Switch {
		return []int{1, 0}
	}
	blockOf := make([]int, len(s.Args[0].Type.Constructors))
	for i, tags := range s.Cases {
		for _, tag := range tags {
			blockOf[tag] = i
		}
	}
	return blockOf
}
