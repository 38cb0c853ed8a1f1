package tests

import (
	"context"
	"flag"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"pvsgo/analysis/trace"
	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

var screenshots = flag.String("screenshots", "", "a folder to save pictures of the pages in")

// A tab shows pages. When its test ends, any error in them or request from them fails it.
type tab struct {
	t   testing.TB
	ctx context.Context
}

func startBrowser(t testing.TB) context.Context {
	// chromedp turns the sandbox off only for root, as whom Chromium would not start.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(tool(t, "chromium")), chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-gpu", true), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	ctx, cancel := context.WithTimeout(context.Background(), 4*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	tab{t, ctx}.do(chromedp.Navigate("about:blank"))
	return ctx
}

// save writes a run's page, and returns its address.
func save(t testing.TB, r run) string {
	path := filepath.Join(t.TempDir(), "une trace é.html")
	if err := os.WriteFile(path, []byte(r.as(t, trace.HTML)), 0o666); err != nil {
		t.Fatal(err)
	}
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
}

func open(t testing.TB, browser context.Context, address string) tab {
	ctx, cancel := chromedp.NewContext(browser)
	var mutex sync.Mutex
	var problems []any
	t.Cleanup(func() {
		cancel()
		mutex.Lock()
		defer mutex.Unlock()
		for _, problem := range problems {
			t.Error(problem)
		}
	})
	err := chromedp.Listen(ctx, func(event any) {
		mutex.Lock()
		defer mutex.Unlock()
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			problems = append(problems, e.ExceptionDetails.Exception.Description)
		case *log.EventEntryAdded:
			problems = append(problems, e.Entry.Text)
		case *network.EventRequestWillBeSent:
			if e.Request.URL != address {
				problems = append(problems, "a request for "+e.Request.URL)
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	page := tab{t, ctx}
	page.do(chromedp.EmulateViewport(1360, 860), chromedp.Navigate(address))
	page.settle()
	return page
}

func (p tab) do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, actions...); err != nil {
		p.t.Fatal(err)
	}
}

func (p tab) eval(script string) string {
	p.t.Helper()
	result, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("Promise.resolve("+script+").then(String)", chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatal(err)
	}
	return result
}

// settle waits until what is pending has been drawn.
func (p tab) settle() {
	p.eval("(async () => { for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame) })()")
}

// shows checks the text of the visible elements that match a selector, joined by |.
func (p tab) shows(selector, want string) {
	p.t.Helper()
	got := p.eval(fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.textContent).join("|")`, selector))
	if got != want {
		p.t.Errorf("%s shows %q, want %q", selector, got, want)
	}
}

func (p tab) press(keys string) {
	p.do(chromedp.KeyEvent(keys))
	p.settle()
}

// enter types into a field in place of its text, and leaves it.
func (p tab) enter(selector, text string) {
	p.eval(fmt.Sprintf("(e => { e.focus(); e.select() })(document.querySelector(%q))", selector))
	p.press(text + kb.Enter)
	p.eval("document.activeElement.blur()")
}

func (p tab) photograph(name string) {
	if *screenshots == "" {
		return
	}
	p.settle()
	picture, err := chromedp.Run(p.ctx, chromedp.FullScreenshot(100))
	if err == nil {
		err = os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o666)
	}
	if err != nil {
		p.t.Fatal(err)
	}
}

// thermostat is a run with a signal of each kind. Its alarm has one spike, at 7/10 of the way.
func thermostat(steps int64) run {
	memory := zeros(1 << 16)
	return run{
		schema: trace.Schema{
			Title: "thermostat", Actions: true, Inputs: []trace.Column{column("door", types.Boolean)},
			Columns: []trace.Column{
				column("mode", modeType), column("heater", types.Boolean), column("degrees", types.Real), column("cpu", cpuType),
				column("alarm", types.Int), column("note", stringType), column("log", memory.Type()),
			},
		},
		steps: func(step stepFunc) {
			notes := values{text("warming up"), text("steady"), text("door is open")}
			for i := range steps + 1 {
				phase := i * 1000 / steps % 300
				action, inputs, alarm := [...]string{"tick", "sample(2)"}[i/7%2], values{value.Bool(i/40%5 == 3)}, int64(0)
				if i == 0 {
					action, inputs = "", nil
				} else if i%5 == 0 {
					memory = store(memory, i/5%(1<<16), i)
				}
				if i == steps*7/10 {
					alarm = 99
				}
				degrees := value.Number(num.Div(num.Int(500+2*min(phase, 300-phase)+i*i%17), num.Int(30), ""))
				step(action, inputs, mode(int(phase/100)), value.Bool(phase < 150), degrees, cpu(i%256, i/9%16-8, i/50%3), value.Int(alarm), notes[i*3/(steps+1)], memory)
			}
		},
		outcome: trace.Outcome{Failed: true, Message: fmt.Sprint("invariant comfortable? is violated at step ", steps)},
	}
}

func TestPage(t *testing.T) {
	browser := startBrowser(t)
	for name, test := range map[string]func(*testing.T, context.Context){
		"navigation": testNavigation, "long run": testLongRun, "text": testTextStaysText, "symbolic": testSymbolic, "looks": testLooks, "short runs": testShortRuns,
	} {
		t.Run(name, func(t *testing.T) { test(t, browser) })
	}
}

func testNavigation(t *testing.T, browser context.Context) {
	page := open(t, browser, save(t, machine))
	page.shows("#heading, #outcome, #summary", "2 steps|level is negative|Step 2") // a failed run opens at its end
	page.press(kb.ArrowLeft)
	page.shows("#cause", "load(1), go = TRUE")
	page.shows("#changes .row", "cpu`pc0 → 1|cpu`regs(1)0 → -3|modeidle → heating|level0 → 1/3|note\"\" → \"a, b\"")
	page.shows("#state .row:not(.changed)", "cpu`regs(0)0")
	page.photograph("short")
	page.press(kb.Home + kb.ArrowLeft)
	page.shows("#state .value", `0|0|0|idle|0|""`)
	page.eval(`document.getElementById("forward").click()`)
	page.shows("#heading", "Step 1")
	page.enter("#step", "99")
	page.shows("#heading", "Step 2")
	page.do(chromedp.MouseClickXY(220, 180))
	page.shows("#heading", "Step 0")
	page.enter("#filter", "REGS")
	page.shows(".lane .name", "cpu`regs(0)|cpu`regs(1)")
}

func testLongRun(t *testing.T, browser context.Context) {
	page := open(t, browser, save(t, thermostat(100_000)))
	page.photograph("long")
	page.enter("#step", "65000")
	page.shows("#changes .row:last-child", "log(13000)0 → 65000")
	page.shows(".cell.changed span", "13000|65000")
	page.enter(".bar input", "20000")
	page.shows(".cell:first-child span", "20000|0")
	page.press(kb.End)
	page.shows(".cell:first-child span", "20000|100000")

	const alarm = `[...document.querySelectorAll(".lane")].find(lane => lane.querySelector(".name").textContent === "alarm")`
	expect(t, page.eval(`(c => c.getContext("2d").getImageData(c.width * 0.7 - 2, 20, 5, 1).data.some((x, i) => i % 4 === 3 && x === 255))(`+
		alarm+`.querySelector("canvas"))`), "true") // the spike is drawn
	page.eval(alarm + `.querySelector("button").focus()`)
	page.press(kb.Home + "n")
	page.shows("#heading", "Step 70,000")
	page.press(strings.Repeat("+", 20))
	page.shows("#window", "69,997 – 70,001")
	page.press("---")
	page.photograph("zoomed")
	page.press("0")
	page.shows("#window", "0 – 100,000")
}

func testTextStaysText(t *testing.T, browser context.Context) {
	const markup = "</script><!--<script></title><img src=x onerror=document.body.remove()>\u2028&amp;{{script}}{{data}}"
	enum := &types.Type{Kind: types.Enum, Text: markup, Constructors: []types.Constructor{{Name: markup}}}
	page := open(t, browser, save(t, run{
		schema: trace.Schema{Title: markup, Actions: true, Columns: []trace.Column{column(markup, stringType), column("e", enum)}},
		steps: func(step stepFunc) {
			step("", nil, text(""), value.Enum(enum, 0))
			step(markup, nil, text(markup), value.Enum(enum, 0))
		},
		outcome: trace.Outcome{Failed: true, Message: markup},
	}))
	page.shows("#title, #outcome", markup+"|"+markup)
	page.shows("#cause", markup+markup)
	page.shows("#state span", markup+`|"`+markup+`"|e|`+markup)
	expect(t, page.eval(`document.images.length + " " + document.scripts.length`), "0 1")
	page.photograph("markup")
}

func testSymbolic(t *testing.T, browser context.Context) {
	n, unknown := value.Symbol("n", types.Int), value.Symbol("m", sparseType)
	page := open(t, browser, save(t, run{
		schema: trace.Schema{Title: "symbolic", Columns: []trace.Column{column("x", types.Int), column("m", sparseType), column("heap", sparseType)}},
		steps: func(step stepFunc) {
			heap := store(value.Overlay(zeroEverywhere(), false).Value(), 1<<60, 7)
			step("", nil, number("9007199254740993"), unknown, zeroEverywhere())
			step("", nil, value.Add(n, value.Int(1)), value.Updated(unknown, values{value.Int(3)}, n, false), heap)
			step("", nil, value.Int(2), value.Updated(unknown, values{n}, n, false), heap)
		},
		outcome: trace.Outcome{Message: "halted"},
	}))
	page.shows("#state .value", "9007199254740993")
	page.press(kb.ArrowRight)
	page.shows("#changes .row", "x9007199254740993 → n + 1|m(3)n|heap(1152921504606846976)0 → 7")
	page.photograph("symbolic")
	page.press(kb.ArrowRight)
	page.shows(".memory-view .value", "–|7") // a write at an unknown address may have hit m(3)
}

func testLooks(t *testing.T, browser context.Context) {
	page := open(t, browser, save(t, thermostat(400)))
	page.enter("#step", "135")
	const background = "getComputedStyle(document.body).backgroundColor"
	colours := map[string]bool{}
	for _, scheme := range []string{"dark", "light"} {
		media := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}}
		if _, err := chromedp.Call(page.ctx, emulation.SetEmulatedMedia, media); err != nil {
			t.Fatal(err)
		}
		colours[page.eval(background)] = true
		page.photograph(scheme)
	}
	if len(colours) != 2 {
		t.Errorf("light and dark have the backgrounds %v", colours)
	}
	page.do(chromedp.EmulateViewport(380, 760))
	page.settle()
	expect(t, page.eval("document.documentElement.scrollWidth <= innerWidth"), "true")
	page.photograph("narrow")
}

