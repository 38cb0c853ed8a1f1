package main

// A sparseMemory holds words in pages of 4 KB, which are made when first written.
type sparseMemory map[uint32]*[1024]uint32

func (m sparseMemory) word(at uint32) uint32 {
	if page := m[at>>12]; page != nil {
		return page[at>>2&1023]
	}
	return 0
}

func (m sparseMemory) load(at, funct uint32) uint32 {
	w := m.word(at)
	switch part := w >> (at & 3 * 8); funct {
	case 0:
		return uint32(int8(part))
	case 1:
		return uint32(int16(part))
	case 4:
		return uint32(uint8(part))
	case 5:
		return uint32(uint16(part))
	}
	return w
}

func (m sparseMemory) store(at, funct, v uint32) {
	page := m[at>>12]
	if page == nil {
		page = new([1024]uint32)
		m[at>>12] = page
	}
	w := &page[at>>2&1023]
	if funct < 2 {
		low := at & 3 * 8
		mask := uint32(1<<(8*(funct+1))-1) << low
		v = *w&^mask | v<<low&mask
	}
	*w = v
}

func alu(funct uint32, alternate bool, a, b uint32) uint32 {
	switch funct {
	case 0:
		if alternate {
			return a - b
		}
		return a + b
	case 1:
		return a << (b & 31)
	case 2, 3:
		if taken(2*funct, a, b) {
			return 1
		}
		return 0
	case 4:
		return a ^ b
	case 5:
		if alternate {
			return uint32(int32(a) >> (b & 31))
		}
		return a >> (b & 31)
	case 6:
		return a | b
	}
	return a & b
}

func taken(funct, a, b uint32) bool {
	switch funct {
	case 0:
		return a == b
	case 1:
		return a != b
	case 4:
		return int32(a) < int32(b)
	case 5:
		return int32(a) >= int32(b)
	case 6:
		return a < b
	}
	return a >= b
}

// rv32iText is the program that rv32i.pvs lists.
var rv32iText = []uint32{
	0x80000137, 0xC0000437, 0x000404B7, 0xFFC48493, 0x03C000EF, 0x009572B3, 0x008282B3, 0x0002A303,
	0x00A35463, 0x00A2A023, 0x00128383, 0x00790933, 0x0022D383, 0x0123BE33, 0x41C90933, 0x40755393,
	0x007281A3, 0x00694933, 0xFC9FF06F, 0xFFC10113, 0x01212023, 0x00D51913, 0x01254533, 0x01155913,
	0x01254533, 0x00551913, 0x01254533, 0x00012903, 0x00410113, 0x00008067,
}

func rv32i(n int) int {
	mem, pc, x := sparseMemory{}, uint32(0x10000), [32]uint32{10: uint32(n)}
	for i, w := range rv32iText {
		mem.store(pc+4*uint32(i), 2, w)
	}
run:
	for ; n > 0; n-- {
		w := mem.word(pc)
		rd, funct, a, b := w>>7&31, w>>12&7, x[w>>15&31], x[w>>20&31]
		imm, alternate, next := uint32(int32(w)>>20), w>>30&1 == 1, pc+4
		switch w & 127 {
		case 0x33:
			x[rd] = alu(funct, alternate, a, b)
		case 0x13:
			x[rd] = alu(funct, funct == 5 && alternate, a, imm)
		case 0x03:
			x[rd] = mem.load(a+imm, funct)
		case 0x23:
			mem.store(a+(imm&^31|rd), funct, b)
		case 0x63:
			if taken(funct, a, b) {
				next = pc + (imm&^0x81F | rd&1<<11 | rd&30)
			}
		case 0x6F:
			x[rd], next = next, pc+(imm&^0xFF801|w&0xFF000|imm&1<<11)
		case 0x67:
			x[rd], next = next, (a+imm)&^1
		case 0x37:
			x[rd] = w &^ 0xFFF
		case 0x17:
			x[rd] = pc + w&^0xFFF
		case 0x0F:
		default:
			break run
		}
		x[0], pc = 0, next
	}
	return int(x[18]) + int(x[6]) + int(pc)
}
