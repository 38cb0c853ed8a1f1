// Package graph draws the definitions of a design as data-flow pictures, with the difficulties marked.
//
// A configuration is the picture of one definition: nodes, and links from an exit of one node to a
// port of a later one. Data flows down the page. A link from a test is a signal, which says that
// its target runs on that exit; where branches end, their links meet at one port.
// A recursive definition is a loop box, in which each call of itself leads to the repetition.
//
// build.go and component.go make a configuration, layout.go places it and draw.go writes it.
package graph

import (
	"bytes"
	"fmt"
	"io"
	"slices"

	"pvsgo/analysis/design"
	"pvsgo/analysis/svgtext"
	"pvsgo/translate/typed"
)

// A shape is a kind of node. It is also its class in the style sheet.
type shape string

const (
	terminal  shape = "terminal" // an input, or the result
	component shape = "component"
	unrefined shape = "unrefined"
	formula   shape = "formula" // operators, constants and variables, shown as text
	test      shape = "test"
	recursion shape = "recursion" // a call of the definition itself, or the repetition that it leads to
	loopBox   shape = "loop"      // the library's loop
	openValue shape = "open"      // a hole that is linked to no port
	waypoint  shape = ""          // where a long link crosses a layer
)

type node struct {
	shape shape
	label string
	name  string // that a LET gives its value
	ports []*port
	exits []string // the labels, if there is more than one exit
	parts []*port  // of a loop box: initialisation, repetition, body, termination
	marks []mark
	guard *node // the test in a branch of which it stands, or nil

	layer         int
	x             float64 // of the left edge
	y, floor      int     // of its top, and of the bottom of its layer
	width, height int
}

type port struct {
	label  string
	open   bool
	signal bool
	marks  []mark

	left, width int // within the node
}

// An exit is where links start.
type exit struct {
	node  *node
	index int
}

// A linkKind is a link's class in the style sheet.
type linkKind string

const (
	data   linkKind = "data"
	signal linkKind = "signal"
	again  linkKind = "again"
)

type link struct {
	kind linkKind
	from exit
	to   *node
	port *port // nil for the middle of the node
}

// A mark is a difficulty, or an undecided one, with its number in the picture.
type mark struct {
	*design.Difficulty
	number    int
	undecided bool
}

type configuration struct {
	title      string
	nodes      []*node // each after all that are linked to it
	links      []link
	result     *node
	repetition *node // nil unless the definition calls itself
	marks      []mark

	width, height int
}

// nodeLimit is the most nodes that are drawn of one definition.
const nodeLimit = 400

// Write draws each definition of the report's theory, as SVG.
func Write(w io.Writer, report *design.Report) error {
	byDecl := map[*typed.Decl][]mark{}
	for i, d := range slices.Concat(report.Difficulties, report.Undecided) {
		byDecl[d.Decl] = append(byDecl[d.Decl], mark{&d, i + 1, i >= len(report.Difficulties)})
	}
	p := &page{y: margin}
	p.heading("title", "theory "+report.Spec.Theory.Name)
	p.legend()
	for _, d := range report.Spec.Theory.Decls() {
		if !drawn(d) {
			continue
		}
		p.section(configure(d, byDecl[d]))
		delete(byDecl, d)
	}
	var elsewhere []mark
	for _, marks := range byDecl {
		elsewhere = append(elsewhere, marks...)
	}
	if slices.SortFunc(elsewhere, func(a, b mark) int { return a.number - b.number }); elsewhere != nil {
		p.section(&configuration{title: "outside the definitions", marks: elsewhere})
	}
	_, err := fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img">`+
		"\n<title>%s</title>\n<style>%s</style>\n"+`<rect class="page" width="%[1]d" height="%[2]d"/>`+"\n%[5]s</svg>\n",
		p.width+margin, p.y+margin, svgtext.Escape("The data flow of "+report.Spec.Theory.Name), style, &p.Buffer)
	return err
}

func drawn(d *typed.Decl) bool {
	return !d.IsType() && d.Kind != typed.Formula && d.Kind != typed.Judgement && !d.Generated && d.Body() != nil
}

// A page grows downwards.
type page struct {
	bytes.Buffer
	y, width int
}