func testShortRuns(t *testing.T, browser context.Context) {
	open(t, browser, save(t, single(types.Int))).shows("#summary", "The run has no state.")
	page := open(t, browser, save(t, single(bits().Type(), bits(value.True))))
	page.press("+-n" + kb.ArrowRight)
	page.shows("#summary, #state .value", "0 steps|0b00000001")
}

// BenchmarkPage times, up to the next frame, loading a page, a jump to a far step, and a zoom.
func BenchmarkPage(b *testing.B) {
	browser := startBrowser(b)
	for _, steps := range []int64{100_000, trace.MaxPageSteps} {
		b.Run(fmt.Sprint(steps), func(b *testing.B) {
			address := save(b, thermostat(steps))
			page := open(b, browser, address)
			measure := func(unit string, act func(i int)) {
				const rounds = 6
				start := time.Now()
				for i := range rounds {
					act(i)
				}
				b.ReportMetric(time.Since(start).Seconds()*1000/rounds, unit)
			}
			key := func(name string) {
				page.eval(fmt.Sprintf(`(dispatchEvent(new KeyboardEvent("keydown", {key: %q})), new Promise(f => requestAnimationFrame(() => setTimeout(f))))`, name))
			}
			measure("ms/load", func(int) { page.do(chromedp.Navigate("about:blank"), chromedp.Navigate(address)); page.settle() })
			measure("ms/jump", func(i int) { key([]string{"Home", "End"}[i%2]) })
			measure("ms/zoom", func(i int) { key([]string{"+", "-"}[i%2]) })
		})
	}
}
