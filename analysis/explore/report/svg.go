package report

import (
	"bytes"
	"fmt"
	"io"
	"strconv"
	"strings"

	"pvsgo/analysis/svgtext"
)

// Sizes, in pixels.
const (
	lineHeight  = 18
	arrowHeight = 28
	loopWidth   = 28
	headHeight  = 30
	pad         = 10
	margin      = 20
)

// A longer text is cut short, with the whole as its tooltip. So is a box with more lines.
const maxColumns, maxLines = 72, 16

const style = `text{font:` + svgtext.Font + `;fill:#1f2933;white-space:pre}` +
	`.title{font-weight:bold}.centred,.agent,.end{text-anchor:middle}.agent,.end,.action{font-weight:bold}` +
	`.number{text-anchor:end;fill:#616e7c}.aside{fill:#52606d}` +
	`.page{fill:#fff}.band{fill:#f3f6f9}.head{fill:#dceafa;stroke:#2f6cb3}.box{fill:#fff;stroke:#7b8794}` +
	`.lifeline{stroke:#9aa5b1;stroke-dasharray:4 4}.arrow{stroke:#1f2933;stroke-width:1.3;fill:none}.tip{fill:#1f2933}` +
	`.failed{fill:#fde4e1;stroke:#c0392b}.fine{fill:#e0f4e4;stroke:#2b8a3e}`

// fit returns as much of text as is shown, and its width.
func fit(text string) (shown string, pixels int) { return svgtext.Fit(text, maxColumns) }

func widest(texts ...string) (most int) {
	for _, text := range texts {
		_, pixels := fit(text)
		most = max(most, pixels)
	}
	return most
}

func abridged(lines []string) []string {
	if len(lines) <= maxLines {
		return lines
	}
	return append(lines[:maxLines-1:maxLines-1], fmt.Sprintf("and %d more lines", len(lines)-maxLines+1))
}

// A drawing is a chart with its places across the page. From the left come the steps' numbers, their actions, the lanes, and the asides.
type drawing struct {
	*chart
	actionX, asideX, width int
	laneX                  []int
	back, front            bytes.Buffer // the lifelines lie between these layers
}

func (c *chart) layOut() *drawing {
	d := &drawing{chart: c, actionX: margin + widest(strconv.Itoa(len(c.rows)-1)) + pad}
	room := make([]int, len(c.lanes))  // that each lane needs on either side
	loops := make([]int, len(c.lanes)) // and on its right
	spans := map[[2]int]int{}          // between two lanes
	for i, name := range c.lanes {
		room[i] = widest(name)/2 + pad
	}
	var actions, asides int
	for _, r := range c.rows {
		actions, asides = max(actions, widest(r.action)), max(asides, widest(abridged(r.aside)...))
		for i, lines := range r.boxes {
			room[i] = max(room[i], widest(abridged(lines)...)/2+pad)
		}
		for _, a := range r.arrows {
			if pair := [2]int{min(a.from, a.to), max(a.from, a.to)}; a.from == a.to {
				loops[a.from] = max(loops[a.from], loopWidth+pad+widest(a.text))
			} else {
				spans[pair] = max(spans[pair], widest(a.text)+4*pad)
			}
		}
	}
	edge := d.actionX + actions
	for i := range c.lanes {
		x := edge + 2*pad + room[i]
		for left, leftX := range d.laneX {
			x = max(x, leftX+spans[[2]int{left, i}])
		}
		d.laneX, edge = append(d.laneX, x), x+max(room[i], loops[i])
	}
	if d.asideX = edge + 2*pad; asides > 0 {
		edge = d.asideX + asides
	}
	d.width = margin + max(edge, margin+widest(c.title), margin+widest(c.constants...), margin+widest(c.end.Message)+6*pad)
	return d
}

