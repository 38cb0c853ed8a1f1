package value

// Rebased returns the writes of t over base, which is another form of t's own base. It takes constant time.
func (t *Table) Rebased(base Value) *Table {
	t.share()
	rebased := t.over(t.cells, t.epoch)
	rebased.base, rebased.shared = base, true
	return rebased
}
