package graph

import (
	"fmt"
	"slices"
	"strconv"

	"pvsgo/analysis/svgtext"
)

// Sizes, in pixels.
const (
	margin      = 24
	pad         = 10
	lineHeight  = 18
	rowHeight   = 20 // of ports, and of exits
	labelHeight = 28
	partHeight  = 44
	signalWidth = 16
	badgeRadius = 9
	frameInset  = 44 // between a loop box and its nodes
)

// Longer texts are cut short, with the whole as their tooltip; a message is wrapped.
const labelColumns, portColumns, messageColumns = 44, 22, 104

const style = `text{font:` + svgtext.Font + `;fill:#1f2933;white-space:pre}.page{fill:#fff}.rule{stroke:#d5dbe1}` +
	`.title{font-size:17px;font-weight:bold}.definition{font-weight:bold}.aside{fill:#52606d}` +
	`.label,.strong,.small,.number{text-anchor:middle}.strong{font-weight:bold}.small{font-size:11px;fill:#52606d}` +
	`.name{font-size:11px;font-style:italic;fill:#1d4f8a;paint-order:stroke;stroke:#fff;stroke-width:3}.caption{font-size:11px;fill:#6741a8}` +
	`.terminal{fill:#e0f4e4;stroke:#2b8a3e}.component{fill:#dceafa;stroke:#2f6cb3}.formula{fill:#f3f6f9;stroke:#9aa5b1}` +
	`.unrefined{fill:#fff;stroke:#2f6cb3;stroke-width:1.5;stroke-dasharray:6 4}.test{fill:#fff4d6;stroke:#b7791f}` +
	`.recursion,.loop{fill:#ebe3fa;stroke:#6741a8}.frame{fill:#fcfaff;stroke:#6741a8;stroke-width:1.5}.band{fill:#6741a8;opacity:.07}` +
	`.open{fill:#fff;stroke:#c0392b;stroke-width:2}.divider{stroke:#1f2933;opacity:.25;fill:none}` +
	`.data,.signal,.again{fill:none;stroke-width:1.3}.data{stroke:#3e4c59}.signal{stroke:#b7791f;stroke-dasharray:4 3}.again{stroke:#6741a8}` +
	`.data-tip{fill:#3e4c59}.signal-tip{fill:#b7791f}.again-tip{fill:#6741a8}` +
	`.fault{fill:#c0392b}.doubt{fill:#7b8794}.faulty{fill:#c0392b;fill-opacity:.12;stroke:#c0392b;stroke-width:2}.number{font-size:11px;font-weight:bold;fill:#fff}`

var partNames = []string{"initialisation", "repetition", "body", "termination"}

func extent(text string, columns int) int {
	_, pixels := svgtext.Fit(text, columns)
	return pixels
}

// hasPortRow reports whether any port has a label or a mark to show.
func (n *node) hasPortRow() bool {
	return slices.ContainsFunc(n.ports, func(p *port) bool { return p.label != "" || p.open || p.marks != nil })
}

// partWidth returns the width of part i of a loop box.
func (n *node) partWidth(i int) int {
	return max(extent(n.parts[i].label, labelColumns), extent(partNames[i], labelColumns)) + 2*pad
}

func (n *node) measure() {
	n.width, n.height = extent(n.label, labelColumns)+2*pad, labelHeight
	if n.shape == loopBox {
		n.width, n.height = max(n.partWidth(0)+n.partWidth(2)+n.partWidth(3), n.partWidth(1)), 2*partHeight
	}
	if n.shape == test {
		n.width, n.height = n.width+2*pad, n.height+rowHeight
		for _, label := range n.exits {
			n.width = max(n.width, len(n.exits)*(extent(label, portColumns)+pad))
		}
	}
	row, stretchy := 0, 0
	for _, p := range n.ports {
		if p.width = signalWidth; !p.signal {
			p.width, stretchy = max(extent(p.label, portColumns)+pad, 3*pad), stretchy+1
		}
		row += p.width
	}
	if n.width = max(n.width, row, 3*signalWidth); n.hasPortRow() {
		n.height += rowHeight
	}
	left := 0
	if n.shape == test {
		left = pad
	}
	for _, p := range n.ports {
		if !p.signal {
			p.width += (n.width - row) / stretchy
		}
		p.left, left = left, left+p.width
	}
}

func (p *page) printf(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }

func (p *page) text(class string, x, baseline int, text string, columns int) {
	shown, _ := svgtext.Fit(text, columns)
	tooltip := ""
	if shown != text {
		tooltip = "<title>" + svgtext.Escape(text) + "</title>"
	}
	p.printf(`<text class="%s" x="%d" y="%d">%s%s</text>`, class, x, baseline, svgtext.Escape(shown), tooltip)
}

