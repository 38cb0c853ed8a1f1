package sample

import (
	"slices"

	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
)

// maxShrinks bounds the cases that are tried to make one smaller.
const maxShrinks = 20_000

// Shrink makes a case smaller for as long as fails accepts a smaller one.
func Shrink(samples []*Sample, fails func([]*Sample) bool) {
	budget := maxShrinks
	try := func(candidate []*Sample) bool {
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
func anyPart(samples []*Sample, try func([]*Sample) bool) bool {
	for i, s := range samples {
		if s.anySmaller(func(smaller *Sample) bool { return try(replaced(samples, i, smaller)) }) {
			return true
		}
	}
	return false
}

// anyRepeated is anyPart for a number that occurs several times, and may have to stay equal to itself.
func anyRepeated(samples []*Sample, try func([]*Sample) bool) bool {
	var numbers []*Sample
	var collect func(*Sample) *Sample
	collect = func(s *Sample) *Sample {
		if s.t.Kind == types.Number {
			numbers = append(numbers, s)
		}
		Each(s.parts, collect)
		return s
	}
	Each(samples, collect)
	for i, old := range numbers {
		same := func(s *Sample) bool { return s.t.Kind == types.Number && num.Equal(s.number, old.number) }
		if slices.IndexFunc(numbers, same) < i || !slices.ContainsFunc(numbers[i+1:], same) {
			continue
		}
		if old.anySmaller(func(smaller *Sample) bool {
			var replace func(*Sample) *Sample
			replace = func(s *Sample) *Sample {
				if same(s) {
					return &Sample{t: s.t, number: nearest(s.t, smaller.number)}
				}
				return s.with(Each(s.parts, replace))
			}
			return try(Each(samples, replace))
		}) {
			return true
		}
	}
	return false
}

func (s *Sample) with(parts []*Sample) *Sample {
	changed := *s
	changed.parts = parts
	return &changed
}

// same reports whether two samples of one type are built alike.
func (s *Sample) same(other *Sample) bool {
	return s.tag == other.tag && num.Equal(s.number, other.number) && allSame(s.parts, other.parts) && slices.EqualFunc(s.keys, other.keys, allSame)
}

func allSame(a, b []*Sample) bool { return slices.EqualFunc(a, b, (*Sample).same) }

// anySmaller reports whether try accepts a sample that is smaller than s. The boldest come first.
func (s *Sample) anySmaller(try func(*Sample) bool) bool {
	switch t := s.t; {
	case t.Kind == types.Number:
		return s.anySmallerNumber(func(x num.Num) bool { return try(&Sample{t: t, number: x}) })
	case t.Kind == types.Func:
		// With a value at each point, the default can be the simplest, and points can be dropped one by one.
		if plain := simplest(t.Result); t.Result.Scalar() && !s.parts[0].same(plain) && hasKeys(t) && Count(t.Params) <= maxTableCells {
			all := domain(t)
			parts := slices.Concat([]*Sample{plain}, slices.Repeat(s.parts[:1], len(all)), s.parts[1:])
			if try(&Sample{t: t, keys: append(all, s.keys...), parts: parts}) {
				return true
			}
		}
		if anyCut(len(s.keys), func(i, j int) bool {
			return try(&Sample{t: t, keys: slices.Delete(slices.Clone(s.keys), i, j), parts: slices.Delete(slices.Clone(s.parts), i+1, j+1)})
		}) {
			return true
		}
		for i, key := range s.keys {
			if anyPart(key, func(key []*Sample) bool { return try(&Sample{t: t, keys: replaced(s.keys, i, key), parts: s.parts}) }) {
				return true
			}
		}
	case IsSequence(t):
		if anyCut(len(s.parts), func(i, j int) bool { return try(s.with(slices.Delete(slices.Clone(s.parts), i, j))) }) {
			return true
		}
	case t.Kind != types.Record:
		for tag := range s.tag {
			if (t.Kind == types.Opaque || len(fields(t, tag)) == 0) && try(&Sample{t: t, tag: tag}) {
				return true
			}
		}
		if slices.ContainsFunc(s.parts, func(part *Sample) bool { return part.t == t && try(part) }) {
			return true
		}
	}
	return anyPart(s.parts, func(parts []*Sample) bool { return try(s.with(parts)) })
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

func (s *Sample) anySmallerNumber(try func(num.Num) bool) bool {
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
