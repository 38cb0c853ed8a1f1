package emit

import (
	"go/token"
	gotypes "go/types"
	"strconv"
	"strings"
	"unicode"
)

// Names that generated code uses for itself, besides Go's own: the packages that it may import, and
// the variables that are in scope where it calls a function of the spec or reads one of its variables.
var reserved = strings.Fields(`
	bits fault host machine num program rope slices sym sync table types value
	main init args c depth err fits fork frame way`)

var operatorNames = map[string]string{
	"+": "plus", "-": "minus", "*": "times", "/": "divide", "^": "power", "=": "equal", "/=": "differ",
	"<": "less", "<=": "atMost", ">": "greater", ">=": "atLeast", "++": "plusPlus", "<<": "before", "O": "compose",
}

// camel turns a PVS name into a Go one that starts with a lower-case letter, if it has case.
func camel(name string) string {
	if known, ok := operatorNames[name]; ok {
		return known
	}
	if strings.HasSuffix(name, "?") {
		name = "is_" + name
	}
	var out []rune
	for _, word := range strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if word == strings.ToUpper(word) {
			word = strings.ToLower(word)
		}
		runes := []rune(word)
		if runes[0] = unicode.ToUpper(runes[0]); len(out) == 0 {
			runes[0] = unicode.ToLower(runes[0])
		}
		out = append(out, runes...)
	}
	if len(out) == 0 || !unicode.IsLetter(out[0]) || token.IsExported(string(out)) {
		return "v" + string(out)
	}
	return string(out)
}

// Exported turns a PVS name into an exported Go one.
func Exported(name string) string {
	runes := []rune(camel(name))
	if runes[0] = unicode.ToUpper(runes[0]); !unicode.IsUpper(runes[0]) {
		return "X" + string(runes)
	}
	return string(runes)
}

// A scope hands out names that differ from each other and from those in its rival scopes.
type scope struct {
	taken  map[string]bool
	next   map[string]int
	rivals []*scope
}

func newScope(rivals ...*scope) *scope {
	return &scope{taken: map[string]bool{}, next: map[string]int{}, rivals: rivals}
}

func (s *scope) has(name string) bool {
	for _, rival := range s.rivals {
		if rival.taken[name] {
			return true
		}
	}
	return s.taken[name] || token.IsKeyword(name) || gotypes.Universe.Lookup(name) != nil
}

// either returns name if that is free, and else a name like other.
func (s *scope) either(name, other string) string {
	if s.has(name) {
		name = other
	}
	return s.fresh(name)
}

func (s *scope) fresh(base string) string {
	name := base
	for s.has(name) {
		s.next[base]++
		separator := ""
		if unicode.IsDigit(rune(base[len(base)-1])) {
			separator = "_"
		}
		name = base + separator + strconv.Itoa(s.next[base]+1)
	}
	s.taken[name] = true
	return name
}