func (p *page) rect(class string, x, y, width, height, radius int) {
	p.printf(`<rect class="%s" x="%d" y="%d" width="%d" height="%d" rx="%d"/>`, class, x, y, width, height, radius)
}

func (p *page) heading(class, text string) {
	p.y += lineHeight
	p.text(class, margin, p.y, text, messageColumns)
	p.width = max(p.width, margin+extent(text, messageColumns)*4/3) // a title is set larger
}

func (p *page) legend() {
	p.y += 2 * pad
	x := margin
	for _, n := range []*node{
		{shape: terminal, label: "input, result"}, {shape: component, label: "component"}, {shape: unrefined, label: "unrefined"},
		{shape: formula, label: "formula"}, {shape: test, label: "test"}, {shape: recursion, label: "loop, recursive call"},
	} {
		n.measure()
		n.x, n.y, n.height = float64(x), p.y, labelHeight
		p.node(n)
		x += n.width + pad
	}
	p.width, p.y, x = max(p.width, x), p.y+labelHeight+2*pad, margin
	entry := func(text string) {
		p.text("aside", x+3*pad, p.y+4, text, labelColumns)
		x += 5*pad + extent(text, labelColumns)
	}
	for _, kind := range []linkKind{data, signal} {
		p.printf(`<path class="%s" d="M%d %dh24"/>`, kind, x, p.y)
		entry(map[linkKind]string{data: "link", signal: "exit of a test"}[kind])
	}
	p.openPort(x+pad, p.y)
	entry("open port")
	p.printf(`<circle class="fault" cx="%d" cy="%d" r="%d"/>`, x+pad, p.y, badgeRadius)
	entry("difficulty")
	p.printf(`<circle class="doubt" cx="%d" cy="%d" r="%d"/>`, x+pad, p.y, badgeRadius)
	entry("undecided")
	p.y += pad
}

// section draws a configuration, and lists its difficulties beneath it.
func (p *page) section(c *configuration) {
	p.y += 2 * pad
	p.printf(`<line class="rule" x1="0" x2="100%%" y1="%d" y2="%[1]d"/>`, p.y)
	p.y += pad
	p.heading("definition", c.title)
	if c.nodes != nil {
		c.layOut()
		p.configuration(c)
	}
	for _, m := range c.marks {
		p.y += pad
		p.badges([]mark{m}, margin+badgeRadius, p.y+lineHeight-4)
		verdict := string(m.Kind)
		if m.undecided {
			verdict = "undecided " + verdict
		}
		for _, line := range svgtext.Wrap(fmt.Sprintf("%s, line %d: %s", verdict, m.Line, m.Message), messageColumns) {
			p.y += lineHeight
			p.text("message", margin+3*pad, p.y, line, messageColumns)
			p.width = max(p.width, margin+3*pad+extent(line, messageColumns))
		}
	}
}

func (p *page) configuration(c *configuration) {
	left, top := margin+pad, p.y+2*pad
	if c.repetition != nil {
		left, top = margin+frameInset, top+rowHeight
	}
	for _, n := range c.nodes {
		n.x, n.y, n.floor = n.x+float64(left), n.y+top, n.floor+top
	}
	p.y, p.width = top+c.height, max(p.width, left+c.width+frameInset)
	if c.repetition != nil {
		p.frame(c, top)
	}
	for _, l := range c.links {
		p.link(l)
	}
	for _, n := range c.nodes {
		p.node(n)
	}
	for _, n := range c.nodes {
		p.marks(n)
	}
}

// frame draws the loop box of a recursive definition, with the way back from its repetition to its inputs.
func (p *page) frame(c *configuration, top int) {
	const band = labelHeight + rowHeight + pad
	width, above, below := max(c.width, 200)+2*frameInset, top-rowHeight, c.result.y-pad
	p.rect("frame", margin, above, width, below+band-above, 8)
	p.rect("band", margin, above, width, band, 8)
	p.rect("band", margin, below, width, band, 8)
	p.text("caption", margin+pad, above+14, "initialisation", labelColumns)
	p.text("caption", margin+frameInset/2+6, above+band+14, "body", labelColumns)
	p.text("caption", int(c.result.x)-4, below+band-6, "termination", labelColumns)
	first := slices.MinFunc(c.nodes, func(a, b *node) int {
		if a.layer != b.layer {
			return a.layer - b.layer
		}
		return int(a.x - b.x)
	})
	y := top + labelHeight/2
	p.printf(`<path class="again" d="M%.0f %dH%dV%dH%.0f"/>`, c.repetition.x, c.repetition.y+labelHeight/2, margin+frameInset/2, y, first.x-4)
	p.printf(`<path class="again-tip" d="M%.0f %dl-8 -4v8z"/>`, first.x-2, y)
	p.y, p.width = below+band, max(p.width, margin+width)
}

