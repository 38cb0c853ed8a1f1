// Command planted shows that the long run has teeth. It builds that run with faults in the passes,
// turns on one at a time, and reports how soon each is found. It changes no file of the tree.
//
//	go run ./gen/agreement/planted [NAME or PASS]...
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path"
	"regexp"
	"slices"
	"syscall"
)

var (
	programs = flag.Int("programs", 5000, "how many programs may agree before a fault counts as missed")
	shrink   = flag.Bool("shrink", true, "shrink the program that finds each fault")
)

func main() {
	flag.Parse()
	ctx, cancel := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer cancel()
	if err := run(ctx, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "planted:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, names []string) error {
	chosen := slices.DeleteFunc(slices.Clone(faults), func(f fault) bool {
		return len(names) > 0 && !slices.Contains(names, f.name) && !slices.Contains(names, f.pass())
	})
	if len(chosen) == 0 {
		return fmt.Errorf("no fault or pass is among %q", names)
	}
	dir, err := os.MkdirTemp("", "pvsgo-planted")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	long, err := build(ctx, dir)
	if err != nil {
		return err
	}
	var failures error
	for _, f := range chosen {
		finding, err := f.hunt(ctx, long, dir)
		if ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			finding, failures = "NOT FOUND", errors.Join(failures, fmt.Errorf("%s: %w", f.name, err))
		}
		fmt.Printf("%-10s  %-16s  %s\n", f.pass(), f.name, finding)
	}
	return failures
}

func (f fault) pass() string { return path.Dir(f.file) }

var found = regexp.MustCompile(`(?s)DISAGREEMENT in .*?, of (\d+ lines and \d+ bytes): ([^:]*):.* (\d+) programs agree`)

// hunt turns f on in the long run, and tells how that finds it.
func (f fault) hunt(ctx context.Context, long, dir string) (string, error) {
	command := exec.CommandContext(ctx, long, "-stop", "-out", dir, fmt.Sprint("-programs=", *programs))
	if !*shrink {
		command.Args = append(command.Args, "-shrink=0")
	}
	command.Env = append(os.Environ(), chooser+"="+f.name)
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	output, _ := command.CombinedOutput() // it is meant to fail
	match := found.FindSubmatch(output)
	if match == nil {
		return "", fmt.Errorf("%s", output)
	}
	return fmt.Sprintf("after %4s programs, in %s: %s", match[3], match[1], match[2]), nil
}
