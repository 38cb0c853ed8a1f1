//go:build linux

package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
)

// A screen is pvsgo in a terminal of its own.
type screen struct {
	testing.TB
	command  *exec.Cmd
	terminal *os.File
	output   chan string
	unseen   string
}

// stuck is how long a screen waits for what should have come at once, even on a loaded machine.
const stuck = 2 * time.Minute

const ctrlC, ctrlD, arrowUp = "\x03", "\x04", "\x1b[A"

func startScreen(t testing.TB, dir string, variables []string, args ...string) *screen {
	command := exec.Command("pvsgo", args...)
	command.Dir = dir
	command.Env = slices.Concat(command.Environ(), []string{"TERM=xterm", "PVSGO_HISTORY=history", "PVSGO_CACHE=" + t.TempDir()}, variables)
	terminal, err := pty.StartWithSize(command, &pty.Winsize{Rows: 40, Cols: 120})
	if err != nil {
		t.Skip("there is no terminal:", err)
	}
	s := &screen{TB: t, command: command, terminal: terminal, output: make(chan string, 1<<10)}
	go func() {
		defer close(s.output)
		for buffer := make([]byte, 1<<16); ; {
			n, err := terminal.Read(buffer)
			if s.output <- string(buffer[:n]); err != nil {
				return
			}
		}
	}()
	t.Cleanup(func() {
		_ = command.Process.Signal(syscall.SIGTERM) // it may have left already
		_ = command.Wait()
		terminal.Close()
	})
	return s
}

// await passes over the output up to a match of pattern.
func (s *screen) await(pattern string) {
	s.Helper()
	for wanted, limit := regexp.MustCompile("(?s)"+pattern), time.After(stuck); ; {
		if at := wanted.FindStringIndex(s.unseen); at != nil {
			s.unseen = s.unseen[at[1]:]
			return
		}
		select {
		case more, open := <-s.output:
			if s.unseen += strings.ReplaceAll(more, "\r", ""); !open {
				s.Fatalf("the output ended with %q, before %q", s.unseen, pattern)
			}
		case <-limit:
			s.Fatalf("got %q, want %q", s.unseen, pattern)
		}
	}
}

func (s *screen) press(keys, pattern string) {
	s.Helper()
	if _, err := s.terminal.WriteString(keys); err != nil {
		s.Fatal(err)
	}
	s.await(pattern)
}

// others returns the names of the live processes that pvsgo has started, however indirectly.
func (s *screen) others() (names []string) {
	paths, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, path := range paths {
		stat, _ := os.ReadFile(path)
		head, tail, _ := strings.Cut(string(stat), ") ")
		pid, name, _ := strings.Cut(head, " (")
		leader := strconv.Itoa(s.command.Process.Pid)
		if fields := strings.Fields(tail); len(fields) > 3 && fields[3] == leader && fields[0] != "Z" && pid != leader {
			names = append(names, name)
		}
	}
	return names
}

func (s *screen) awaitOthers(done func(names []string) bool) {
	s.Helper()
	for began := time.Now(); !done(s.others()); time.Sleep(5 * time.Millisecond) {
		if time.Since(began) > stuck {
			s.Fatalf("the processes are %q", s.others())
		}
	}
}