func (c *chart) write(w io.Writer) error {
	d := c.layOut()
	y := margin + pad
	d.text("title", margin, y, c.title)
	for _, constant := range c.constants {
		y += lineHeight
		d.text("aside", margin, y, constant)
	}
	y += pad
	for i, name := range c.lanes {
		d.box("head", d.laneX[i], y, widest(name), headHeight)
		d.text("agent", d.laneX[i], y+headHeight/2+4, name)
	}
	top := y + headHeight
	y = top + pad
	for i, r := range c.rows {
		y = d.row(i, r, y)
	}
	y += pad
	for _, x := range d.laneX {
		fmt.Fprintf(&d.back, `<path class="lifeline" d="M%d %dV%d"/>`+"\n", x, top, y)
	}
	d.ending(y)
	height := y + headHeight + margin
	_, err := fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img">`+
		"\n<title>%s</title>\n<style>%s</style>\n"+`<rect class="page" width="%[1]d" height="%[2]d"/>`+"\n%[5]s%[6]s</svg>\n",
		d.width, height, svgtext.Escape(c.title+": "+c.end.Message), style, &d.back, &d.front)
	return err
}

// row draws a step from top down, and returns where the next begins.
func (d *drawing) row(index int, r row, top int) int {
	baseline := top + lineHeight + 2
	d.text("number", d.actionX-pad, baseline, strconv.Itoa(index))
	d.text("action", d.actionX, baseline, r.action)
	aside := abridged(r.aside)
	for n, line := range aside {
		d.text("aside", d.asideX, baseline+n*lineHeight, line)
	}
	lines := max(1, len(aside))
	for lane, box := range r.boxes {
		if box = abridged(box); len(box) > 0 {
			d.box("box", d.laneX[lane], top+4, widest(box...), len(box)*lineHeight+6)
		}
		for n, line := range box {
			d.text("centred", d.laneX[lane], baseline+n*lineHeight, line)
		}
		lines = max(lines, len(box))
	}
	for n, a := range r.arrows {
		d.arrow(a, baseline+n*arrowHeight)
	}
	height := max(lines*lineHeight+14, len(r.arrows)*arrowHeight+pad)
	if index%2 == 0 {
		fmt.Fprintf(&d.back, `<rect class="band" x="%d" y="%d" width="%d" height="%d"/>`+"\n", margin/2, top, d.width-margin, height)
	}
	return top + height
}

// arrow draws a message, with its text on the baseline.
func (d *drawing) arrow(a arrow, baseline int) {
	from, to, y := d.laneX[a.from], d.laneX[a.to], baseline+6
	tail := 9 // from the tip back along the arrow
	if from < to {
		tail = -tail
	}
	if from == to {
		fmt.Fprintf(&d.front, `<path class="arrow" d="M%d %dh%dV%dH%d"/>`+"\n", from, y-16, loopWidth, y, to+tail)
		d.text("message", from+loopWidth+pad/2, baseline+2, a.text)
	} else {
		fmt.Fprintf(&d.front, `<path class="arrow" d="M%d %dH%d"/>`+"\n", from, y, to+tail)
		d.text("centred", (from+to)/2, baseline, a.text)
	}
	fmt.Fprintf(&d.front, `<path class="tip" d="M%d %dl%d -4v8z"/>`+"\n", to, y, tail)
}

// ending draws the outcome as a condition: a hexagon across all the lanes.
func (d *drawing) ending(top int) {
	class := "fine"
	if d.end.Failed {
		class = "failed"
	}
	const half = headHeight / 2
	fmt.Fprintf(&d.front, `<path class="%s" d="M%d %dl%d %dH%dl%[4]d %[4]dl%[5]d %[4]dH%[7]dz"/>`+"\n",
		class, margin/2, top+half, half, -half, d.width-margin/2-half, margin/2+half)
	d.text("end", d.width/2, top+half+4, d.end.Message)
}

func (d *drawing) box(class string, centre, top, textWidth, height int) {
	fmt.Fprintf(&d.front, `<rect class="%s" x="%d" y="%d" width="%d" height="%d" rx="4"/>`+"\n", class, centre-textWidth/2-pad, top, textWidth+2*pad, height)
}

func (d *drawing) text(class string, x, baseline int, text string) {
	shown, _ := fit(text)
	fmt.Fprintf(&d.front, `<text class="%s" x="%d" y="%d">%s`, class, x, baseline, svgtext.Escape(strings.Join(strings.Fields(shown), " ")))
	if shown != text {
		fmt.Fprintf(&d.front, "<title>%s</title>", svgtext.Escape(text))
	}
	d.front.WriteString("</text>\n")
}
