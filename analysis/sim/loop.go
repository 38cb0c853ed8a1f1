package sim

// This file writes a looped run in IR. In PVS it would read:
//
//	leap(n, s) = IF n = 0 THEN (n, StopLength, s)
//	             ELSIF NOT invariant(s) THEN (n, StopInvariant, s)
//	             ELSIF until(s) THEN (n, StopUntil, s)
//	             ELSE leap(n - 1, step(s, inputs)) ENDIF
//
//	drive(i, s) = LET n = AskLeap(i, columns(s)) IN
//	              IF n = 0 THEN (i, <the tests of leap on s>, s)
//	              ELSE LET (left, stop, next) = leap(n, s) IN
//	                   IF stop = StopLength THEN drive(i + n, next) ELSE (i + n - left, stop, next) ENDIF
//	              ENDIF
//
// Leap is the loop that a user would write, so the passes make as much of it.

import (
	"math/big"
	"strconv"

	"pvsgo/analysis/sim/kernel"
	"pvsgo/parser/source"
	"pvsgo/runtime/host"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

type looper struct {
	*routines
	job               *kernel.Job
	stopType, outcome *types.Type
}

func (r *routines) looper(job *kernel.Job) *looper {
	l := &looper{routines: r, job: job, stopType: types.Range(new(big.Int), big.NewInt(int64(kernel.StopInvariant)+int64(len(r.invariants))))}
	l.outcome = &types.Type{Kind: types.Record, Name: "outcome", Text: "outcome", Fields: []types.Field{
		{Name: "count", Type: countType}, {Name: "stop", Type: l.stopType}, {Name: "state", Type: r.step.Result},
	}}
	return l
}

// sweepEntries returns a sweep that tests the invariants, if there are any, and then one that does not.
func (r *routines) sweepEntries(job *kernel.Job) (entries []*ir.Func) {
	if len(r.invariants) > 0 {
		entries = append(entries, r.sweepEntry(job))
	}
	untested := *r
	untested.invariants = nil
	return append(entries, untested.sweepEntry(job))
}

// sweepEntry returns a leap that tests its last state too, for a symbolic run. Its paths
// merge by control state on the runtime's worklist, as they need not keep in step.
func (r *routines) sweepEntry(job *kernel.Job) *ir.Func {
	l, w := r.looper(job), writer{pos: r.step.Pos}
	f := &ir.Func{Name: "sweep", Result: l.outcome, Groups: []int{2}}
	f.Measure = w.define(&ir.Func{Name: "fuel"}, l.params(), func(_ writer, params []*ir.Var) *ir.Var { return params[0] })
	return w.define(f, l.params(), func(w writer, params []*ir.Var) *ir.Var {
		n, state := params[0], params[1]
		return l.tested(n, state, func(w writer) *ir.Var {
			return w.choose(w.isZero(n), l.stop(kernel.StopLength, n, state), func(w writer) *ir.Var {
				return w.call(f, w.Emit(w.pos, ir.Sub, types.Int, n, w.count(1)), w.call(l.step, state))
			})
		})(w)
	})
}

// counters returns where the passes have found program counters in the state of a sweep.
func counters(sweep *ir.Func) (paths [][]int) {
	for _, part := range sweep.Control {
		if part.Role == sym.Counter && part.Path[0] == 1 {
			paths = append(paths, part.Path[1:])
		}
	}
	return paths
}

// loopEntries returns the entries of a looped run. The state is in its result only if withState is set.
func (r *routines) loopEntries(job *kernel.Job, withState bool) []*ir.Func {
	l, w := r.looper(job), writer{pos: r.step.Pos}
	drive := l.drive(w, l.leap(w))
	entry := w.define(&ir.Func{Name: "simulate", Restartable: job.Repeatable}, nil, func(w writer, _ []*ir.Var) *ir.Var {
		last := w.call(drive, w.count(0), w.call(r.init))
		state := w.field(last, 2)
		parts := []*ir.Var{w.field(last, 0), w.field(last, 1)}
		if job.Observed || job.Format != "" {
			parts = append(parts, l.observe(w, state)...)
		}
		if withState {
			parts = append(parts, state)
		}
		result := &types.Type{Kind: types.Record, Notation: types.Tuple, Text: "result"}
		for i, part := range parts {
			result.Fields = append(result.Fields, types.Field{Name: strconv.Itoa(i + 1), Type: part.Type})
		}
		return w.Emit(w.pos, ir.Record, result, parts...)
	})
	return []*ir.Func{0: r.shape, kernel.LoopEntry: entry}
}

func (l *looper) params() []*ir.Var {
	return []*ir.Var{{Name: "n", Type: countType}, {Name: "s", Type: l.step.Result}}
}

func (l *looper) stop(why kernel.Stop, n, state *ir.Var) branch {
	return func(w writer) *ir.Var {
		return w.Emit(w.pos, ir.Record, l.outcome, n, w.Int(w.pos, l.stopType, int64(why)), state)
	}
}

// tested stops if the state breaks an invariant or meets the goal, and otherwise goes on.
func (l *looper) tested(n, state *ir.Var, otherwise branch) branch {
	if rest := otherwise; l.until != nil {
		otherwise = func(w writer) *ir.Var {
			return w.choose(w.call(l.until, state), l.stop(kernel.StopUntil, n, state), rest)
		}
	}
	for i := len(l.invariants) - 1; i >= 0; i-- {
		rest := otherwise
		otherwise = func(w writer) *ir.Var {
			return w.choose(w.call(l.invariants[i], state), rest, l.stop(kernel.StopInvariant+kernel.Stop(i), n, state))
		}
	}
	return otherwise
}

func (l *looper) leap(w writer) *ir.Func {
	f := &ir.Func{Name: "leap", Result: l.outcome}
	return w.define(f, l.params(), func(w writer, params []*ir.Var) *ir.Var {
		n, state := params[0], params[1]
		args := []*ir.Var{state}
		step := func(w writer) *ir.Var {
			return w.call(f, w.Emit(w.pos, ir.Sub, types.Int, n, w.count(1)), w.call(l.step, args...))
		}
		read := func(w writer) *ir.Var {
			for i, param := range l.step.Body.Params[1:] {
				args = append(args, w.ask(kernel.AskInput, param.Type, w.count(int64(i))))
			}
			if l.admits == nil {
				return step(w)
			}
			return w.choose(w.call(l.admits, args...), step, l.stop(kernel.StopRejected, n, state))
		}
		next := read
		if l.job.Inputs > 0 {
			next = func(w writer) *ir.Var {
				return w.choose(w.ask(kernel.AskMore, types.Boolean), read, l.stop(kernel.StopInputs, n, state))
			}
		}
		return w.choose(w.isZero(n), l.stop(kernel.StopLength, n, state), l.tested(n, state, next))
	})
}

func (l *looper) drive(w writer, leap *ir.Func) *ir.Func {
	f := &ir.Func{Name: "drive", Result: l.outcome}
	return w.define(f, l.params(), func(w writer, params []*ir.Var) *ir.Var {
		i, state := params[0], params[1]
		n := w.Append(&ir.Stmt{Op: ir.Check, Args: []*ir.Var{l.askLeap(w, i, state)}, Types: []*types.Type{countType}, Pos: w.pos}, countType)
		return w.choose(w.isZero(n), l.tested(i, state, l.stop(kernel.StopLength, i, state)), func(w writer) *ir.Var {
			leapt := w.call(leap, n, state)
			stop, next := w.field(leapt, 1), w.field(leapt, 2)
			reached := w.Emit(w.pos, ir.Sub, types.Int, w.Emit(w.pos, ir.Add, types.Int, i, n), w.field(leapt, 0))
			return w.choose(w.isZero(stop),
				func(w writer) *ir.Var { return w.call(f, reached, next) },
				func(w writer) *ir.Var { return w.Emit(w.pos, ir.Record, l.outcome, reached, stop, next) })
		})
	})
}

func (l *looper) askLeap(w writer, i, state *ir.Var) *ir.Var {
	silent := func(w writer) *ir.Var { return w.ask(kernel.AskLeap, countType, i) }
	showing := func(w writer) *ir.Var {
		return w.ask(kernel.AskLeap, countType, append([]*ir.Var{i}, l.observe(w, state)...)...)
	}
	switch {
	case l.job.Format == "":
		return silent(w)
	case l.job.Every == 1:
		return showing(w)
	}
	return w.choose(w.ask(kernel.AskDue, types.Boolean, i), showing, silent)
}

func (l *looper) observe(w writer, state *ir.Var) (columns []*ir.Var) {
	for _, f := range l.columns {
		columns = append(columns, w.call(f, state))
	}
	return columns
}

// A writer appends to a block, with one position for all its statements.
type writer struct {
	*ir.Block
	pos source.Pos
}

// A branch writes the statements that compute a value.
type branch func(writer) *ir.Var

// define gives f its body, and returns it. A recursive f has its Result already.
func (w writer) define(f *ir.Func, params []*ir.Var, body func(writer, []*ir.Var) *ir.Var) *ir.Func {
	f.Pos, f.Body = w.pos, &ir.Block{Params: params}
	f.Body.Results = []*ir.Var{body(writer{f.Body, w.pos}, params)}
	if f.Result == nil {
		f.Result = f.Body.Results[0].Type
	}
	return f
}

func (w writer) choose(cond *ir.Var, branches ...branch) *ir.Var {
	s := &ir.Stmt{Op: ir.If, Args: []*ir.Var{cond}, Pos: w.pos}
	for _, write := range branches {
		b := &ir.Block{}
		b.Results = []*ir.Var{write(writer{b, w.pos})}
		s.Blocks = append(s.Blocks, b)
	}
	return w.Append(s, s.Blocks[0].Results[0].Type)
}

func (w writer) call(f *ir.Func, args ...*ir.Var) *ir.Var {
	return w.Append(&ir.Stmt{Op: ir.Call, Func: f, Args: append([]*ir.Var(nil), args...), Pos: w.pos}, f.Result)
}

func (w writer) field(record *ir.Var, i int) *ir.Var {
	return w.Append(&ir.Stmt{Op: ir.Field, Index: i, Args: []*ir.Var{record}, Pos: w.pos}, record.Type.Fields[i].Type)
}

func (w writer) count(n int64) *ir.Var {
	return w.Int(w.pos, types.Range(big.NewInt(n), big.NewInt(n)), n)
}

func (w writer) isZero(n *ir.Var) *ir.Var {
	return w.Emit(w.pos, ir.Equal, types.Boolean, n, w.count(0))
}

func (w writer) ask(question kernel.Question, answer *types.Type, args ...*ir.Var) *ir.Var {
	return w.Append(&ir.Stmt{
		Op: ir.Host, Text: host.ProbeName, Effect: true, Pos: w.pos, Symbol: &ir.Symbol{Text: host.ProbeName, Type: answer},
		Args: append([]*ir.Var{w.count(int64(question))}, args...),
	}, answer)
}
