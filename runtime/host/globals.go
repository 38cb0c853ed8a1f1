package host

import (
	"maps"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// This file lets global variables outlive their programs, as they do at a prompt.

// kept holds the named cells while they outlive their programs; otherwise it is nil.
var kept map[keptKey]value.Value

type keptKey struct{ name, typeText string }

// KeepGlobals makes global variables keep their values from one program
// in the general form to the next. Each call starts afresh; false ends it.
func KeepGlobals(keep bool) {
	if kept = nil; keep {
		kept = map[keptKey]value.Value{}
	}
}

// keep returns the kept cell that stands for v, which has just been named.
func keep(key keptKey, v value.Value) value.Value {
	if earlier, ok := kept[key]; ok {
		return earlier
	}
	kept[key], cellOf(v).changed = v, false
	if journal.open {
		journal.undo = append(journal.undo, func() { delete(kept, key) })
	}
	return v
}

// Kept returns the cell, of type t, of the global variable with this qualified name, if a program has made it.
func Kept(name string, t *types.Type) (cell value.Value, ok bool) {
	cell, ok = kept[keptKey{name, t.Text}]
	return cell, ok
}

// ForgetGlobal drops the global variable with this qualified name, which has been declared anew.
func ForgetGlobal(name string) {
	maps.DeleteFunc(kept, func(key keptKey, _ value.Value) bool { return key.name == name })
}

// Changed reports whether the kept global variable with this qualified name has been set.
func Changed(name string) bool {
	for key, v := range kept {
		if key.name == name && cellOf(v).changed {
			return true
		}
	}
	return false
}

// journal holds how to take back each change to a cell that is older than the open checkpoint.
var journal struct {
	open bool
	era  int // counts the checkpoints
	undo []func()
}

// Checkpoint notes the state of variables and of the random generator.
// End puts that state back, if asked to. Checkpoints do not nest.
func Checkpoint() (end func(restore bool)) {
	generator.Lock()
	defer generator.Unlock()
	drawn := *generator.PCG
	journal.open = true
	journal.era++
	return func(restore bool) {
		if restore {
			for _, undo := range journal.undo {
				undo()
			}
			generator.Lock()
			defer generator.Unlock()
			*generator.PCG = drawn
		}
		journal.open, journal.undo = false, nil
	}
}

func (c *cell) store(box value.Value) {
	if journal.open && c.era != journal.era {
		before := *c
		journal.undo = append(journal.undo, func() { *c = before })
		c.era = journal.era
	}
	c.box, c.changed = box, true
}

// A Global is a kept variable on its way to another process.
type Global struct {
	Name, Type string
	Shape      int
	Values     string // its stack, as PVS text
}

// written is the content of a box that has come from another process. It is read when the box is opened.
type written string

// ExportGlobals returns the variables that have been set, of those whose names are wanted.
func ExportGlobals(wanted func(name string) bool) (globals []Global, err error) {
	defer fault.Recover(&err)
	for key, v := range kept {
		if c := cellOf(v); c.changed && wanted(key.name) {
			b := c.box.Payload().(*box)
			text, isText := b.content.(written)
			if !isText {
				content := sym.New(sym.Options{Ground: true}).Normal(b.content.(value.Value))
				if text = written(content.String()); !content.Known() {
					return nil, fault.New("", "the value of %s cannot be written out in full", key.name)
				}
			}
			globals = append(globals, Global{key.name, key.typeText, b.shape, string(text)})
		}
	}
	return globals, nil
}

// ImportGlobals sets kept variables to what ExportGlobals gave.
func ImportGlobals(globals []Global) {
	for _, g := range globals {
		v := keep(keptKey{g.Name, g.Type}, value.Object(&cell{name: g.Name}))
		cellOf(v).store(value.Object(&box{shape: g.Shape, content: written(g.Values)}))
	}
}
