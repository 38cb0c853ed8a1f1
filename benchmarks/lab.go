package main

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"time"

	"pvsgo/benchmarks/scratch"
	"pvsgo/benchmarks/workloads"
)

// The interfaces through which a spec can be run.
const (
	viaBuild = "build"
	viaGen   = "gen"
	viaEval  = "eval"
)

// A lab is a scratch folder that holds pvsgo, byhand, a copy of the specs and what is compiled from them.
type lab struct {
	options
	scratch.Folder
	progress io.Writer
	known    []workloads.Row
	compiled int // how many programs so far, to name the next
}

func newLab(folder scratch.Folder, o options, progress io.Writer) (*lab, error) {
	known, err := workloads.Expected()
	if err != nil {
		return nil, err
	}
	return &lab{options: o, Folder: folder, progress: progress, known: known}, os.CopyFS(folder.Dir, workloads.Specs)
}

// sizeOf returns the size to time w at.
func (l *lab) sizeOf(w workload) int {
	if l.Small {
		return w.small
	}
	return w.size
}

// A program gives the command line that computes a workload at a size.
type program func(size int) []string

func (l *lab) byHand(w workload) program {
	return func(size int) []string { return []string{l.Path("byhand"), w.reference(), strconv.Itoa(size)} }
}

// series returns the runs of p at a size. The right value is from expected.tsv, or else from byhand.
func (l *lab) series(w workload, p program, size int) (*series, error) {
	for _, row := range l.known {
		if row.Workload == w.reference() && row.Size == size {
			return l.runsOf(p(size), row.Value), nil
		}
	}
	right, err := l.Run(l.byHand(w)(size)...)
	return l.runsOf(p(size), right.Output), err
}

// compile compiles w for an interface. Under eval, each run does that for itself.
func (l *lab) compile(w workload, via string) (p program, err error) {
	l.compiled++
	spec, output := l.Path(w.file()), l.Path(fmt.Sprint(w.name, "_", l.compiled))
	switch via {
	case viaEval:
		return l.eval(w, "auto"), nil
	case viaGen:
		err = l.generate(spec, w.entry(), output)
	default:
		_, err = l.Pvsgo("build", spec, w.entry(), "-o", output)
	}
	return func(size int) []string { return append([]string{output, strconv.Itoa(size)}, w.arguments...) }, err
}

func (l *lab) eval(w workload, engine string) program {
	return func(size int) []string {
		return []string{l.Path("pvsgo"), "eval", "--engine", engine, w.file(), fmt.Sprintf("%s(%d)", w.entry(), size)}
	}
}

// withArgument returns w with its argument evaluated.
func (l *lab) withArgument(w workload) (workload, error) {
	if w.argument == "" {
		return w, nil
	}
	value, err := l.Pvsgo("eval", w.file(), w.argument)
	w.arguments = []string{value.Output}
	return w, err
}

// turnaround returns the series that times, by the clock, from an edit of w's spec to its first native
// result. The edit gives the function a new name, so that no cache can hold the program.
func (l *lab) turnaround(w workload) (*series, error) {
	s, err := l.series(w, l.byHand(w), w.small)
	s.name = "the edited " + w.file()
	s.run = func() (got scratch.Sample, err error) {
		edited := w
		edited.function = fmt.Sprint("edit", time.Now().UnixNano())
		err = l.whileEdited(w, `\b`+w.entry()+`\b`, edited.function, func() (err error) {
			got, err = byTheClock(func() (scratch.Sample, error) { return l.firstResult(edited) })
			return err
		})
		return got, err
	}
	return s, err
}

// firstResult compiles w to native code, and runs it at its small size.
func (l *lab) firstResult(w workload) (scratch.Sample, error) {
	if l.Interface == viaEval {
		return l.Run(l.eval(w, "native")(w.small)...)
	}
	p, err := l.compile(w, l.Interface)
	if err != nil {
		return scratch.Sample{}, err
	}
	return l.Run(p(w.small)...)
}

// whileEdited calls do with the matches of pattern replaced in w's spec.
func (l *lab) whileEdited(w workload, pattern, replacement string, do func() error) error {
	file := w.file()
	original, err := workloads.Specs.ReadFile(file)
	if err != nil {
		return err
	}
	matcher := regexp.MustCompile(pattern)
	if !matcher.Match(original) {
		return fmt.Errorf("%s has nothing like %s to edit", file, pattern)
	}
	if err := os.WriteFile(l.Path(file), matcher.ReplaceAllLiteral(original, []byte(replacement)), 0o666); err != nil {
		return err
	}
	if err := do(); err != nil {
		return err
	}
	return os.WriteFile(l.Path(file), original, 0o666)
}
