package design

import (
	"context"
	"errors"
	"time"

	"pvsgo/translate"
)

// A Goal limits the work of a run. The zero Goal asks for all but Test.
type Goal string

// The goals.
const (
	Consistency Goal = "consistency"
	Test        Goal = "test"
	Verify      Goal = "verify"
	Efficiency  Goal = "complexity"
)

// Options say what to run.
type Options struct {
	Spec     string // FILE[@THEORY]
	Text     []byte // unless nil, stands for what FILE holds
	Settings []translate.Setting
	Goal     Goal
	Inputs   []string      // expressions, for Test
	Expect   []string      // [NAME=]ORDER
	Timeout  time.Duration // of the whole run; 0 for the default
}

// Run executes the definitions of a theory.
func Run(ctx context.Context, o Options) (*Report, error) {
	return nil, errors.ErrUnsupported
}
