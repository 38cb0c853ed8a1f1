package evaluate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/host"
	"pvsgo/runtime/program"
	"pvsgo/translate"
	"pvsgo/translate/interp"
	"pvsgo/translate/ir"
	"pvsgo/translate/passes"
)

// A Session evaluates expressions one after another. Global variables, open
// streams and standard input carry over, so a process has one Session at a time.
//
// An expression is first interpreted as a host.Attempt: briefly with little optimisation, and then with all of it.
// If neither finishes, it is taken back and run again: natively where that can see the session's state,
// else interpreted.
type Session struct {
	Spec    *translate.Spec
	Engine  Engine
	Compile passes.Options

	// Symbolic, if set, says how to run an expression that has no ground value, under Assume.
	Symbolic *program.Options
	Assume   []string

	// BeforeCommands, if set, is called before a run that may start commands, which may use the terminal.
	BeforeCommands func()

	streamsNamed bool // an answer has held a stream, which later text may name

	mutex   sync.Mutex
	stop    context.CancelFunc // of the evaluation in progress, or nil
	running sync.Mutex         // held during an evaluation
}

// Start makes spec the session's, with each global variable at its first value.
func (s *Session) Start(spec *translate.Spec) {
	s.Spec = spec
	host.KeepGlobals(true)
}

// Interrupt stops the evaluation in progress, and reports whether there is one. Any goroutine may call it.
func (s *Session) Interrupt() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.stop != nil {
		s.stop()
	}
	return s.stop != nil
}

// Close stops the evaluation in progress, and returns when its processes are gone. No other can begin.
func (s *Session) Close() {
	s.Interrupt()
	s.running.Lock()
}

// Evaluate returns the ground value of text or, if it has none and the session allows, its normal form.
// What the spec prints goes to the streams of package host. An error is a fault in the text
// or in building it, or host.ErrInterrupted, after which all variables are as they were.
func (s *Session) Evaluate(ctx context.Context, text string) (program.Answer, error) {
	return s.watch(ctx, func() (program.Answer, error) {
		answer, err := s.run(text, program.Options{})
		if err == errNotGround {
			return s.run(text, *s.Symbolic)
		}
		return answer, err
	})
}

// Normalise is like Evaluate, but always gives the normal form, in which no real function is approximated.
func (s *Session) Normalise(ctx context.Context, text string) (program.Answer, error) {
	return s.watch(ctx, func() (program.Answer, error) { return s.run(text, *s.Symbolic) })
}

// watch runs work so that Interrupt can stop it.
func (s *Session) watch(ctx context.Context, work func() (program.Answer, error)) (answer program.Answer, err error) {
	s.running.Lock()
	defer s.running.Unlock()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s.setStop(stop)
	defer s.setStop(nil)
	defer host.Watch(ctx)()
	defer fault.AbandonAt(ctx.Done(), host.ErrInterrupted)()
	defer func() {
		if raised := recover(); raised == host.ErrInterrupted {
			err = host.ErrInterrupted
		} else if raised != nil { // the user's definitions and variables are worth more than a stack trace
			err = fmt.Errorf("internal error: %v", raised)
		}
	}()
	return work()
}

func (s *Session) setStop(stop context.CancelFunc) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.stop = stop
}

// errNotGround ends a ground run that has left no trace, so that a symbolic one can follow.
var errNotGround = errors.New("the expression has no ground value")

// lacksGroundValue reports whether a symbolic run might do better than this ground one.
func (s *Session) lacksGroundValue(a program.Answer, o program.Options) bool {
	f := a.Failure
	return s.Symbolic != nil && !o.Symbolic && f != nil && f.Kind == fault.NotGround
}

// slowPasses take most of the time of compiling, which a run of briefSteps statements does not repay.
var slowPasses = []string{"inline", "explode", "ranges", "tidy", "sink"}

const briefSteps = 100_000

func unfinished(err error) bool { return err == interp.ErrSteps || err == host.ErrIrreversible }

func (s *Session) run(text string, o program.Options) (program.Answer, error) {
	if s.Engine != Native && !o.Symbolic { // a symbolic run would ask the solver everything twice
		p, err := s.compile(text, o, interpreted, slowPasses...)
		if err != nil {
			return program.Answer{}, err
		}
		if answer, err := s.attempt(p, o, briefSteps); !unfinished(err) {
			return answer, err
		}
	}
	p, err := s.compile(text, o, interpreted)
	if err != nil {
		return program.Answer{}, err
	}
	needs, engine := survey(p), s.Engine.available()
	how := s.nativeForm(needs, o)
	if engine != Native || how == interpreted {
		answer, err := s.attempt(p, o, Patience(p))
		if !unfinished(err) {
			return answer, err
		}
		if engine == Interpreter || err == host.ErrIrreversible && !needs.loops {
			how = interpreted
		}
	}
	if needs.commands && s.BeforeCommands != nil {
		s.BeforeCommands()
	}
	return undoable(func() (answer program.Answer, err error) {
		if how == interpreted {
			answer, err = interpret(p, o, 0)
		} else {
			answer, err = s.native(text, o, how, needs)
		}
		if err == nil && !needs.acts && s.lacksGroundValue(answer, o) {
			err = errNotGround
		}
		return answer, err
	})
}

// attempt interprets p for so many steps. If it returns an error, the run has left no trace.
func (s *Session) attempt(p *ir.Program, o program.Options, steps int) (program.Answer, error) {
	return undoable(func() (answer program.Answer, err error) {
		stopped := host.Attempt(func() bool {
			if answer, err = interpret(p, o, steps); err == nil && s.lacksGroundValue(answer, o) {
				err = errNotGround
			}
			return err == nil
		})
		return answer, cmp.Or(stopped, err)
	})
}

// undoable puts the variables back if run ends in an error or a panic.
func undoable(run func() (program.Answer, error)) (answer program.Answer, err error) {
	end, failed := host.Checkpoint(), true
	defer func() { end(failed) }()
	answer, err = run()
	failed = err != nil
	return answer, err
}

func interpret(p *ir.Program, o program.Options, steps int) (answer program.Answer, err error) {
	err = interp.Link(p, steps, func(linked *program.Program) error {
		if answer = linked.Answer(o); o.Symbolic && host.Context().Err() != nil {
			return host.ErrInterrupted // the solver may have been cut short
		}
		return nil
	})
	return answer, err
}

func (s *Session) compile(text string, o program.Options, how form, skip ...string) (*ir.Program, error) {
	options := s.Compile
	options.Native, options.Skip = how != interpreted, slices.Concat(options.Skip, skip)
	var assume []string
	switch {
	case o.Symbolic:
		options.Mode, assume = passes.Symbolic, s.Assume
	case how == general:
		options.Mode = passes.Both
	default:
		options.Mode = passes.Ground
	}
	p, err := s.Spec.Expressions([]string{text}, assume, options)
	if err != nil {
		return nil, err
	}
	if options.Mode == passes.Both {
		p.Entries = slices.Delete(p.Entries, 0, 1)
	}
	s.streamsNamed = s.streamsNamed || holdsStream(p.Entries[0].Result)
	return p, nil
}
