package sim

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"golang.org/x/term"

	"pvsgo/analysis/link"
	"pvsgo/analysis/outfile"
	"pvsgo/analysis/sim/kernel"
	"pvsgo/analysis/trace"
	"pvsgo/gen/build"
	"pvsgo/gen/progress"
)

//go:embed kernel/*.go
var kernelSource embed.FS

// finishTime is how long a program that has been interrupted may take to finish its trace.
const finishTime = 30 * time.Second

// A nativeRun is the source of a program, and the job for it.
type nativeRun struct {
	files build.Files
	job   kernel.Job
}

func (s *session) generate() (nativeRun, error) {
	p, job, err := s.compile(true)
	if err != nil {
		return nativeRun{}, err
	}
	files, err := link.Files(p, "analysis/sim/kernel",
		link.Source{Dir: "analysis/sim", Files: kernelSource}, link.Source{Dir: "analysis/trace", Files: trace.Source})
	return nativeRun{files, job}, err
}

func (s *session) runNative(ctx context.Context, native nativeRun, in *inputs, out *outfile.File) (report kernel.Report, err error) {
	executable, err := build.Executable(ctx, native.files)
	if err != nil {
		return report, err
	}
	defer executable.Close()
	scratch, err := os.MkdirTemp("", "pvsgo-")
	if err != nil {
		return report, err
	}
	defer os.RemoveAll(scratch)

	job := native.job
	job.ReportFile = filepath.Join(scratch, "report")
	if term.IsTerminal(int(os.Stderr.Fd())) {
		job.ProgressFile = filepath.Join(scratch, "progress")
		defer s.followProgress(job.ProgressFile)()
	}
	argument, _ := json.Marshal(job) // it is plain data
	command := exec.CommandContext(ctx, executable.Path, string(argument))
	command.Stdout, command.Stderr, command.WaitDelay = out.File, os.Stderr, finishTime
	command.Cancel = func() error { // Windows cannot send this, but its console has done so
		_ = command.Process.Signal(os.Interrupt)
		return os.ErrProcessDone
	}
	if s.Inputs == "" {
		command.Stdin = os.Stdin
	} else if err := feed(command, in.reader()); err != nil {
		return report, err
	}
	if err := command.Run(); ctx.Err() != nil && err != nil {
		return report, ctx.Err()
	} else if err != nil {
		return report, fmt.Errorf("the run ended abruptly: %w", err)
	}
	if err := in.failure(); err != nil {
		return report, err
	}
	text, err := os.ReadFile(job.ReportFile)
	if err == nil {
		err = json.Unmarshal(text, &report)
	}
	return report, err
}

// feed gives command its standard input. Unlike command.Stdin, it does not make the end of the run wait for in.
func feed(command *exec.Cmd, in io.Reader) error {
	pipe, err := command.StdinPipe()
	if err == nil {
		go func() {
			defer pipe.Close()
			_, _ = io.Copy(pipe, in) // the program may end first, and in keeps its own error
		}()
	}
	return err
}

// A meter shows how many steps have been taken.
type meter interface {
	Set(steps int64)
	Done()
}

type noMeter struct{}

func (noMeter) Set(int64) {}
func (noMeter) Done()     {}

// startProgress shows nothing where the trace itself may be on the screen.
func (s *session) startProgress() meter {
	if s.Format != "" && s.Output == "" {
		return noMeter{}
	}
	return progress.Start("steps", s.Steps%kernel.MaxSteps)
}

func (s *session) followProgress(file string) (stop func()) {
	task, done := s.startProgress(), make(chan struct{})
	go func() {
		for ticks := time.Tick(time.Second / 4); ; {
			select {
			case <-done:
				return
			case <-ticks:
				text, _ := os.ReadFile(file) // it may be absent, or being written
				if steps, err := strconv.ParseInt(string(text), 10, 64); err == nil {
					task.Set(steps)
				}
			}
		}
	}()
	return func() {
		close(done)
		task.Done()
	}
}
