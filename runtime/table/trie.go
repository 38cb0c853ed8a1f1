package table

import (
	"math/bits"
	"slices"
)

const (
	digitBits = 4
	fanout    = 1 << digitBits
)

// A node is a leaf or a branch of a persistent trie over 64-bit paths, read from
// the top digit down. A branch stands only where paths part, so depth follows
// the number of leaves and never exceeds 16. The nil node is the empty trie.
//
// A frozen node never changes, and all below it are frozen. Any other node
// belongs to one table, which updates it in place.
//
// The trie is not generic, so that Go compiles it once and not for each cell type.
type node struct {
	path     uint64         // of a leaf; for a branch, that of some leaf below it
	children *[fanout]*node // nil for a leaf
	content  any            // of a leaf: a cell (a *T), or a bucket
	shift    uint8          // of a branch: where its digit lies in a path
	frozen   bool
}

// A bucket lists the cells whose keys have one hash. It is never changed.
type bucket []keyedCell

type keyedCell struct {
	key  Key
	cell any
}

// pathOf keeps the order of indexes, and indexOf undoes it.
func pathOf(i int64) uint64     { return uint64(i) ^ 1<<63 }
func indexOf(path uint64) int64 { return int64(path ^ 1<<63) }

func newBranch(path uint64, shift uint8) *node {
	both := new(struct {
		node
		room [fanout]*node
	})
	both.path, both.shift, both.children = path, shift, &both.room
	return &both.node
}

func (n *node) child(path uint64) **node { return &n.children[path>>(n.shift&63)%fanout] }

// covers reports whether the leaf for path is n, or belongs below n.
func (n *node) covers(path uint64) bool {
	if n.children == nil {
		return n.path == path
	}
	return (n.path^path)>>n.shift < fanout
}

// leafAt returns the leaf for path, or nil.
func (n *node) leafAt(path uint64) *node {
	for n != nil && n.children != nil {
		n = *n.child(path)
	}
	if n == nil || n.path != path {
		return nil
	}
	return n
}

// find returns the content at path, or nil.
func (n *node) find(path uint64) any {
	if n = n.leafAt(path); n == nil {
		return nil
	}
	return n.content
}

// claim returns a leaf for path that may be written, copying the frozen nodes
// above it. The leaf has content only if it could be written already.
func claim(link **node, path uint64) *node {
	for {
		n := *link
		switch {
		case n == nil || n.frozen && n.children == nil && n.path == path:
			*link = &node{path: path}
			return *link
		case !n.covers(path):
			*link = newBranch(path, uint8(bits.Len64(n.path^path)-1)&^(digitBits-1))
			*(*link).child(n.path) = n
		case n.children == nil:
			return n
		case n.frozen:
			*link = newBranch(n.path, n.shift)
			*(*link).children = *n.children
		}
		link = (*link).child(path)
	}
}

// freeze freezes n, and passes each cell that was not yet frozen to visit.
func (n *node) freeze(visit func(cell any)) {
	if n == nil || n.frozen {
		return
	}
	n.frozen = true
	if n.children != nil {
		for _, child := range n.children {
			if child != nil && !child.frozen {
				child.freeze(visit)
			}
		}
	} else if cells, ok := n.content.(bucket); ok {
		for _, c := range cells {
			visit(c.cell)
		}
	} else {
		visit(n.content)
	}
}

// leaves visits the leaves in the order of their paths, until visit returns false.
func (n *node) leaves(visit func(*node) bool) bool {
	if n == nil {
		return true
	}
	if n.children == nil {
		return visit(n)
	}
	for _, child := range n.children {
		if child != nil && !child.leaves(visit) {
			return false
		}
	}
	return true
}

// height orders nodes by how many paths they cover.
func (n *node) height() int {
	if n.children == nil {
		return -1
	}
	return int(n.shift)
}

// differingPaths visits, in order, the paths at which a and b do not hold the same leaf.
func differingPaths(a, b *node, visit func(path uint64)) {
	if a == b {
		return
	}
	if a == nil || b != nil && a.height() < b.height() {
		a, b = b, a
	}
	switch {
	case b != nil && !a.covers(b.path):
		if b.path < a.path {
			a, b = b, a
		}
		differingPaths(a, nil, visit)
		differingPaths(b, nil, visit)
	case a.children == nil:
		visit(a.path)
	default:
		var others [fanout]*node
		if b != nil && b.height() == a.height() {
			others = *b.children
		} else if b != nil {
			others[b.path>>a.shift%fanout] = b
		}
		for digit, child := range a.children {
			differingPaths(child, others[digit], visit)
		}
	}
}

func (n *node) bucketAt(hash uint64) bucket {
	cells, _ := n.find(hash).(bucket)
	return cells
}

// find returns the cell for k, or nil.
func (b bucket) find(k Key) any {
	for _, c := range b {
		if c.key.Equal(k) {
			return c.cell
		}
	}
	return nil
}

func putKeyed(root **node, k Key, cell any) {
	hash := k.Hash()
	others := slices.DeleteFunc(slices.Clone((*root).bucketAt(hash)), func(c keyedCell) bool { return c.key.Equal(k) })
	claim(root, hash).content = append(others, keyedCell{k, cell})
}
