package main

func risc(n int) int {
	asm := func(op, d, a, b, k uint32) uint32 { return op<<28 | d<<24 | a<<20 | b<<16 | k }
	ram := [4096]uint32{
		asm(3, 1, 1, 0, 40503), asm(2, 1, 1, 0, 12345), asm(4, 2, 1, 0, 65535),
		asm(5, 3, 2, 0, 0), asm(5, 4, 2, 0, 1), asm(7, 0, 3, 4, 8),
		asm(6, 0, 2, 3, 1), asm(6, 0, 2, 4, 0), asm(0, 5, 5, 3, 0),
		asm(1, 6, 1, 5, 0), asm(6, 0, 5, 6, 7), asm(8, 0, 0, 0, 0),
	}
	r := [16]uint32{1: uint32(n)}
	for pc := uint32(0); n > 0; n-- {
		w := ram[pc]
		d, a, b, k := w>>24&15, r[w>>20&15], r[w>>16&15], w&65535
		pc = (pc + 1) % 4096
		switch w >> 28 {
		case 0:
			r[d] = a + b
		case 1:
			r[d] = a - b
		case 2:
			r[d] = a + k
		case 3:
			r[d] = a * k
		case 4:
			r[d] = a / (k + 1)
		case 5:
			r[d] = ram[2048+(a+k)%2048]
		case 6:
			ram[2048+(a+k)%2048] = b
		case 7:
			if a < b {
				pc = k % 4096
			}
		default:
			pc = k % 4096
		}
		r[0] = 0
	}
	return int(r[5])
}
