package value

import (
	"runtime"
	"slices"
	"sync"
	"weak"

	"pvsgo/runtime/fault"
)

// terms finds each live term by its hash. It keeps none alive.
var terms struct {
	sync.Mutex
	slots []termSlot // open addressing; the length is a power of two
	used  int
	limit int // on those that are live, or 0
}

// LimitTerms makes it a panic, with a *fault.Limit, for the process to hold more than
// about n terms at once. It may get a quarter further before that is noticed. 0 sets no limit.
func LimitTerms(n int) {
	terms.Lock()
	defer terms.Unlock()
	terms.limit = n
}

// TermCount tells how many terms there are, some of which may be garbage.
func TermCount() int {
	terms.Lock()
	defer terms.Unlock()
	return terms.used
}

type termSlot struct {
	hash uint32 // 0 if the slot is empty
	term weak.Pointer[Term]
}

// intern returns the one term that is like t and has these operands.
func intern(t Term, operands []Value) Value {
	if t.flags = inherit(operands) | holdsTerm; t.flags&holdsAbsent != 0 {
		return Absent
	}
	h := hashParts(uint64(t.op)+uint64(t.index)<<8, operands)
	for i := range len(t.text) {
		h = mix(h, uint64(t.text[i]))
	}
	t.kind, t.hash = KindTerm, shorten(h)
	if found := findTerm(&t, operands, nil); found != nil {
		return found.Value()
	}
	made := new(Term)
	*made = t
	made.adopt(operands)
	return findTerm(&t, operands, made).Value()
}

// findTerm looks for the term like t. If there is none, it enters and returns made, which may be nil.
func findTerm(t *Term, operands []Value, made *Term) *Term {
	terms.Lock()
	defer terms.Unlock()
	if 2*terms.used >= len(terms.slots) {
		sweepTerms()
	}
	if terms.limit > 0 && terms.used-terms.limit > terms.limit/4 {
		runtime.GC()
		if sweepTerms(); terms.used > terms.limit {
			panic(&fault.Limit{What: "terms", Most: int64(terms.limit)})
		}
	}
	declared := t.op == OpSymbol || t.op == OpVariable || t.op == OpCall
	for i := int(t.hash); ; i++ {
		slot := &terms.slots[i&(len(terms.slots)-1)]
		switch slot.hash {
		case 0:
			if made != nil {
				*slot = termSlot{t.hash, weak.Make(made)}
				terms.used++
			}
			return made
		case t.hash:
			if u := slot.term.Value(); u != nil && u.op == t.op && u.index == t.index && u.text == t.text &&
				allSame(u.parts, operands) && alike(u.typ, t.typ, declared, nil) {
				return u
			}
		}
	}
}

// sweepTerms rebuilds the table without the terms that have been collected.
func sweepTerms() {
	live := slices.DeleteFunc(terms.slots, func(s termSlot) bool { return s.term.Value() == nil })
	size := 1024
	for size < 4*len(live) {
		size *= 2
	}
	terms.slots, terms.used = make([]termSlot, size), len(live)
	for _, s := range live {
		i := int(s.hash) & (size - 1)
		for terms.slots[i].hash != 0 {
			i = (i + 1) & (size - 1)
		}
		terms.slots[i] = s
	}
}
