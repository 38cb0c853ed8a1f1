// Package format is Common Lisp's FORMAT, as section 22.3 of the HyperSpec
// defines it, without the pretty printer.
//
// An argument is a *big.Rat, a float64, a string, a rune, a bool, a list as
// []any, or Shown. Lisp's NIL is nil, false or the empty list.
package format

import (
	"bytes"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"
)

// Shown is an object that is known only by its text.
type Shown string

// Limits on a control string and on what it makes.
const (
	maxNesting = 1000
	maxParam   = 1 << 21
	maxBytes   = 1 << 26
	maxSteps   = 1 << 26
)

// An Error is a fault in a control string, or in the arguments that it is given.
type Error struct{ message string }

func (e *Error) Error() string { return e.message }

func (d *directive) fail(format string, args ...any) {
	name := "~"
	if d.kind > ' ' {
		name += string(d.kind)
	}
	panic(&Error{fmt.Sprintf("format: %s at column %d %s", name, d.column, fmt.Sprintf(format, args...))})
}

// Sprint returns the text that control makes of args.
func Sprint(control string, args ...any) (text string, err error) {
	defer func() {
		switch raised := recover().(type) {
		case nil:
		case *Error:
			err = raised
		default:
			panic(raised)
		}
	}()
	var p printer
	p.run(parse(control), &arguments{items: args})
	return string(p.out), nil
}

type printer struct {
	out          []byte
	steps, depth int
}

type arguments struct {
	items []any
	used  int
	outer *arguments // the sublists that remain, within ~:{
}

func (a *arguments) left() int { return len(a.items) - a.used }

// A call is a directive with the values of its parameters, and the arguments that it may use.
type call struct {
	*directive
	values []param
	args   *arguments
}

// An escape tells how a ~^ has ended a list of directives.
type escape uint8

const (
	completed escape = iota
	leftStep         // ~^
	leftLoop         // ~:^
)

func (p *printer) write(texts ...string) {
	for _, text := range texts {
		p.out = append(p.out, text...)
	}
}

func (p *printer) column() int {
	return utf8.RuneCount(p.out[bytes.LastIndexByte(p.out, '\n')+1:])
}

func (p *printer) run(list []directive, args *arguments) escape {
	for i := range list {
		d := &list[i]
		if d.kind == 0 {
			p.write(d.text)
			continue
		}
		p.charge(d)
		p.depth++
		how := p.directive(d.bind(args))
		if p.depth--; how != completed {
			return how
		}
	}
	return completed
}

// charge counts one step, so that a control string that would never end is refused.
func (p *printer) charge(d *directive) {
	if p.steps++; p.steps > maxSteps || len(p.out) > maxBytes || p.depth > maxNesting {
		d.fail("goes on for too long: the limits are %d bytes, %d steps and %d levels", maxBytes, maxSteps, maxNesting)
	}
}

func (d *directive) bind(args *arguments) call {
	c := call{d, slices.Clone(d.params), args}
	for i, given := range c.values {
		switch given.source {
		case '#':
			c.values[i] = param{written, args.left()}
		case 'v':
			switch x := c.next().(type) {
			case nil:
				c.values[i] = param{}
			case rune:
				c.values[i] = param{written, int(x)}
			default:
				c.values[i] = param{written, c.small(x)}
			}
		}
	}
	return c
}

// next takes an argument, and gives every NIL as nil.
func (c call) next() any {
	if c.args.left() == 0 {
		c.fail("has no argument left; several go in {| a, b |}")
	}
	x := c.args.items[c.args.used]
	c.args.used++
	if list, ok := x.([]any); ok && len(list) == 0 || !ok && x == false {
		return nil
	}
	return x
}

func (c call) small(x any) int {
	n, ok := integer(x)
	if !ok || n.CmpAbs(big.NewInt(maxParam)) > 0 {
		c.fail("needs an integer of at most %d, not %.50s", maxParam, printed(x, true))
	}
	return int(n.Int64())
}

func (c call) list() []any {
	x := c.next()
	items, ok := x.([]any)
	if !ok && x != nil {
		c.fail("needs a list, as in {| list |}, not %.50s", printed(x, true))
	}
	return items
}

func (c call) has(i int) bool { return i < len(c.values) && c.values[i].source != 0 }

func (c call) number(i, otherwise int) int {
	if c.has(i) {
		return c.values[i].value
	}
	return otherwise
}

// count is number for a parameter that has a least value.
func (c call) count(i, otherwise, least int) int {
	n := c.number(i, otherwise)
	if c.has(i) && n < least {
		c.fail("needs a parameter of at least %d, not %d", least, n)
	}
	return n
}

func (c call) char(i int, otherwise rune) rune { return rune(c.number(i, int(otherwise))) }

func repeat(r rune, n int) string { return strings.Repeat(string(r), max(n, 0)) }

func width(text string) int { return utf8.RuneCountInString(text) }

func padLeft(text string, least int, pad rune) string { return repeat(pad, least-width(text)) + text }

func (p *printer) directive(c call) escape {
	switch c.kind {
	case 'a', 's', 'w':
		p.write(c.object())
	case 'c':
		p.write(c.character())
	case 'd', 'b', 'o', 'x':
		p.write(c.inRadix(radixes[c.kind], 0))
	case 'r':
		p.write(c.radixOrWords())
	case 'f', 'e', 'g', '$', '/':
		p.write(c.real())
	case 'p':
		p.write(c.plural())
	case '%':
		p.write(repeat('\n', c.number(0, 1)))
	case '&':
		p.write(repeat('\n', c.number(0, 1)-1+min(p.column(), 1)))
	case '|':
		p.write(repeat('\f', c.number(0, 1)))
	case '~':
		p.write(repeat('~', c.number(0, 1)))
	case '\n':
		if c.at {
			p.write("\n")
		} else if c.colon {
			p.write(c.text)
		}
	case '_', 'i': // they guide only the pretty printer
	case 't':
		p.tabulate(c)
	case '*':
		c.skip()
	case '?':
		p.indirect(c)
	case '(':
		return p.convertCase(c)
	case '[':
		return p.choose(c)
	case '{':
		p.iterate(c)
	case '<':
		p.justify(c)
	case '^':
		return c.escape()
	default:
		c.fail("is not a directive")
	}
	return completed
}
