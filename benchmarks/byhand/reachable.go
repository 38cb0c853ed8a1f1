package main

func reachable(n int) int {
	const vertices = 1000
	total := 0
	var work []int
	for graph := n; graph > 0; graph-- {
		var seen [vertices]bool
		for work = append(work, 1, 0); len(work) > 0; {
			v := work[len(work)-1]
			work = work[:len(work)-1]
			if !seen[v] && (v+graph)%13 != 0 {
				seen[v] = true
				work = append(work, (v/3+7*graph)%vertices, (6*v+1)%vertices, (v*v+graph)%vertices)
			}
		}
		for _, reached := range seen {
			if reached {
				total++
			}
		}
	}
	return total
}
