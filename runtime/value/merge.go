package value

import "pvsgo/runtime/types"

// A Reader applies a function to a known key, without raising a fault.
type Reader func(f, key Value) Value

// If returns IF cond THEN a ELSE b ENDIF. It is Merge with no Reader.
func If(cond, a, b Value) Value { return Merge(cond, a, b, nil) }

// Merge returns IF cond THEN a ELSE b ENDIF, with the condition pushed into the parts that
// differ. Where one of two tables leaves a cell to its base, read gives that cell; if read
// is nil, such tables stay under an IF term, as closures do.
func Merge(cond, a, b Value, read Reader) Value {
	switch {
	case cond.IsAbsent():
		return Absent
	case a == b || b.IsAbsent() && cond != False || cond == True:
		return a
	case a.IsAbsent() || cond == False:
		return b
	case cond.p.op == OpNot:
		cond, a, b = cond.p.parts[0], b, a
	}
	if a.Op() == OpIf && a.p.parts[0] == cond {
		return Merge(cond, a.p.parts[1], b, read)
	}
	if b.Op() == OpIf && b.p.parts[0] == cond {
		return Merge(cond, a, b.p.parts[2], read)
	}
	t := a.Type()
	switch kind := a.Kind(); {
	case kind == b.Kind() && (kind == KindRecord || kind == KindData && a.n == b.n):
		return mergeParts(cond, a, b, read)
	case t.Kind == types.Func:
		if merged, ok := mergeTables(cond, a, b, read); ok {
			return merged
		}
	case a.Same(b):
		return a
	case t.Kind == types.Number:
		t = numberType(whole(a) && whole(b))
	case t.Kind == types.Bool:
		switch {
		case a == True || a == cond:
			return Or(cond, b)
		case b == False || b == cond:
			return And(cond, a)
		case a == False || opposite(a, cond):
			return And(Not(cond), b)
		case b == True || opposite(b, cond):
			return Or(Not(cond), a)
		}
	}
	if b.Op() == OpIf && t.Scalar() && b.p.parts[1].Same(a) {
		return If(Or(cond, b.p.parts[0]), a, b.p.parts[2])
	}
	return build(OpIf, t, cond, a, b)
}

func mergeParts(cond, a, b Value, read Reader) Value {
	var merged *node
	for i, part := range a.p.parts {
		v := Merge(cond, part, b.p.parts[i], read)
		if v == part {
			continue
		}
		if merged == nil {
			merged = allocate(len(a.p.parts))
			copy(merged.parts, a.p.parts)
		}
		merged.parts[i] = v
	}
	if merged == nil {
		return a
	}
	return merged.seal(a.p.kind, a.p.typ, a.n)
}

// mergeEpoch stamps the tables that merging writes. No context has it.
const mergeEpoch = 1

// mergeTables merges two functions cell by cell, if they lie over one base.
func mergeTables(cond, a, b Value, read Reader) (Value, bool) {
	s, t := a.Table(), b.Table()
	switch {
	case t != nil && t.base == a:
		s = Overlay(a, t.ranged || !t.extended)
	case s != nil && s.base == b:
		t = Overlay(b, s.ranged || !s.extended)
	}
	if s == nil || t == nil || s.base != t.base || s.lo != t.lo || s.hi != t.hi || s.extended != t.extended && !s.Complete() {
		return a, false
	}
	s.share()
	t.share()
	merged := s
	for _, key := range s.Differences(t) {
		x, y := s.At(key), t.At(key)
		switch {
		case x == y:
			continue
		case (x.IsAbsent() || y.IsAbsent()) && read == nil:
			return a, false
		case x.IsAbsent():
			x = read(s.base, key)
		case y.IsAbsent():
			y = read(s.base, key)
		}
		if v := Merge(cond, x, y, read); v != x || s.At(key).IsAbsent() {
			merged = merged.Set(key, v, mergeEpoch)
		}
	}
	return merged.Value(), true
}

func knownLeaves(v Value) bool { return v.Kind() <= KindEnum || v.p.flags&hasKnownLeaves != 0 }

// HasKnownLeaves reports whether v is an IF tree whose leaves are all known scalars.
func HasKnownLeaves(v Value) bool { return v.has(hasKnownLeaves) }

// Leaves lists the distinct leaves of an IF tree. Any other v is its own leaf.
func Leaves(v Value) (leaves []Value) {
	visitTree(v, func(v Value) bool {
		if v.Op() != OpIf {
			leaves = append(leaves, v)
		}
		return true
	})
	return leaves
}

// visitTree visits each distinct IF and leaf of an IF tree, until visit returns false.
func visitTree(root Value, visit func(Value) bool) bool {
	seen := map[Value]bool{}
	for pending := []Value{root}; len(pending) > 0; {
		v := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; seen[v] {
			continue
		}
		if seen[v] = true; !visit(v) {
			return false
		}
		if v.Op() == OpIf {
			pending = append(pending, v.p.parts[2], v.p.parts[1])
		}
	}
	return true
}

// MapLeaves returns the IF tree v with f applied to each leaf. It visits each shared branch once.
func MapLeaves(v Value, f func(leaf Value) Value) Value {
	done := map[Value]Value{}
	var visit func(Value) Value
	visit = func(v Value) Value {
		result, ok := done[v]
		if ok {
			return result
		}
		if v.Op() == OpIf {
			result = If(v.p.parts[0], visit(v.p.parts[1]), visit(v.p.parts[2]))
		} else {
			result = f(v)
		}
		done[v] = result
		return result
	}
	return visit(v)
}

// maxTreeSize is the largest IF tree that arithmetic is moved into. Each such
// step copies the tree, and a counter under n conditions has n*n branches.
const maxTreeSize = 512

// overLeaves applies f inside a or b, if that is an IF tree of known numbers and the
// other is known. Two such trees on one condition, one of them a single IF, are paired off.
func overLeaves(a, b Value, f func(a, b Value) Value) (Value, bool) {
	if a.has(hasKnownLeaves) && b.has(hasKnownLeaves) {
		s, t := a.p.parts, b.p.parts
		if s[0] != t[0] || !numbers(s[1], s[2]) && !numbers(t[1], t[2]) {
			return a, false
		}
		return If(s[0], f(s[1], t[1]), f(s[2], t[2])), true
	}
	tree := a
	if a.Kind() == KindNumber {
		tree = b
	} else if b.Kind() != KindNumber {
		return a, false
	}
	size := 0
	if !tree.has(hasKnownLeaves) || !visitTree(tree, func(Value) bool { size++; return size <= maxTreeSize }) {
		return a, false
	}
	return MapLeaves(tree, func(leaf Value) Value {
		if tree == a {
			return f(leaf, b)
		}
		return f(a, leaf)
	}), true
}
