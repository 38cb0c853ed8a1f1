package table

// Shared flat tables may be windows on one slice, as their cells never change. Of those that end
// where the slice does, at most one has the right to grow, which it passes on to the table that
// is made from it. So a queue that is pushed and shifted takes constant time a step, like a Go
// slice, while its older versions stay right.

// The values of Table.growth.
const (
	mayCopy   = iota // making the table has paid for one copy of it
	mayAppend        // the room beyond its cells is its own
	mayNot
)

// minRoom is the least room for more cells that a copy gets.
const minRoom = 16

// Window returns the shared table of the cells of the shared table t from start up to but excluding end, and then
// of more, which are shared. It returns nil if t lacks those cells, or would have to copy many that nothing has paid for.
func Window[T any](t *Table[T], start, end int64, more []T, share func(T)) *Table[T] {
	cells := Readable(t)
	if start < 0 || end < start || end > int64(len(cells)) {
		return nil
	}
	growth := uint32(mayNot)
	if end == int64(len(cells)) {
		growth = t.growth.Swap(mayNot)
	}
	if cells = cells[start:end]; len(more) > 0 {
		if growth == mayNot && len(cells) > maxCopied {
			return nil
		}
		if size := len(cells) + len(more); growth != mayAppend || size > cap(cells) {
			cells = append(make([]T, 0, size+max(size, minRoom)), cells...)
		}
		cells, growth = append(cells, more...), mayAppend
	}
	window := &Table[T]{readable: uint64(len(cells)), cells: cells, share: share, shared: true}
	if growth != mayCopy {
		window.growth.Store(growth)
	}
	return window
}
