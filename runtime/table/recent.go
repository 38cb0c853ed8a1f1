package table

// A vast table never settles, so the cells that it reads most, such as a machine's program and stack,
// are kept at hand. Only an unshared table notes any, so a shared one can read its notes from any goroutine.

const (
	recentCells = 256
	// recentAfter is how many searches of its writes pay for a version's notes.
	recentAfter = 4 * recentCells
)

// A recent holds some of the written cells of one layer, each in the place that its index gives. It may be nil.
type recent[T any] [recentCells]struct {
	index int64
	cell  *T
}

func (r *recent[T]) at(i int64) *T {
	if r == nil || r[uint64(i)%recentCells].index != i {
		return nil
	}
	return r[uint64(i)%recentCells].cell
}

// note records the cell at i, and returns it. It must be told of each cell that replaces another.
func (r *recent[T]) note(i int64, cell *T) *T {
	if r != nil {
		entry := &r[uint64(i)%recentCells]
		entry.index, entry.cell = i, cell
	}
	return cell
}

// written returns the cell that has been written at i in l, the layer of t, or nil.
func (t *Table[T]) written(l *layer[T], i int64) *T {
	cell, _ := l.indexed.find(pathOf(i)).(*T)
	if cell == nil || t.shared {
		return cell
	}
	if l.recent == nil && l.vast() && l.reads.Add(1) > recentAfter {
		l.recent = new(recent[T])
	}
	return l.recent.note(i, cell)
}
