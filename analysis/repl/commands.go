package repl

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"pvsgo/runtime/host"
	"pvsgo/runtime/lazy"
	"pvsgo/translate/typed"
)

// A command is an input that starts with a colon.
type command struct {
	name, operand, help string // an operand in brackets may be left out
	takesExpression     bool
	run                 func(r *REPL, ctx context.Context, operand string) error
}

// commands lists them so that a prefix means the first that has it.
func commands() []command {
	return []command{
		{"type", "EXPR", "print the type of an expression, or each type of a name", true, (*REPL).showType},
		{"norm", "EXPR", "print the exact normal form, even of a ground value", true, func(r *REPL, ctx context.Context, text string) error {
			return r.show(ctx, text, r.Session.Normalise)
		}},
		{"time", "EXPR", "evaluate, and say how long that took", true, (*REPL).time},
		{"load", "SPEC", "start afresh in another FILE[@THEORY]", false, func(r *REPL, _ context.Context, path string) error { return r.loaded(r.Load(path)) }},
		{"let", "NAME = EXPR", "evaluate once, and name the result", true, (*REPL).let},
		{"assume", "[FORMULA]", "take a formula as true, or list those that are", true, (*REPL).assume},
		{"forget", "", "drop all assumptions", false, func(r *REPL, _ context.Context, _ string) error {
			r.Session.Assume = nil
			return nil
		}},
		{"defined", "", "list what has been declared at the prompt", false, func(r *REPL, _ context.Context, _ string) error {
			for _, d := range r.declared {
				fmt.Fprintln(host.Stdout, d.text)
			}
			return nil
		}},
		{"reload", "", "read the spec again", false, func(r *REPL, _ context.Context, _ string) error { return r.loaded(r.Reload()) }},
		{"help", "", "print this", false, func(*REPL, context.Context, string) error { return help() }},
		{"quit", "", "leave; so does Ctrl-D", false, func(*REPL, context.Context, string) error { return errQuit }},
	}
}

var commandLine = lazy.Regexp(`(?s)^\s*:(\S*)\s*(.*?)\s*$`)

// parseCommand returns nil if text is no command.
func parseCommand(text string) (c *command, operand string, err error) {
	match := commandLine().FindStringSubmatch(text)
	if match == nil {
		return nil, "", nil
	}
	name, operand := strings.Replace(strings.TrimSuffix(match[1], ";"), "?", "help", 1), match[2]
	for _, c := range commands() {
		if name == "" || !strings.HasPrefix(c.name, name) {
			continue
		}
		if optional := strings.HasPrefix(c.operand, "["); !optional && (operand == "") != (c.operand == "") {
			return nil, "", fmt.Errorf("write %s", strings.TrimSpace(":"+c.name+" "+c.operand))
		}
		return &c, operand, nil
	}
	return nil, "", fmt.Errorf("there is no command :%s; :help lists them", name)
}

func help() error {
	out := tabwriter.NewWriter(host.Stdout, 0, 0, 3, ' ', 0)
	fmt.Fprint(out, "  EXPR\tprint its value or normal form, and name that "+it+"\n",
		"  DECLARATION\textend the theory, as in twice(n: int): int = 2 * n\n")
	for _, c := range commands() {
		fmt.Fprintf(out, "  :%s %s\t%s\n", c.name, c.operand, c.help)
	}
	fmt.Fprintf(out, "  %s ... %s\ttake the lines between these two as one input\n", blockOpening, blockClosing)
	fmt.Fprintln(out, "An incomplete input goes on in the next line. Tab completes,\nCtrl-R searches the history, and Ctrl-C stops an evaluation.")
	return out.Flush()
}

// loaded tells how the reading of a spec went.
func (r *REPL) loaded(err error) error {
	if err != nil {
		return failure(r.Describe(err) + "\nNothing has changed.")
	}
	_, err = fmt.Fprintf(host.Stdout, "%s is loaded.\n", r.title())
	return err
}

func (r *REPL) showType(_ context.Context, text string) error {
	spec := r.Session.Spec
	text = expression(text)
	uses := slices.DeleteFunc(spec.Loader.Lookup(spec.Theory, text), func(u typed.Use) bool { return u.Decl.Kind == typed.Judgement })
	if len(uses) == 0 {
		e, err := spec.Loader.Expr(spec.Theory, text, nil)
		if err == nil {
			_, err = fmt.Fprintln(host.Stdout, e.Type())
		}
		return err
	}
	for _, use := range uses {
		line := signature(use)
		if len(uses) > 1 {
			line += "  % " + use.Decl.Theory.Name
		}
		fmt.Fprintln(host.Stdout, line)
	}
	return nil
}

func signature(use typed.Use) string {
	d := use.Decl
	t := d.Type
	if t != nil && !use.Generic {
		t = typed.Bind(d.Params, use.Actuals).Type(t)
	}
	switch {
	case d.Kind == typed.Formula:
		return d.Keyword + " " + typed.ExprString(d.Body())
	case d.Kind == typed.DefinedType:
		return "TYPE = " + typed.WithAlias(t, d.Synonym).String()
	case d.IsType():
		return "TYPE"
	}
	return t.String()
}

func (r *REPL) time(ctx context.Context, text string) error {
	began := time.Now()
	err := r.show(ctx, text, r.Session.Evaluate)
	if err == nil {
		fmt.Fprintln(host.Stderr, "%", time.Since(began).Round(100*time.Microsecond))
	}
	return err
}

var binding = lazy.Regexp(`(?s)^(\pL` + nameLetters + `*)\s*=\s*(.+)$`)

func (r *REPL) let(ctx context.Context, text string) error {
	match := binding().FindStringSubmatch(text)
	if match == nil {
		return errors.New("write :let NAME = EXPR")
	}
	value, err := r.compute(ctx, match[2], r.Session.Evaluate)
	if value == nil {
		return err
	}
	return r.name(match[1], value)
}

func (r *REPL) assume(ctx context.Context, formula string) error {
	session := r.Session
	if formula == "" {
		for _, assumed := range session.Assume {
			fmt.Fprintln(host.Stdout, assumed)
		}
		return nil
	}
	before := session.Assume
	session.Assume = append(slices.Clip(before), expression(formula))
	// A run refuses an assumption that those before it make false.
	_, err := r.compute(ctx, "TRUE", session.Normalise)
	if err != nil {
		session.Assume = before
	}
	return err
}
