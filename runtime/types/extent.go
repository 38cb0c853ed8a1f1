package types

// Extent returns the indexes of a function type whose domain is a constant range or an
// enumeration. There are fewer than 2^63 of them.
func (t *Type) Extent() (lo, hi int64, ok bool) {
	if t.Kind != Func || len(t.Params) != 1 {
		return 0, 0, false
	}
	domain := t.Params[0]
	if domain.Word() {
		lo, hi = domain.Lo.Int64(), domain.Hi.Int64()
		return lo, hi, hi < lo || uint64(hi-lo) < 1<<63-1
	}
	return 0, int64(len(domain.Constructors)) - 1, domain.Kind == Bool || domain.Kind == Enum
}
