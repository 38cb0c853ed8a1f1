// Package progress shows how long work is going, on standard error. It shows
// nothing unless that is a terminal and the work has taken a while, and it
// erases its line afterwards.
package progress

import (
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"
)

// delay keeps quick commands from flickering.
const delay = 700 * time.Millisecond

// A Task is work in hand. Its methods may be called from any goroutine.
type Task struct {
	label   string
	total   int64
	started time.Time
	timer   *time.Timer

	status sync.Mutex // guards the two fields that the display reads
	count  int64
	note   string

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
		t.timer = time.AfterFunc(delay, t.show)
	}
	return t
}

// Set records how many units are done.
func (t *Task) Set(count int64) {
	t.status.Lock()
	t.count = count
	t.status.Unlock()
	t.screen.Lock()
	defer t.screen.Unlock()
	if t.bar != nil {
		t.bar.SetCurrent(count)
	}
}

// Note replaces the count, in the line that is shown, with text.
func (t *Task) Note(text string) {
	t.status.Lock()
	defer t.status.Unlock()
	t.note = text
}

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
	}
}

func (t *Task) show() {
	t.screen.Lock()
	defer t.screen.Unlock()
	if t.done {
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
}

func (t *Task) describe(decor.Statistics) string {
	t.status.Lock()
	defer t.status.Unlock()
	elapsed := time.Since(t.started).Round(time.Second)
	switch {
	case t.note != "":
		return fmt.Sprintf("%s, %s", t.note, elapsed)
	case t.total > 0:
		return fmt.Sprintf("%d of %d, %s", t.count, t.total, elapsed)
	case t.count > 0:
		return fmt.Sprintf("%d, %s", t.count, elapsed)
	}
	return elapsed.String()
}
