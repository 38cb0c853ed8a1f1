package main

func life(n int) int {
	const side = 48
	var g, fresh [side][side]bool
	at := func(x, y int) int {
		if g[(x+side)%side][(y+side)%side] {
			return 1
		}
		return 0
	}
	for k := range side * side {
		x, y := k/side, k%side
		g[x][y] = (x*x*7+y*y*y+x*y+n)%11 < 4
	}
	for ; n > 0; n-- {
		for k := range side * side {
			x, y := k/side, k%side
			around := at(x-1, y-1) + at(x-1, y) + at(x-1, y+1) + at(x, y-1) +
				at(x, y+1) + at(x+1, y-1) + at(x+1, y) + at(x+1, y+1)
			fresh[x][y] = around == 3 || around == 2 && g[x][y]
		}
		g = fresh
	}
	census := 0
	for k := range side * side {
		census += k * at(k/side, k)
	}
	return census
}
