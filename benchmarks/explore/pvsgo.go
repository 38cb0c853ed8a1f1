package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// A sample is one search. The exported fields are those of pvsgo's JSON.
type sample struct {
	States, Transitions float64
	Seconds             float64 // by the clock, as the program reports it: the search alone
	Finished            bool

	waited           float64 // seconds for the whole command
	megabytes        float64 // of the process that searches, resident at the peak
	commandMegabytes float64 // the peak of that and the pvsgo process that waits for it, together
}

// explore runs pvsgo explore on a theory of examples/protocols. Weighing takes processor time, so is not for a timed run.
func (l *lab) explore(spec string, weigh bool, flags ...string) (s sample, err error) {
	line := append([]string{l.Path("pvsgo"), "explore", filepath.Join(l.Checkout, "examples", "protocols", spec), "--json", "--engine", "native"}, flags...)
	command := l.Command(line...)
	var stdout, stderr bytes.Buffer
	command.Stdout, command.Stderr = &stdout, &stderr
	start := time.Now()
	if err := command.Start(); err != nil {
		return s, err
	}
	done := make(chan error, 1)
	go func() { done <- command.Wait() }()
	for ; weigh && len(done) == 0; time.Sleep(time.Millisecond) {
		pid := strconv.Itoa(command.Process.Pid)
		s.commandMegabytes = max(s.commandMegabytes, resident(pid, "VmHWM:"))
		for _, child := range children(pid) {
			search := resident(child, "VmHWM:")
			s.megabytes, s.commandMegabytes = max(s.megabytes, search), max(s.commandMegabytes, search+resident(pid, "VmRSS:"))
		}
	}
	status := <-done // a finding or a limit is an exit status too
	s.waited = time.Since(start).Seconds()
	if err := json.Unmarshal(stdout.Bytes(), &s); err != nil {
		return s, fmt.Errorf("%s gave no counts (%v):\n%s", command, status, &stderr)
	}
	return s, nil
}

// children and resident give nothing for a process that has ended.
func children(pid string) (pids []string) {
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		text, _ := os.ReadFile(list)
		for _, child := range strings.Fields(string(text)) {
			// Until it starts its own program, a child shows its parent's memory.
			parentProgram, _ := os.Readlink("/proc/" + pid + "/exe")
			if program, _ := os.Readlink("/proc/" + child + "/exe"); program != parentProgram {
				pids = append(pids, child)
			}
		}
	}
	return pids
}

func resident(pid, field string) (megabytes float64) {
	status, _ := os.ReadFile("/proc/" + pid + "/status")
	_, rest, _ := strings.Cut(string(status), field)
	var kilobytes float64
	_, _ = fmt.Sscan(rest, &kilobytes)
	return kilobytes / 1024
}
