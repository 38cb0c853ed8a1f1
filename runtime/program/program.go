// Package program runs the entries of a compiled specification and prints their
// values. A native program and the interpreter both come through here, so they
// read, print and fail alike.
package program

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"

	"pvsgo/runtime/decide"
	"pvsgo/runtime/fault"
	"pvsgo/runtime/host"
	"pvsgo/runtime/smt"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// The statuses that a command exits with, besides 0.
const (
	ExitFault     = 1 // the spec is at fault
	ExitUsage     = 2
	ExitUndecided = 3 // a symbolic run stopped at a limit
)

// A Status is a failure that has been reported already.
type Status int

func (s Status) Error() string { return "exit status " + strconv.Itoa(int(s)) }

// A Program is a compiled specification.
type Program struct {
	Entries     []Entry
	Axioms      []Formula
	Assumptions []Formula
	Source      fault.Source
}

// An Entry is an expression or a function.
type Entry struct {
	Name   string
	Site   string // where a fault that has no place of its own is reported
	Params []Param
	Run    func(c *sym.Context, args []value.Value) value.Value
}

// A Param is a parameter of an entry.
type Param struct {
	Name string
	Type *types.Type
}

// A Formula is a closed boolean expression.
type Formula struct {
	Name    string
	Compute func(*sym.Context) value.Value
}

// Options say how to run a program.
type Options struct {
	JSON     bool
	Seed     *int64
	Symbolic bool     // unknowns stay terms, instead of being faults
	Strategy string   // as for decide.ByName
	Solver   []string // the command and its arguments, if not Z3
	Unfold   int

	ListPaths          bool  // print each path with its condition, instead of merging them
	MaxSeconds         int64 // 0 sets no limit
	MaxPaths, MaxTerms int64 // 0 sets no limit
}

// NewStrategy returns the strategy that o asks for. Pass it to decide.Close when done.
func (o Options) NewStrategy() (sym.Strategy, error) {
	switch {
	case len(o.Solver) == 0:
		return decide.ByName(o.Strategy)
	case o.Strategy != "" && o.Strategy != "smt":
		return nil, fmt.Errorf("the strategy %s uses no solver", o.Strategy)
	}
	if _, err := exec.LookPath(o.Solver[0]); err != nil {
		return nil, fmt.Errorf("there is no solver %s to run", o.Solver[0])
	}
	return decide.WithSolver(smt.Options{Command: o.Solver}), nil
}

// NewContext returns a context that knows the axioms.
func NewContext(options sym.Options, axioms []Formula) *sym.Context {
	c := sym.New(options)
	for _, axiom := range axioms {
		c.AddAxiom(axiom.Name, axiom.Compute)
	}
	return c
}

// start returns the context of a run. The caller closes its strategy.
func (p *Program) start(o Options) (c *sym.Context, err error) {
	if o.Seed != nil {
		host.Seed(*o.Seed)
	}
	options := sym.Options{Ground: !o.Symbolic, Unfold: o.Unfold, MaxPaths: o.MaxPaths}
	value.LimitTerms(int(o.MaxTerms))
	if o.Symbolic {
		if options.Strategy, err = o.NewStrategy(); err != nil {
			return nil, err
		}
		decide.Watch(host.Context(), options.Strategy)
	}
	return NewContext(options, p.Axioms), nil
}

// Run prints the value of each entry on args to host.Stdout. It writes a fault
// and any advice to stderr, and then returns a Status.
func (p *Program) Run(o Options, args []value.Value, stderr io.Writer) error {
	c, err := p.start(o)
	if err != nil {
		fmt.Fprintln(stderr, "pvsgo:", err)
		return Status(ExitUsage)
	}
	strategy := c.Options().Strategy
	defer decide.Close(strategy)
	err = errors.Join(p.print(c, o, args), host.Flush())
	var failure *fault.Error
	var limit *fault.Limit
	switch {
	case errors.As(err, &limit):
		fmt.Fprintln(stderr, "pvsgo:", limit)
		return Status(ExitUndecided)
	case errors.As(err, &failure):
		fmt.Fprintln(stderr, p.Source.Report(failure))
	case err != nil:
		fmt.Fprintln(stderr, "pvsgo:", err)
	default:
		if advice := decide.Advice(strategy); advice != "" {
			fmt.Fprintln(stderr, "pvsgo:", advice)
		}
		return nil
	}
	return Status(ExitFault)
}

type result struct {
	Text  string       `json:"text"`
	Value *value.Value `json:"value,omitempty"`
	Paths []path       `json:"paths,omitempty"`
}

// Assume puts the assumptions of p on every path of c.
func (p *Program) Assume(c *sym.Context) error {
	for _, assumption := range p.Assumptions {
		holds, err := c.Run(func(c *sym.Context) value.Value { return c.Normal(assumption.Compute(c)) })
		if err != nil {
			return err
		}
		if holds.IsFalse() {
			return fmt.Errorf("the assumption %s is false, so anything would follow from it", assumption.Name)
		}
		c.Assume(holds)
		decide.ForgetUndecided(c.Options().Strategy) // an assumption is meant to be undecided
	}
	return nil
}

func (p *Program) print(c *sym.Context, o Options, args []value.Value) (err error) {
	defer fault.RecoverLimit(&err)
	if err := p.Assume(c); err != nil {
		return err
	}
	var results []result
	var jsonOut io.Writer
	if o.JSON {
		out, release := host.Reserve()
		defer release()
		jsonOut = out
	}
	for _, entry := range p.Entries {
		r, err := evaluate(c, o, entry, args)
		if err = cmp.Or(host.Stdout.FreshLine(), err); host.Exited(err) {
			continue
		} else if err != nil {
			return err
		}
		if o.JSON {
			results = append(results, r)
		} else if _, err := fmt.Fprintln(host.Stdout, r.Text); err != nil {
			return err
		} else if err := host.Flush(); err != nil {
			return err
		}
	}
	if !o.JSON {
		return nil
	}
	out := json.NewEncoder(jsonOut)
	out.SetEscapeHTML(false)
	return out.Encode(map[string]any{"results": results})
}
