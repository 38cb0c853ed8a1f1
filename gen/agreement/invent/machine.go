package invent

// declareMachine declares a loop that fetches instructions and dispatches on them,
// and a program for it, since the compiler specialises such a loop to its program.
func (g *inventor) declareMachine() {
	last := int64(2 + g.IntN(7))
	address := span(0, last)
	opcode := g.named(&typ{kind: enumeration, labels: some(5+g.IntN(2), g.globals.next)})
	instruction := g.named(&typ{kind: record, labels: some(2, g.globals.next), parts: []*typ{opcode, address}})
	code := g.named(&typ{kind: array, domain: []*typ{address}, parts: []*typ{instruction}})
	program := &function{name: g.globals.next(), result: code}
	g.define(program, func([]variable) *expr {
		return node(nil, code, " = [: ", joined(some(int(last)+1, func() *expr { return g.build(instruction, 1) })...), " :]")
	})

	data := some(1+g.IntN(g.scaled(1, 3)), func() *typ { return pick(g, intType, g.anyType()) })
	state := g.named(&typ{kind: tuple, parts: append([]*typ{address, boolType}, data...)})
	run := &function{
		name: g.globals.next(), params: append([]*typ{natType, code}, state.parts...), result: state,
		counts: true, usual: map[int]string{1: program.name, 2: "0", 3: "FALSE"},
	}
	g.define(run, func(params []variable) *expr {
		fuel, text, pc, halted := params[0].name, params[1], params[2], params[3]
		fetched := node(instruction, text.name, "(", pc.name, ")")
		step := g.let(state, address, node(address, fetched, instruction.selector(1)), func(target variable) *expr {
			var ways []*expr
			for _, label := range opcode.labels {
				nextText, nextHalted := text.expr(), halted.expr()
				nextPC := node(address, "mod(", pc.name, " + 1, ", last+1, ")")
				switch g.IntN(16) {
				case 0, 7:
					nextText = g.changed(text, 2)
				case 1, 8, 9:
					nextHalted = pick(g, g.expr(boolType, 1), node(boolType, "(", fuel, " < 7)"))
					nextPC = pick(g, nextPC, simplest(address))
				case 2:
					nextPC = g.expr(address, 1)
				case 3:
					nextPC = target.expr()
				case 4, 5, 6:
					nextPC = node(address, "(IF ", g.expr(boolType, 1), " THEN ", target.name, " ELSE ", nextPC, " ENDIF)")
				}
				args := append([]*expr{node(nil, fuel, " - 1"), nextText, nextPC, nextHalted}, g.effect(params[4:])...)
				ways = append(ways, node(nil, "\n    ", label, ": ", applied(state, run.name, args)))
			}
			return node(state, "CASES ", fetched, instruction.selector(0), " OF ", joined(ways...), " ENDCASES")
		})
		var parts []*expr
		for _, v := range params[2:] {
			parts = append(parts, v.expr())
		}
		return node(nil, "RECURSIVE ", state, " = IF ", fuel, " = 0 OR ", halted.name, " THEN (", joined(parts...), ") ELSE ", step, " ENDIF MEASURE ", fuel)
	})
	g.functions = append(g.functions, run, run) // so that the entry is likely to call it
}

// effect returns what an instruction does to the data.
func (g *inventor) effect(data []variable) (values []*expr) {
	if g.Large {
		return g.next(data)
	}
	for _, v := range data {
		if v.typ == intType {
			values = append(values, node(intType, "(", pick(g, "", "", "-"), v.name, " + ", g.marker(), ")"))
		} else {
			values = append(values, g.changed(v, 0))
		}
	}
	return values
}
