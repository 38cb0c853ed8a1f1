// Package repl is the prompt of pvsgo repl. It reads an input, which is an
// expression, declarations or a command, and has an evaluate.Session answer it.
//
// The theory is the spec's, extended by what has been declared at the prompt. The text of each
// such declaration is kept, so that it can be declared again when the spec is read again.
package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"pvsgo/analysis/evaluate"
	"pvsgo/parser"
	"pvsgo/parser/source"
	"pvsgo/runtime/host"
	"pvsgo/runtime/lazy"
	"pvsgo/runtime/program"
	"pvsgo/translate"
	"pvsgo/translate/load"
)

// A REPL is one conversation. Its output goes through the streams of package host.
type REPL struct {
	Session  *evaluate.Session
	Path     string                          // FILE[@THEORY], or "" for the prelude alone
	Read     func() (*translate.Spec, error) // reads Path as it now is
	Describe func(error) string              // how an error is shown

	extension *load.Extension
	declared  []declaration
	last      *result // what it stands for, until that is declared
	names     []string
	advice    string // the latest that was shown
	failed    bool   // some input has ended in an error
}

// Run answers each input until the end of input or :quit. If no person
// is typing and some input has failed, it returns a program.Status.
func (r *REPL) Run(ctx context.Context, console Console) error {
	if console.Interactive() {
		fmt.Fprintf(host.Stdout, "%s. Type :help for help, and :quit or Ctrl-D to leave.\n", r.title())
	}
	for ctx.Err() == nil {
		if err := host.Flush(); err != nil {
			return err
		}
		text, err := r.read(console)
		if err == io.EOF {
			break
		} else if err == host.ErrInterrupted {
			continue
		} else if err != nil {
			return err
		}
		if err = r.answer(ctx, text); err == errQuit {
			break
		} else if err != nil {
			r.report(err)
		}
	}
	if err := host.Flush(); err != nil || !r.failed || console.Interactive() {
		return err
	}
	return program.Status(program.ExitFault)
}

func (r *REPL) title() string {
	if r.Path == "" {
		return "The prelude"
	}
	return "Theory " + r.Session.Spec.Theory.Name
}

// A failure is the report of a run, which needs nothing more to be shown.
type failure string

func (f failure) Error() string { return string(f) }

func (r *REPL) report(err error) {
	r.failed = true
	text := r.Describe(err)
	if _, plain := err.(failure); plain {
		text = err.Error()
	} else if err == host.ErrInterrupted {
		text = "Interrupted."
	}
	_ = host.Stdout.FreshLine() // the next Flush reports a failure to write
	fmt.Fprintln(host.Stderr, text)
}

// The lines around an input that is read as one, however its lines would parse.
const blockOpening, blockClosing = ":{", ":}"

// read returns the next input. An empty line ends one that is incomplete.
func (r *REPL) read(console Console) (string, error) {
	prompt := r.Session.Spec.Theory.Name + "> "
	if r.Path == "" {
		prompt = "pvs> "
	}
	first, err := console.Line(prompt)
	if err != nil {
		return "", err
	}
	lines, inBlock := []string{first}, strings.TrimSpace(first) == blockOpening
	if inBlock {
		lines = nil
	}
	// Counting brackets saves parsing a long paste again at each line.
	for open := opened(first); inBlock || len(lines) > 1 && open > 0 || incomplete(strings.Join(lines, "\n")); {
		line, err := console.Line(fmt.Sprintf("%*s", len([]rune(prompt)), "... "))
		trimmed := strings.TrimSpace(line)
		if err == io.EOF || err == nil && (inBlock && trimmed == blockClosing || !inBlock && trimmed == "") {
			break
		} else if err != nil {
			return "", err
		}
		lines, open = append(lines, line), open+opened(line)
	}
	console.Remember(lines)
	return strings.Join(lines, "\n"), nil
}

// opened returns how many more brackets a line opens than it closes.
func opened(line string) (open int) {
	for _, c := range words().ReplaceAllString(line, "") {
		switch c {
		case '(', '[':
			open++
		case ')', ']':
			open--
		}
	}
	return open
}

