package lower

import (
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

// hostTheories declare the operations of the runtime's host package.
var hostTheories = []string{"pvsgo_failure", "pvsgo_control", "pvsgo_cells", "pvsgo_notation", "pvsgo_streams", "pvsgo_system"}

// pureHosts are the host operations without an effect.
var pureHosts = []string{
	"pvsgo_fail", "pvsgo_box", "pvsgo_unbox", "pvsgo_cell_name",
	"pvsgo_show", "pvsgo_parse", "pvsgo_type_name", "pvsgo_upper", "pvsgo_lower",
}

// hostPrimitive returns the Host statement for a declaration. Its Types are the type actuals.
func (l *Lowerer) hostPrimitive(ref *typed.Ref) (callee, bool) {
	d := ref.Decl
	if !slices.Contains(hostTheories, d.Theory.Name) {
		return callee{}, false
	}
	var c callee
	result := l.slot(typed.Bind(d.Params, l.marked(d, ref.Actuals)).Type(d.Type))
	if d.Arity > 0 {
		c.slots, result = result.Params, result.Result
		if _, several := d.Type.(*typed.Func).Domain.(*typed.TupleType); !several {
			c.slots = []*types.Type{l.packed(c.slots)}
		}
		c.groups = []int{len(c.slots)}
	}
	c.strict = func(b *builder, args []*ir.Var) *ir.Var {
		if d.Name == "pvsgo_fail" && args[0].Is(ir.String) {
			return b.fail(result, "%s", args[0].Def.Text)
		}
		s := &ir.Stmt{Op: ir.Host, Text: d.Name, Args: args, Effect: !slices.Contains(pureHosts, d.Name)}
		for _, a := range ref.Actuals {
			s.Types = append(s.Types, l.slotAs(a.Type, exact))
		}
		return b.append(s, result)
	}
	return c, true
}
