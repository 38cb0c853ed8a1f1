package ir

// Unknowns lists the symbols that the roots and what they call read, as they first occur.
func Unknowns(roots ...*Func) (symbols []*Symbol) {
	seen := map[*Symbol]bool{}
	for _, f := range Reachable(roots...) {
		f.Body.Walk(func(s *Stmt) {
			if s.Op == Unknown && !seen[s.Symbol] {
				seen[s.Symbol], symbols = true, append(symbols, s.Symbol)
			}
		})
	}
	return symbols
}
