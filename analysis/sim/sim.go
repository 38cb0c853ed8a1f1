// Package sim runs a step function from an initial state, and records what it passes through.
//
// The texts of a Job are checked (machine.go) and lowered (compile.go). Package kernel, which says
// what looped and stepped runs are, then runs them on the interpreter or in a built program.
package sim

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"

	"pvsgo/analysis/evaluate"
	"pvsgo/analysis/outfile"
	"pvsgo/analysis/sim/kernel"
	"pvsgo/analysis/trace"
	"pvsgo/gen/build"
	"pvsgo/parser/source"
	"pvsgo/runtime/host"
	"pvsgo/runtime/program"
	"pvsgo/runtime/types"
	"pvsgo/translate"
	"pvsgo/translate/interp"
	"pvsgo/translate/ir"
	"pvsgo/translate/lower"
	"pvsgo/translate/passes"
)

// A Job is a run to make. Its texts are PVS, read at the end of the spec's theory.
type Job struct {
	Spec                        *translate.Spec
	Init, Step, Until           string
	Invariants, Observe, Assume []string
	Steps                       int64  // at most kernel.MaxSteps
	Inputs                      string // a file, "-" for standard input, or "" for none

	Format   trace.Format // "" for no trace
	Output   string       // the trace's file, or "" for standard output
	Every    int64
	Abridged bool // cut a long final result short

	Concrete bool // reaching an unknown is a fault
	Engine   evaluate.Engine
	Compile  passes.Options  // but for the Mode
	Options  program.Options // Symbolic makes the run so, even if it reaches no unknown
}

// A Result is how a run went.
type Result struct {
	kernel.Report
	Symbolic bool
}

// Run makes the run, and stops it in good order when ctx is done. An error means that there is no trace.
func (j *Job) Run(ctx context.Context) (result Result, err error) {
	m, err := newMachine(j)
	if err != nil {
		return result, err
	}
	s, err := newSession(j, m)
	if err != nil {
		return result, err
	}
	in, err := openInputs(j.Inputs)
	if err != nil {
		return result, err
	}
	defer in.close()
	out, err := j.createOutput()
	if err != nil {
		return result, err
	}
	defer out.Discard()
	if result.Report, err = s.run(ctx, in, out); err == nil && !result.Torn {
		err = out.Keep()
	}
	result.Symbolic = s.job.Symbolic
	return result, err
}

// A session is a job whose texts have been checked.
type session struct {
	*Job
	machine *machine
	job     kernel.Job
	survey  *routines // that no pass has changed
}

func newSession(j *Job, m *machine) (*session, error) {
	r := m.lower(lower.New(j.Spec.Loader, j.Spec.Theory))
	s := &session{Job: j, machine: m, survey: r, job: kernel.Job{
		Options: j.Options, Title: j.Spec.Theory.Name, Steps: j.Steps, Format: j.Format, Every: max(j.Every, 1),
		Invariants: j.Invariants, Observed: len(j.Observe) > 0, Abridged: j.Abridged,
		Inputs: len(m.inputs), InputsName: inputsName(j.Inputs), Constraints: r.constraints,
		Repeatable: len(m.inputs) == 0 && !r.reaches(isEffect),
	}}
	invents := len(m.inputs) > 0 && j.Inputs == ""
	s.job.Symbolic = !j.Concrete && (j.Options.Symbolic || invents || r.reaches(isUnknown))
	s.job.Swept = s.job.Symbolic && s.job.Repeatable
	switch {
	case j.Inputs != "" && len(m.inputs) == 0:
		return nil, source.Errorf(m.step.Pos(), "this takes only the state, so it has no use for --inputs")
	case invents && j.Concrete:
		var names []string
		for _, v := range m.inputs {
			names = append(names, v.Name)
		}
		return nil, source.Errorf(m.step.Pos(), "a concrete run needs --inputs, to give %s", strings.Join(names, " and "))
	}
	unreadable := func(t *types.Type) bool {
		return t.Kind == types.Opaque || t.Kind == types.Func && (len(t.Params) > 1 || !t.Params[0].Scalar())
	}
	for i, t := range r.inputTypes() {
		if j.Inputs != "" && t.Contains(unreadable) {
			return nil, source.Errorf(m.step.Pos(), "the input %s has type %s, whose values no file can give", m.inputs[i].Name, t)
		}
	}
	return s, nil
}

const (
	// maxCopiedCells is how many cells of arrays a looped run hands over in each state of a trace.
	// Beyond that, it is quicker to keep the state in a form whose changes can be found.
	maxCopiedCells = 128
	// maxListedCells is the most that ground code lists in a result.
	maxListedCells = 1 << 20
)

