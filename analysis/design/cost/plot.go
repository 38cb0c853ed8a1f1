package cost

import (
	"fmt"
	"io"
	"math"
	"strings"

	"pvsgo/analysis/svgtext"
)

const barWidth = 48

// writeBars prints the counts at each doubling of the size, or at every size if they are few, with a bar for each.
func (m *Measurement) writeBars(w io.Writer) {
	var rows []Count
	most, last := int64(1), m.Counts[len(m.Counts)-1]
	for _, c := range m.Counts {
		if last.Size <= 2*shortRange || c.Size&(c.Size-1) == 0 || c == last {
			rows, most = append(rows, c), max(most, c.Steps)
		}
	}
	fmt.Fprintf(w, "\n%8s %10s  on a scale of logarithms\n", "n", "steps")
	for _, c := range rows {
		length := math.Round(barWidth * math.Log1p(float64(c.Steps)) / math.Log1p(float64(most)))
		fmt.Fprintln(w, strings.TrimRight(fmt.Sprintf("%8d %10d  %s", c.Size, c.Steps, strings.Repeat("#", int(length))), " "))
	}
}

// An axis has a scale of logarithms, from 1 to base^powers, between two pixels.
type axis struct{ base, powers, from, to float64 }

func newAxis(base float64, most int64, from, to float64) axis {
	return axis{base, max(1, math.Ceil(math.Log(float64(most))/math.Log(base)-1e-9)), from, to}
}

func (a axis) pixel(x float64) float64 {
	return a.from + (a.to-a.from)*min(1, math.Log(max(x, 1))/math.Log(a.base)/a.powers)
}

func (a axis) ticks() (values []float64) {
	for power := 0.0; power <= a.powers; power += math.Ceil(a.powers / 10) {
		values = append(values, math.Pow(a.base, power))
	}
	return values
}

// WriteSVG plots the counts and the fitted curve. The report must have a measured order.
func (r *Report) WriteSVG(w io.Writer) error {
	const left, right, top, bottom, titleLength = 100, 680, 70, 400, 70
	m, most := r.Measured, int64(1)
	for _, c := range m.Counts {
		most = max(most, c.Steps)
	}
	largest := m.Counts[len(m.Counts)-1].Size
	x, y := newAxis(2, largest, left, right), newAxis(10, most, bottom, top)
	var b strings.Builder
	text := func(x, y float64, attributes, content string) {
		fmt.Fprintf(&b, "<text x=\"%.1f\" y=\"%.1f\" %s>%s</text>\n", x, y, attributes, svgtext.Escape(content))
	}
	b.WriteString(`<svg xmlns="http://www.w3.org/2000/svg" width="720" height="456" viewBox="0 0 720 456" style="font:` + svgtext.Font + "\">\n")
	b.WriteString(`<rect width="720" height="456" fill="white"/>` + "\n")
	title, _ := svgtext.Fit(r.Function+" on "+m.Input, titleLength)
	text(left, 20, `font-weight="bold"`, title)
	text(left, 40, `fill="#1f5fa8"`, "● counted steps")
	text(left, 58, `fill="#c2410c"`, "— measured: "+m.summary())
	for _, n := range x.ticks() {
		fmt.Fprintf(&b, "<path d=\"M%.1f %dV%d\" stroke=\"#ddd\"/>\n", x.pixel(n), top, bottom)
		text(x.pixel(n), bottom+18, `text-anchor="middle"`, fmt.Sprintf("%.0f", n))
	}
	for _, steps := range y.ticks() {
		fmt.Fprintf(&b, "<path d=\"M%d %.1fH%d\" stroke=\"#ddd\"/>\n", left, y.pixel(steps), right)
		text(left-8, y.pixel(steps)+4, `text-anchor="end"`, fmt.Sprintf("%.0f", steps))
	}
	text((left+right)/2, bottom+42, `text-anchor="middle"`, "size n")
	text(-(top+bottom)/2, 18, `text-anchor="middle" transform="rotate(-90)"`, "steps")
	var curve []string
	for _, c := range m.Counts {
		n := float64(c.Size)
		fmt.Fprintf(&b, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3\" fill=\"#1f5fa8\"><title>n = %d: %d steps</title></circle>\n", x.pixel(n), y.pixel(float64(c.Steps)), c.Size, c.Steps)
		if c.Size >= m.From {
			curve = append(curve, fmt.Sprintf("%.1f,%.1f", x.pixel(n), y.pixel(m.model(n))))
		}
	}
	fmt.Fprintf(&b, "<polyline points=\"%s\" fill=\"none\" stroke=\"#c2410c\" stroke-width=\"1.5\"/>\n</svg>\n", strings.Join(curve, " "))
	_, err := io.WriteString(w, b.String())
	return err
}
