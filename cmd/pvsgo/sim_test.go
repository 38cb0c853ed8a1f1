package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

func TestSim(t *testing.T) {
	t.Run("commands", func(t *testing.T) { runScripts(t, "testdata/sim") })
	for _, engine := range engines {
		t.Run(engine, func(t *testing.T) { runScripts(t, "testdata/sim/engines", "ENGINE="+engine) })
	}
}

// simOfCounter returns a command that adds up its inputs, from standard input.
func simOfCounter(t *testing.T, engine string, flags ...string) *exec.Cmd {
	if runtime.GOOS == "windows" {
		t.Skip("it needs signals")
	}
	t.Parallel()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "c.pvs"), []byte("c: THEORY BEGIN add(s, k: int): int = s + k END c"), 0o666); err != nil {
		t.Fatal(err)
	}
	command := exec.Command("pvsgo", append([]string{"sim", "c.pvs", "--init", "0", "--step", "add", "--inputs", "-", "--engine", engine}, flags...)...)
	command.Dir, command.Env = dir, append(os.Environ(), "PVSGO_CACHE="+filepath.Join(dir, ".cache"))
	return command
}

// A program on the other end of both pipes sees each state before it gives the next input, and may leave at any time.
func TestSimOverPipes(t *testing.T) {
	for _, engine := range engines {
		t.Run(engine, func(t *testing.T) {
			command := simOfCounter(t, engine, "--format", "jsonl")
			in, _ := command.StdinPipe()
			out, _ := command.StdoutPipe()
			var stderr strings.Builder
			command.Stderr = &stderr
			if err := command.Start(); err != nil {
				t.Fatal(err)
			}
			states := bufio.NewReader(out)
			for _, want := range []int{0, 5, 10} {
				if line, err := states.ReadString('\n'); !strings.Contains(line, fmt.Sprintf(`"state":%d}`, want)) {
					t.Fatalf("got %q, %v; want state %d", line, err, want)
				}
				fmt.Fprintln(in, `{"k": 5}`)
			}
			out.Close()
			for err := error(nil); err == nil; {
				_, err = fmt.Fprintln(in, `{"k": 1}`)
			}
			if _ = command.Wait(); stderr.Len() > 0 || command.ProcessState.Success() {
				t.Errorf("a closed pipe gave %q and %v", stderr.String(), command.ProcessState)
			}
		})
	}
}

func TestSimFinishesItsFileWhenInterrupted(t *testing.T) {
	for _, engine := range engines {
		t.Run(engine, func(t *testing.T) {
			command := simOfCounter(t, engine, "-o", "run.itf.json")
			in, _ := command.StdinPipe()
			if err := command.Start(); err != nil {
				t.Fatal(err)
			}
			fmt.Fprintln(in, `{"k": 1234567}`)
			for written := false; !written; time.Sleep(10 * time.Millisecond) {
				drafts, _ := filepath.Glob(filepath.Join(command.Dir, ".pvsgo-*"))
				for _, draft := range drafts {
					text, _ := os.ReadFile(draft)
					written = strings.Contains(string(text), "1234567")
				}
			}
			err := errors.Join(command.Process.Signal(os.Interrupt), command.Wait())
			text, _ := os.ReadFile(filepath.Join(command.Dir, "run.itf.json"))
			var trace struct{ States []any }
			if json.Unmarshal(text, &trace) != nil || len(trace.States) != 2 || command.ProcessState.ExitCode() != exitInterrupted {
				t.Errorf("got %v, and the file %s", err, text)
			}
		})
	}
}
