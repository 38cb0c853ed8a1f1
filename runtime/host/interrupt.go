package host

import (
	"context"
	"errors"
	"io"
	"sync/atomic"
)

// ErrInterrupted is the panic that ends a run whose context is done. It is no fault, so no spec can catch it.
var ErrInterrupted = errors.New("interrupted")

var (
	watched     atomic.Pointer[context.Context]
	interrupted atomic.Bool
)

// Watch makes the end of ctx interrupt whatever runs, until stop is called. There is one watch at a time.
func Watch(ctx context.Context) (stop func()) {
	watched.Store(&ctx)
	noted := make(chan struct{})
	forget := context.AfterFunc(ctx, func() {
		interrupted.Store(true)
		close(noted)
	})
	return func() {
		if !forget() {
			<-noted
		}
		watched.Store(nil)
		interrupted.Store(false)
	}
}

// Interrupted reports whether the watched context is done. It is quick enough for an inner loop.
func Interrupted() bool { return interrupted.Load() }

// Context returns the watched context, or one that never ends.
func Context() context.Context {
	if ctx := watched.Load(); ctx != nil {
		return *ctx
	}
	return context.Background()
}

// heedInterrupt comes after a wait that the watched context may have cut short.
func heedInterrupt() {
	if Context().Err() != nil {
		panic(ErrInterrupted)
	}
}

// Interruptible returns a reader of r that stops waiting when the watched context ends. No byte is lost by that.
func Interruptible(r io.Reader) io.Reader {
	return &patientReader{source: r, buffer: make([]byte, 32<<10), arrived: make(chan struct{}, 1)}
}

type patientReader struct {
	source         io.Reader
	buffer, unread []byte
	err            error // comes after unread
	waiting        bool  // a goroutine is reading source, and owns the three fields above
	arrived        chan struct{}
}

func (r *patientReader) Read(p []byte) (n int, err error) {
	if !r.waiting && len(r.unread) == 0 {
		r.waiting = true
		go func() {
			n, err := r.source.Read(r.buffer)
			r.unread, r.err = r.buffer[:n], err
			r.arrived <- struct{}{}
		}()
	}
	if r.waiting {
		select {
		case <-r.arrived:
			r.waiting = false
		case <-Context().Done():
			return 0, ErrInterrupted
		}
	}
	n = copy(p, r.unread)
	if r.unread = r.unread[n:]; len(r.unread) == 0 {
		err = r.err
	}
	return n, err
}
