package evaluate

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"time"

	"pvsgo/gen"
	"pvsgo/runtime/child"
	"pvsgo/runtime/host"
	"pvsgo/runtime/program"
	"pvsgo/runtime/value"
)

// signalLag is how long a session may take to hear of a Ctrl-C that has already ended one of its processes.
const signalLag = 200 * time.Millisecond

// native builds text and runs it in a process of its own, to which it lends the session's state.
func (s *Session) native(text string, o program.Options, how form, n needs) (answer program.Answer, err error) {
	p, err := s.compile(text, o, how)
	if err != nil {
		return answer, err
	}
	ctx := host.Context()
	defer func() {
		if err != nil {
			select {
			case <-ctx.Done():
				err = host.ErrInterrupted
			case <-time.After(signalLag):
			}
		}
	}()
	o.Seed = new(host.DrawSeed())
	request := program.Request{Options: o, Eager: host.Stdout.Eager, KeepGlobals: how == general}
	if request.Globals, err = host.ExportGlobals(func(name string) bool { return slices.Contains(n.globals, name) }); err != nil {
		return answer, err
	}
	executable, err := gen.Executable(ctx, p)
	if err != nil {
		return answer, err
	}
	defer executable.Close()
	last, err := serve(exec.CommandContext(ctx, executable.Path, program.ServeFlag), request)
	if err != nil {
		return answer, err
	}
	host.Unread(last.Unread)
	host.ImportGlobals(last.Globals)
	answer = *last.Answer
	if answer.Value, err = value.Read(p.Entries[0].Result, answer.Text); err != nil {
		answer.Value = value.Absent
	}
	return answer, nil
}

// serve runs a program on a request, and returns its last event.
func serve(command *exec.Cmd, request program.Request) (last program.Event, err error) {
	command.Stderr = os.Stderr
	in, err := command.StdinPipe()
	if err != nil {
		return last, err
	}
	out, err := command.StdoutPipe()
	if err != nil {
		return last, err
	}
	process, err := child.Start(command)
	if err != nil {
		return last, err
	}
	if last, err = relay(json.NewEncoder(in), json.NewDecoder(out), request); err != nil {
		process.Kill()
		return last, fmt.Errorf("the native program stopped: %w", cmp.Or(process.Wait(), err))
	}
	return last, process.Wait()
}

// relay does with the standard streams what a program asks, until it has an answer.
func relay(to *json.Encoder, from *json.Decoder, request program.Request) (event program.Event, err error) {
	for err = to.Encode(request); err == nil && event.Answer == nil; {
		event = program.Event{}
		if err = from.Decode(&event); err != nil {
			break
		}
		_, outErr := host.Stdout.Write(event.Stdout)
		_, errErr := host.Stderr.Write(event.Stderr)
		if err = cmp.Or(outErr, errErr, host.Flush()); err == nil && event.WantsInput {
			err = sendInput(to)
		}
	}
	return event, err
}

// sendInput waits for standard input, and passes on what has arrived.
func sendInput(to *json.Encoder) error {
	stdin := host.Stdin()
	if _, err := stdin.Peek(1); err != nil && err != io.EOF {
		return err
	}
	arrived, _ := stdin.Peek(stdin.Buffered())
	defer stdin.Discard(len(arrived))
	return to.Encode(arrived)
}
