package program

import (
	"cmp"
	"encoding/json"
	"io"
	"os"

	"pvsgo/runtime/host"
)

// This file is a native program's side of one evaluation at a prompt. The prompt keeps the
// standard streams, as it must know where a line stands and how much input has been taken.
//
// The prompt sends a Request, as JSON. The program sends Events, the last with an Answer.
// The prompt replies to each that wants input with some bytes, or with none at the end of input.

// ServeFlag makes a program serve a Request.
const ServeFlag = "--serve"

// A Request asks a program for its Answer.
type Request struct {
	Options     Options
	Eager       bool // someone is watching the output
	KeepGlobals bool
	Globals     []host.Global
}

// An Event is one thing that a program does.
type Event struct {
	Stdout     []byte `json:",omitempty"`
	Stderr     []byte `json:",omitempty"`
	WantsInput bool   `json:",omitempty"`

	Unread  []byte        `json:",omitempty"` // with the Answer: input that was sent and not used
	Answer  *Answer       `json:",omitempty"`
	Globals []host.Global `json:",omitempty"`
}

type server struct {
	in      chan []byte
	out     *json.Encoder
	pending []byte // input that has arrived
}

func (p *Program) serve() error {
	s, messages := &server{in: make(chan []byte), out: json.NewEncoder(os.Stdout)}, json.NewDecoder(os.Stdin)
	var request Request
	if err := messages.Decode(&request); err != nil {
		return err
	}
	go func() {
		for {
			var input []byte
			if messages.Decode(&input) != nil { // the prompt has gone
				os.Exit(ExitFault)
			}
			s.in <- input
		}
	}()
	host.Connect(s, relay{s, false}, relay{s, true})
	host.Stdout.Eager = request.Eager
	host.KeepGlobals(request.KeepGlobals)
	host.ImportGlobals(request.Globals)
	answer := p.Answer(request.Options)
	globals, err := host.ExportGlobals(func(string) bool { return true })
	if err = cmp.Or(err, host.Flush()); err != nil {
		answer = Answer{Failure: p.failure(err)}
	}
	unread, _ := host.Stdin().Peek(host.Stdin().Buffered())
	return s.out.Encode(Event{Answer: &answer, Globals: globals, Unread: append(unread, s.pending...)})
}

func (s *server) Read(p []byte) (int, error) {
	if len(s.pending) == 0 {
		if err := s.out.Encode(Event{WantsInput: true}); err != nil {
			return 0, err
		}
		if s.pending = <-s.in; len(s.pending) == 0 {
			return 0, io.EOF
		}
	}
	n := copy(p, s.pending)
	s.pending = s.pending[n:]
	return n, nil
}

// A relay is an output stream of a server.
type relay struct {
	*server
	stderr bool
}

func (r relay) Write(p []byte) (int, error) {
	if r.stderr {
		return len(p), r.out.Encode(Event{Stderr: p})
	}
	return len(p), r.out.Encode(Event{Stdout: p})
}
