package main

const machineSize = 1024

const (
	halt = iota
	move
	movei
	movewind
	moverind
	add
	sub
	incr
	decr
	jump
	jumpz
	call
	ret
)

type instr struct{ op, a, b int }

func machineProgram() []instr {
	code := make([]instr, machineSize)
	copy(code, []instr{
		{jump, 14, 0}, {halt, 0, 0}, {move, 4, 1}, {sub, 4, 2}, {jumpz, 4, 12}, {incr, 2, 0},
		{moverind, 4, 2}, {moverind, 5, 3}, {sub, 5, 4}, {jumpz, 5, 2}, {move, 3, 2}, {jump, 2, 0},
		{ret, 0, 0}, {halt, 0, 0}, {movei, 6, 16}, {movei, 9, 389}, {add, 7, 9}, {move, 8, 7},
		{movei, 10, 1008}, {sub, 8, 10}, {jumpz, 8, 23}, {move, 7, 8}, {decr, 7, 0},
		{movewind, 6, 7}, {incr, 6, 0}, {movei, 8, 1001}, {sub, 8, 6}, {jumpz, 8, 29}, {jump, 16, 0},
		{movei, 1, 1000}, {movei, 2, 16}, {movei, 3, 16}, {call, 2, 0}, {add, 11, 3}, {jump, 14, 0},
	})
	return code
}

// The estimate against PVSio takes the time of this loop as its yardstick, so leave it as it is.
func machineLoop(n int) int {
	code := machineProgram()
	mem := make([]int, machineSize)
	mem[7] = n % 1000
	var stack []int
	pc := 0
run:
	for ; n > 0; n-- {
		i, next := code[pc], (pc+1)%machineSize
		switch i.op {
		case move:
			mem[i.a] = mem[i.b]
		case movei:
			mem[i.a] = i.b
		case movewind:
			if mem[i.a] >= machineSize {
				break run
			}
			mem[mem[i.a]] = mem[i.b]
		case moverind:
			if mem[i.b] >= machineSize {
				break run
			}
			mem[i.a] = mem[mem[i.b]]
		case add:
			mem[i.a] += mem[i.b]
		case sub:
			mem[i.a] = max(mem[i.a]-mem[i.b], 0)
		case incr:
			mem[i.a]++
		case decr:
			mem[i.a] = max(mem[i.a]-1, 0)
		case jump:
			next = i.a
		case jumpz:
			if mem[i.a] == 0 {
				next = i.b
			}
		case call:
			stack, next = append(stack, next), i.a
		case ret:
			if len(stack) == 0 {
				break run
			}
			stack, next = stack[:len(stack)-1], stack[len(stack)-1]
		default:
			break run
		}
		pc = next
	}
	return 1024*mem[11] + pc
}
