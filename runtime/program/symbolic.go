package program

import (
	"fmt"
	"os"
	"strings"
	"time"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
)

// A path is one way through a run whose paths are listed.
type path struct {
	Condition string      `json:"condition"`
	Text      string      `json:"text"`
	Value     value.Value `json:"value"`
}

// evaluate returns the result of an entry, with its text.
func evaluate(c *sym.Context, o Options, entry Entry, args []value.Value) (r result, err error) {
	defer func() {
		if f, ok := err.(*fault.Error); ok && f.Site == "" && len(f.Calls) == 0 {
			f.Site = entry.Site
		}
	}()
	defer fault.Recover(&err)
	if r, err = run(c, o, entry, args); err == nil {
		r.Text = r.String()
	}
	return r, err
}

func run(c *sym.Context, o Options, entry Entry, args []value.Value) (r result, err error) {
	compute := func(c *sym.Context) value.Value {
		v := c.Normal(entry.Run(c, args))
		v.CheckPrintable("")
		return v
	}
	if o.Symbolic {
		defer showProgress(c)()
	}
	if o.MaxSeconds > 0 {
		// The run may be anywhere, the solver included, so only the process can be stopped.
		defer time.AfterFunc(time.Duration(o.MaxSeconds)*time.Second, func() {
			fmt.Fprintln(os.Stderr, "pvsgo:", &fault.Limit{What: "seconds", Most: o.MaxSeconds})
			os.Exit(ExitUndecided)
		}).Stop()
	}
	if !o.ListPaths {
		v, err := c.Run(compute)
		return result{Value: &v}, err
	}
	paths, err := c.Paths(compute)
	for _, p := range paths {
		r.Paths = append(r.Paths, path{p.Cond.String(), p.Value.String(), p.Value})
	}
	return r, err
}

// String returns r as PVS text: several paths are a COND, with one to a line.
func (r result) String() string {
	switch {
	case r.Value != nil:
		return r.Value.String()
	case len(r.Paths) == 1 && r.Paths[0].Condition == value.True.String():
		return r.Paths[0].Text
	}
	lines := make([]string, len(r.Paths))
	for i, p := range r.Paths {
		lines[i] = "  (" + p.Condition + ") -> " + p.Text
	}
	return "COND\n" + strings.Join(lines, ",\n") + "\nENDCOND"
}

const progressDelay, progressInterval = 2 * time.Second, time.Second / 2

// showProgress keeps one line up to date on a terminal while a run is long. The function that it returns erases that.
func showProgress(c *sym.Context) (stop func()) {
	if info, err := os.Stderr.Stat(); err != nil || info.Mode()&os.ModeCharDevice == 0 {
		return func() {}
	}
	began, done := time.Now(), make(chan struct{})
	go func() {
		defer close(done)
		width := 0
		for wait := progressDelay; ; wait = progressInterval {
			select {
			case <-time.After(wait):
				line := fmt.Sprintf("pvsgo: %v, %d paths, %d terms", time.Since(began).Round(time.Second), c.PathsTaken(), value.TermCount())
				width = max(width, len(line))
				fmt.Fprintf(os.Stderr, "\r%-*s", width, line)
			case <-done:
				if width > 0 {
					fmt.Fprintf(os.Stderr, "\r%*s\r", width, "")
				}
				return
			}
		}
	}()
	return func() {
		done <- struct{}{}
		<-done
	}
}
