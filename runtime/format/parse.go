package format

import (
	"slices"
	"strings"
	"unicode"
)

// A directive is one piece of a control string. Plain text is a directive of kind 0.
type directive struct {
	kind      rune // in lower case
	text      string
	column    int
	params    []param
	colon, at bool

	// The directives between brackets, split at each ~; and the directive that ends each part.
	clauses [][]directive
	ends    []directive
}

// A param is a number or a character's code, or says where to find one.
type param struct {
	source rune // 0 if omitted, 'v' for an argument, '#' for their count, else written
	value  int
}

const written = '='

var closers = map[rune]rune{'(': ')', '[': ']', '{': '}', '<': '>'}

type parser struct {
	control []rune
	next    int
}

func parse(control string) []directive {
	p := &parser{control: []rune(control)}
	list, end := p.clause(0)
	if end.kind != 0 {
		end.fail("has nothing to close or divide")
	}
	return list
}

// clause reads up to the end of the text, or up to a directive that closes or divides a bracket.
func (p *parser) clause(depth int) (list []directive, end directive) {
	for p.next < len(p.control) {
		if p.control[p.next] != '~' {
			list = append(list, directive{text: p.run(func(r rune) bool { return r != '~' })})
			continue
		}
		d := p.directive()
		if strings.ContainsRune(")]}>;", d.kind) {
			return list, d
		}
		if closers[d.kind] != 0 {
			p.brackets(&d, depth+1)
		}
		list = append(list, d)
	}
	return list, directive{}
}

func (p *parser) brackets(d *directive, depth int) {
	if depth > maxNesting {
		d.fail("is nested more than %d deep", maxNesting)
	}
	for {
		clause, end := p.clause(depth)
		d.clauses, d.ends = append(d.clauses, clause), append(d.ends, end)
		if end.kind == closers[d.kind] {
			return
		}
		if end.kind != ';' || d.kind != '[' && d.kind != '<' {
			d.fail("is not closed by ~%c", closers[d.kind])
		}
	}
}

func (p *parser) run(test func(rune) bool) string {
	start := p.next
	for p.next < len(p.control) && test(p.control[p.next]) {
		p.next++
	}
	return string(p.control[start:p.next])
}

func (p *parser) accept(choices ...rune) bool {
	found := p.next < len(p.control) && slices.Contains(choices, p.control[p.next])
	if found {
		p.next++
	}
	return found
}

func (p *parser) take(d *directive) rune {
	if p.next == len(p.control) {
		d.fail("is not finished")
	}
	p.next++
	return p.control[p.next-1]
}

func (p *parser) directive() directive {
	p.next++
	d := directive{column: p.next}
	for more := true; more; {
		read := p.param(&d)
		if more = p.accept(','); more || read.source != 0 {
			d.params = append(d.params, read)
		}
	}
	modifiers := p.run(func(r rune) bool { return r == ':' || r == '@' })
	d.colon, d.at = strings.Contains(modifiers, ":"), strings.Contains(modifiers, "@")
	switch d.kind = unicode.ToLower(p.take(&d)); d.kind {
	case 0:
		d.fail("is not a directive")
	case '/':
		d.text = strings.ToLower(p.run(func(r rune) bool { return r != '/' }))
		p.take(&d)
	case '\n':
		d.text = p.run(func(r rune) bool { return r != '\n' && unicode.IsSpace(r) })
	}
	return d
}

func (p *parser) param(d *directive) param {
	switch {
	case p.accept('\''):
		return param{written, int(p.take(d))}
	case p.accept('v', 'V'):
		return param{source: 'v'}
	case p.accept('#'):
		return param{source: '#'}
	}
	sign := 1
	if !p.accept('+') && p.accept('-') {
		sign = -1
	}
	digits := p.run(func(r rune) bool { return '0' <= r && r <= '9' })
	if digits == "" {
		return param{}
	}
	n := 0
	for _, digit := range digits {
		if n = 10*n + int(digit-'0'); n > maxParam {
			d.fail("has a parameter above %d", maxParam)
		}
	}
	return param{written, sign * n}
}
