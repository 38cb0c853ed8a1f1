package main

import (
	"fmt"
	goruntime "runtime"
	"runtime/debug"

	"github.com/alecthomas/kong"

	"pvsgo/runtime"
)

type versionFlag bool

// BeforeReset runs before kong looks for a command.
func (versionFlag) BeforeReset(parser *kong.Kong) error {
	version := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		version = info.Main.Version // the go command takes it from git
	}
	_, err := fmt.Printf("pvsgo %s, runtime %s, %s %s/%s\n", version, runtime.Version(), goruntime.Version(), goruntime.GOOS, goruntime.GOARCH)
	if err == nil {
		parser.Exit(0)
	}
	return err
}
