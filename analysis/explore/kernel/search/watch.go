package search

import (
	"context"
	"errors"
	"runtime/metrics"
	"time"
)

const watchInterval = 100 * time.Millisecond

// watch keeps the limits that the search cannot afford to look at for each state, and reports progress,
// until the function that it returns is called.
func (s *search) watch(ctx context.Context) (stop func()) {
	cancel := func() {}
	if s.options.MaxTime > 0 {
		ctx, cancel = context.WithTimeout(ctx, s.options.MaxTime)
	}
	s.haltIfDone(ctx)
	quit, done := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		ticker := time.NewTicker(watchInterval)
		defer ticker.Stop()
		for {
			select {
			case <-quit:
				return
			case <-ctx.Done():
				s.haltIfDone(ctx)
				return
			case <-ticker.C:
				s.look()
			}
		}
	}()
	return func() {
		close(quit)
		<-done
		cancel()
	}
}

func (s *search) haltIfDone(ctx context.Context) {
	if err := ctx.Err(); errors.Is(err, context.DeadlineExceeded) {
		s.halt.CompareAndSwap(0, int32(TimeLimit))
	} else if err != nil {
		s.halt.CompareAndSwap(0, int32(Cancelled))
	}
}

func (s *search) look() {
	if s.options.MaxMemory > 0 {
		sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
		metrics.Read(sample)
		heap := int64(sample[0].Value.Uint64())
		s.heap.Store(heap)
		if heap > s.options.MaxMemory { // even if no state is being added
			s.halt.CompareAndSwap(0, int32(MemoryLimit))
		}
	}
	if s.options.Progress != nil {
		s.mutex.Lock()
		counts := s.published
		s.mutex.Unlock()
		s.options.Progress(counts)
	}
}

// publish brings the result's counts up to date, and shows them to the watcher.
func (s *search) publish() {
	s.result.States, s.result.Memory = int64(s.visited.count), s.visited.bytes()
	s.mutex.Lock()
	s.published = s.result.Counts
	s.mutex.Unlock()
}