func (p *page) link(l link) {
	from, tip := l.from.node, 0
	if l.to.shape != waypoint {
		tip = 7
		p.printf(`<path class="%s-tip" d="M%.0f %dl-4 -8h8z"/>`, l.kind, l.endX(), l.to.y)
	}
	start, end := from.y+from.height, l.to.y-tip
	onward := ""
	if l.to.shape == waypoint {
		onward = fmt.Sprint("V", l.to.floor)
	}
	p.printf(`<path class="%s" d="M%.0f %dV%dC%.0[2]f %[5]d %.0[6]f %[5]d %.0[6]f %[7]d%s"/>`,
		l.kind, l.startX(), start, from.floor, (from.floor+end)/2, l.endX(), end, onward)
}

func (p *page) node(n *node) {
	x, y := int(n.x), n.y
	switch n.shape {
	case waypoint:
		return
	case test:
		p.printf(`<path class="test" d="M%d %dh%dl%d %dV%dH%dV%dz"/>`, x+pad, y, n.width-2*pad, pad, labelHeight/2, y+n.height, x, y+labelHeight/2)
		for i, label := range n.exits {
			cell := n.width / len(n.exits)
			p.cell(x+i*cell, y+labelHeight, cell, rowHeight, label)
		}
	case terminal:
		p.rect(string(n.shape), x, y, n.width, n.height, labelHeight/2)
	default:
		p.rect(string(n.shape), x, y, n.width, n.height, 3)
	}
	if n.hasPortRow() {
		for _, port := range n.ports {
			if port.signal {
				p.rect("test", x+port.left, y, port.width, rowHeight, 0)
			} else if p.cell(x+port.left, y, port.width, rowHeight, port.label); port.open {
				p.openPort(x+port.left+port.width/2, y-7)
			}
		}
		y += rowHeight
	}
	switch n.shape {
	case loopBox:
		p.parts(n, x, y)
	case component, unrefined, recursion:
		p.text("strong", x+n.width/2, y+labelHeight/2+4, n.label, labelColumns)
	default:
		p.text("label", x+n.width/2, y+labelHeight/2+4, n.label, labelColumns)
	}
	if n.name != "" {
		p.text("name", x+n.width/2+pad, n.y+n.height+11, n.name, portColumns)
		p.width = max(p.width, x+n.width/2+pad+extent(n.name, portColumns))
	}
}

func (p *page) cell(x, y, width, height int, label string) {
	p.rect("divider", x, y, width, height, 0)
	p.text("small", x+width/2, y+14, label, portColumns)
}

// parts draws the initialisation at the left, the termination at the right and the repetition along the bottom.
func (p *page) parts(n *node, x, y int) {
	left, right := n.partWidth(0), n.partWidth(3)
	for i, at := range [][3]int{{x, y, left}, {x, y + partHeight, n.width}, {x + left, y, n.width - left - right}, {x + n.width - right, y, right}} {
		p.cell(at[0], at[1], at[2], partHeight, partNames[i])
		part, middle := n.parts[i], at[0]+at[2]/2
		if p.text("label", middle, at[1]+partHeight-pad, part.label, labelColumns); part.open {
			p.openPort(middle, at[1]+partHeight-pad-4)
		}
		defer p.mark(part.marks, at[0], at[1], at[2], partHeight) // over the parts that follow
	}
}

func (p *page) openPort(x, y int) { p.printf(`<circle class="open" cx="%d" cy="%d" r="6"/>`, x, y) }

func (p *page) marks(n *node) {
	for _, port := range n.ports {
		p.mark(port.marks, int(n.x)+port.left, n.y, port.width, rowHeight)
	}
	p.mark(n.marks, int(n.x), n.y, n.width, n.height)
}

func (p *page) mark(marks []mark, x, y, width, height int) {
	if slices.ContainsFunc(marks, func(m mark) bool { return !m.undecided }) {
		p.rect("faulty", x, y, width, height, 3)
	}
	p.badges(marks, x+width, y-4)
}

func (p *page) badges(marks []mark, x, y int) {
	for _, m := range marks {
		class := "fault"
		if m.undecided {
			class = "doubt"
		}
		p.printf(`<circle class="%s" cx="%d" cy="%d" r="%d"><title>%s</title></circle>`, class, x, y, badgeRadius, svgtext.Escape(m.Message))
		p.text("number", x, y+4, strconv.Itoa(m.number), portColumns)
		x += 2 * badgeRadius
		p.width = max(p.width, x)
	}
}
