package program

import (
	"cmp"
	"errors"

	"pvsgo/runtime/decide"
	"pvsgo/runtime/fault"
	"pvsgo/runtime/host"
	"pvsgo/runtime/value"
)

// An Answer is what one expression came to, for a prompt to show in its own way.
// It has a Text or a Failure, unless the spec called exit.
type Answer struct {
	Text    string
	Value   value.Value `json:"-"` // absent if Text cannot be read back
	Failure *Failure
	Advice  string
}

// A Failure tells why an expression has no value.
type Failure struct {
	Kind      fault.Kind
	Message   string
	Report    string          // the message with its place and the calls that led there
	Exception *host.Exception // if nothing caught it
}

// Answer evaluates the first entry. It prints only what the spec does.
func (p *Program) Answer(o Options) Answer {
	c, err := p.start(o)
	if err != nil {
		return Answer{Failure: p.failure(err)}
	}
	strategy := c.Options().Strategy
	defer decide.Close(strategy)
	var r result
	func() {
		defer fault.RecoverLimit(&err)
		if err = p.Assume(c); err == nil {
			r, err = evaluate(c, o, p.Entries[0], nil)
		}
	}()
	switch {
	case host.Exited(err):
		return Answer{}
	case err != nil:
		return Answer{Failure: p.failure(err)}
	}
	return Answer{Text: r.Text, Value: *cmp.Or(r.Value, &value.Absent), Advice: decide.Advice(strategy)}
}

func (p *Program) failure(err error) *Failure {
	if f, ok := errors.AsType[*fault.Error](err); ok {
		exception, _ := f.Thrown.(*host.Exception)
		return &Failure{Kind: f.Kind, Message: f.Message, Report: p.Source.Report(f), Exception: exception}
	}
	return &Failure{Message: err.Error(), Report: "pvsgo: " + err.Error()}
}
