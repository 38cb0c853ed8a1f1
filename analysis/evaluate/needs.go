package evaluate

import (
	"slices"
	"strings"

	"pvsgo/runtime/host"
	"pvsgo/runtime/program"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// A form is a way to run a program in a session.
type form uint8

const (
	interpreted form = iota
	isolated         // natively, as eval does: it neither reads nor changes what the session has changed
	general          // natively in the general form, whose global variables can travel as text
)

// needs is what a program may ask of its session.
type needs struct {
	globals  []string // by qualified name, exceptions included
	variable bool     // some global is not an exception
	stores   bool
	acts     bool // it has an effect that would show if it happened twice
	commands bool // it may run a command of the system
	loops    bool // the spec's own code loops or recurses, so it may take long
	streams  bool // it mentions a stream that a spec opens
	bound    bool // a global may hold what cannot leave this process
}

func survey(p *ir.Program) (n needs) {
	for _, f := range p.Funcs() {
		n.loops = n.loops || !f.Library && f.Recursive()
		f.Body.Walk(func(s *ir.Stmt) {
			n.loops = n.loops || !f.Library && s.Op == ir.Loop
			if s.Op != ir.Host {
				return
			}
			n.commands = n.commands || s.Text == "pvsgo_shell"
			switch s.Text {
			case host.NameCell:
				n.noteGlobal(f, s)
			case "pvsgo_cell_store":
				n.stores = true
			case "pvsgo_try_box": // PVSio's while and for
				n.loops = true
			case "pvsgo_write", "pvsgo_take", "pvsgo_open", "pvsgo_close", "pvsgo_move", "pvsgo_rename", "pvsgo_shell", "pvsgo_sleep":
				n.acts, n.streams = true, true
			case "pvsgo_peek", "pvsgo_open?", "pvsgo_size", "pvsgo_tell":
				n.streams = true
			}
		})
	}
	return n
}

// noteGlobal takes the statement of f that names a global. What f boxes on the way tells its type.
func (n *needs) noteGlobal(f *ir.Func, naming *ir.Stmt) {
	if name := naming.Args[1]; name.Is(ir.String) {
		n.globals = append(n.globals, name.Def.Text)
	} else {
		n.bound = true
	}
	if strings.HasPrefix(naming.Dst().Type.Text, "pvsgo_cell[Exception_") {
		return
	}
	n.variable = true
	for _, callee := range ir.Reachable(f) {
		callee.Body.Walk(func(s *ir.Stmt) {
			switch {
			case s.Op != ir.Host || s.Text == host.NameCell || s.Text == "pvsgo_cell_make":
			case s.Text == "pvsgo_box":
				n.bound = n.bound || !travels(s.Types[0], map[*types.Type]bool{})
			case s.Effect: // another process could not make the same first value
				n.bound, n.stores = true, true
			}
		})
	}
}

func isStream(t *types.Type) bool {
	return slices.ContainsFunc(t.Fields, func(f types.Field) bool { return f.Name == "pvsgo_id" })
}

func holdsStream(t *types.Type) bool { return t.Contains(isStream) }

// mostCells is the size of the largest array that travels between processes.
const mostCells = 1 << 20

// travels reports whether each value of t can be written as text and read back elsewhere.
func travels(t *types.Type, seen map[*types.Type]bool) bool {
	if seen[t] || t.Notation == types.String {
		return true
	}
	seen[t] = true
	if t.Kind == types.Opaque || isStream(t) {
		return false
	}
	if t.Kind == types.Func {
		index := t.Params[0]
		if len(t.Params) > 1 || !index.Scalar() || index.Kind == types.Number && (!index.Word() || uint64(index.Hi.Int64()-index.Lo.Int64()) >= mostCells) {
			return false
		}
	}
	return !slices.ContainsFunc(t.Parts(), func(part *types.Type) bool { return !travels(part, seen) })
}

// nativeForm returns the fastest form in which a program leaves the session as the interpreter would.
func (s *Session) nativeForm(n needs, o program.Options) form {
	switch {
	case n.streams && s.streamsNamed:
		return interpreted
	case !(n.variable && n.stores) && !slices.ContainsFunc(n.globals, host.Changed):
		return isolated
	case n.bound || o.Symbolic:
		return interpreted
	}
	return general
}
