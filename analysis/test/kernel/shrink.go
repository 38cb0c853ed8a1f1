package kernel

import (
	"slices"

	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
)

// maxShrinks bounds the cases that are tried to make one smaller.
const maxShrinks = 20_000

// shrink makes a case smaller for as long as fails accepts a smaller one.
func shrink(samples []*sample, fails func([]*sample) bool) {
	budget := maxShrinks
	try := func(candidate []*sample) bool {
		if budget--; budget < 0 {
			return true
		}
		if !fails(candidate) {
			return false
		}
		samples = candidate
		return true
	}
	for budget > 0 && (anyPart(samples, try) || anyRepeated(samples, try)) {
	}
}

func replaced[T any](items []T, i int, item T) []T {
	items = slices.Clone(items)
	items[i] = item
	return items
}

// anyPart reports whether try accepts the samples with one of them made smaller.
func anyPart(samples []*sample, try func([]*sample) bool) bool {
	for i, s := range samples {
		if s.anySmaller(func(smaller *sample) bool { return try(replaced(samples, i, smaller)) }) {
			return true
		}
	}
	return false
}

// anyRepeated is anyPart for a number that occurs several times, and may have to stay equal to itself.
func anyRepeated(samples []*sample, try func([]*sample) bool) bool {
	var numbers []*sample
	var collect func(*sample) *sample
	collect = func(s *sample) *sample {
		if s.t.Kind == types.Number {
			numbers = append(numbers, s)
		}
		each(s.parts, collect)
		return s
	}
	each(samples, collect)
	for i, old := range numbers {
		same := func(s *sample) bool { return s.t.Kind == types.Number && num.Equal(s.number, old.number) }
		if slices.IndexFunc(numbers, same) < i || !slices.ContainsFunc(numbers[i+1:], same) {
			continue
		}
		if old.anySmaller(func(smaller *sample) bool {
			var replace func(*sample) *sample
			replace = func(s *sample) *sample {
				if same(s) {
					return &sample{t: s.t, number: nearest(s.t, smaller.number)}
				}
				return s.with(each(s.parts, replace))
			}
			return try(each(samples, replace))
		}) {
			return true
		}
	}
	return false
}

func (s *sample) with(parts []*sample) *sample {
	changed := *s
	changed.parts = parts
	return &changed
}

func (s *sample) sameScalar(other *sample) bool {
	return s.tag == other.tag && num.Equal(s.number, other.number)
}

// anySmaller reports whether try accepts a sample that is smaller than s. The boldest come first.
func (s *sample) anySmaller(try func(*sample) bool) bool {
	switch t := s.t; {
	case t.Kind == types.Number:
		return s.anySmallerNumber(func(x num.Num) bool { return try(&sample{t: t, number: x}) })
	case t.Kind == types.Func:
		// With a value at each point, the default can be the simplest, and points can be dropped one by one.
		if plain := simplest(t.Result); t.Result.Scalar() && !s.parts[0].sameScalar(plain) && hasKeys(t) && Count(t.Params) <= maxTableCells {
			all := domain(t)
			parts := slices.Concat([]*sample{plain}, slices.Repeat(s.parts[:1], len(all)), s.parts[1:])
			if try(&sample{t: t, keys: append(all, s.keys...), parts: parts}) {
				return true
			}
		}
		if anyCut(len(s.keys), func(i, j int) bool {
			return try(&sample{t: t, keys: slices.Delete(slices.Clone(s.keys), i, j), parts: slices.Delete(slices.Clone(s.parts), i+1, j+1)})
		}) {
			return true
		}
		for i, key := range s.keys {
			if anyPart(key, func(key []*sample) bool { return try(&sample{t: t, keys: replaced(s.keys, i, key), parts: s.parts}) }) {
				return true
			}
		}
	case isSequence(t):
		if anyCut(len(s.parts), func(i, j int) bool { return try(s.with(slices.Delete(slices.Clone(s.parts), i, j))) }) {
			return true
		}
	case t.Kind != types.Record:
		for tag := range s.tag {
			if (t.Kind == types.Opaque || len(fields(t, tag)) == 0) && try(&sample{t: t, tag: tag}) {
				return true
			}
		}
		if slices.ContainsFunc(s.parts, func(part *sample) bool { return part.t == t && try(part) }) {
			return true
		}
	}
	return anyPart(s.parts, func(parts []*sample) bool { return try(s.with(parts)) })
}

// anyCut tries to remove stretches of n items, from all of them down to single ones.
func anyCut(n int, try func(from, to int) bool) bool {
	for width := n; width > 0; width /= 2 {
		for i := 0; i < n; i += width {
			if try(i, min(n, i+width)) {
				return true
			}
		}
	}
	return false
}

func (s *sample) anySmallerNumber(try func(num.Num) bool) bool {
	x, origin := s.number, nearest(s.t, num.Int(0))
	if num.Equal(x, origin) {
		return false
	}
	if mirror := num.Neg(x); try(origin) || x.Sign() < 0 && num.Equal(mirror, nearest(s.t, mirror)) && try(mirror) {
		return true
	}
	if !x.IsInteger() {
		for d := int64(1); d <= 10 && num.GreaterInt(num.Denominator(x), d); d++ {
			scaled := num.MulInt(x, d)
			if try(num.Div(num.Floor(scaled), num.Int(d), "")) || try(num.Div(num.Ceiling(scaled), num.Int(d), "")) {
				return true
			}
		}
		return num.GreaterInt(x, 1) && try(num.AddInt(x, -1))
	}
	sign := int64(num.Cmp(x, origin))
	distance := num.MulInt(num.Sub(x, origin), sign)
	// Small values come first, as what fails need not fail at every greater number.
	for k := int64(1); k <= 8 && num.GreaterInt(distance, k); k++ {
		if try(num.AddInt(origin, sign*k)) {
			return true
		}
	}
	for step := num.FloorDivInt(distance, 2); step.Sign() > 0; step = num.FloorDivInt(step, 2) {
		if try(num.Sub(x, num.MulInt(step, sign))) {
			return true
		}
	}
	return false
}
