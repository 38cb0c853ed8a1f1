package ir

// Bound names the Host statement that calls the Go function which is bound to its Symbol. The
// operands are all the symbol's argument lists, joined. Types has their slots, and then the result's.
// Only the ground forms of a Go package have one.
const Bound = "pvsgo_bound"

// Binds reports whether s calls a Go function that is bound to a symbol.
func (s *Stmt) Binds() bool { return s.Op == Host && s.Text == Bound }
