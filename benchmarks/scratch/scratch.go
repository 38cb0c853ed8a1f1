// Package scratch builds programs in a temporary folder, and measures their runs there.
package scratch

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// A Folder holds pvsgo, and a build cache of its own.
type Folder struct {
	Dir      string
	Checkout string // the root of the module that it was built from
}

// New builds pvsgo and any more of the module's commands, such as "benchmarks/byhand". The caller removes the folder.
func New(commands ...string) (f Folder, err error) {
	root, err := Measure(exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "pvsgo"))
	if err != nil {
		return f, fmt.Errorf("run this in the checkout: %w", err)
	}
	f.Checkout = root.Output
	if f.Dir, err = os.MkdirTemp("", "pvsgo-benchmarks-"); err != nil {
		return f, err
	}
	build := exec.Command("go", "build", "-o", f.Dir, "pvsgo/cmd/pvsgo")
	for _, command := range commands {
		build.Args = append(build.Args, "pvsgo/"+command)
	}
	if _, err = Measure(build); err != nil {
		f.Remove()
	}
	return f, err
}

// Remove deletes the folder.
func (f Folder) Remove() { _ = os.RemoveAll(f.Dir) }

// Path returns where a file of the folder is.
func (f Folder) Path(name string) string { return filepath.Join(f.Dir, name) }

// Cache returns where the folder's pvsgo keeps what it builds.
func (f Folder) Cache() string { return f.Path("cache") }

// Command returns a command line that runs in the folder, with its cache.
func (f Folder) Command(line ...string) *exec.Cmd {
	command := exec.Command(line[0], line[1:]...)
	command.Dir = f.Dir
	command.Env = append(command.Environ(), "PVSGO_CACHE="+f.Cache(), "GOWORK=off")
	return command
}

// Run measures a command line in the folder.
func (f Folder) Run(line ...string) (Sample, error) { return Measure(f.Command(line...)) }

// Pvsgo is Run for the folder's pvsgo.
func (f Folder) Pvsgo(args ...string) (Sample, error) {
	return f.Run(append([]string{f.Path("pvsgo")}, args...)...)
}

// A Sample is what one run of a program printed and cost.
type Sample struct {
	Output    string  // without the space around it
	Seconds   float64 // of processor time, user and system, children included
	Elapsed   float64 // seconds by the clock
	Megabytes float64 // resident at the peak; 0 if the system does not say
}

// Measure runs a command. If that fails, the sample has only its output.
func Measure(command *exec.Cmd) (Sample, error) {
	var stderr strings.Builder
	command.Stderr = &stderr
	began := time.Now()
	printed, err := command.Output()
	elapsed, output := time.Since(began), strings.TrimSpace(string(printed))
	if err != nil {
		return Sample{Output: output}, fmt.Errorf("%.200s: %w\n%.2000s\n%s", command, err, output, &stderr)
	}
	state := command.ProcessState
	return Sample{output, (state.UserTime() + state.SystemTime()).Seconds(), elapsed.Seconds(), peakMegabytes(state)}, nil
}
