package table

import (
	"math"
	"sync/atomic"

	"pvsgo/runtime/fault"
)

// MaxTabulated is the most cells that are ever computed from a rule in one go.
const MaxTabulated = 1 << 27

const (
	// maxEager is the size up to which a rule is tabulated in order to check or compare its cells.
	maxEager = 4096
	// maxTabulatedForReads is lower than MaxTabulated: writes take memory either
	// way, but a rule that is only read takes none.
	maxTabulatedForReads = 1 << 22
	// cellsPerPayment is how many cells of settling one write, or one call of a rule, pays for.
	cellsPerPayment = 16
	// freeCalls is how often a rule is called before any call counts. A small
	// table that is read only a few times should not compute its other cells.
	freeCalls = 16
	// readsPerCell is how often, per cell, one version over cells is read before
	// it settles. It is high so that a few passes over a long history of
	// versions do not give each a copy of its own.
	readsPerCell = 8
)

// A base is what lies under the writes of a family of versions. Its content never changes.
type base[T any] struct {
	*account
	cells []T // shared, and valid if rule is nil
	rule  *Rule[T]
}

// An account holds the part of a base that does not depend on the type of its cells.
type account struct {
	span
	computed bool // there is a rule
	sparse   bool // the domain is not just a range
	// paid counts the work done on all versions since one of them settled.
	// Settling spends it, so no pattern of use settles more often than it pays.
	paid atomic.Int64
	lazy atomic.Bool // never settle
}

// A layer is one version over a base.
type layer[T any] struct {
	overlay
	base   *base[T]
	recent *recent[T] // or nil
}

// An overlay holds the part of a layer that does not depend on the type of its cells.
type overlay struct {
	writes
	account  *account
	reads    atomic.Int64
	settling atomic.Bool
}

// writes is how a version differs from its base.
type writes struct {
	indexed, keyed *node
	span                  // the least that covers the domain, which Extend may take beyond the base
	gaps           uint64 // how many indexes of the span are not in the domain
}

// Lazy returns the table of f over lo..hi. It calls f only when a value is needed,
// until there has been enough use to pay for computing every cell. If f then
// raises a fault for some cell, or stalls, the table stays lazy and only a read of that cell suffers.
func Lazy[T any](lo, hi int64, f func(int64) T, share func(T)) *Table[T] {
	if hi < lo {
		return flat[T](lo, nil, share)
	}
	return over(span{lo, hi}, nil, &Rule[T]{at: f}, share)
}

// sparse returns a table of rule whose domain is not a range.
func sparse[T any](rule *Rule[T], share func(T)) *Table[T] {
	t := over(span{math.MinInt64, math.MaxInt64}, nil, rule, share)
	t.layer.Load().account.sparse = true
	return t
}

// over returns a table with no writes over a new base.
func over[T any](domain span, cells []T, rule *Rule[T], share func(T)) *Table[T] {
	b := new(struct {
		base[T]
		room account
	})
	b.room.span, b.room.computed = domain, rule != nil
	b.account, b.cells, b.rule = &b.room, cells, rule
	return layered(&b.base, writes{span: domain}, share)
}

func layered[T any](b *base[T], w writes, share func(T)) *Table[T] {
	t := &Table[T]{share: share}
	t.layer.Store(&layer[T]{overlay: overlay{writes: w, account: b.account}, base: b})
	return t
}

// unsharedLayer returns a layered table equal to t that may be written, and its
// layer. That of t is l, or nil if t is flat.
func (t *Table[T]) unsharedLayer(l *layer[T]) (*Table[T], *layer[T]) {
	if l == nil {
		t.Share()
		t = over(span{t.lo, t.lo + int64(len(t.cells)) - 1}, t.cells, nil, t.share)
	} else if t.shared {
		t = layered(l.base, l.writes, t.share)
	}
	return t, t.layer.Load()
}

func (o *overlay) has(i int64) bool {
	return o.span.has(i) && (o.gaps == 0 || o.account.has(i) || o.indexed.find(pathOf(i)) != nil)
}

// lacks is the fault for an index that is not in the domain.
func (o *overlay) lacks(i int64, site string) *fault.Error {
	if o.span.has(i) {
		return fault.New(site, "index %d is not in the domain", i)
	}
	return o.outside(i, site)
}

// include adds i to the domain, ahead of a write there.
func (o *overlay) include(i int64) {
	switch {
	case i < o.lo:
		o.gaps, o.lo = o.gaps+uint64(o.lo-i-1), i
	case i > o.hi:
		o.gaps, o.hi = o.gaps+uint64(i-o.hi-1), i
	case !o.has(i):
		o.gaps--
	}
}

func (o *overlay) isRange() bool { return o.gaps == 0 && o.keyed == nil && !o.account.sparse }

// settledSize returns how many cells the table would have if it settled, or 0 if it may not.
func (o *overlay) settledSize() int64 {
	if !o.isRange() || o.account.lazy.Load() || o.account.computed && uint64(o.hi-o.lo) >= MaxTabulated {
		return 0
	}
	return o.hi - o.lo + 1
}

// payForRead counts a read, and reports whether it is time to settle.
func (o *overlay) payForRead() bool {
	size := o.settledSize()
	if o.account.computed {
		return size > 0 && size <= maxTabulatedForReads && o.account.pay(size)
	}
	return size > 0 && o.reads.Add(1) > size*readsPerCell
}

// payForWrite counts a write, and reports whether it is time to settle.
func (o *overlay) payForWrite() bool {
	size := o.settledSize()
	return size > 0 && (o.account.computed && size <= maxCopied || o.account.pay(size))
}

func (a *account) price(size int64) int64 {
	if a.computed {
		return size/cellsPerPayment + freeCalls
	}
	return size / cellsPerPayment
}

func (a *account) pay(size int64) bool {
	if a.paid.Add(1) <= a.price(size) {
		return false
	}
	a.paid.Store(0)
	return true
}

// settle makes t flat, unless another goroutine is doing so or its cells cannot be had.
func (t *Table[T]) settle(l *layer[T]) bool {
	if !l.settling.CompareAndSwap(false, true) {
		return false
	}
	cells, outcome := l.allCells()
	if outcome == failed {
		l.account.lazy.Store(true)
	} else if outcome == postponed {
		l.settling.Store(false)
	}
	if outcome != filled {
		return false
	}
	if t.shared {
		if l.base.rule != nil {
			t.shareAll(cells)
		}
		t.lo, t.cells = l.lo, cells
		if l.lo == 0 {
			atomic.StoreUint64(&t.readable, uint64(len(cells)))
		}
	} else {
		t.own(l.lo, cells)
	}
	t.layer.Store(nil)
	return true
}
