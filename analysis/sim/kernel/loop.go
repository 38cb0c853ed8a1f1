package kernel

// A looped run calls its one entry, which steps in leaps: tight loops that have no effect unless
// there are inputs. Between leaps it asks how long the next may be.
//
// A repeatable run may start again from state 0: when a number outgrows the word form, and to
// find the step of a fault. It then leaps straight to where it was, and records nothing twice.

import (
	"time"

	"pvsgo/runtime/host"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
)

// LoopEntry is the entry of a looped run. It gives a tuple: the steps, a Stop, the columns, and the state unless that is left out.
const LoopEntry = 1

// A Question is the first operand of a probe.
type Question int64

// The questions, with their other operands.
const (
	AskLeap  Question = iota // n, and the columns if state n is due: how many steps next? 0 ends the run
	AskDue                   // n: is state n for the trace?
	AskMore                  // is there another row of inputs?
	AskInput                 // i: input i of that row
)

// A Stop is why a leap ended.
type Stop int64

// The stops.
const (
	StopLength Stop = iota
	StopUntil
	StopInputs
	StopRejected  // the inputs are not of their types
	StopInvariant // plus the index of the invariant
)

// leapTime is about how long a leap takes, so that Ctrl-C is answered at once.
const leapTime = 5 * time.Millisecond

type looper struct {
	*run
	length   int64 // that a leap may have
	latest   int64 // the length of the latest leap, or 0 before the first
	leapt    time.Time
	suspect  int64 // steps are taken one by one up to this state
	inputErr error
}

func (r *run) loop() (Report, error) {
	l := &looper{run: r, length: 1}
	host.Probe = l.answer
	call := func(c *sym.Context) value.Value { return r.program.Entries[LoopEntry].Run(c, nil) }
	result, err := r.context.Run(call)
	if err != nil && l.latest > 1 {
		_, _ = r.context.Run(call) // it meets the same fault
	}
	if err != nil {
		return Report{}, err
	}
	steps, _ := result.Field(0).Int64()
	stop, _ := result.Field(1).Int64()
	r.reached.Store(steps)
	report := r.ended(EndSteps)
	switch stop := Stop(stop); {
	case stop >= StopInvariant:
		report = r.violated(int(stop - StopInvariant))
	case stop == StopRejected:
		return report, r.rejected()
	case l.inputErr != nil:
		return report, l.inputErr
	case stop == StopInputs:
		report.End = EndInputs
	case stop == StopUntil:
		report.End = EndUntil
	case steps < r.Steps:
		report.End = EndInterrupted
	}
	n := newNormaliser(r.context)
	var parts []value.Value
	if _, err := r.context.Run(func(*sym.Context) value.Value {
		for _, part := range result.Parts()[2:] {
			parts = append(parts, n.next(part, view{}).shown)
		}
		return value.True
	}); err != nil {
		return report, err
	}
	columns := len(r.schema.Columns)
	if !r.Observed && r.Format == "" {
		columns = 0
	}
	return r.finish(report, n, append(parts, value.Absent)[columns], parts[:columns])
}

func (l *looper) answer(args []value.Value) value.Value {
	question, _ := args[0].Int64()
	if Question(question) == AskMore {
		var more bool
		more, l.inputErr = l.readInputs()
		return value.Bool(more)
	}
	n, _ := args[1].Int64()
	switch Question(question) {
	case AskInput:
		return l.inputs[n]
	case AskDue:
		return value.Bool(l.due(n))
	}
	if len(args) > 2 {
		l.record(n, args[2:])
	}
	return value.Int(l.leapFrom(n))
}

func (l *looper) leapFrom(n int64) int64 {
	reached := l.reached.Load()
	if n == 0 && l.latest > 0 { // the run has started again
		l.suspect = max(l.suspect, reached+l.latest)
	}
	if n < reached {
		return reached - n
	}
	l.reached.Store(n)
	switch {
	case n == l.Steps || l.stopping.Load():
		l.latest = 0
		return 0
	case !l.Repeatable || n < l.suspect || l.Format != "" && l.Every == 1:
		l.latest = 1
		return 1
	}
	now := time.Now()
	if took := now.Sub(l.leapt); took < leapTime && l.latest == l.length {
		l.length *= 2
	} else if took > 4*leapTime {
		l.length = max(l.length/2, 1)
	}
	l.leapt, l.latest = now, min(l.length, l.Steps-n)
	if l.Format != "" {
		l.latest = min(l.latest, l.Every-n%l.Every)
	}
	return l.latest
}

// readInputs takes the next row from the file, if there is one.
func (r *run) readInputs() (more bool, err error) {
	inputs, err := r.rows.next()
	if inputs != nil {
		r.inputs = inputs
	}
	return inputs != nil, err
}
