package main

// A cell is one link of a list. Sorting relinks cells, and copies none.
type cell struct {
	value int
	next  *cell
}

func merge(a, b *cell) *cell {
	var head cell
	last := &head
	for ; a != nil && b != nil; last = last.next {
		if a.value <= b.value {
			last.next, a = a, a.next
		} else {
			last.next, b = b, b.next
		}
	}
	if last.next = a; a == nil {
		last.next = b
	}
	return head.next
}

func sorted(l *cell) *cell {
	if l == nil || l.next == nil {
		return l
	}
	var a, b *cell
	for l != nil {
		rest := l.next
		l.next = b
		l, a, b = rest, l, a
	}
	return merge(sorted(a), sorted(b))
}

func lists(n int) int {
	digest := 0
	for round := 100; round > 0; round-- {
		var head cell
		last, seed := &head, round
		for range n {
			last.next = &cell{value: seed % 10007}
			last, seed = last.next, (seed*75+74)%65537
		}
		var reversed *cell
		for l := sorted(head.next); l != nil; l = l.next {
			if v := 3*l.value + round; v%2 == 0 {
				reversed = &cell{v, reversed}
			}
		}
		for l := reversed; l != nil; l = l.next {
			digest = (digest*31 + l.value) % 1000003
		}
	}
	return digest
}
