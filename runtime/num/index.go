package num

// Below reports whether a is one of 0, 1, ... size - 1.
func (a Num) Below(size uint64) bool { return a.box == nil && uint64(a.word) < size }

// Bit returns 1 for true and 0 for false.
func Bit(b bool) int64 {
	if b {
		return 1
	}
	return 0
}
