package trace

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"html"
	"io"
	"math"
	"strconv"
	"strings"

	"pvsgo/runtime/lazy"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// The most that a page holds after its first state. A browser must keep all of it in memory.
const (
	MaxPageSteps = 1_000_000
	maxPageBytes = 128 << 20
)

// maxExactInJS is the greatest integer up to which JavaScript's numbers have no gaps.
const maxExactInJS = 1<<53 - 1

// An htmlWriter writes a page with the run's changes in it as JSON. page/model.js describes that.
type htmlWriter struct {
	output
	watch
	tail       string // of the page, after the data
	actions    bool
	lastAction string
	lastIndex  int64
	count      int
	full       error
	scratch    []byte
}

func newHTML(w io.Writer, schema Schema) Writer {
	h := &htmlWriter{output: output{w: w}, watch: newWatch(leavesOf(schema, true)), actions: schema.Actions}
	var head string
	head, h.tail = pageAround(schema.Title)
	h.put(head + `{"signals":[`)
	for i := range h.leaves {
		h.putComma(i)
		h.declare(&h.leaves[i])
	}
	if h.actions {
		h.putComma(len(h.leaves))
		h.put(`{"name":"action","type":"","role":"action","kind":"text"}`)
	}
	h.put(`],"steps":[`)
	return h
}

var importLine = lazy.Regexp(`(?m)^import .*\n`)

// pageAround returns what comes before and after the data.
func pageAround(title string) (head, tail string) {
	read := func(name string) string {
		text, _ := Source.ReadFile("page/" + name)        // it is embedded
		return strings.ReplaceAll(string(text), "\r", "") // as a browser does before it takes the hash
	}
	hash := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	// The modules become one, so they have no top-level name in common.
	script := importLine().ReplaceAllString(read("dom.js")+read("model.js")+read("draw.js")+read("timeline.js")+read("state.js")+read("main.js"), "")
	style := read("style.css")
	fill := strings.NewReplacer(
		"{{title}}", html.EscapeString(title), "{{style}}", style, "{{script}}", script,
		"{{policy}}", "default-src 'none'; base-uri 'none'; form-action 'none'; style-src "+hash(style)+"; script-src "+hash(script),
	)
	head, tail, _ = strings.Cut(read("page.html"), "{{data}}")
	return fill.Replace(head), fill.Replace(tail)
}

func (h *htmlWriter) declare(l *leaf) {
	h.put(`{"name":`)
	h.putJSON(l.path("`"))
	h.put(`,"type":`)
	h.putJSON(l.typ.Text)
	if l.input {
		h.put(`,"role":"input"`)
	} else {
		h.put(`,"role":"state"`)
	}
	switch kind := l.typ.Kind; {
	case kind == types.Number:
		h.put(`,"kind":"number"}`)
	case kind == types.Bool:
		h.put(`,"kind":"boolean"}`)
	case l.isMemory():
		h.put(`,"kind":"memory"}`)
	case kind == types.Enum:
		h.put(`,"kind":"text","labels":[`)
		for i, c := range l.typ.Constructors {
			h.putComma(i)
			h.putJSON(c.Name)
		}
		h.put("]}")
	default:
		h.put(`,"kind":"text"}`)
	}
}

func (h *htmlWriter) Step(index int64, action string, inputs, values []value.Value) error {
	if h.count > MaxPageSteps || h.flushed > maxPageBytes {
		h.full = fmt.Errorf("an HTML page holds at most %d steps and %d MB, and this one is full at step %d: "+
			"run fewer steps, observe less, or write VCD, CSV or JSON Lines", MaxPageSteps, maxPageBytes>>20, h.lastIndex)
		return h.full
	}
	h.putComma(h.count)
	h.put("\n[")
	h.putInt(index - h.lastIndex)
	h.advance(inputs, values, h.change)
	if h.actions && action != h.lastAction {
		h.startChange(len(h.leaves))
		h.putJSON(action)
	}
	h.put("]")
	h.count, h.lastIndex, h.lastAction = h.count+1, index, action
	return h.endStep()
}

func (h *htmlWriter) Close(outcome Outcome) error {
	h.put("\n" + `],"failed":` + strconv.FormatBool(outcome.Failed) + `,"cut":` + strconv.FormatBool(h.full != nil) + `,"message":`)
	if h.full != nil {
		outcome.Message = h.full.Error()
	}
	h.putJSON(outcome.Message)
	h.put("}" + h.tail)
	return h.Flush()
}

func (h *htmlWriter) startChange(signal int) {
	h.put(",")
	h.putInt(int64(signal))
	h.put(",")
}

func (h *htmlWriter) change(signal int, before, v value.Value) {
	l := &h.leaves[signal]
	if l.isMemory() {
		h.memory(signal, before, v)
		return
	}
	h.startChange(signal)
	if n, ok := v.Index(); ok && -maxExactInJS <= n && n <= maxExactInJS {
		h.putInt(n)
	} else if l.bits > 0 && v.Known() {
		h.buf = append(l.appendBits(append(h.buf, `"0b`...), v), '"')
	} else if x := nearestFloat(v); !math.IsNaN(x) && !math.IsInf(x, 0) {
		h.buf = append(strconv.AppendFloat(append(h.buf, '['), x, 'g', -1, 64), ',')
		h.text(v)
		h.put("]")
	} else {
		h.text(v)
	}
}

func (h *htmlWriter) text(v value.Value) {
	if v.IsAbsent() {
		h.put("null")
	} else {
		h.putJSON(pvsText(v))
	}
}

// memory writes the cells that changed or, if that cannot be told, a new ground and the cells over it.
func (h *htmlWriter) memory(signal int, before, f value.Value) {
	write := func(key, before, after value.Value) {
		if !before.Same(after) {
			h.startChange(signal)
			h.put("[")
			h.scratch = appendKey(h.scratch[:0], key)
			h.putJSON(string(h.scratch))
			h.put(",")
			h.text(after)
			h.put("]")
		}
	}
	if changedCells(before, f, write) {
		return
	}
	h.startChange(signal)
	lo, hi, _ := f.Range()
	switch {
	case f.IsAbsent():
		h.put("{}")
	case isArray(f) && -maxExactInJS <= lo && hi <= maxExactInJS:
		h.put(`{"runs":[`)
		for r := range runs(f) {
			if r.first > lo {
				h.put(",")
			}
			h.buf = fmt.Appendf(h.buf, "[%d,%d,", r.first, r.last)
			h.text(r.value)
			h.put("]")
		}
		h.put("]}")
	default:
		table := asTable(f)
		if h.put("{"); !table.Complete() {
			h.put(`"otherwise":`)
			h.text(table.Base())
		}
		if body, ok := constant(table.Base()); ok {
			h.put(`,"constant":`)
			h.text(body)
		}
		h.put("}")
		for key, v := range table.Entries() {
			write(key, value.Absent, v)
		}
	}
}
