package main

func queens(n int) int { return solutions(make([]int, n), 0) }

func solutions(board []int, row int) (count int) {
	if row == len(board) {
		return 1
	}
columns:
	for col := range board {
		for r, c := range board[:row] {
			if c == col || max(c-col, col-c) == row-r {
				continue columns
			}
		}
		board[row] = col
		count += solutions(board, row+1)
	}
	return count
}
