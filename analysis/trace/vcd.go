package trace

import (
	"fmt"
	"io"
	"math"
	"math/big"
	"strconv"
	"strings"

	"pvsgo/runtime/lazy"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// The kinds of variable. All but string, which is GTKWave's, are from IEEE 1364.
const vcdWire, vcdInteger, vcdReal, vcdString = "wire", "integer", "real", "string"

// unboundedWidth is the width of an integer whose type lacks a bound.
const unboundedWidth = 64

// A vcdWriter writes a value change dump, with a signal a leaf and a nanosecond a step.
type vcdWriter struct {
	output
	watch
	signals []vcdSignal // by leaf
	count   int         // of the signals declared

	action     vcdSignal
	lastAction string

	// A header cannot be widened later. So a number that outgrows its
	// signal shows as unknown there, and in full in the signal tooWide.
	tooWide      vcdSignal
	tooWideStale bool

	started bool
	time    int64
	scratch []byte
}

type vcdSignal struct {
	kind     string
	width    int
	code     string // "" if the signal is not declared
	name     string
	overflow bool // the latest value does not fit
}

func newVCD(w io.Writer, schema Schema) Writer {
	d := &vcdWriter{output: output{w: w}, watch: newWatch(leavesOf(schema, true))}
	d.put("$version pvsgo $end\n$timescale 1ns $end\n$scope module " + vcdName(schema.Title) + " $end\n")
	top := takenNames{}
	if schema.Actions {
		d.action = d.declare(vcdString, 1, top.claim("action"))
	}
	inputs := 0
	for inputs < len(d.leaves) && d.leaves[inputs].input {
		inputs++
	}
	if inputs > 0 {
		d.put("$scope module " + top.claim("inputs") + " $end\n")
		d.declareAll(d.leaves[:inputs], 0, "", takenNames{})
		d.put("$upscope $end\n")
	}
	d.declareAll(d.leaves[inputs:], 0, "", top)
	for _, l := range d.leaves {
		if l.typ.Kind == types.Number && (l.typ.Lo == nil || l.typ.Hi == nil) {
			d.tooWide, d.tooWideStale = d.declare(vcdString, 1, top.claim("too_wide")), true
			break
		}
	}
	d.put("$upscope $end\n$enddefinitions $end\n")
	return d
}

// declareAll declares leaves that agree in their column and selectors before depth, in the scope called parent.
func (d *vcdWriter) declareAll(leaves []leaf, depth int, parent string, taken takenNames) {
	for len(leaves) > 0 {
		first, size := leaves[0], 1
		for size < len(leaves) && leaves[size].index == first.index && (depth == 0 || leaves[size].route[depth-1] == first.route[depth-1]) {
			size++
		}
		name := first.column.Name
		if depth > 0 {
			s := first.route[depth-1]
			if name = s.name; s.isCell() || '0' <= name[0] && name[0] <= '9' {
				name = parent + "_" + strings.Replace(name, "-", "m", 1)
			}
		}
		if name = taken.claim(vcdName(name)); depth == len(first.route) {
			kind, width := vcdKind(first)
			d.signals = append(d.signals, d.declare(kind, width, name))
		} else {
			d.put("$scope module " + name + " $end\n")
			d.declareAll(leaves[:size], depth+1, name, takenNames{})
			d.put("$upscope $end\n")
		}
		leaves = leaves[size:]
	}
}

func (d *vcdWriter) declare(kind string, width int, name string) vcdSignal {
	// Codes use the printable characters after $, which starts a keyword.
	const first, base = '%', '~' - '%' + 1
	var code []byte
	for n := d.count; n >= 0; n = n/base - 1 {
		code = append(code, byte(first+n%base))
	}
	d.count++
	d.buf = fmt.Appendf(d.buf, "$var %s %d %s %s $end\n", kind, width, code, name)
	return vcdSignal{kind: kind, width: width, code: string(code), name: name}
}

var notInName = lazy.Regexp(`[^A-Za-z0-9_]+`)

// vcdName turns text into an identifier of Verilog.
func vcdName(text string) string {
	name := strings.TrimSuffix(notInName().ReplaceAllString(text, "_"), "_")
	if name == "" || '0' <= name[0] && name[0] <= '9' {
		return "_" + name
	}
	return name
}

func vcdKind(l leaf) (kind string, width int) {
	t := l.typ
	switch {
	case l.bits > 0:
		return vcdWire, l.bits
	case t.Kind == types.Bool:
		return vcdWire, 1
	case t.Kind != types.Number:
		return vcdString, 1
	case !t.Integer:
		return vcdReal, 64
	case t.Lo == nil || t.Hi == nil:
		return vcdInteger, unboundedWidth
	case t.Lo.Sign() < 0:
		return vcdInteger, max(2, signedWidth(t.Lo), signedWidth(t.Hi))
	}
	return vcdWire, max(1, t.Hi.BitLen())
}

func signedWidth(n *big.Int) int {
	if n.Sign() < 0 {
		n = new(big.Int).Not(n)
	}
	return n.BitLen() + 1
}

func (d *vcdWriter) Step(index int64, action string, inputs, values []value.Value) error {
	start := len(d.buf)
	d.putTime(index)
	afterTime := len(d.buf)
	if d.started {
		d.advance(inputs, values, d.change)
	} else {
		d.put("$dumpvars\n")
		d.advance(inputs, values, func(int, value.Value, value.Value) {})
		for i, v := range d.latest {
			d.change(i, value.Absent, v)
		}
	}
	if d.action.code != "" && (action != d.lastAction || !d.started) {
		d.scratch = append(d.scratch[:0], action...)
		d.putScratch(&d.action)
		d.lastAction = action
	}
	if d.tooWideStale && d.tooWide.code != "" {
		d.putTooWide()
	}
	if !d.started {
		d.put("$end\n")
	} else if len(d.buf) == afterTime {
		d.buf = d.buf[:start]
	}
	d.started, d.time = true, index
	return d.endStep()
}

// Close gives the last step a duration, so that a viewer shows it.
func (d *vcdWriter) Close(outcome Outcome) error {
	if d.started {
		d.putTime(d.time + 1)
	}
	if outcome.Message != "" {
		d.put("$comment " + strings.ReplaceAll(strings.Join(strings.Fields(outcome.Message), " "), "$", `\044`) + " $end\n")
	}
	return d.Flush()
}

func (d *vcdWriter) putTime(time int64) {
	d.put("#")
	d.putInt(time)
	d.put("\n")
}

func (d *vcdWriter) change(i int, before, v value.Value) {
	s, l := &d.signals[i], &d.leaves[i]
	var fits bool
	switch {
	case s.kind == vcdString:
		d.describe(s, before, v, l.isMemory())
		return
	case s.kind == vcdReal:
		fits = d.putReal(v)
	case l.bits > 0:
		d.buf = append(l.appendBits(append(d.buf, 'b'), v), ' ')
	default:
		fits = d.putBits(s, v)
	}
	d.put(s.code)
	d.put("\n")
	overflow := !fits && v.Kind() == value.KindNumber
	d.tooWideStale = d.tooWideStale || overflow || s.overflow
	s.overflow = overflow
}

// putReal writes the nearest double, and reports whether there is one.
func (d *vcdWriter) putReal(v value.Value) bool {
	x := nearestFloat(v)
	fits := !math.IsNaN(x) && !math.IsInf(x, 0)
	if fits {
		d.buf = append(strconv.AppendFloat(append(d.buf, 'r'), x, 'g', -1, 64), ' ')
	} else {
		d.put("rnan ")
	}
	return fits
}

// nearestFloat is NaN if v is not a known number.
func nearestFloat(v value.Value) float64 {
	if n, ok := v.Int64(); ok {
		return float64(n)
	}
	if v.Kind() != value.KindNumber {
		return math.NaN()
	}
	x, _ := v.Num().Rat().Float64()
	return x
}

// putBits writes a boolean or an integer, and reports whether it is known and fits.
func (d *vcdWriter) putBits(s *vcdSignal, v value.Value) (fits bool) {
	if s.width > 1 {
		d.put("b")
	}
	magnitude := s.width
	if s.kind == vcdInteger {
		magnitude--
	}
	if n, ok := v.Index(); ok && s.width <= 64 {
		if fits = n>>magnitude == 0 || s.kind == vcdInteger && n>>magnitude == -1; fits {
			d.buf = strconv.AppendUint(d.buf, uint64(n)&(math.MaxUint64>>(64-s.width)), 2)
		}
	} else if v.Kind() == value.KindNumber && v.Num().IsInteger() {
		n := v.Num().Big()
		if fits = signedWidth(n) <= magnitude+1 && (n.Sign() >= 0 || s.kind == vcdInteger); fits {
			d.buf = n.Mod(n, new(big.Int).Lsh(big.NewInt(1), uint(s.width))).Append(d.buf, 2)
		}
	}
	if !fits {
		d.put("x")
	}
	if s.width > 1 {
		d.put(" ")
	}
	return fits
}

// describe sets a string signal. That of a memory shows the cells that last changed.
func (d *vcdWriter) describe(s *vcdSignal, before, v value.Value, isMemory bool) {
	d.scratch = d.scratch[:0]
	switch {
	case v.IsAbsent():
		d.scratch = append(d.scratch, 'x')
	case isMemory && changedCells(before, v, d.describeWrite):
		if len(d.scratch) == 0 {
			return
		}
	case isArray(v):
		lo, hi, _ := v.Range()
		d.scratch = fmt.Appendf(d.scratch, "%d cells", max(0, hi-lo+1))
	default:
		d.scratch = appendPVS(d.scratch, v)
	}
	d.putScratch(s)
}

func (d *vcdWriter) describeWrite(key, before, after value.Value) {
	if before.Same(after) {
		return
	}
	if len(d.scratch) > 0 {
		d.scratch = append(d.scratch, ", "...)
	}
	if d.scratch = appendKey(append(d.scratch, '('), key); after.IsAbsent() {
		d.scratch = append(d.scratch, ") is removed"...)
	} else {
		d.scratch = appendPVS(append(d.scratch, ") := "...), after)
	}
}

func (d *vcdWriter) putTooWide() {
	d.scratch = d.scratch[:0]
	for i, s := range d.signals {
		if s.overflow {
			if len(d.scratch) > 0 {
				d.scratch = append(d.scratch, ", "...)
			}
			d.scratch = appendPVS(append(append(d.scratch, s.name...), " = "...), d.latest[i])
		}
	}
	d.putScratch(&d.tooWide)
	d.tooWideStale = false
}

// putScratch sets a string signal to the text in scratch, as one word with C's octal escapes.
func (d *vcdWriter) putScratch(s *vcdSignal) {
	if d.put("s"); len(d.scratch) == 0 {
		d.put("-")
	}
	for _, c := range d.scratch {
		if c <= ' ' || c > '~' || c == '\\' || c == '$' {
			d.buf = append(d.buf, '\\', '0'+c>>6, '0'+c>>3&7, '0'+c&7)
		} else {
			d.buf = append(d.buf, c)
		}
	}
	d.put(" ")
	d.put(s.code)
	d.put("\n")
}