// compile makes the program for an engine, and the job that says what kind it is.
func (s *session) compile(native bool) (*ir.Program, kernel.Job, error) {
	job := s.job
	var copied int64
	for _, t := range s.survey.columnTypes() {
		copied += cellsOf(t, maxCopiedCells)
	}
	job.Looped = native && !job.Symbolic && (s.Format == "" || copied <= maxCopiedCells)
	o := s.Compile
	if o.Native, o.Mode = native, passes.General; job.Looped {
		o.Mode = passes.Ground
	}
	p, err := s.Spec.Build(o, job.Symbolic, func(l *lower.Lowerer) {
		r := s.machine.lower(l)
		var entries []*ir.Func
		if job.Looped {
			// To give back a memory too large to list would put the whole loop in the general form.
			entries = r.loopEntries(&job, !job.Observed || cellsOf(r.state, maxListedCells) <= maxListedCells)
		} else {
			entries = r.stepEntries()
		}
		if job.Swept {
			entries = append(entries, r.sweepEntries(&job)...)
		}
		for _, f := range entries {
			l.Enter(f)
		}
		for i, formula := range s.machine.assumed {
			l.Assume(s.Assume[i], formula)
		}
	})
	if err == nil && job.Swept {
		job.Counters = counters(p.Entries[len(p.Entries)-1])
	}
	return p, job, err
}

const (
	// maxTriedSteps is the longest run of known length that is tried on the interpreter first.
	maxTriedSteps = 50_000
	// glance divides the interpreter's patience, for the attempt that comes before a look in the cache.
	glance = 16
)

func (s *session) run(ctx context.Context, in *inputs, out *outfile.File) (report kernel.Report, err error) {
	if _, noGo := exec.LookPath("go"); s.Engine == evaluate.Interpreter || s.Engine == evaluate.Auto && noGo != nil {
		task := s.startProgress()
		defer task.Done()
		return s.interpret(ctx, 0, in.reader(), out.File, task.Set)
	}
	tried := s.Engine == evaluate.Auto && in.repeatable() && (s.Steps <= maxTriedSteps || s.Until != "" || s.Inputs != "")
	if tried {
		if report, finished, err := s.attempt(ctx, glance, in, out); finished {
			return report, err
		}
	}
	native, err := s.generate()
	if err != nil {
		return report, err
	}
	if tried && !build.IsBuilt(native.files) {
		if report, finished, err := s.attempt(ctx, 1, in, out); finished {
			return report, err
		}
	}
	return s.runNative(ctx, native, in, out)
}

// attempt interprets the run with a part of the usual patience. If it does not finish it leaves no trace, so nothing is written twice.
func (s *session) attempt(ctx context.Context, haste int, in *inputs, out *outfile.File) (report kernel.Report, finished bool, err error) {
	var held heldTrace
	stopped := host.Attempt(func() bool {
		report, err = s.interpret(ctx, haste, in.reader(), &held, func(int64) {})
		finished = !errors.Is(err, interp.ErrSteps) && !report.Torn
		return finished
	})
	if !finished || errors.Is(stopped, host.ErrIrreversible) {
		return report, false, nil
	}
	if err = errors.Join(stopped, err); err == nil {
		_, err = held.text.WriteTo(out.File)
	}
	return report, true, err
}

// interpret gives up after the usual patience divided by haste, or never if that is 0.
func (s *session) interpret(ctx context.Context, haste int, in io.Reader, out io.Writer, progress func(int64)) (report kernel.Report, err error) {
	p, job, err := s.compile(false)
	if err != nil {
		return report, err
	}
	patience := 0
	if haste > 0 {
		patience = evaluate.Patience(p) / haste
	}
	err = interp.Link(p, patience, func(linked *program.Program) error {
		linked.Entries[0].Params = nil
		for i, param := range p.Entries[0].Body.Params {
			linked.Entries[0].Params = append(linked.Entries[0].Params, program.Param{Name: param.Name, Type: p.Entries[0].Argument(i)})
		}
		report = kernel.Run(ctx, linked, job, in, out, progress)
		return nil
	})
	return report, err
}

// A heldTrace is the trace of an attempt, which it cuts short by refusing to grow large.
type heldTrace struct{ text bytes.Buffer }

const maxHeld = 8 << 20

func (h *heldTrace) Write(p []byte) (int, error) {
	if h.text.Len()+len(p) > maxHeld {
		return 0, fmt.Errorf("it is longer than %d bytes", maxHeld)
	}
	return h.text.Write(p)
}
