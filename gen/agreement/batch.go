package agreement

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"pvsgo/gen/agreement/driver"
	"pvsgo/gen/agreement/invent"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/load"
	"pvsgo/translate/passes"
)

// A Verdict is what came of one seed. The theory was compared in every way if it has neither an Excuse nor a Disagreement.
type Verdict struct {
	Seed         uint64
	Excuse       string // why it was passed over
	Disagreement string
	Text         string // of a theory with a disagreement
	Hash         uint64 // of the text
	Lines, Bytes int
	Features     []string
}

// A way is one way to run a theory.
type way struct {
	setting
	engine engine
}

func (w way) String() string {
	return map[engine]string{interpreter: "interpreted, ", compiler: "native, "}[w.engine] + w.setting.String()
}

// ways lists how s is compared with the oracle: three ways for every theory, and others in turn.
func (s *subject) ways() []way {
	audited := []setting{allPasses, s.mixed(), allPasses, bothForms}[s.seed/4%4]
	if s.theory.Theme == invent.Aliasing && s.seed/4%2 == 0 {
		audited = ownershipAlone
	}
	ways := []way{{onTerms, interpreter}, {audited, interpreter}, {allPasses, compiler}, {noPasses, compiler}}
	if others := []setting{onTerms, s.mixed(), {mode: passes.General}}; s.seed%47 < 3 {
		ways = append(ways, way{others[s.seed%47], compiler})
	}
	return ways
}

// A trial is a subject on its way to a verdict.
type trial struct {
	subject
	ways      []way
	programs  []*ir.Program // for the ways that are native
	features  []string
	shrinking bool // so a trivial theory is welcome

	err    error // an excuse or a disagreement
	failed []way // the way that gave err, unless the oracle did
}

func (t *trial) attempt(w way, run func() error) {
	if t.err == nil {
		if t.err = caught(run); t.err != nil {
			t.failed = []way{w}
		}
	}
}

// prepare does all but the native runs.
func (t *trial) prepare(loader *load.Loader, file string) {
	if t.err = caught(func() error { return t.consult(loader, file) }); t.err == nil && !t.shrinking && !t.varies() {
		t.err = trivial
	}
	for _, w := range t.ways {
		t.attempt(w, func() error {
			switch {
			case w.engine == compiler:
				p, err := t.compile(w.setting, compiler)
				if t.programs = append(t.programs, p); err == nil && len(t.programs) == 1 {
					t.features = t.describe(p)
				}
				return err
			case w.mode == passes.Symbolic:
				return t.symbolic(w.setting)
			}
			return t.interpreted(w.setting)
		})
	}
}

// natively runs the trials that are still open, in one build. If that cannot be made, it halves them.
func natively(ctx context.Context, tools Toolchain, trials []*trial) {
	var programs []*ir.Program
	var calls []driver.Call
	var judges []func(answer string)
	trials = slices.DeleteFunc(slices.Clone(trials), func(t *trial) bool { return t.err != nil || len(t.programs) == 0 })
	for _, t := range trials {
		for i, w := range t.ways[len(t.ways)-len(t.programs):] {
			entry := len(programs)
			programs = append(programs, t.programs[i])
			if w.mode == passes.Symbolic {
				calls = append(calls, driver.Call{Entry: entry, Symbolic: true})
				judges = append(judges, func(term string) { t.attempt(w, func() error { return t.instantiate(term) }) })
				continue
			}
			for run, args := range t.theory.Runs {
				calls = append(calls, driver.Call{Entry: entry, Args: args})
				judges = append(judges, func(got string) { t.attempt(w, func() error { return t.compare(run, got) }) })
			}
		}
	}
	if len(trials) == 0 {
		return
	}
	shareParameterTypes(programs)
	var answers []string
	err := caught(func() (err error) { answers, err = tools.answers(ctx, link(programs...), calls); return err })
	switch {
	case err == nil:
		for i, answer := range answers {
			judges[i](answer)
		}
	case len(trials) == 1 || ctx.Err() != nil:
		for _, t := range trials {
			t.err, t.failed = err, t.ways[len(t.ways)-len(t.programs):]
		}
	default:
		natively(ctx, tools, trials[:len(trials)/2])
		if natively(ctx, tools, trials[len(trials)/2:]); !slices.ContainsFunc(trials, (*trial).disagrees) {
			trials[0].err = fmt.Errorf("only in a build with the next %d: %w", len(trials)-1, err)
		}
	}
}

// shareParameterTypes has the ground entries read their arguments at one set of types, which are
// alike in every theory. Describing each anew would be a fifth of the work of Go's compiler.
func shareParameterTypes(programs []*ir.Program) {
	var shared []*types.Type
	for _, p := range programs {
		if f := p.Entries[0]; !f.General && len(f.Body.Params) > 0 {
			if shared == nil {
				shared = f.Written
			}
			f.Written = shared
		}
	}
}

func (t *trial) disagrees() bool {
	_, excused := errors.AsType[excuse](t.err)
	return t.err != nil && !excused
}

func (t *trial) verdict() Verdict {
	hash := fnv.New64a()
	hash.Write([]byte(t.text))
	v := Verdict{Seed: t.seed, Hash: hash.Sum64(), Lines: strings.Count(t.text, "\n"), Bytes: len(t.text), Features: t.features}
	if t.disagrees() {
		where := "as lowered"
		if len(t.failed) > 0 {
			where = t.failed[0].String()
		}
		v.Disagreement, v.Text = fmt.Sprintf("%s: %v", where, t.err), t.text
	} else if t.err != nil {
		v.Excuse = t.err.Error()
	}
	return v
}

// Compare tries the theories of count seeds, with one build. It shrinks the first few that disagree.
func Compare(ctx context.Context, tools Toolchain, first, count uint64, shrink int) []Verdict {
	loader := load.New(load.Options{})
	var trials []*trial
	for seed := first; seed < first+count; seed++ {
		t := &trial{subject: subject{seed: seed, theory: invent.New(seed)}}
		t.ways = t.subject.ways()
		t.prepare(loader, fmt.Sprintf("seed%d.pvs", seed))
		trials = append(trials, t)
	}
	natively(ctx, tools, trials)
	var verdicts []Verdict
	for _, t := range trials {
		if t.disagrees() && shrink > 0 {
			shrink--
			t = cmp.Or(t.shrunk(ctx, tools), t)
		}
		verdicts = append(verdicts, t.verdict())
	}
	return verdicts
}

// shrunk returns the trial of a shorter theory that fails as t does, or nil.
func (t *trial) shrunk(ctx context.Context, tools Toolchain) (smallest *trial) {
	t.theory.Shrink(func(theory *invent.Theory) bool {
		next := &trial{subject: subject{seed: t.seed, theory: theory}, ways: t.failed, shrinking: true}
		if ctx.Err() != nil {
			return false
		}
		// A step may break an obligation, which the oracle alone would not notice.
		if next.prepare(load.New(load.Options{}), "shrunk.pvs"); len(t.failed) > 0 && next.want != nil && next.breaksObligation() && !t.breaksObligation() {
			return false
		}
		natively(ctx, tools, []*trial{next})
		if !next.disagrees() || len(next.failed) != len(t.failed) || len(t.failed) == 0 && message(next.err) != message(t.err) {
			return false
		}
		smallest = next
		return true
	})
	return smallest
}

func (s *subject) breaksObligation() bool {
	return len(s.want) < len(s.theory.Runs) || caught(func() error { return s.interpreted(noPasses) }) != nil
}

// message returns what err says, without its place.
func message(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	_, text, _ := strings.Cut(line, ": ")
	return text
}
