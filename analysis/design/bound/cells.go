package bound

import (
	"strconv"

	"pvsgo/translate/typed"
)

// callAndRead charges a call of d on general arguments, and a read of each cell of the arrays that it returns.
func (a *analyzer) callAndRead(d *typed.Decl) {
	args, cells := a.parameters(d), constant(1)
	in := formals(d, args)
	lists, body := parameterLists(d)
	for i, list := range lists {
		at := len(d.Params) + i
		if d.Arity > 0 && i >= d.Arity { // the body is a LAMBDA, and these are its indices
			if count, index := a.members(typed.DomainOf(list), in); count != nil {
				cells, args.parts[strconv.Itoa(at)] = cells.times(count), index
			}
		}
		in = in.withAll(list, args.item(at))
	}
	a.repeat(cells, func() { a.read(body.Type(), a.call(d, args), in) })
}

// read charges the work that the LAMBDAs in v have put off.
func (a *analyzer) read(t typed.Type, v *value, in *scope) {
	if f, ok := typed.Base(t).(*typed.Func); ok && v.apply != nil {
		if count, index := a.members(f.Domain, in); count != nil {
			a.repeat(count, func() { a.read(f.Range, v.apply(index), in.with(f.Var, index)) })
		}
	}
	for _, field := range fieldsOf(t) {
		if part := v.parts[field.Name]; part != nil {
			a.read(field.Type, part, in)
			in = in.with(field.Var, part)
		}
	}
}

// repeat charges the steps of round so many times.
func (a *analyzer) repeat(rounds poly, round func()) {
	steps := a.steps
	a.steps = constant(1)
	round()
	each := a.steps
	a.steps = steps
	a.charge(rounds.times(each))
}
