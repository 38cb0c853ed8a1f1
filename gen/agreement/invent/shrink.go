package invent

import "strconv"

// simplest returns a short literal of type t.
func simplest(t *typ) *expr {
	switch t.kind {
	case number, boolean:
		return node(t, samples(t)[0])
	case array, closure:
		var params []variable
		for i, param := range t.domain {
			params = append(params, variable{"unused" + strconv.Itoa(i), param})
		}
		return node(t, "(LAMBDA (", declared(params), "): ", simplest(t.parts[0]), ")")
	}
	return compose(t, 0, simplest)
}

// Shrink makes th as short as it can while fails holds of it. A step may leave the
// theory ill-typed or its obligations false, and fails must answer no to such a one.
func (th *Theory) Shrink(fails func(*Theory) bool) {
	for before := ""; before != th.String(); {
		before = th.String()
		for i := 0; i < len(th.needed()); i++ {
			shrink(th.needed()[i].text, func() bool { return fails(th) })
		}
	}
}

func shrink(e *expr, fails func() bool) {
	for replaced := e.typ != nil; replaced; {
		replaced = false
		original, length := e.pieces, len(e.String())
		for _, other := range append([]*expr{simplest(e.typ)}, e.within(e.typ)...) {
			if len(other.String()) < length {
				if e.pieces = other.pieces; fails() {
					replaced = true
					break
				}
				e.pieces = original
			}
		}
	}
	for _, piece := range e.pieces {
		if part, ok := piece.(*expr); ok {
			shrink(part, fails)
		}
	}
}

// within lists the outermost expressions in e that can stand where a t does.
func (e *expr) within(t *typ) (found []*expr) {
	for _, piece := range e.pieces {
		if part, ok := piece.(*expr); ok && part.typ != nil && part.typ.fits(t) {
			found = append(found, part)
		} else if ok {
			found = append(found, part.within(t)...)
		}
	}
	return found
}
