package fault

// Undefined returns the fault of a ground run that reaches a constant with no definition.
func Undefined(site, name string) *Error {
	return NotGround.New(site, "%s has no definition, so this has no ground value; use pvsgo norm", name)
}

// Unlisted returns the fault of a ground run that reaches a function such as card, at a type that cannot be listed.
func Unlisted(site string) *Error {
	return NotGround.New(site, "this goes through every value of a type that is not finite, or is too large, so it has no ground value; use a type such as below(n), or pvsgo norm")
}

// Unbounded raises the fault of a ground run that reaches a quantifier over
// infinitely many values. It has a result only to stand in for the quantifier's.
func Unbounded(site string) bool {
	panic(NotGround.New(site, "this ranges over a type that is not finite, so it has no ground value; use pvsgo norm"))
}

// Attempt returns the value of f, or false if f raises a fault.
func Attempt[T any](f func() T) (result T, ok bool) {
	err := Catch(func() { result = f() })
	return result, err == nil
}