func folderWith(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

const promptSpec = `t: THEORY BEGIN
  k: nat
  origin: [# across, down: int #] = (# across := 7, down := 8 #)
  count: Global[nat] = ref(0)
  fibonacci(n: nat): RECURSIVE nat = IF n < 2 THEN n ELSE fibonacci(n - 1) + fibonacci(n - 2) ENDIF MEASURE n
  endless: nat = prog[nat](set(count, 9) & println("begun"), fibonacci(200))
END t`

func TestTerminalEditing(t *testing.T) {
	t.Parallel()
	dir := folderWith(t, map[string]string{"t.pvs": promptSpec})
	s := startScreen(t, dir, nil, "repl", "t.pvs")
	s.await("t> ")
	s.press("fibon\t(10)\r", "\n55\nt> ")
	s.press("orig\t`ac\t\r", "\n7\nt> ")
	s.press(":ty\t origin WITH [do\t := 1]`down\r", "\nint\nt> ")
	s.press("1 + 1"+ctrlC, "t> ")
	s.press("(1 +\r", `\.\.\. `)
	s.press(ctrlC, "t> ")
	s.press("nope\r", "unknown name nope.*t> ")
	s.press(`prog[string](print("name: "), read_line)`+"\r", "\nname: ")
	s.await("name: ")
	s.press("Zoë\r", "\n\"Zoë\"\nt> ")
	s.press("twice(n: int): int = % pasted\r\t2 * n\rtwice(\r\t21)\r", "\n42\nt> ")
	s.press(ctrlD, "")
	if err := s.command.Wait(); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(filepath.Join(dir, "history")); err != nil || info.Mode().Perm() != 0o600 {
		t.Fatalf("the history is not a private file: %v, %v", info, err)
	}
	s = startScreen(t, dir, []string{"PATH=" + filepath.Dir(s.command.Path)}, "repl", "t.pvs")
	s.await("t> ")
	s.press(arrowUp+arrowUp+"\r", "\nt> ")
	s.press("twice(k)\r", `\n2 \* k\nt> `)
	s.press("fibonacci(28)\r", "\n317811\nt> ") // a long run, with no Go on PATH
}

func TestTerminalInterrupts(t *testing.T) {
	t.Parallel()
	dir := folderWith(t, map[string]string{"t.pvs": promptSpec, "mute": "#!/bin/sh\nexec sleep 600\n"})
	for name, c := range map[string]struct {
		flags                  []string
		input, output, process string // Ctrl-C comes when the output has been seen and the process runs
	}{
		"interpreted": {[]string{"--engine", "interp"}, "endless", "begun", ""},
		"building":    {nil, "endless", "", "go"},
		"native":      {nil, "endless", "begun", "program"},
		"solver":      {[]string{"--solver", "./mute"}, "IF k * k > 2 * k + 7 THEN 1 ELSE 2 ENDIF", "", "sleep"},
		"sleeping":    {nil, `println("begun") & sleep(600)`, "\nbegun", ""},
		"shell":       {nil, `system_call("sleep 600")`, "", "sleep"},
		"reading":     {nil, `query_line("begun")`, "\nbegun", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := startScreen(t, dir, nil, append([]string{"repl", "t.pvs"}, c.flags...)...)
			s.await("t> ")
			s.press("set(count, 4)\r", "TRUE\nt> ")
			s.press(c.input+"\r", c.output)
			s.awaitOthers(func(names []string) bool { return c.process == "" || slices.Contains(names, c.process) })
			s.press(ctrlC, "Interrupted.\nt> ")
			s.awaitOthers(func(names []string) bool { return names == nil })
			s.press("val(count)\r", "\n4\nt> ")
		})
	}
}

var (
	promptSpecPath = flag.String("spec", checkout+"/examples/collatz.pvs", "the spec of BenchmarkPrompt")
	promptInput    = flag.String("input", "steps(27, 1000)", "what BenchmarkPrompt types")
)

// BenchmarkPrompt times from the Enter key to the next prompt. Its first and last tenths show whether answers slow down.
func BenchmarkPrompt(b *testing.B) {
	s := startScreen(b, "", []string{"PVSGO_HISTORY="}, "repl", *promptSpecPath)
	s.await("> $")
	var times, megabytes []float64
	for b.Loop() {
		s.press(*promptInput, regexp.QuoteMeta((*promptInput)[len(*promptInput)-1:]))
		began := time.Now()
		s.press("\r", `\n\w+> $`)
		times = append(times, time.Since(began).Seconds()*1000)
		var size, resident float64
		statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", s.command.Process.Pid))
		if _, err := fmt.Sscan(string(statm), &size, &resident); err != nil {
			b.Fatal(err)
		}
		megabytes = append(megabytes, resident*float64(os.Getpagesize())/1e6)
	}
	b.ReportMetric(times[0], "first-ms")
	tenth := max(1, len(times)/10)
	for unit, series := range map[string][]float64{"ms": times, "MB": megabytes} {
		median := func(part []float64) float64 { return slices.Sorted(slices.Values(part))[tenth/2] }
		b.ReportMetric(median(series[:tenth]), "early-"+unit)
		b.ReportMetric(median(series[len(series)-tenth:]), "late-"+unit)
	}
}
