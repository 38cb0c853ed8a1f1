// Package pvsio stands in for PVS's pvsio command. Programs read that command's output, so
// its prompts, line breaks and way of printing values are kept to the byte, and all of it,
// errors included, goes to standard output. Its other messages are our own.
package pvsio

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"pvsgo/analysis/evaluate"
	"pvsgo/runtime/format"
	"pvsgo/runtime/host"
	"pvsgo/runtime/program"
	"pvsgo/translate"
	"pvsgo/translate/typed"
)

// Version is that of the PVSio which this behaves like.
const Version = "8.0 (pvsgo)"

// An Evaluator is one run of the command. It uses the streams of package host,
// where a failure to write stays until the next Flush.
type Evaluator struct {
	Session *evaluate.Session
	Options
}

// Open checks the theory that the options name.
func Open(o Options) (*Evaluator, error) {
	var spec *translate.Spec
	var err error
	if o.File == "" {
		spec, err = translate.OpenPrelude()
	} else {
		spec, err = translate.Open(strings.TrimSuffix(o.File+"@"+o.Theory, "@"))
	}
	if err != nil {
		return nil, err
	}
	for _, name := range o.Packages {
		if _, err := spec.Loader.Extend(spec.Theory).Declare("IMPORTING " + name + "@top"); err != nil {
			fmt.Fprintf(host.Stderr, "%v\npvsgo: going on without the package %s\n", err, name)
		}
	}
	e := &Evaluator{&evaluate.Session{Engine: evaluate.Auto}, o}
	e.Session.Start(spec)
	return e, nil
}

func say(format string, args ...any) { fmt.Fprintf(host.Stdout, format, args...) }

const banner = `
+----
| PVSio %s
|
| Enter a PVS ground expression and then ';' at the prompt.
| Enter 'help;' for the commands, and 'exit;' to leave.
|
+----
`

// Run evaluates Main, or else each input until the last. An error in an evaluation is printed, and is no error of Run.
func (e *Evaluator) Run(ctx context.Context) error {
	if e.Main != "" {
		interrupted := e.evaluate(ctx, e.Main)
		say("\n")
		if err := host.Flush(); err != nil || !interrupted {
			return err
		}
		return host.ErrInterrupted
	}
	say(banner, Version)
	for more := true; more && ctx.Err() == nil; {
		say("\n%s", e.PromptIn)
		if err := host.Flush(); err != nil {
			return err
		}
		text, lisp, err := readInput(host.Stdin())
		switch {
		case err == io.EOF:
			more = false
		case err != nil:
			return err
		default:
			more = e.answer(ctx, text, lisp)
		}
	}
	say("\n")
	return host.Flush()
}

// readInput returns the text up to a ";", or up to a "!" outside parentheses, which ends a Lisp form. Neither counts in a string.
func readInput(in io.ByteReader) (text string, lisp bool, err error) {
	var read strings.Builder
	for open, quoted, escaped := 0, false, false; ; {
		c, err := in.ReadByte()
		switch {
		case err != nil:
			return "", false, err
		case quoted:
			quoted, escaped = escaped || c != '"', !escaped && c == '\\'
		case c == '"':
			quoted = true
		case c == '(':
			open++
		case c == ')':
			open--
		case c == ';', c == '!' && open == 0:
			return strings.TrimSpace(strings.TrimPrefix(read.String(), "\ufeff")), c == '!', nil
		}
		read.WriteByte(c)
	}
}

const help = `
Enter a PVS ground expression and then ';'. These commands end with ';' or '!':
  help              print this
  exit              leave
  quit              leave, after asking
  timing, notiming  print the time that each evaluation takes, or do not
  tccs, notccs      test subtypes and measures at run time, or do not
  debug, nodebug    print where an error arose, or do not
  pvsio_version     print the version
The prompts are set by set_promptin("TEXT"); and set_promptout("FORMAT");
`

