package main

// tree is persistent, as in the specification: an insertion copies its path.
type tree struct {
	red         bool
	left, right *tree
	key         int
}

func (t *tree) isRed() bool    { return t != nil && t.red }
func (t *tree) blacken() *tree { return &tree{false, t.left, t.right, t.key} }

func balance(red bool, l *tree, k int, r *tree) *tree {
	switch {
	case red:
	case l.isRed() && l.left.isRed():
		return &tree{true, l.left.blacken(), &tree{false, l.right, r, k}, l.key}
	case l.isRed() && l.right.isRed():
		return &tree{true, &tree{false, l.left, l.right.left, l.key}, &tree{false, l.right.right, r, k}, l.right.key}
	case r.isRed() && r.left.isRed():
		return &tree{true, &tree{false, l, r.left.left, k}, &tree{false, r.left.right, r.right, r.key}, r.left.key}
	case r.isRed() && r.right.isRed():
		return &tree{true, &tree{false, l, r.left, k}, r.right.blacken(), r.key}
	}
	return &tree{red, l, r, k}
}

func (t *tree) place(k int) *tree {
	switch {
	case t == nil:
		return &tree{red: true, key: k}
	case k < t.key:
		return balance(t.red, t.left.place(k), t.key, t.right)
	case k > t.key:
		return balance(t.red, t.left, t.key, t.right.place(k))
	}
	return t
}

func (t *tree) weigh(depth int) int {
	if t == nil {
		return 0
	}
	return t.key*depth + t.left.weigh(depth+1) + t.right.weigh(depth+1)
}

func searchTree(n int) int {
	var t *tree
	for ; n > 0; n-- {
		t = t.place(n * 48271 % 100003).blacken()
	}
	return t.weigh(1)
}
