package emit

import (
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"pvsgo/runtime/host"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// The host takes and gives value.Values, but for what is in a box, which keeps its Go type.

// hostOp returns the package variable that describes s to the runtime.
func (w *function) hostOp(s *ir.Stmt) expr {
	if s.Pos.IsValid() {
		w.calls = s.Pos // a fault in the library is traced through this line
	}
	op, site := s.HostOp(), w.site(s.Pos)
	return w.variable(camel(strings.TrimPrefix(op.Name, "pvsgo_"))+"Op", s, func() expr {
		fields := []jen.Code{field("Name", jen.Lit(op.Name)), field("Site", site.code), field("Result", w.descriptor(op.Result).code)}
		if w.general && !s.Effect {
			fields = append(fields, field("Text", jen.Lit(op.Text)))
		}
		if op.Groups != nil {
			fields = append(fields, field("Groups", ints(op.Groups)))
		}
		if op.Subject != nil {
			fields = append(fields, field("Subject", w.descriptor(op.Subject).code))
		}
		if op.Shape != 0 {
			fields = append(fields, field("Shape", jen.Lit(op.Shape)))
		}
		return call(w.rt("host", "New"), atom(w.rt("host", "Op").Values(fields...)))
	})
}

// steppers names the functions for the operations whose operands are closures from box to box.
var steppers = map[string]string{"pvsgo_try_box": "Try", "pvsgo_finally_box": "Finally"}

func (w *function) groundHost(s *ir.Stmt) expr {
	if s.Binds() {
		return w.groundBound(s)
	}
	t := s.Dst().Type
	if name := steppers[s.Text]; name != "" {
		return call(w.rt("host", name), w.all(s.Args)...)
	}
	switch boxed := s.Boxed(); {
	case s.Text == host.Suspects || s.Text == host.Exhausted: // the arrays are too large to be encoded
		x := s.Args
		return w.decode(call(w.rt("host", "Compare"), w.hostOp(s), w.use(x[0]), w.use(x[1]), w.number(x[2]), w.number(x[3]), w.number(x[4])), t)
	case boxed == s.Dst():
		content := w.hostOp(s).method("Unbox", w.use(s.Args[0])).at(precAtom).Assert(w.goType(inBox(t)))
		if t.Kind == types.Number {
			return w.represent(atom(content), inNum, storageOf(t))
		}
		return atom(content)
	case boxed != nil:
		return w.hostOp(s).method("Box", w.into(boxed, inBox(boxed.Type)))
	}
	return w.decode(w.hostCall(s), t)
}

func (w *function) hostCall(s *ir.Stmt) expr {
	var args []expr
	for _, arg := range s.Args {
		args = append(args, w.hostOperand(arg))
	}
	return w.hostOp(s).method("Ground", args...)
}

// inBox returns the type at which a value of type t is boxed.
func inBox(t *types.Type) *types.Type {
	if t.Kind == types.Number {
		return types.Real
	}
	return t
}

// hostOperand spares a string its conversion if it is a constant, or comes straight from the host.
func (w *function) hostOperand(v *ir.Var) expr {
	switch {
	case v.Is(ir.String):
		return w.variable("hostText", [2]any{v.Type, v.Def.Text}, func() expr {
			return call(w.rt("program", "Shared"), call(w.rt("value", "String"), w.descriptor(v.Type), text(v.Def.Text)))
		})
	case v.Is(ir.Host) && v.Type.Notation == types.String && v.Def.Boxed() == nil && w.nested[v.Def]:
		return w.hostCall(v.Def)
	}
	return w.encode(w.use(v), v.Type)
}

func (w *function) generalHost(s *ir.Stmt) expr {
	return w.hostOp(s).method("General", append([]expr{context}, w.all(s.Args)...)...)
}

// hasHostEffect reports whether s is an effect of PVSio's, and not the call of a binding.
func hasHostEffect(s *ir.Stmt) bool { return s.Op == ir.Host && s.Effect && !s.Binds() }

// printAtOnce keeps a package's output from waiting in a buffer, which its user's main would not flush.
func (e *emitter) printAtOnce() {
	if slices.ContainsFunc(e.program.Funcs(), func(f *ir.Func) bool { return f.Body.Has(hasHostEffect) }) {
		e.support.Line().Func().Id("init").Params().Block(e.rt("host", "WriteAtOnce").Call())
	}
}
