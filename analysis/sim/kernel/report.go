package kernel

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"syscall"
	"time"

	"pvsgo/analysis/trace"
	"pvsgo/runtime/fault"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// due reports whether the trace is to have state n, short of its being the last.
func (r *run) due(n int64) bool { return r.Format != "" && (r.Every == 1 || n%r.Every == 0) }

// record adds state n to the trace, unless it is there. If that fails, the run is asked to stop.
func (r *run) record(n int64, columns []value.Value) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.writer == nil || r.writeErr != nil || n <= r.written {
		return
	}
	r.written = n
	if r.writeErr = r.writer.Step(n, "", r.inputs, columns); r.writeErr != nil {
		r.stopping.Store(true)
	}
}

// flush sends on what the trace has so far, for whoever is watching it.
func (r *run) flush() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.writer != nil && r.writeErr == nil {
		if r.writeErr = r.writer.Flush(); r.writeErr != nil {
			r.stopping.Store(true)
		}
	}
}

// flushFirst flushes before each read, as the program that writes the inputs may be waiting to see the state.
type flushFirst struct {
	in  io.Reader
	run *run
}

func (f flushFirst) Read(p []byte) (int, error) {
	f.run.flush()
	return f.in.Read(p)
}

// closeTrace finishes the trace. A failure to write it takes the place of what report says.
func (r *run) closeTrace(report *Report) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.writer == nil {
		return
	}
	outcome := trace.Outcome{Failed: report.End == EndViolated || report.End == EndFault, Message: report.Message}
	for _, more := range []string{report.Detail, report.Undecided} {
		if more != "" {
			outcome.Message += "\n" + more
		}
	}
	err := r.writer.Close(outcome)
	torn := err != nil // a format that is full can still be closed
	if r.writer = nil; r.writeErr != nil {
		err = r.writeErr
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err // a built program knows the user's file only as its standard output
	}
	switch {
	case errors.Is(err, syscall.EPIPE) && !outcome.Failed:
		*report = Report{Steps: report.Steps, End: EndClosed}
	case err != nil && !errors.Is(err, syscall.EPIPE):
		*report = Report{Steps: report.Steps, End: EndFault, Message: "the trace cannot be written in full: " + err.Error(), Torn: torn}
	}
}

func (r *run) ended(end End) Report {
	return Report{Steps: r.reached.Load(), End: end, Elapsed: time.Since(r.began)}
}

// violated is the report of a state in which invariant i is false.
func (r *run) violated(i int) Report {
	report := r.ended(EndViolated)
	report.Message = fmt.Sprintf("invariant %s is violated at step %d", r.Invariants[i], report.Steps)
	return report
}

func (r *run) failed(err error) Report {
	report := r.ended(EndFault)
	switch err := err.(type) {
	case *fault.Limit:
		report.End, report.Detail = EndLimit, "pvsgo: "+err.Error()
	case *fault.Error:
		if report.Detail = r.program.Source.Report(err); r.rows != nil && r.inputs != nil {
			report.Detail += fmt.Sprintf("\n  with the inputs at %s:%d", r.InputsName, r.rows.line)
		}
	case *inputError:
		report.Detail = err.Error()
	default:
		report.Detail = "pvsgo: " + err.Error()
	}
	return report
}

// rejected is the error of inputs that are not of their types.
func (r *run) rejected() error {
	if r.rows == nil {
		return fmt.Errorf("no inputs can be of their types (%s)", r.Constraints)
	}
	return r.rows.errorAt(1, "the inputs on this line are not of their types (%s)", r.Constraints)
}

func describe(report Report) string {
	return fmt.Sprintf(map[End]string{
		EndSteps:       "the run ended at step %d",
		EndUntil:       "--until holds at step %d",
		EndInputs:      "the inputs ended at step %d",
		EndFault:       "the run failed after step %d",
		EndLimit:       "the run stopped after step %d",
		EndInterrupted: "the run was interrupted at step %d",
	}[report.End], report.Steps)
}

// finish gives the trace and report the last state, which may be absent, and its columns. Both are in shown form.
func (r *run) finish(report Report, n *normaliser, state value.Value, columns []value.Value) (Report, error) {
	r.record(report.Steps, columns)
	show := func(name string, v value.Value) Shown {
		v = n.writtenOut(v)
		shown := Shown{Name: name, Text: v.String()}
		if r.Abridged && len(shown.Text) > maxResult {
			shown.Text, report.Notes = abridge(v), []string{"the final result is cut short; --quiet prints it in full"}
		}
		if r.JSON {
			shown.Value, _ = v.MarshalJSON() // it never fails
		}
		return shown
	}
	err := fault.Catch(func() {
		if !state.IsAbsent() && (!r.Observed || r.JSON || report.End == EndViolated) {
			report.State = new(show("", state))
		}
		for i, column := range columns {
			if r.Observed {
				report.Columns = append(report.Columns, show(r.schema.Columns[i].Name, column))
			}
		}
	})
	return report, err
}

// A final result of more than maxResult bytes may be abridged, to maxPart characters for each field.
const maxResult, maxPart = 4000, 100

func abridge(v value.Value) string {
	if v.Kind() == value.KindRecord && v.Type().Notation == types.Plain {
		var fields []string
		for i, f := range v.Type().Fields {
			fields = append(fields, f.Name+" := "+abridge(v.Field(i)))
		}
		return "(# " + strings.Join(fields, ", ") + " #)"
	}
	text := v.String()
	if start := fmt.Sprintf("%.*s", maxPart, text); start != text {
		return start + " ..."
	}
	return text
}
