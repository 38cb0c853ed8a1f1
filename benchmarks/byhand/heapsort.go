package main

func heapsort(n int) int {
	a := make([]int, n)
	for i := range a {
		a[i] = (i*7919 + 13) % 65521 * (i + 101) % 1000003
	}
	sift := func(i, size int) {
		for child := 2*i + 1; child < size; i, child = child, 2*child+1 {
			if child+1 < size && a[child+1] > a[child] {
				child++
			}
			if a[child] <= a[i] {
				return
			}
			a[i], a[child] = a[child], a[i]
		}
	}
	for i := n / 2; i > 0; i-- {
		sift(i-1, n)
	}
	for size := n; size > 1; size-- {
		a[0], a[size-1] = a[size-1], a[0]
		sift(0, size-1)
	}
	digest := 0
	for _, v := range a {
		digest = (31*digest + v) % 1000000007
	}
	return digest
}
