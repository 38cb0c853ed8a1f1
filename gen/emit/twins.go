package emit

// A word form has types of its own. One that is stored just as the exact form's is its twin:
// it gets the same Go type, and its values cross between the forms as they are. Other records
// and arrays are converted. A word form with any other difference is not used.

import (
	"maps"
	"slices"

	"github.com/dave/jennifer/jen"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// matchWordForms finds the twins, and drops the word forms that cannot serve.
func (e *emitter) matchWordForms() {
	p := e.program
	for i, f := range p.Entries {
		if f.Words == nil {
			continue
		}
		serves := e.convertible(f.Result, f.Words.Result)
		for j, param := range f.Body.Params {
			words := f.Words.Body.Params[j].Type
			serves = serves && e.convertible(param.Type, words) && !(p.Exported(i) && e.convertsRows(words))
		}
		if !serves {
			f.Words = nil
		}
	}
	if m := p.API.Machine; m != nil {
		if step, run := p.Entries[m.Step], p.Entries[m.Run]; step.Words == nil || run.Words == nil {
			step.Words, run.Words = nil, nil
		}
	}
}

func (e *emitter) convertible(exact, words *types.Type) bool {
	if pairs := map[*types.Type]*types.Type{}; e.alike(exact, words, pairs) {
		maps.Copy(e.twins, pairs)
		return true
	}
	switch {
	case exact.Kind != words.Kind:
		return false
	case exact.Kind == types.Record:
		return slices.EqualFunc(exact.Parts(), words.Parts(), e.convertible)
	case e.program.Tables[exact] && e.program.Tables[words]:
		return e.convertible(exact.Result, words.Result)
	}
	return exact.Kind == types.Number
}

// alike reports whether the types are stored alike, given that the pairs are.
func (e *emitter) alike(exact, words *types.Type, pairs map[*types.Type]*types.Type) bool {
	switch p := e.program; {
	case exact.Kind != words.Kind || p.Tables[exact] != p.Tables[words] || p.Recycled[exact] != p.Recycled[words]:
		return false
	case exact.Kind == types.Number:
		return exact.Includes(words) && words.Includes(exact) && isVector(exact) == isVector(words)
	case exact == words || pairs[words] == exact:
		return true
	}
	pairs[words] = exact
	return slices.EqualFunc(exact.Parts(), words.Parts(), func(a, b *types.Type) bool { return e.alike(a, b, pairs) })
}

// converts reports whether words is an array type whose values are copied on their way in.
func (e *emitter) converts(words *types.Type) bool {
	return e.program.Tables[words] && e.twins[words] == nil
}

// convertsRows reports whether that takes more time than the sizes of the outermost arrays tell.
func (e *emitter) convertsRows(words *types.Type) bool {
	return words.Contains(func(t *types.Type) bool { return e.converts(t) && t.Result.Contains(e.converts) })
}

// converted returns x, of the type from, at the type to. It may fault only if to is a word form's.
func (e *emitter) converted(x expr, from, to *types.Type) expr {
	switch {
	case from == to || e.twins[from] == to || e.twins[to] == from:
		return x
	case from.Kind == types.Number && storageOf(from) == inNum && to.Word() && !to.Includes(from):
		return call(e.rt("num", "Narrow"), x, integer(to.Lo.Int64()), integer(to.Hi.Int64()), text(to.Text), text(""))
	case from.Kind == types.Number:
		return e.represent(x, storageOf(from), storageOf(to))
	}
	verb, maker := "exact", e.rt("program", "Viewed")
	if e.inWords[to] {
		verb, maker = "wordsOf", e.rt("table", "Copy")
	}
	return call(jen.Id(e.once([2]*types.Type{from, to}, verb+typeName(from), func(name string) jen.Code {
		var result expr
		if x := ident("x"); from.Kind == types.Record {
			var fields []expr
			for i, f := range from.Fields {
				fields = append(fields, e.converted(e.fieldOf(x, from, i), f.Type, to.Fields[i].Type))
			}
			result = e.record(to, fields)
		} else {
			cell := toCell(e.converted(fromCell(x, from.Result), from.Result, to.Result), to.Result)
			rule := jen.Func().Params(jen.Id("x").Add(e.cellType(from.Result))).Add(e.cellType(to.Result)).Block(returning(cell)...)
			result = call(maker, x, atom(rule), e.cellSharer(to.Result))
		}
		return jen.Func().Id(name).Params(jen.Id("x").Add(e.goType(from))).Add(e.goType(to)).Block(returning(result)...)
	})), x)
}

// attemptWords returns the statement that tries the word form of the export f. If that means copying
// arrays, it is tried only where they are small, or the MEASURE promises a run that pays for it.
func (e *emitter) attemptWords(f *ir.Func, args []expr, fuel int, use func(expr) jen.Code) jen.Code {
	var converted []expr
	budget := []expr{call(e.rt("num", "Int"), integer(0))}
	for i, param := range f.Body.Params {
		words := f.Words.Body.Params[i].Type
		converted = append(converted, e.converted(args[i], param.Type, words))
		e.eachArray(args[i], words, func(array expr, t *types.Type) {
			if e.converts(t) {
				budget = append(budget, call(e.rt("table", "Size"), array))
			}
		})
		if i == fuel && param.Type.Kind == types.Number {
			budget[0] = e.represent(args[i], storageOf(param.Type), inNum)
		}
	}
	attempt := e.attempt(e.goType(f.Result), e.converted(e.callGround(nil, f.Words, converted), f.Words.Result, f.Result), use)
	if len(budget) == 1 {
		return attempt
	}
	return jen.If(call(e.rt("program", "Affords"), budget...).code).Block(attempt)
}
