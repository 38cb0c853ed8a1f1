package rope

import "pvsgo/runtime/table"

// A tree is an immutable AVL tree of pieces of shared tables, or nil for no cells.
type tree[T any] struct {
	size        int64
	height      int // 0 for a piece
	left, right *tree[T]
	source      *table.Table[T] // of a piece
	start       int64           // the index in source of the first cell
}

func (r *tree[T]) length() int64 {
	if r == nil {
		return 0
	}
	return r.size
}

// flattened returns a short r as one flat piece if its cells are at hand, and else r.
func (r *tree[T]) flattened() *tree[T] {
	if cells, ok := r.appendTo(make([]T, 0, r.size)); ok {
		return &tree[T]{size: r.size, source: table.Of(nil, cells...)}
	}
	return r
}

// appendTo copies the cells of r, unless one has yet to be computed.
func (r *tree[T]) appendTo(cells []T) ([]T, bool) {
	if r.height == 0 {
		if there := table.Readable(r.source); r.start+r.size <= int64(len(there)) {
			return append(cells, there[r.start:r.start+r.size]...), true
		}
		return nil, false
	}
	if cells, ok := r.left.appendTo(cells); ok {
		return r.right.appendTo(cells)
	}
	return nil, false
}

func (r *tree[T]) at(i int64, site string) T {
	for r.height > 0 {
		if i < r.left.size {
			r = r.left
		} else {
			r, i = r.right, i-r.left.size
		}
	}
	return r.source.Get(r.start+i, site)
}

// slice returns the cells from lo up to but excluding hi.
func (r *tree[T]) slice(lo, hi int64) *tree[T] {
	switch lo, hi = max(lo, 0), min(hi, r.length()); {
	case lo >= hi:
		return nil
	case hi-lo == r.size:
		return r
	case r.height == 0:
		return &tree[T]{size: hi - lo, source: r.source, start: r.start + lo}
	}
	return r.left.slice(lo, hi).join(r.right.slice(lo-r.left.size, hi-r.left.size))
}

func (r *tree[T]) join(back *tree[T]) *tree[T] {
	switch {
	case r == nil:
		return back
	case back == nil:
		return r
	case r.height > back.height+1:
		return r.left.balanced(r.right.join(back))
	case back.height > r.height+1:
		return r.join(back.left).balanced(back.right)
	}
	return r.pair(back)
}

// balanced is join for trees whose heights differ by at most 2.
func (r *tree[T]) balanced(back *tree[T]) *tree[T] {
	switch {
	case r.height > back.height+1 && r.left.height >= r.right.height:
		return r.left.pair(r.right.pair(back))
	case r.height > back.height+1:
		return r.left.pair(r.right.left).pair(r.right.right.pair(back))
	case back.height > r.height+1 && back.right.height >= back.left.height:
		return r.pair(back.left).pair(back.right)
	case back.height > r.height+1:
		return r.pair(back.left.left).pair(back.left.right.pair(back.right))
	}
	return r.pair(back)
}

func (r *tree[T]) pair(back *tree[T]) *tree[T] {
	return &tree[T]{size: r.size + back.size, height: max(r.height, back.height) + 1, left: r, right: back}
}
