package repl

import (
	"bytes"
	"io"
	"os"
	"strings"
	"unicode"

	"github.com/peterh/liner"
	"golang.org/x/term"

	"pvsgo/runtime/host"
)

// A Console is where inputs come from.
type Console interface {
	// Line returns a line without its end. The error is io.EOF, or host.ErrInterrupted for Ctrl-C.
	Line(prompt string) (string, error)
	// Remember adds an input to the history.
	Remember(lines []string)
	Interactive() bool
	Close() error
}

// NewConsole connects package host to the standard streams, with line editing if those are a terminal.
func (r *REPL) NewConsole() Console {
	if !term.IsTerminal(int(os.Stdin.Fd())) || !term.IsTerminal(int(os.Stdout.Fd())) {
		host.Connect(host.Interruptible(os.Stdin), os.Stdout, os.Stderr)
		return &pipe{}
	}
	t := &terminal{usual: currentMode(), interrupt: r.Session.Interrupt, history: openHistory()}
	t.State = liner.NewLiner()
	t.editing = currentMode()
	r.Session.BeforeCommands = func() { t.shared = true; t.usual() }
	t.SetCtrlCAborts(true)
	t.SetMultiLineMode(true)
	t.SetTabCompletionStyle(liner.TabPrints)
	t.SetWordCompleter(func(line string, at int) (head string, choices []string, tail string) {
		before, after := string([]rune(line)[:at]), string([]rune(line)[at:])
		if t.forSpec {
			return before, []string{" "}, after
		}
		head, choices = r.Complete(before)
		return head, choices, after
	})
	for _, entry := range t.history.entries() {
		t.AppendHistory(entry)
	}
	host.Connect(t, t, os.Stderr)
	host.Stdout.Eager = true
	return t
}

// A pipe shows no prompts, and shares its input with the spec.
type pipe struct{ begun bool }

func (p *pipe) Line(string) (string, error) {
	line, err := host.Stdin().ReadString('\n')
	if err == io.EOF && line != "" {
		err = nil
	}
	if !p.begun {
		line, p.begun = strings.TrimPrefix(line, "\ufeff"), true
	}
	return strings.TrimRight(line, "\r\n"), err
}

func (*pipe) Remember([]string) {}
func (*pipe) Interactive() bool { return false }
func (*pipe) Close() error      { return nil }

// A terminal edits lines. It is the spec's standard input and output too,
// since the editor holds what has been typed ahead, and must know what stands on its line.
type terminal struct {
	*liner.State
	interrupt func() bool
	history   history

	usual, editing func() // each sets a mode of the terminal
	shared         bool   // the run may start commands, which expect the usual mode

	forSpec  bool   // the line being edited is the spec's input
	openLine []byte // what has been written since the last line break
	typed    []byte // for the spec, and not yet read
}

// currentMode returns a function that puts the terminal back in the mode that it has now, as far as it can.
func currentMode() (restore func()) {
	mode, err := liner.TerminalMode()
	if err != nil {
		return func() {}
	}
	return func() { _ = mode.ApplyMode() }
}

func (t *terminal) Line(prompt string) (string, error) {
	t.editing() // a command may have changed the mode, and so does the user's shell after Ctrl-Z
	line, err := t.Prompt(prompt)
	if t.shared = t.shared && t.forSpec; t.shared {
		t.usual()
	}
	switch t.openLine = nil; err {
	case liner.ErrPromptAborted:
		return "", host.ErrInterrupted
	case io.EOF:
		_, _ = os.Stdout.WriteString("\n") // a terminal that has gone needs no line break
	}
	return line, err
}

func (t *terminal) Remember(lines []string) {
	if entry := oneLine(lines); entry != "" {
		t.AppendHistory(entry)
		t.history.add(entry)
	}
}

func (*terminal) Interactive() bool { return true }

// longestPrompt is the most of an open line that the editor is given to redraw.
const longestPrompt = 60

func (t *terminal) Write(p []byte) (int, error) {
	line := append(t.openLine, p...)
	line = line[bytes.LastIndexByte(line, '\n')+1:]
	t.openLine = bytes.Clone(line[:min(len(line), longestPrompt+1)])
	return os.Stdout.Write(p)
}

func (t *terminal) Read(p []byte) (int, error) {
	if len(t.typed) == 0 {
		prompt, start := string(t.openLine), "\r"
		if len(prompt) > longestPrompt || strings.ContainsFunc(prompt, func(r rune) bool { return unicode.Is(unicode.C, r) }) {
			prompt, start = "", "\n"
		}
		if _, err := os.Stdout.WriteString(start); err != nil {
			return 0, err
		}
		t.forSpec = true
		line, err := t.Line(prompt)
		if t.forSpec = false; err == host.ErrInterrupted {
			t.interrupt()
		}
		if err != nil {
			return 0, err
		}
		host.Stdout.LineEnded()
		t.typed = []byte(line + "\n")
	}
	n := copy(p, t.typed)
	t.typed = t.typed[n:]
	return n, nil
}
