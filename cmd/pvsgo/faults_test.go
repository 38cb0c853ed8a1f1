//go:build linux

package main

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

const faultSpec = `s: THEORY
BEGIN
  k: int
  step(n: nat): nat = IF n < 3 THEN n + 1 ELSE 0 ENDIF
  small(n: below(4)): nat = step(n)
  wraps: LEMMA step(3) = 0
END s`

// hang is a shell command whose child and grandchild hold the pipe $ALIVE open for as long as they live.
const hang = `exec 3> "$ALIVE"; sleep 60 & echo >&3; wait`

// inFolder returns a command that runs in a new folder, which holds the spec, its cache and its temporary files.
// Each of tools is a shell script that comes first on PATH.
func inFolder(t *testing.T, line string, tools map[string]string) *exec.Cmd {
	dir, bin := t.TempDir(), t.TempDir()
	err := errors.Join(os.WriteFile(dir+"/s.pvs", []byte(faultSpec), 0o600), os.WriteFile(dir+"/out.csv", []byte("old"), 0o600))
	syscall.ForkLock.Lock() // a script cannot run while a forked process has it open for writing
	for name, script := range tools {
		err = errors.Join(err, os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+script), 0o700))
	}
	syscall.ForkLock.Unlock()
	if err != nil {
		t.Fatal(err)
	}
	command := exec.Command("pvsgo", strings.Fields(line)...)
	command.Dir = dir
	command.Env = append(os.Environ(), "PVSGO_CACHE="+dir, "TMPDIR="+dir, "PATH="+bin+":"+os.Getenv("PATH"), "ALIVE="+bin+"/alive")
	return command
}

// strays lists what lies in the folder of inFolder, but for the files that it began with and the cache's lasting parts.
func strays(dir string) (found []string) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		switch content, _ := os.ReadFile(filepath.Join(dir, path)); {
		case err != nil:
		case entry.Name() == "entries" || entry.Name() == "locks":
			return fs.SkipDir
		case strings.Contains(entry.Name(), "pvsgo-"), !entry.IsDir() && path != "s.pvs" && string(content) != "old":
			found = append(found, path)
		}
		return nil
	})
	return found
}

func TestSignalsLeaveNothing(t *testing.T) {
	compiling := map[string]string{"go": hang}
	running := map[string]string{"go": `while [ "$1" != -o ]; do shift; done
printf '#!/bin/sh\nexec 3> "$ALIVE"; echo >&3; exec sleep 60' > "$2"; chmod 700 "$2"`}
	solving := map[string]string{"z3": hang}
	const sim = "sim s.pvs --init 0 --step step --steps 9 -o out.csv --engine native"
	for _, c := range []struct {
		line   string
		tools  map[string]string
		signal syscall.Signal
	}{
		{"eval s.pvs 1 --engine native", compiling, syscall.SIGINT},
		{"build s.pvs step -o out.csv", compiling, syscall.SIGHUP},
		{"test s.pvs --junit out.csv", compiling, syscall.SIGTERM},
		{sim, compiling, syscall.SIGKILL},
		{sim, running, syscall.SIGKILL},
		{sim, running, syscall.SIGTERM},
		{"eval s.pvs 1 --engine native", running, syscall.SIGKILL},
		{"test s.pvs", running, syscall.SIGKILL},
		{"cost s.pvs step --input n", running, syscall.SIGKILL},
		{"norm s.pvs step(k*k) --strategy smt --engine interp", solving, syscall.SIGKILL},
		{"norm s.pvs step(k*k) --strategy smt --engine interp", solving, syscall.SIGINT},
	} {
		t.Run(c.line[:4]+"/"+c.signal.String(), func(t *testing.T) {
			if c.signal == syscall.SIGHUP && signal.Ignored(c.signal) {
				t.Skip("the tests run under nohup")
			}
			t.Parallel()
			command := inFolder(t, c.line, c.tools)
			path := strings.TrimPrefix(command.Env[len(command.Env)-1], "ALIVE=")
			if err := syscall.Mkfifo(path, 0o600); err != nil {
				t.Fatal(err)
			}
			// Our own end for writing keeps the pipe from seeming closed before the child has opened it.
			ours, oursErr := os.OpenFile(path, os.O_RDWR, 0)
			alive, err := os.Open(path)
			if err := errors.Join(oursErr, err, alive.SetDeadline(time.Now().Add(50*time.Second)), command.Start()); err != nil {
				t.Fatal(err)
			}
			defer alive.Close()
			ended := make(chan error, 1)
			go func() { ended <- errors.Join(command.Wait(), ours.Close()) }()
			_, err = bufio.NewReader(alive).ReadString('\n')
			if err := errors.Join(err, command.Process.Signal(c.signal)); err != nil {
				t.Error(err)
			}
			if <-ended; !slices.Contains([]int{exitInterrupted, -1}, command.ProcessState.ExitCode()) {
				t.Errorf("it ended with %v", command.ProcessState)
			}
			if _, err := io.ReadAll(alive); err != nil {
				t.Errorf("a descendant is still running: %v", err)
			}
			for tries := 0; strays(command.Dir) != nil; time.Sleep(10 * time.Millisecond) {
				if tries++; tries == 2000 {
					t.Fatalf("it left %v", strays(command.Dir))
				}
			}
		})
	}
}

func TestAFullDiskIsReported(t *testing.T) {
	t.Parallel()
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip(err)
	}
	defer full.Close()
	for _, line := range []string{
		"--version", "--help", "eval s.pvs 1", "norm s.pvs k", "design s.pvs", "paths s.pvs small",
		"sim s.pvs --init 0 --step step --steps 2", "sim s.pvs --init 0 --step step --steps 2 --format csv",
	} {
		command := inFolder(t, line, nil)
		var stderr strings.Builder
		command.Stdout, command.Stderr = full, &stderr
		if err := command.Run(); err == nil || !strings.Contains(stderr.String(), "no space left on device") {
			t.Errorf("%s: got %v and %q", line, err, stderr.String())
		}
	}
}
