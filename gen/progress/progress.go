// Package progress shows how long work is going, on standard error. It shows
// nothing unless that is a terminal and the work has taken a while, and it
// erases its line afterwards.
package progress

import (
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"
)

// delay keeps quick commands from flickering.
const delay = 700 * time.Millisecond

// line is held by the one task that is shown.
var line sync.Mutex

// A Task is work in hand. Its methods may be called from any goroutine.
type Task struct {
	label   string
	total   int64
	started time.Time
	timer   *time.Timer

	count atomic.Int64
	note  atomic.Pointer[string]

	screen  sync.Mutex // guards the rest
	done    bool
	display *mpb.Progress
	bar     *mpb.Bar
}

// Start begins a task of total units, or of unknown length if total is 0.
// Call Done before printing anything else.
func Start(label string, total int64) *Task {
	t := &Task{label: label, total: total, started: time.Now()}
	if term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("TERM") != "dumb" {
		t.screen.Lock()
		defer t.screen.Unlock()
		t.timer = time.AfterFunc(delay, t.show)
	}
	return t
}

// Set records how many units are done.
func (t *Task) Set(count int64) {
	t.count.Store(count)
	t.screen.Lock()
	defer t.screen.Unlock()
	if t.bar != nil {
		t.bar.SetCurrent(count)
	}
}

// Note replaces the count, in the line that is shown, with text.
func (t *Task) Note(text string) { t.note.Store(&text) }

// Done erases the line. It may be called more than once.
func (t *Task) Done() {
	t.screen.Lock()
	defer t.screen.Unlock()
	t.done = true
	if t.timer != nil {
		t.timer.Stop()
	}
	if t.bar != nil {
		t.bar.Abort(true)
		t.display.Wait()
		t.bar = nil
		line.Unlock()
	}
}

func (t *Task) show() {
	t.screen.Lock()
	defer t.screen.Unlock()
	if t.done {
		return
	}
	if !line.TryLock() {
		t.timer.Reset(delay)
		return
	}
	var style mpb.BarFillerBuilder = mpb.BarStyle()
	width := 30
	if t.total == 0 {
		style, width = mpb.SpinnerStyle("|", "/", "-", `\`), 1
	}
	t.display = mpb.New(mpb.WithOutput(os.Stderr))
	t.bar = t.display.New(t.total, style, mpb.BarWidth(width), mpb.BarRemoveOnComplete(),
		mpb.PrependDecorators(decor.Name(t.label)), mpb.AppendDecorators(decor.Any(t.describe)))
	t.bar.SetCurrent(t.count.Load())
}

func (t *Task) describe(decor.Statistics) string {
	count, note := t.count.Load(), t.note.Load()
	elapsed := time.Since(t.started).Round(time.Second)
	switch {
	case note != nil:
		return fmt.Sprintf("%s, %s", *note, elapsed)
	case t.total > 0:
		return fmt.Sprintf("%d of %d, %s", count, t.total, elapsed)
	case count > 0:
		return fmt.Sprintf("%d, %s", count, elapsed)
	}
	return elapsed.String()
}
