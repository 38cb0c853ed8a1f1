// Package process runs the processes of the theory chance: it finds their outcomes, exactly or
// by sampling, and the values of a constant that survive them. Package kernel has the semantics.
package process

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"os/exec"

	"pvsgo/analysis/chance/process/kernel"
	"pvsgo/analysis/evaluate"
	"pvsgo/analysis/link"
	"pvsgo/gen/progress"
	"pvsgo/runtime/program"
	"pvsgo/translate"
	"pvsgo/translate/interp"
)

//go:embed kernel/*.go
var kernelSource embed.FS

// Options say what to run, and how.
type Options struct {
	Spec    *translate.Spec
	Process string   // an expression
	Show    []string // by default, the constants that the process reaches
	Label   string
	Engine  evaluate.Engine
	kernel.Settings

	// Emit gets each labelled value in turn, until it returns false.
	Emit func(value string) bool
}

// Run runs a process. A fault that it meets while running is in the report.
func Run(ctx context.Context, o Options) (Report, error) {
	if o.Label == "" {
		defer progress.Start("running", 0).Done()
	}
	_, noGo := exec.LookPath("go")
	emitted := 0
	if o.Engine != evaluate.Native {
		p, job, err := o.build(false)
		if err != nil {
			return Report{}, err
		}
		var report kernel.Report
		patience := 0
		if o.Engine == evaluate.Auto && noGo == nil {
			patience = 4 * evaluate.Patience(p) // the kernel takes longer to build than a plain program
		}
		err = interp.Link(p, patience, func(linked *program.Program) error {
			report = kernel.Run(ctx, linked, job, func(v string) bool { emitted++; return o.Emit(v) })
			return nil
		})
		if !errors.Is(err, interp.ErrSteps) {
			return Report{report, o.Seed}, errors.Join(err, ctx.Err())
		}
	}
	report, err := o.runCompiled(ctx, emitted)
	return Report{report, o.Seed}, err
}

// runCompiled leaves out the labelled values that the interpreter has already given.
func (o Options) runCompiled(ctx context.Context, skipped int) (report kernel.Report, err error) {
	p, job, err := o.build(true)
	if err != nil {
		return report, err
	}
	executable, err := link.Executable(ctx, p, "analysis/chance/process/kernel", link.Source{Dir: "analysis/chance/process", Files: kernelSource})
	if err != nil {
		return report, err
	}
	defer executable.Close()
	running, err := link.Start(ctx, executable, 0)
	if err != nil {
		return report, err
	}
	var message kernel.Message
	err = json.NewEncoder(running.In).Encode(job)
	for ; err == nil && message.Report == nil; skipped-- {
		if err = running.Out.Decode(&message); err == nil && message.Report == nil && skipped <= 0 && !o.Emit(message.Value) {
			message.Report = &report
		}
	}
	if err := running.Finish(ctx, err); err != nil {
		return report, err
	}
	return *message.Report, nil
}
