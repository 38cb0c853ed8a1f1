package native

import (
	"fmt"
	"slices"
	"strings"
)

// A flow is the residual code of one instance or test: blocks and jumps, with no cycle.
// Each variable is assigned once on any path, so an expression keeps its value wherever it is repeated.
type flow struct {
	entry     *block
	at        *block // where code is being added
	variables int
	size      int // in lines
}

// A block is lines that run in order, then a jump. One with no next ends the flow.
type block struct {
	lines []line
	test  *scalar // if set, control goes to next when it holds and to other when not
	next  *block
	other *block
	dead  bool // control never gets here
	bails bool // it ends by leaving for the general path
}

// A line is an assignment, which is dropped if nothing uses its variable, or another statement.
type line struct {
	variable int // or 0
	code     string
	uses     []int
	bails    bool // code is a condition, on which control leaves for the general path
}

func (f *flow) newBlock() *block {
	f.size++
	return &block{}
}

func (f *flow) add(l line) {
	if !f.at.dead {
		f.at.lines = append(f.at.lines, l)
		f.size++
	}
}

// do adds a statement, with a %s for each operand.
func (f *flow) do(format string, operands ...*scalar) {
	x := compose(format, operands)
	f.add(line{code: x.code, uses: x.uses})
}

func (f *flow) newVariable(lo, hi int64) *scalar {
	f.variables++
	return &scalar{code: fmt.Sprint("v", f.variables), uses: []int{f.variables}, lo: lo, hi: hi}
}

func (f *flow) assign(variable, x *scalar) {
	f.add(line{variable: variable.uses[0], code: x.number(), uses: x.uses})
}

// named computes x here, once.
func (f *flow) named(x *scalar) *scalar {
	v := f.newVariable(x.lo, x.hi)
	f.assign(v, x)
	return v
}

// detach returns the current block, to be given a jump later. Nothing follows it until then.
func (f *flow) detach() *block {
	b := f.at
	f.at = &block{dead: true}
	return b
}

// bail leaves for the general path. Its result stands for the value that is then never used.
func (f *flow) bail() datum {
	f.detach().bails = true
	return unknown{}
}

// require bails unless the condition holds.
func (f *flow) require(condition *scalar) {
	if condition.hi == 0 {
		f.bail()
	} else if condition.lo == 0 {
		f.add(line{code: not(condition).condition(), uses: condition.uses, bails: true})
	}
}

// branch runs the sides that the condition allows, each from a block of its own.
func (f *flow) branch(condition *scalar, then, otherwise func()) {
	switch from := f.at; {
	case from.dead:
	case condition.lo == 1:
		then()
	case condition.hi == 0:
		otherwise()
	default:
		from.test, from.next = condition, f.newBlock()
		f.at = from.next
		then()
		from.other = f.newBlock()
		f.at = from.other
		otherwise()
	}
}

// prune drops what cannot run or is never used, and returns the variables that are left.
func (f *flow) prune() (variables []string) {
	skipEmpty := func(b *block) *block {
		for b != nil && len(b.lines) == 0 && b.test == nil && b.next != nil {
			b = b.next
		}
		return b
	}
	used := make([]bool, f.variables+1)
	use := func(variables []int) {
		for _, v := range variables {
			used[v] = true
		}
	}
	for _, b := range ordered(f.entry) {
		if b.next, b.other = skipEmpty(b.next), skipEmpty(b.other); b.next == b.other {
			b.test, b.other = nil, nil
		}
		if b.test != nil {
			use(b.test.uses)
		}
		var kept []line
		for _, l := range slices.Backward(b.lines) {
			if l.variable == 0 || used[l.variable] {
				use(l.uses)
				kept = append(kept, l)
			}
		}
		slices.Reverse(kept)
		b.lines = kept
	}
	for v := range used {
		if used[v] {
			variables = append(variables, fmt.Sprint("v", v))
		}
	}
	return variables
}

// ordered lists the blocks that entry reaches, each after all that it reaches.
func ordered(entry *block) (blocks []*block) {
	seen := map[*block]bool{nil: true}
	var visit func(*block)
	visit = func(b *block) {
		if !seen[b] {
			seen[b] = true
			visit(b.other)
			visit(b.next)
			blocks = append(blocks, b)
		}
	}
	visit(entry)
	return blocks
}

// render returns the flow as Go statements. Its labels start with prefix, and fallback is what a bail runs.
func (f *flow) render(prefix, fallback string) string {
	variables := f.prune()
	general, end := &block{}, &block{}
	blocks := ordered(f.entry)
	slices.Reverse(blocks)
	blocks = append(slices.DeleteFunc(blocks, func(b *block) bool { return b != f.entry && b.bails && len(b.lines) == 0 }), general, end)
	place, wanted := map[*block]int{}, map[*block]bool{}
	for i, b := range blocks {
		place[b] = i
	}
	resolve := func(b *block) *block {
		if _, listed := place[b]; !listed {
			return general
		}
		return b
	}
	jump := func(to *block) string {
		wanted[to] = true
		return fmt.Sprintf("goto %s_%d", prefix, place[to])
	}
	texts := make([]strings.Builder, len(blocks))
	for i, b := range blocks[:len(blocks)-2] {
		for _, l := range b.lines {
			switch {
			case l.bails:
				fmt.Fprintf(&texts[i], "if %s { %s }\n", l.code, jump(general))
			case l.variable != 0:
				fmt.Fprintf(&texts[i], "v%d = %s\n", l.variable, l.code)
			default:
				fmt.Fprintln(&texts[i], l.code)
			}
		}
		if b.test != nil {
			fmt.Fprintf(&texts[i], "if %s { %s }\n", not(b.test).condition(), jump(resolve(b.other)))
		}
		next := resolve(b.next)
		if b.next == nil && !b.bails {
			next = end
		}
		if next == general || next != blocks[i+1] {
			fmt.Fprintln(&texts[i], jump(next))
		}
	}
	if wanted[general] {
		fmt.Fprintln(&texts[place[general]], fallback)
	}
	var out strings.Builder
	out.WriteString("{\n")
	if len(variables) > 0 {
		fmt.Fprintf(&out, "var %s int64\n", strings.Join(variables, ", "))
	}
	for i, b := range blocks {
		if wanted[b] {
			fmt.Fprintf(&out, "%s_%d:\n", prefix, i)
		}
		out.WriteString(texts[i].String())
	}
	return out.String() + "}\n"
}
