package sim

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"pvsgo/analysis/link"
	"pvsgo/analysis/outfile"
	"pvsgo/analysis/sim/kernel"
	"pvsgo/analysis/trace"
	"pvsgo/gen/build"
	"pvsgo/gen/progress"
	"pvsgo/runtime/child"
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
	messages, theirs, err := os.Pipe()
	if err != nil {
		return report, err
	}
	defer messages.Close()
	defer theirs.Close()

	command := exec.CommandContext(ctx, executable.Path)
	native.job.Messages = child.Pass(command, theirs)
	argument, _ := json.Marshal(native.job) // it is plain data
	command.Args = append(command.Args, string(argument))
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
	process, err := child.Start(command)
	if err != nil {
		return report, err
	}
	theirs.Close()
	report, err = s.follow(json.NewDecoder(messages))
	if err = cmp.Or(process.Wait(), err); ctx.Err() != nil && err != nil {
		return report, ctx.Err()
	} else if err != nil {
		return report, fmt.Errorf("the run ended abruptly: %w", err)
	}
	return report, in.failure()
}

// follow shows the progress of a program until it reports.
func (s *session) follow(messages *json.Decoder) (kernel.Report, error) {
	task := s.startProgress()
	defer task.Done()
	var message kernel.Message
	for ; message.Report == nil; task.Set(message.Steps) {
		if err := messages.Decode(&message); err != nil {
			return kernel.Report{}, err
		}
	}
	return *message.Report, nil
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
