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

// WrapUp is ModWords for -k <= a < k.
func WrapUp(a, k int64) int64 { return a + k&(a>>63) }

// WrapDown is ModWords for 0 <= a < 2k.
func WrapDown(a, k int64) int64 { return WrapUp(a-k, k) }
