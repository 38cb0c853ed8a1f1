package invent

import (
	"strconv"
	"strings"
)

// digestOf returns an integer that depends on most of the value of e.
func (g *inventor) digestOf(e *expr) *expr {
	switch t := e.typ; {
	case t.whole:
		return node(intType, e)
	case t.kind == number:
		return node(intType, "floor(1001 * ", e, ")")
	case t.kind == boolean:
		return node(intType, "(IF ", e, " THEN 1 ELSE 0 ENDIF)")
	}
	return node(intType, g.digest(e.typ), "(", e, ")")
}

// weighted sums the digests of parts, each with a weight of its own.
func (g *inventor) weighted(start int, parts []*expr) *expr {
	sum := node(intType, "(", start)
	for i, part := range parts {
		sum.pieces = append(sum.pieces, " + ", 2*i*i+2*i+3, " * ", g.digestOf(part))
	}
	sum.pieces = append(sum.pieces, ")")
	return sum
}

// digest names the function that sums up a value of type t, and declares it when first needed.
func (g *inventor) digest(t *typ) string {
	if t.digest != "" {
		return t.digest
	}
	t.digest = "digest_of_" + t.name
	const subject = "subject"
	head := t.digest + "(" + subject + ": " + t.name + "): "
	var parts []*expr
	switch t.kind {
	case enumeration, list, datatype:
		var ways []*expr
		for tag, form := range t.constructors() {
			var names, fields []*expr
			for i, field := range form.fields {
				name := "part" + strconv.Itoa(i)
				names, fields = append(names, node(nil, name)), append(fields, node(field, name))
			}
			ways = append(ways, node(nil, applied(nil, form.name, names), ": ", g.weighted(tag, fields)))
		}
		body := node(nil, "int = CASES ", subject, " OF ", joined(ways...), " ENDCASES")
		if t.recursive() {
			body = node(nil, "RECURSIVE ", body, " MEASURE ", subject, " BY <<")
		}
		g.declare([]string{t.digest}, head, body)
		return t.digest
	case record, tuple:
		for i, part := range t.parts {
			parts = append(parts, node(part, subject, t.selector(i)))
		}
	default:
		for _, key := range keys(t.domain) {
			parts = append(parts, node(t.parts[0], subject, "(", key, ")"))
		}
	}
	sum := g.weighted(0, parts)
	if t.kind == array && t.cells() > 4 && t.nesting == 1 && g.oneIn(2) {
		all, cell := t.digest+"_from", g.digestOf(node(t.parts[0], subject, "(", numeral(t.domain[0].lo), " + place)"))
		g.declare([]string{all}, all, "(", subject, ": ", t, ", place: upto(", t.cells(), "), so_far: int): RECURSIVE int = IF place = ", t.cells(),
			" THEN so_far ELSE ", all, "(", subject, ", place + 1, so_far + (place + 1) * ", cell, ") ENDIF MEASURE ", t.cells(), " - place")
		sum = node(intType, all, "(", subject, ", 0, 0)")
	}
	g.declare([]string{t.digest}, head, "int = ", sum)
	return t.digest
}

// keys lists a few arguments of a function with the given domain.
func keys(domain []*typ) []string {
	if len(domain) == 1 && domain[0].kind <= enumeration {
		return samples(domain[0])
	}
	var args []string
	for _, t := range domain {
		args = append(args, simplest(t).String())
	}
	return []string{strings.Join(args, ", ")}
}
