package host

import (
	"bufio"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
)

// An Output is a standard stream to write to.
type Output struct {
	buffer  *bufio.Writer
	Eager   bool // someone may be watching, so nothing waits in the buffer
	midLine bool
}

// The standard streams. Results and reports go through them too, to stay in order with what a spec prints.
var (
	Stdout = newOutput(os.Stdout, false)
	Stderr = newOutput(os.Stderr, true)
	input  = &returnable{source: os.Stdin}
	stdin  = bufio.NewReader(input)
)

// console guards the Outputs, and holds what an attempt has written to them.
var console struct {
	sync.Mutex
	attempting bool
	held       []heldText
	heldBytes  int
	lastStream int64 // the latest that was opened before the attempt
}

type heldText struct {
	to   *Output
	text string
}

// maxHeld is how much an attempt may write.
const maxHeld = 1 << 20

func newOutput(w io.Writer, eager bool) *Output {
	if file, ok := w.(*os.File); ok && !eager {
		info, err := file.Stat()
		eager = err == nil && info.Mode()&os.ModeCharDevice != 0 && file.Name() != os.DevNull
	}
	return &Output{buffer: bufio.NewWriterSize(w, 64<<10), Eager: eager}
}

// Connect replaces the standard streams. What has not been flushed is lost.
func Connect(in io.Reader, out, errs io.Writer) {
	console.Lock()
	defer console.Unlock()
	input = &returnable{source: in}
	stdin, *Stdout, *Stderr = bufio.NewReader(input), *newOutput(out, false), *newOutput(errs, true)
}

// Stdin returns what a spec reads as standard input, for a prompt that reads it in between.
func Stdin() *bufio.Reader { return stdin }

// Unread puts text back in front of standard input.
func Unread(text []byte) {
	if len(text) > 0 {
		ahead, _ := stdin.Peek(stdin.Buffered())
		input.returned = slices.Concat(text, ahead, input.returned)
		stdin.Reset(input)
	}
}

// A returnable reader gives what has been returned to it first.
type returnable struct {
	source   io.Reader
	returned []byte
}

func (r *returnable) Read(p []byte) (int, error) {
	if len(r.returned) == 0 {
		return r.source.Read(p)
	}
	n := copy(p, r.returned)
	r.returned = r.returned[n:]
	return n, nil
}

// Reserve returns standard output for the caller alone. Until release, what a spec prints goes to standard error.
func Reserve() (out *bufio.Writer, release func()) {
	console.Lock()
	defer console.Unlock()
	before := *Stdout
	Stdout.buffer, Stdout.Eager = Stderr.buffer, true
	return before.buffer, func() {
		console.Lock()
		defer console.Unlock()
		for i := range console.held {
			console.held[i].to = Stderr
		}
		*Stdout = before
	}
}

func (o *Output) Write(p []byte) (int, error) { return o.WriteString(string(p)) }

// WriteString writes text, or holds it back during an attempt.
func (o *Output) WriteString(text string) (int, error) {
	if text == "" {
		return 0, nil
	}
	console.Lock()
	defer console.Unlock()
	o.midLine = !strings.HasSuffix(text, "\n")
	if !console.attempting {
		return len(text), o.emit(text)
	}
	if console.heldBytes += len(text); console.heldBytes > maxHeld {
		panic(ErrIrreversible)
	}
	console.held = append(console.held, heldText{o, text})
	return len(text), nil
}

func (o *Output) emit(text string) error {
	if o != Stdout {
		Stdout.buffer.Flush() // a failure stays in the buffer, for the next Flush to report
	}
	_, err := o.buffer.WriteString(text)
	if o.Eager {
		return o.buffer.Flush()
	}
	return err
}

// FreshLine ends the line that a spec has left open, if there is one.
func (o *Output) FreshLine() (err error) {
	if o.midLine {
		_, err = o.WriteString("\n")
	}
	return err
}

// LineEnded tells o that the terminal has begun a new line, as it does when it echoes input.
func (o *Output) LineEnded() { o.midLine = false }

// Flush passes on what has been written to standard output and to files. It does not end an attempt's hold.
func Flush() error {
	console.Lock()
	err := Stdout.buffer.Flush()
	console.Unlock()
	return errors.Join(err, flushFiles())
}

// ErrIrreversible tells that an attempt stopped before an effect that could not be taken back.
var ErrIrreversible = errors.New("the run needs an effect that cannot be taken back")

// Attempt calls run with the standard streams held back. If run reports that it
// has finished, they are written. Otherwise it has left no trace but what a
// Checkpoint undoes. It is cut short, with ErrIrreversible, before it would read input,
// change a file, touch an older stream, run a command, sleep or write too much.
func Attempt(run func() (finished bool)) (err error) {
	finished, midLine := false, [2]bool{Stdout.midLine, Stderr.midLine}
	console.attempting, console.lastStream = true, streams.last
	defer func() {
		held := console.held
		console.attempting, console.held, console.heldBytes = false, nil, 0
		Stdout.midLine, Stderr.midLine = midLine[0], midLine[1]
		for number := console.lastStream + 1; !finished && number <= streams.last; number++ {
			_ = closeStream(number) // nothing has been written to a file
		}
		switch raised := recover(); {
		case raised == ErrIrreversible:
			err = ErrIrreversible
		case raised != nil:
			panic(raised)
		case finished:
			err = release(held)
		}
	}()
	finished = run()
	return nil
}

func release(held []heldText) error {
	for _, h := range held {
		if _, err := h.to.WriteString(h.text); err != nil {
			return err
		}
	}
	return Flush()
}

// irreversible comes before each effect that cannot be taken back.
func irreversible() {
	if console.attempting {
		panic(ErrIrreversible)
	}
}
