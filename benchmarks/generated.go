package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"pvsgo/benchmarks/scratch"
	"pvsgo/gen/emit"
	"pvsgo/runtime"
)

// driver calls a function of a generated package, as a user's own Go would.
// With a second argument, it prints how many allocations the call made instead of its value.
const driver = `package main

import (
	"fmt"
	"log"
	"os"
	"runtime"

	"driver/pvsrt/num"
	"driver/spec"
)

func main() {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	result, err := spec.%s(num.MustParse(os.Args[1]))
	runtime.ReadMemStats(&after)
	switch {
	case err != nil:
		log.Fatal(err)
	case len(os.Args) > 2:
		fmt.Println(after.Mallocs - before.Mallocs)
	default:
		fmt.Println(result)
	}
}
`

// generate makes a program of a function through `pvsgo gen` and the driver.
func (l *lab) generate(spec, function, output string) error {
	module := output + "_module"
	if err := os.Mkdir(module, 0o777); err != nil {
		return err
	}
	for name, text := range map[string]string{
		"go.mod":  "module driver\n\ngo " + runtime.GoVersion + "\n",
		"main.go": fmt.Sprintf(driver, emit.Exported(function)),
	} {
		if err := os.WriteFile(filepath.Join(module, name), []byte(text), 0o666); err != nil {
			return err
		}
	}
	inModule := func(line ...string) error {
		command := l.Command(line...)
		command.Dir = module
		_, err := scratch.Measure(command)
		return err
	}
	if err := inModule(l.Path("pvsgo"), "gen", spec, function, "-o", "spec"); err != nil {
		return err
	}
	return inModule("go", "build", "-trimpath", "-o", output, ".")
}

// allocationsPerStep counts those that a run twice as long adds, so that setting up does not count.
func (l *lab) allocationsPerStep(w workload) (float64, error) {
	p, err := l.compile(w, viaGen)
	if err != nil {
		return 0, err
	}
	steps := l.sizeOf(w) / 2
	var counts [2]int
	for i := range counts {
		got, err := l.Run(append(p((i+1)*steps), "allocations")...)
		if err != nil {
			return 0, err
		}
		if counts[i], err = strconv.Atoi(got.Output); err != nil {
			return 0, err
		}
	}
	return float64(max(counts[1]-counts[0], 0)) / float64(steps), nil
}
