// Package invent writes random PVS theories for testing the compiler. Each is
// well typed and terminates. Unless it is Careless, all its obligations hold, so any
// fault in a run of it is a fault of the compiler. They favour what the passes find hard:
// aliased arrays, and numbers at the edges of their types and of machine words.
package invent

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"
)

// Entry is the function that every theory defines last. Its parameters are Inputs.
const Entry = "outcome"

// An Input is a parameter of Entry. The theory also declares an uninterpreted constant of its type.
type Input struct {
	Unknown, Type string
}

// Inputs are the same in every theory, so that one run can serve many.
var Inputs = []Input{{"some_int", "int"}, {"some_small", "subrange(-3, 12)"}, {"some_bool", "bool"}, {"some_row", "[below(4) -> int]"}}

// A Theory is a list of declarations, each of which uses only earlier ones.
type Theory struct {
	Plan
	Runs [][]string // values for the Inputs, in PVS syntax

	decls  []decl
	result string
}

// Result returns the type of Entry's result.
func (th *Theory) Result() string { return th.result }

type decl struct {
	names []string
	text  *expr
}

// An expr is text with holes. One with a type can be replaced by any other of that type.
type expr struct {
	typ    *typ
	pieces []any // each a string, a number or an *expr
}

func node(t *typ, pieces ...any) *expr { return &expr{t, pieces} }

// joined puts commas between the items.
func joined(items ...*expr) *expr {
	e := node(nil)
	for i, item := range items {
		if i > 0 {
			e.pieces = append(e.pieces, ", ")
		}
		e.pieces = append(e.pieces, item)
	}
	return e
}

func (e *expr) String() string {
	var out strings.Builder
	e.write(&out)
	return out.String()
}

func (e *expr) write(out *strings.Builder) {
	for _, piece := range e.pieces {
		switch piece := piece.(type) {
		case *expr:
			piece.write(out)
		case string:
			out.WriteString(piece)
		default:
			fmt.Fprint(out, piece)
		}
	}
}

// String returns the text of the theory, with only the declarations that Entry needs.
func (th *Theory) String() string {
	var lines []string
	for _, d := range th.needed() {
		lines = append(lines, "  "+d.text.String()+";")
	}
	slices.Reverse(lines)
	for _, input := range Inputs {
		lines = append(lines, "  "+input.Unknown+": "+input.Type)
	}
	return "invented: THEORY\nBEGIN\n" + strings.Join(lines, "\n") + "\nEND invented\n"
}

// needed lists Entry and what it uses, last first.
func (th *Theory) needed() (decls []decl) {
	used := map[string]bool{Entry: true}
	for _, d := range slices.Backward(th.decls) {
		if slices.ContainsFunc(d.names, func(name string) bool { return used[name] }) {
			decls = append(decls, d)
			for _, word := range strings.FieldsFunc(d.text.String(), separatesNames) {
				used[word] = true
			}
		}
	}
	return decls
}

func separatesNames(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsNumber(r) && r != '_' && r != '?'
}

// An inventor is the state of writing one theory.
type inventor struct {
	*rand.Rand
	Theory

	globals, locals namer
	numbers         []*typ
	aggregates      []*typ
	functions       []*function
	scope           []variable
	thresholds      []*big.Int // numbers that conditions compare with
	repeated        bool       // the expression at hand may run many times
}

// New returns the theory with the given seed.
func New(seed uint64) *Theory {
	plan, random := PlanOf(seed), rand.New(rand.NewPCG(seed, 1))
	for {
		g := &inventor{Rand: random, Theory: Theory{Plan: plan}}
		g.dealNames()
		g.declareTypes()
		for range g.scaled(g.IntN(3), 1+g.IntN(6)) {
			g.declareFunction()
		}
		if g.Theme == Machine || g.Large && g.oneIn(3) {
			g.declareMachine()
		}
		g.declareEntry()
		if g.admits(len(g.String())) {
			g.chooseRuns()
			return &g.Theory
		}
	}
}

func (g *inventor) oneIn(n int) bool { return g.IntN(n) == 0 }

func pick[T any](g *inventor, from ...T) T { return from[g.IntN(len(from))] }

func (g *inventor) declare(names []string, pieces ...any) {
	g.decls = append(g.decls, decl{names, node(nil, pieces...)})
}
