// Package passes turns the IR that lowering builds into IR that is ready to run fast.
package passes

import (
	"fmt"
	"io"
	"slices"

	"pvsgo/translate/ir"
	"pvsgo/translate/passes/ownership"
	"pvsgo/translate/passes/ranges"
	"pvsgo/translate/passes/represent"
	"pvsgo/translate/passes/simplify"
)

// Mode says what the entries do with unknowns.
type Mode uint8

// The modes.
const (
	Ground   Mode = iota // reaching an unknown is a fault
	Symbolic             // an entry that may reach one takes the general form
	Both                 // the entries stay ground, and their general forms follow them
)

// Options control a run of the passes.
type Options struct {
	Mode   Mode
	Skip   []string  // optional passes to leave out, by name
	Dump   io.Writer // if set, gets the program after each pass
	Verify bool      // check the IR after each pass
	Words  bool      // also give entries a word form; see ir.Func

	gambling bool // this run makes the word forms
}

type pass struct {
	name     string
	optional bool
	run      func(*ir.Program, Options)
}

var table = []pass{
	{"predicates", false, eachFunc(freePredicates)},
	{"unify", false, whole(represent.Unify)},
	{"effects", false, whole((*ir.Program).MarkEffects)},
	{"forms", false, func(p *ir.Program, o Options) { chooseForms(p, o.Mode) }},
	{"quantifiers", false, eachFunc(loopQuantifiers)},
	{"slots", true, func(p *ir.Program, o Options) { represent.Narrow(p, o.gambling) }},
	{"checks", false, eachFunc(represent.Check)},
	{"tailcalls", false, eachFunc(loopTailCalls)},
	{"inline", true, func(p *ir.Program, _ Options) { simplifyAll(p, true, nil) }},
	{"explode", true, func(p *ir.Program, _ Options) { simplifyAll(p, false, simplify.Explode) }},
	{"ranges", true, eachFunc(ranges.Run)},
	{"sweep", false, eachFunc(func(f *ir.Func) { simplify.Sweep(f.Body) })},
	{"sink", true, eachFunc(func(f *ir.Func) { simplify.Sink(f.Body) })},
	{"ownership", true, whole(ownership.Run)},
	{"copies", false, eachFunc(func(f *ir.Func) { ownership.ShareTheRest(f.Body) })},
}

// Optional lists the passes that Options.Skip may name. No result depends on them.
func Optional() (names []string) {
	names = []string{wordsPass}
	for _, pass := range table {
		if pass.optional {
			names = append(names, pass.name)
		}
	}
	return names
}

// Run rewrites p. An error is a fault in a pass, which only Options.Verify finds.
func Run(p *ir.Program, o Options) error {
	if !o.Words || slices.Contains(o.Skip, wordsPass) {
		return runTable(p, o)
	}
	return runWithWordForms(p, o)
}

func runTable(p *ir.Program, o Options) error {
	typed := false
	for _, pass := range table {
		typed = typed || pass.name == "checks"
		if pass.optional && slices.Contains(o.Skip, pass.name) {
			continue
		}
		pass.run(p, o)
		if o.Dump != nil {
			fmt.Fprintf(o.Dump, "== after %s\n%s", pass.name, p)
		}
		if o.Verify {
			if err := verify(p, typed); err != nil {
				return fmt.Errorf("after pass %s: %w", pass.name, err)
			}
		}
	}
	return nil
}

func whole(run func(*ir.Program)) func(*ir.Program, Options) {
	return func(p *ir.Program, _ Options) { run(p) }
}

func eachFunc(run func(*ir.Func)) func(*ir.Program, Options) {
	return func(p *ir.Program, _ Options) {
		for _, f := range p.Funcs() {
			run(f)
		}
	}
}

func simplifyAll(p *ir.Program, inlining bool, prepare func(*ir.Block)) {
	z := simplify.New(p, inlining)
	for _, f := range p.Funcs() {
		if prepare != nil {
			prepare(f.Body)
		}
		z.Func(f)
	}
}
