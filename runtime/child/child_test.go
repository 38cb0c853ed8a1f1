//go:build unix

package child

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"testing"
	"time"
)

// family starts a grandchild. Both hold their standard output open for as long as they live.
const family = "sleep 60 & echo ready; wait"

// outlasts reports whether anything still holds the pipe open some time after end, which it calls once the first line has come.
func outlasts(t *testing.T, pipe io.Reader, end func()) bool {
	lines := bufio.NewReader(pipe)
	if _, err := lines.ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	end()
	closed := make(chan error, 1)
	go func() { _, err := lines.ReadByte(); closed <- err }()
	select {
	case err := <-closed:
		return err != io.EOF
	case <-time.After(20 * time.Second):
		return true
	}
}

func TestNothingOutlivesAKilledParent(t *testing.T) {
	const variable = "CHILD_TEST_PARENT"
	if os.Getenv(variable) != "" {
		for where, script := range map[place]string{ourGroup: "exec sleep 60", ownGroup: "sleep 60 & echo ready >&2; wait"} {
			command := exec.Command("sh", "-c", script)
			command.Stdout = os.Stdout
			ready, _ := command.StderrPipe()
			if _, err := start(command, where); err != nil {
				t.Fatal(err)
			} else if where == ownGroup {
				ready.Read(make([]byte, 1))
			}
		}
		fmt.Println("ready")
		time.Sleep(time.Minute)
	}
	parent := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	parent.Env = append(os.Environ(), variable+"=1")
	pipe, _ := parent.StdoutPipe()
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	defer parent.Wait()
	if outlasts(t, pipe, func() { parent.Process.Kill() }) {
		t.Error("a descendant is still running")
	}
}

func TestTheEndOfAContextKillsTheGroup(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	command := exec.CommandContext(ctx, "sh", "-c", family)
	pipe, _ := command.StdoutPipe()
	p, err := StartGroup(command)
	if err != nil {
		t.Fatal(err)
	}
	defer p.Wait()
	if outlasts(t, pipe, cancel) {
		t.Error("a descendant is still running")
	}
}

func TestAChildOutlivesTheThreadThatAskedForIt(t *testing.T) {
	started := make(chan *Process)
	for range 2 { // one may get the main thread, which never ends
		go func() {
			runtime.LockOSThread() // the thread ends with this goroutine
			p, _ := Start(exec.Command("sleep", "0.1"))
			started <- p
		}()
		if err := (<-started).Wait(); err != nil {
			t.Error(err)
		}
	}
}
