package draw

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"time"

	"pvsgo/analysis/chance/draw/kernel"
	"pvsgo/analysis/chance/paths"
	"pvsgo/analysis/evaluate"
	"pvsgo/analysis/link"
	"pvsgo/gen/build"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
	"pvsgo/translate/interp"
	"pvsgo/translate/lower"
	"pvsgo/translate/passes"
)

//go:embed kernel/*.go
var kernelSource embed.FS

// It pays to compile the spec if a test takes the interpreter longer than the trip to another process and back,
// and the remaining tests longer than a build. A trial is long enough to tell.
const tripTime, buildTime, trialTime = 40 * time.Microsecond, 2 * time.Second, time.Second / 4

// An oracle gives tests the spec's results. The engine does not change them.
type oracle struct {
	*paths.Function
	engine evaluate.Engine // Auto becomes Native once that pays
	native *process        // nil until it is needed

	tests, done int64
	spent       time.Duration // on interpreting those that are done
}

func newOracle(f *paths.Function, engine evaluate.Engine, tests int64) (*oracle, error) {
	uninterpreted := slices.IndexFunc(f.Inputs, func(in paths.Input) bool {
		return in.Constant || in.Type.Contains(func(t *types.Type) bool { return t.Kind == types.Opaque })
	})
	if engine == evaluate.Native && uninterpreted >= 0 {
		return nil, fmt.Errorf("--engine native cannot run %s, as %s or its type is uninterpreted; set that with --with", f.Name, f.Inputs[uninterpreted].Name)
	}
	if _, noGo := exec.LookPath("go"); engine == evaluate.Auto && (noGo != nil || uninterpreted >= 0) {
		engine = evaluate.Interpreter
	}
	return &oracle{Function: f, engine: engine, tests: tests}, nil
}

// answer fills in the result or the fault of each test.
func (o *oracle) answer(ctx context.Context, tests []test) error {
	start := time.Now()
	for i := range tests {
		if o.engine != evaluate.Native {
			err := o.interpret(&tests[i])
			if err != nil && o.engine == evaluate.Interpreter {
				return err
			} else if err == nil && (o.engine == evaluate.Interpreter || time.Since(start) < buildTime) {
				continue
			}
		}
		o.engine = evaluate.Native
		return o.answerNatively(ctx, tests[i:])
	}
	o.spent, o.done = o.spent+time.Since(start), o.done+int64(len(tests))
	each := o.spent / time.Duration(o.done)
	if o.engine == evaluate.Auto && o.spent > trialTime && each > tripTime && each.Seconds()*float64(o.tests-o.done) > buildTime.Seconds() {
		o.engine = evaluate.Native
	}
	return nil
}

// interpret answers t. It fails if the run is too long for the interpreter.
func (o *oracle) interpret(t *test) (err error) {
	if t.result, err = o.Run(t.inputs); errors.Is(err, interp.ErrSteps) {
		return fmt.Errorf("%s runs too long for the interpreter on the inputs [%s]", o.Name, appendJSONItems(nil, t.inputs))
	} else if err != nil {
		t.result, t.fault = value.Absent, err.Error()
	}
	return nil
}

func (o *oracle) answerNatively(ctx context.Context, tests []test) (err error) {
	if o.native == nil {
		if o.native, err = o.start(ctx); err != nil {
			return err
		}
	}
	var batch []byte
	for _, t := range tests {
		batch = append(appendJSONItems(append(batch, '['), t.inputs), "]\n"...)
	}
	// The program answers as it reads, so both pipes could fill. If it has ended, the reading below tells.
	go func() { _, _ = o.native.In.Write(append(batch, '\n')) }()
	for i := range tests {
		t := &tests[i]
		var answer kernel.Answer
		if err := o.native.Out.Decode(&answer); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			return fmt.Errorf("the run of %s ended abruptly: %w", o.Name, err)
		}
		if answer.Fault != "" {
			t.result, t.fault = value.Absent, answer.Fault
		} else if t.result, err = value.ReadJSON(o.Result, answer.Result); err != nil {
			if err := o.interpret(t); err != nil { // a function that cannot be listed does not cross the pipe
				return err
			}
		}
	}
	return nil
}

// A process is a running kernel.
type process struct {
	*link.Process
	executable *build.Program
}

func (o *oracle) start(ctx context.Context) (*process, error) {
	p, err := o.Spec.Build(passes.Options{Mode: passes.Ground, Native: true}, false, func(l *lower.Lowerer) { l.Enter(o.Lower(l)) })
	if err != nil {
		return nil, err
	}
	executable, err := link.Executable(ctx, p, "analysis/chance/draw/kernel", link.Source{Dir: "analysis/chance/draw", Files: kernelSource})
	if err != nil {
		return nil, err
	}
	running, err := link.Start(ctx, executable, 0)
	if err != nil {
		executable.Close()
		return nil, err
	}
	return &process{running, executable}, nil
}

func (o *oracle) close() {
	if o.native != nil {
		o.native.Kill()
		o.native.executable.Close()
	}
}
