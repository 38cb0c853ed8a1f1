package load

import (
	"pvsgo/translate/check"
	"pvsgo/translate/typed"
)

// A Mislink is an expression of the wrong type, for which the typed tree has a placeholder.
type Mislink = check.Mislink

// Recover makes an expression of the wrong type in the body of a definition a Mislink
// rather than an error, in all that is loaded from now on. Other faults are errors as ever.
func (l *Loader) Recover() { l.checker.Recover() }

// Mislinks returns those of the theories loaded so far, imported ones included.
func (l *Loader) Mislinks() []*Mislink { return l.checker.Mislinks() }

// MislinkAt returns the mislink for which e is the placeholder, or nil.
func (l *Loader) MislinkAt(e typed.Expr) *Mislink {
	if ref, ok := e.(*typed.Ref); ok {
		for _, link := range l.Mislinks() {
			if link.Placeholder.Decl == ref.Decl {
				return link
			}
		}
	}
	return nil
}