// answer deals with one input, and reports whether to read another.
func (e *Evaluator) answer(ctx context.Context, text string, lisp bool) (more bool) {
	command := strings.ReplaceAll(strings.ToLower(text), "-", "_")
	switch command {
	case "exit", "(exit)":
		return false
	case "quit", "q", "(quit)":
		return !confirm("Do you really want to quit?")
	case "help":
		say(help)
	case "debug", "nodebug":
		toggle(&e.Debug, command, "Debugging")
	case "timing", "notiming":
		toggle(&e.Timing, command, "Printing of timing information")
	case "tccs", "notccs":
		toggle(&e.TCCs, command, "Testing of subtypes and measures")
	case "pvsio_version":
		say("\n%s\n", Version)
	case "list_pvs_attachments", "load_pvs_attachments":
		say("\nThere are no attachments: pvsgo runs no Lisp.\n")
	default:
		if lisp {
			say("ERROR (lisp): pvsgo runs no Lisp; a PVS expression ends with ';'\n")
		} else {
			e.evaluate(ctx, text)
		}
	}
	return true
}

func toggle(setting *bool, command, subject string) {
	if *setting = !strings.HasPrefix(command, "no"); *setting {
		say("\n%s enabled\n", subject)
	} else {
		say("\n%s disabled\n", subject)
	}
}

// confirm asks until the reply starts with y or n. With no more input, the answer is yes.
func confirm(question string) bool {
	for {
		say("\n%s  (y or n) ", question)
		var reply string
		if host.Flush() != nil {
			return true
		} else if _, err := fmt.Fscan(host.Stdin(), &reply); err != nil {
			return true
		}
		if first := strings.ToLower(reply)[0]; first == 'y' || first == 'n' {
			return first == 'y'
		}
	}
}

// evaluate prints what an expression comes to, and reports whether it was interrupted.
func (e *Evaluator) evaluate(ctx context.Context, text string) (interrupted bool) {
	spec, began := e.Session.Spec, time.Now()
	e.Session.Compile.Check = e.TCCs
	checked, err := spec.Loader.Expr(spec.Theory, text, nil)
	var answer program.Answer
	if err == nil {
		answer, err = e.Session.Evaluate(ctx, text)
	}
	if e.Timing && err == nil {
		say("\nEvaluation took:\n  %.3f seconds of real time\n\n", time.Since(began).Seconds())
	}
	e.PromptIn = e.textOf(ctx, "stdpvsio.pvsgo_promptin", e.PromptIn)
	e.PromptOut = e.textOf(ctx, "stdpvsio.pvsgo_promptout", e.PromptOut)
	switch {
	case err == host.ErrInterrupted:
		say("\n[interrupted]")
	case err != nil:
		say("%v", err)
	case answer.Failure != nil:
		say("\n%s", describe(answer.Failure))
		if e.Debug {
			fmt.Fprintln(host.Stderr, answer.Failure.Report)
		}
	case answer.Text == "":
		say("\n[pvsio-exit]")
	case !isVoid(checked.Type()):
		heading, err := format.Sprint(e.PromptOut)
		if err != nil {
			heading = e.PromptOut
		}
		say("%s%s", heading, e.notation(ctx).show(answer))
	}
	say("\n")
	return err == host.ErrInterrupted
}

// textOf returns the value of a global variable of the prelude, without the quotes of a string, or unset if nothing has set it.
func (e *Evaluator) textOf(ctx context.Context, global, unset string) string {
	if !host.Changed(global) {
		return unset
	}
	answer, err := e.Session.Evaluate(ctx, "stdprog.val("+global+")")
	if err != nil || answer.Failure != nil {
		return unset
	}
	if strings.HasPrefix(answer.Text, `"`) {
		answer.Text, _ = answer.Value.Text()
	}
	return answer.Text
}

func (e *Evaluator) notation(ctx context.Context) notation {
	places, err := strconv.Atoi(e.textOf(ctx, "stdmath.PRECISION", "6"))
	if err != nil || e.textOf(ctx, "stdmath.PP_RATIONALS", "TRUE") == "FALSE" {
		return notation{exact: true}
	}
	return notation{places: places}
}

func isVoid(t typed.Type) bool {
	alias := t.Written()
	return alias != nil && alias.Decl.Is("stdpvs", "void")
}

// describe names an exception by its first and last ancestors.
func describe(f *program.Failure) string {
	tag, message := "PVSioError", f.Message
	if thrown := f.Exception; thrown != nil {
		short := func(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }
		tag, message = short(thrown.Path[0]), thrown.Message
		if len(thrown.Path) > 2 {
			tag += "::.."
		}
		if len(thrown.Path) > 1 {
			tag += "::" + short(thrown.Path[len(thrown.Path)-1])
		}
	}
	if message == "" {
		return "[" + tag + "]"
	}
	return "[" + tag + "] " + message
}
