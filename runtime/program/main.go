package program

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/pprof"
	"strconv"
	"strings"

	"pvsgo/runtime/value"
)

// OptionsFlag is how the pvsgo command passes its Options, as JSON, to a program that it runs.
const OptionsFlag = "--options"

// Main runs p on the command line's arguments, and exits.
func Main(p *Program) {
	var status Status
	if err := p.main(os.Args[1:]); err != nil && !errors.As(err, &status) {
		fmt.Fprintf(os.Stderr, "%s: %v\n%s\n", filepath.Base(os.Args[0]), err, p.usage())
		status = ExitUsage
	}
	os.Exit(int(status))
}

func (p *Program) usage() string {
	usage := "usage: " + filepath.Base(os.Args[0]) + " [--json] [--seed N] [--cpuprofile FILE]"
	var described string
	for _, param := range p.Entries[0].Params {
		usage += " " + param.Name
		described += fmt.Sprintf("\n  %s: %s", param.Name, param.Type)
	}
	return usage + described
}

func (p *Program) main(words []string) error {
	running.Store(p)
	ManageMemory()
	go watchStack()
	if len(words) == 1 && words[0] == ServeFlag {
		return p.serve()
	}
	var o Options
	var profile string
	// Only "--" starts a flag, so that -3 is an argument.
	for len(words) > 0 && strings.HasPrefix(words[0], "--") {
		flag, operand, joined := strings.Cut(words[0], "=")
		words = words[1:]
		if flag == "--" {
			break
		}
		if !joined && len(words) > 0 && flag != "--json" {
			operand, words = words[0], words[1:]
		}
		var err error
		switch flag {
		case "--json":
			o.JSON = true
		case "--seed":
			o.Seed = new(int64)
			*o.Seed, err = strconv.ParseInt(operand, 10, 64)
		case "--cpuprofile":
			profile = operand
		case OptionsFlag:
			err = json.Unmarshal([]byte(operand), &o)
		case "--help":
			fmt.Println(p.usage())
			return nil
		default:
			return fmt.Errorf("unknown flag %s", flag)
		}
		if err != nil {
			return fmt.Errorf("%s cannot be %q", flag, operand)
		}
	}
	args, err := p.Entries[0].read(words)
	if err != nil {
		return err
	}
	run := func() error { return p.Run(o, args, os.Stderr) }
	if profile != "" {
		return profiled(profile, run)
	}
	return run()
}

// profiled writes the profile of run once that has returned, so a run that is cut short leaves the file as it was.
func profiled(path string, run func() error) error {
	var profile bytes.Buffer
	if err := pprof.StartCPUProfile(&profile); err != nil {
		return err
	}
	outcome := run()
	pprof.StopCPUProfile()
	if err := os.WriteFile(path, profile.Bytes(), 0o666); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", filepath.Base(os.Args[0]), err)
		return Status(ExitFault)
	}
	return outcome
}

func (e *Entry) read(words []string) ([]value.Value, error) {
	if len(words) != len(e.Params) {
		return nil, fmt.Errorf("%s takes %d argument(s), not %d", e.Name, len(e.Params), len(words))
	}
	args := make([]value.Value, len(words))
	for i, word := range words {
		var err error
		if args[i], err = value.Read(e.Params[i].Type, word); err != nil {
			return nil, fmt.Errorf("argument %s: %w", e.Params[i].Name, err)
		}
	}
	return args, nil
}
