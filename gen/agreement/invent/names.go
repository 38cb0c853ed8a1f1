package invent

import (
	"slices"
	"strconv"
	"strings"
)

// awkward holds PVS names that mean something in Go or in generated code, or that
// become one another when made into Go names.
var awkward = strings.Fields(`
	break case chan const continue default defer fallthrough func go goto import interface package select struct switch
	nil len make new panic iota cap copy int64 uint8 uint32 float64 recover
	c depth frame err way fork args fits result loop t t2 t_2 x a b d i items site options
	num table_ value fault sym types sync slices host program big main init
	tag Tag String Symbolic descriptors specSource NewContext literal signature Tuple Record
	ok? is_ok isOk IsOk foo_bar fooBar FooBar FOO_BAR foo__bar foo_bar_ foo_bar? foo?bar
	foo_bar_general fooBarInWords foo_bar_value FooBarSymbolic foo_bar_type encodeTuple share_record
	α Α β₁ β1 β_1 v V vβ Xβ`)

// A namer hands out each name once.
type namer struct {
	prefix string
	names  []string
	used   int
}

func (n *namer) next() string {
	if n.used++; n.used <= len(n.names) {
		return n.names[n.used-1]
	}
	return n.prefix + strconv.Itoa(n.used)
}

// dealNames keeps local names apart from global ones, as PVS would overload them.
func (g *inventor) dealNames() {
	g.globals.prefix, g.locals.prefix = "g", "v"
	if g.oneIn(2) {
		names := slices.Clone(awkward)
		g.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		g.globals.names, g.locals.names = names[:len(names)/2], names[len(names)/2:]
	}
}