var (
	onlyComments  = lazy.Regexp(`^(\s|%.*)*$`)
	lastSemicolon = lazy.Regexp(`;\s*(%.*\s*)*$`)
)

// expression returns text without the semicolon that a user of PVSio puts after it.
func expression(text string) string {
	if _, err := parser.ParseExpr(load.ExprName, text); err == nil {
		return text
	}
	return lastSemicolon().ReplaceAllString(text, "")
}

// classify parses text as an expression or else as declarations. If it is neither, the parse that got further counts.
func classify(text string) (declares bool, err error) {
	_, asExpr := parser.ParseExpr(load.ExprName, expression(text))
	if asExpr == nil {
		return false, nil
	}
	_, asDecls := parser.ParseDecls(load.ExprName, text)
	if asDecls == nil || offset(asDecls) > offset(asExpr) {
		return true, asDecls
	}
	return false, asExpr
}

func incomplete(text string) bool {
	if onlyComments().MatchString(text) {
		return false
	}
	if c, operand, err := parseCommand(text); c != nil || err != nil {
		if c == nil || !c.takesExpression || operand == "" {
			return false
		}
		text = operand
	}
	_, err := classify(text)
	return parser.Incomplete(err)
}

var errQuit = errors.New("quit")

func (r *REPL) answer(ctx context.Context, text string) error {
	if onlyComments().MatchString(text) {
		return nil
	}
	c, operand, err := parseCommand(text)
	if err != nil {
		return err
	}
	if err := r.declareIt(text); err != nil {
		return err
	}
	if c != nil {
		return c.run(r, ctx, operand)
	}
	if declares, _ := classify(text); declares {
		return r.declare(text)
	}
	err = r.show(ctx, text, r.Session.Evaluate)
	switch located, ok := errors.AsType[*source.Error](err); {
	case !ok:
	case bareCommand().MatchString(text):
		located.Notef(source.Pos{}, "a command starts with a colon, as in :help and :quit")
	case strings.HasPrefix(located.Message, "unknown name") && equation().MatchString(text):
		located.Notef(source.Pos{}, "a definition gives its type, as in double(n: int): int = 2 * n; :let x = 1 names a value")
	}
	return err
}

// bareCommand matches what other prompts take as a command.
var bareCommand = lazy.Regexp(`^\s*(help|quit|exit|q)[\s;]*$`)

// equation matches what may have been meant as a definition.
var equation = lazy.Regexp(`^\s*` + nameLetters + `+(\([^()]*\))?\s*=\s`)

// An evaluator is a method of a Session.
type evaluator func(context.Context, string) (program.Answer, error)

// compute returns the value of an expression, or nil if the spec called exit.
func (r *REPL) compute(ctx context.Context, text string, evaluate evaluator) (*result, error) {
	spec := r.Session.Spec
	e, err := spec.Loader.Expr(spec.Theory, expression(text), nil)
	if err != nil {
		return nil, err
	}
	answer, err := evaluate(ctx, expression(text))
	switch {
	case err != nil:
		return nil, err
	case answer.Failure != nil:
		return nil, failure(answer.Failure.Report)
	case answer.Advice != "" && answer.Advice != r.advice:
		r.advice = answer.Advice
		fmt.Fprintln(host.Stderr, "pvsgo:", answer.Advice)
	}
	if err := host.Stdout.FreshLine(); err != nil || answer.Text == "" {
		return nil, err
	}
	return &result{answer.Text, e.Type()}, nil
}

func (r *REPL) show(ctx context.Context, text string, evaluate evaluator) error {
	value, err := r.compute(ctx, text, evaluate)
	if value == nil {
		return err
	}
	r.last = value
	_, err = fmt.Fprintln(host.Stdout, value.text)
	return err
}

func offset(err error) int {
	if first, ok := errors.AsType[*source.Error](err); ok {
		return first.Pos.Offset
	}
	return 0
}
