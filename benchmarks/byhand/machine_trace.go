package main

const pageSize = 32

// A pagedMemory keeps its old versions: a write copies one page and the table of pages.
type pagedMemory [machineSize / pageSize]*[pageSize]int

func (m *pagedMemory) get(a int) int { return m[a/pageSize][a%pageSize] }

func (m *pagedMemory) with(a, v int) *pagedMemory {
	pages, page := *m, *m[a/pageSize]
	page[a%pageSize] = v
	pages[a/pageSize] = &page
	return &pages
}

type machineState struct {
	pc     int
	stack  *cell
	mem    *pagedMemory
	halted bool
}

func (s machineState) step(code []instr) machineState {
	i, m, next := code[s.pc], s.mem, (s.pc+1)%machineSize
	switch {
	case i.op == move:
		s.mem = m.with(i.a, m.get(i.b))
	case i.op == movei:
		s.mem = m.with(i.a, i.b)
	case i.op == movewind && m.get(i.a) < machineSize:
		s.mem = m.with(m.get(i.a), m.get(i.b))
	case i.op == moverind && m.get(i.b) < machineSize:
		s.mem = m.with(i.a, m.get(m.get(i.b)))
	case i.op == add:
		s.mem = m.with(i.a, m.get(i.a)+m.get(i.b))
	case i.op == sub:
		s.mem = m.with(i.a, max(m.get(i.a)-m.get(i.b), 0))
	case i.op == incr:
		s.mem = m.with(i.a, m.get(i.a)+1)
	case i.op == decr:
		s.mem = m.with(i.a, max(m.get(i.a)-1, 0))
	case i.op == jump:
		next = i.a
	case i.op == jumpz:
		if m.get(i.a) == 0 {
			next = i.b
		}
	case i.op == call:
		s.stack, next = &cell{next, s.stack}, i.a
	case i.op == ret && s.stack != nil:
		s.stack, next = s.stack.next, s.stack.value
	default:
		s.halted, next = true, s.pc
	}
	s.pc = next
	return s
}

func machineTrace(n int) int {
	var zeros pagedMemory
	for i := range zeros {
		zeros[i] = new([pageSize]int)
	}
	code, s := machineProgram(), machineState{mem: zeros.with(7, n%1000)}
	var states []machineState
	for ; n > 0 && !s.halted; n-- {
		s = s.step(code)
		states = append(states, s)
	}
	total := 0
	for _, s := range states {
		total += s.mem.get(7) + s.mem.get(500)
	}
	return total
}
