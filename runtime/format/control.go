package format

import (
	"math/big"
	"slices"
	"strings"
	"unicode"
)

// This file has the directives that choose, repeat and lay out others.

func (c call) goTo(position int) {
	if position < 0 || position > len(c.args.items) {
		c.fail("moves outside the %d arguments", len(c.args.items))
	}
	c.args.used = position
}

func (c call) skip() {
	switch {
	case c.at:
		c.goTo(c.number(0, 0))
	case c.colon:
		c.goTo(c.args.used - c.number(0, 1))
	default:
		c.goTo(c.args.used + c.number(0, 1))
	}
}

func (c call) plural() string {
	if c.colon {
		c.goTo(c.args.used - 1)
	}
	one, many := "", "s"
	if c.at {
		one, many = "y", "ies"
	}
	if n, ok := integer(c.next()); ok && n.Cmp(big.NewInt(1)) == 0 {
		return one
	}
	return many
}

func (c call) control() []directive {
	x := c.next()
	text, ok := x.(string)
	if !ok {
		c.fail("needs a control string, not %.50s", printed(x, true))
	}
	return parse(text)
}

func (p *printer) indirect(c call) {
	body, args := c.control(), c.args
	if !c.at {
		args = &arguments{items: c.list()}
	}
	p.run(body, args)
}

func (c call) escape() escape {
	if c.colon && c.args.outer == nil {
		c.fail("with a colon belongs inside ~:{")
	}
	a, b := c.number(0, 0), c.number(1, 0)
	var leaves bool
	switch {
	case c.has(2):
		leaves = a <= b && b <= c.number(2, 0)
	case c.has(0) || c.has(1):
		leaves = a == b
	case c.colon:
		leaves = c.args.outer.left() == 0
	default:
		leaves = c.args.left() == 0
	}
	switch {
	case !leaves:
		return completed
	case c.colon:
		return leftLoop
	}
	return leftStep
}

func (p *printer) choose(c call) escape {
	last, chosen := len(c.clauses)-1, c.number(0, 0)
	switch {
	case c.at && last != 0, c.colon && last != 1:
		c.fail("has the wrong number of clauses")
	case c.at:
		if c.next() == nil {
			return completed
		}
		c.args.used--
		chosen = 0
	case c.colon:
		if chosen = 1; c.next() == nil {
			chosen = 0
		}
	case !c.has(0):
		x := c.next()
		if n, ok := integer(x); ok && n.CmpAbs(big.NewInt(maxParam)) > 0 {
			chosen = -1
		} else {
			chosen = c.small(x)
		}
	}
	if chosen < 0 || chosen > last {
		if last == 0 || !c.ends[last-1].colon {
			return completed
		}
		chosen = last
	}
	return p.run(c.clauses[chosen], c.args)
}

func (p *printer) iterate(c call) {
	body, items := c.clauses[0], c.args
	if len(body) == 0 {
		body = c.control()
	}
	if !c.at {
		items = &arguments{items: c.list()}
	}
	atLeastOnce := c.ends[0].colon
	for step := 0; (items.left() > 0 || step == 0 && atLeastOnce) && (!c.has(0) || step < c.number(0, 0)); step++ {
		p.charge(c.directive)
		before := items.used
		if c.colon {
			sublist := &arguments{outer: items}
			if items.left() > 0 {
				sublist.items = call{directive: c.directive, args: items}.list()
			}
			if p.run(body, sublist) == leftLoop {
				return
			}
		} else if p.run(body, items) != completed {
			return
		}
		if items.used == before && items.left() > 0 && !c.has(0) {
			c.fail("uses no argument, so it would never end")
		}
	}
}

// capture returns what a list of directives writes, instead of keeping it.
func (p *printer) capture(list []directive, args *arguments) (string, escape) {
	start := len(p.out)
	how := p.run(list, args)
	text := string(p.out[start:])
	p.out = p.out[:start]
	return text, how
}

func (p *printer) convertCase(c call) escape {
	text, how := p.capture(c.clauses[0], c.args)
	inWord, words := false, 0
	p.write(strings.Map(func(r rune) rune {
		starts := !inWord
		if inWord = unicode.IsLetter(r) || unicode.IsDigit(r); inWord && starts {
			words++
		}
		if c.colon && (c.at || starts) || c.at && starts && words == 1 {
			return unicode.ToUpper(r)
		}
		return unicode.ToLower(r)
	}, text))
	return how
}

// roundUp returns the least multiple of step that is not below n, or 0 for a negative n.
func roundUp(n, step int) int { return (max(n, 0) + step - 1) / step * step }

func (p *printer) tabulate(c call) {
	here, target, step := p.column(), c.count(0, 1, 0), c.count(1, 1, 0)
	switch {
	case c.colon: // only the pretty printer has sections
		return
	case c.at:
		target = roundUp(here+target, max(step, 1))
	case here >= target && step > 0:
		target += roundUp(here-target+1, step)
	}
	p.write(repeat(' ', target-here))
}

func (p *printer) justify(c call) {
	if c.ends[len(c.ends)-1].colon {
		c.fail("ends in ~:>, which needs the pretty printer")
	}
	var segments []string
	for _, clause := range c.clauses {
		text, how := p.capture(clause, c.args)
		if how != completed {
			break
		}
		segments = append(segments, text)
	}
	if !c.ends[0].colon || len(segments) == 0 {
		p.write(c.spread(segments))
		return
	}
	const lineWidth = 72
	text, line := c.spread(segments[1:]), c.ends[0].bind(c.args)
	if p.column()+width(text)+line.number(0, 0) > line.number(1, lineWidth) {
		p.write(segments[0])
	}
	p.write(text)
}

// spread joins segments with padding that is as even as can be.
func (c call) spread(segments []string) string {
	if len(segments) == 0 {
		segments = []string{""}
	}
	between := len(segments) - 1
	if c.colon || between == 0 && !c.at {
		segments = slices.Insert(segments, 0, "")
	}
	if c.at {
		segments = append(segments, "")
	}
	least, gaps, text := c.number(0, 0), len(segments)-1, width(strings.Join(segments, ""))
	if c.colon || c.at {
		between = gaps
	}
	padding := least + roundUp(text+between*c.count(2, 0, 0)-least, c.count(1, 1, 1)) - text
	if padding > maxBytes {
		c.fail("would make more than %d bytes", maxBytes)
	}
	var joined strings.Builder
	joined.WriteString(segments[0])
	for i, segment := range segments[1:] {
		gap := padding / (gaps - i)
		padding -= gap
		joined.WriteString(repeat(c.char(3, ' '), gap) + segment)
	}
	return joined.String()
}
