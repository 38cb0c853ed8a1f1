package main

// A program is turned into closures once, and they update one environment in place.
type (
	environment [4]int
	expression  func(*environment) int
	statement   func(*environment)
)

func literal(v int) expression  { return func(*environment) int { return v } }
func variable(x int) expression { return func(s *environment) int { return s[x] } }

func binary(f func(x, y int) int, a, b expression) expression {
	return func(s *environment) int { return f(a(s), b(s)) }
}

func assign(x int, e expression) statement { return func(s *environment) { s[x] = e(s) } }
func both(a, b statement) statement        { return func(s *environment) { a(s); b(s) } }

func branch(test expression, yes, no statement) statement {
	return func(s *environment) {
		if test(s) != 0 {
			yes(s)
		} else {
			no(s)
		}
	}
}

func repeat(guard expression, body statement) statement {
	return func(s *environment) {
		for guard(s) != 0 {
			body(s)
		}
	}
}

func denotation(n int) int {
	plus := func(a, b expression) expression { return binary(func(x, y int) int { return x + y }, a, b) }
	times := func(a, b expression) expression { return binary(func(x, y int) int { return x * y }, a, b) }
	half := func(a expression) expression { return binary(func(x, _ int) int { return x / 2 }, a, literal(0)) }
	parity := func(a expression) expression { return binary(func(x, _ int) int { return x % 2 }, a, literal(0)) }
	step := both(
		branch(parity(variable(1)), assign(1, plus(times(literal(3), variable(1)), literal(1))), assign(1, half(variable(1)))),
		assign(2, plus(variable(2), literal(1))))
	collatz := repeat(variable(0), both(
		assign(1, variable(0)),
		both(repeat(plus(variable(1), literal(-1)), step), assign(0, plus(variable(0), literal(-1))))))
	s := environment{n}
	collatz(&s)
	return s[2]
}
