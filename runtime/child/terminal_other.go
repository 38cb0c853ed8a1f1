//go:build !(linux || darwin || freebsd || netbsd || dragonfly)

package child

// offerTerminal does nothing here. On Windows, a child shares our console anyway.
func (*tie) offerTerminal() (withdraw func()) { return nil }
