package fault

import "sync/atomic"

// An interruption says when to stop waiting for work, and what to panic with then.
type interruption struct {
	done  <-chan struct{}
	cause error
}

var interruptible atomic.Pointer[interruption]

// AbandonAt makes Await panic with cause once done is closed, until stop is called.
func AbandonAt(done <-chan struct{}, cause error) (stop func()) {
	interruptible.Store(&interruption{done, cause})
	return func() { interruptible.Store(nil) }
}

// Await returns the result of work, which is long, cannot look for an interrupt
// and changes nothing. If it is abandoned, it runs to its end unheeded.
func Await[T any](work func() T) T {
	stop := interruptible.Load()
	if stop == nil {
		return work()
	}
	result := make(chan T, 1)
	go func() { result <- work() }()
	select {
	case x := <-result:
		return x
	case <-stop.done:
		panic(stop.cause)
	}
}
