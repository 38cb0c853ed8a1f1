package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"pvsgo/parser/source"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// fixedSize returns how many cells every table of type t has, or 0 if that varies.
func fixedSize(t *types.Type) int64 {
	const maxFixed = 1 << 27
	switch index := t.Params[0]; {
	case index.Kind != types.Number:
		return int64(len(index.Constructors))
	case index.Word() && index.Lo.Sign() == 0 && index.Hi.Int64() < maxFixed:
		return max(index.Hi.Int64()+1, 0)
	}
	return 0
}

// inBounds reports whether the index of a Load or a Store needs no test.
func inBounds(s *ir.Stmt) bool { return fixedSize(s.Args[0].Type) > 0 }

// flat takes the cells of each table, and tests that they are all there.
func (w *function) flat(s *ir.Stmt) (test expr) {
	if w.cells == nil {
		w.cells = map[*ir.Var]expr{}
	}
	for i, t := range s.Args {
		taken := call(w.rt("table", "Readable"), w.use(t))
		if slices.Contains(s.Cases[0], i) {
			taken = w.use(t).method("Writable")
		}
		cells := w.define(t.Name+"_cells", taken, source.Pos{})
		cells.read, w.cells[t] = true, cells.expr()
		there := binary(convert("len", cells.expr()), ">", integer(0))
		if size := fixedSize(t.Type); size > 0 {
			there = binary(convert("len", cells.expr()), "==", integer(size))
		}
		if i > 0 {
			there = binary(test, "&&", there)
		}
		test = there
	}
	return test
}

// cell returns the element that a Load or a Store refers to.
func (w *function) cell(s *ir.Stmt) expr {
	cells, index := w.cells[s.Args[0]], s.Args[1]
	if index.Type.Kind != types.Number {
		return atom(cells.at(precAtom).Index(w.ordinal(w.use(index), index.Type).code))
	}
	at := w.word(index)
	if !inBounds(s) {
		size := convert("len", cells)
		missing := not(w.number(index).method("Below", convert("uint64", size)))
		if at.untyped { // Go refuses a negative constant as an index
			at = w.define("i", at, source.Pos{}).expr()
			at.local.read = true
		}
		if index.Type.Word() {
			missing = binary(convert("uint64", at), ">=", convert("uint64", size))
		}
		w.addAt(s.Pos, jen.If(missing.code).Block(
			w.lineDirective(s.Pos), jen.Panic(call(w.rt("table", "Outside"), w.number(index), size, w.site(s.Pos)).code)))
	}
	return atom(cells.at(precAtom).Index(at.code))
}

func (w *function) store(s *ir.Stmt) {
	t := s.Args[0].Type.Result
	w.addAt(s.Pos, jen.Add(w.cell(s).code).Op("=").Add(toCell(w.into(s.Args[2], t), t).code))
}
