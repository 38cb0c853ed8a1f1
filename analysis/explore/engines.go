package explore

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"runtime/debug"
	"strings"
	"time"

	"pvsgo/analysis/evaluate"
	"pvsgo/analysis/explore/kernel"
	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/analysis/explore/model"
	"pvsgo/analysis/explore/native"
	"pvsgo/analysis/link"
	"pvsgo/gen/build"
	"pvsgo/gen/progress"
	"pvsgo/runtime/program"
	"pvsgo/translate/interp"
)

//go:embed kernel/*.go kernel/*/*.go
var kernelSource embed.FS

// A session is a model and the job of searching it.
type session struct {
	Options
	model *model.Model
}

func (s *session) job() plan.Job { return plan.Job{Settings: s.Settings, Plan: s.model.Plan} }

func (s *session) search(ctx context.Context) (kernel.Report, error) {
	if _, noGo := exec.LookPath("go"); s.Engine == Interpreted || s.Transformer != "" || s.Engine == Auto && noGo != nil {
		return s.interpret(ctx, false)
	}
	if s.Engine == Auto {
		if report, err := s.interpret(ctx, true); !errors.Is(err, interp.ErrSteps) {
			return report, err
		}
	}
	return s.runCompiled(ctx)
}

// maxTried is the most transitions that are worth making without building a program.
const maxTried = 50_000

// interpret searches in this process. An attempt gives up with interp.ErrSteps once the search proves to be large.
func (s *session) interpret(ctx context.Context, attempt bool) (report kernel.Report, err error) {
	p, job, patience := s.model.General, s.job(), 0
	if job.Workers = 1; attempt {
		patience = evaluate.Patience(p)
	}
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	show, done := showProgress()
	defer done()
	err = interp.Link(p, patience, func(linked *program.Program) error {
		linked.Entries[plan.EntryShape].Params = []program.Param{{Type: s.model.Action}, {Type: s.model.State}}
		report = kernel.Run(ctx, linked, job, func(progress plan.Progress) {
			if show(progress); attempt && progress.Transitions > maxTried {
				giveUp(interp.ErrSteps)
			}
		})
		if errors.Is(context.Cause(ctx), interp.ErrSteps) {
			return interp.ErrSteps
		}
		return nil
	})
	return report, err
}

func showProgress() (show func(plan.Progress), done func()) {
	task := progress.Start("searching", 0)
	return func(p plan.Progress) {
		task.Note(fmt.Sprintf("%d states, %d transitions, depth %d", p.States, p.Transitions, p.Depth))
	}, task.Done
}

func (s *session) generate() (build.Files, error) {
	p, err := s.model.Native()
	if err != nil {
		return nil, err
	}
	files, err := link.Files(p, "analysis/explore/kernel", link.Source{Dir: "analysis/explore", Files: kernelSource})
	if err == nil && !s.Plain && !s.Backward {
		var tooLarge []string
		if tooLarge, err = native.Add(files, &s.model.Plan, s.model.Lowered); len(tooLarge) > 0 && s.Warn != nil {
			s.Warn(slowPathWarning(tooLarge))
		}
	}
	return files, err
}

func slowPathWarning(tooLarge []string) string {
	const maxNamed = 3
	names := strings.Join(tooLarge[:min(len(tooLarge), maxNamed)], ", ")
	if more := len(tooLarge) - maxNamed; more > 0 {
		names += fmt.Sprintf(" and %d more", more)
	}
	return "the code for " + names + " is too large to compile for packed states, so the search uses the slower general code there; smaller arrays may avoid that"
}

// finishTime is how long a program that has been interrupted may take to report.
const finishTime = 5 * time.Second

func (s *session) runCompiled(ctx context.Context) (report kernel.Report, err error) {
	files, err := s.generate()
	if err != nil {
		return report, err
	}
	executable, err := build.Executable(ctx, files)
	if err != nil {
		return report, err
	}
	defer executable.Close()
	running, err := link.Start(ctx, executable, finishTime)
	if err != nil {
		return report, err
	}
	show, done := showProgress()
	defer done()
	var message kernel.Message
	err = json.NewEncoder(running.In).Encode(s.job())
	// This process only waits from here on, and its collector would never run.
	s.model = nil
	debug.FreeOSMemory()
	for ; err == nil && message.Report == nil; show(message.Progress) {
		err = running.Out.Decode(&message)
	}
	if err := running.Finish(ctx, err); err != nil {
		return report, err
	}
	return *message.Report, nil
}
