package value

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
)

// maxNesting is the deepest that Read lets values lie inside each other.
const maxNesting = 200_000

// Read parses a literal of type t, in the forms that String gives known values.
// A bit vector may also be the number that bv2nat gives for it, or bv[N](n) as PVSio prints it.
// Its errors start with the column.
func Read(t *types.Type, text string) (v Value, err error) {
	r := &reader{text: text}
	err = fault.Catch(func() {
		if v = r.value(t); r.skipSpace() != "" {
			r.expected("the end of the value")
		}
	})
	if f, ok := errors.AsType[*fault.Error](err); ok {
		return Value{}, fmt.Errorf("column %d: %s", 1+utf8.RuneCountInString(text[:r.at]), f.Message)
	}
	return v, nil
}

type reader struct {
	text  string
	at    int
	depth int
	cells int64 // that LAMBDAs and bit vectors have filled
	// counts are the numbers read so far in the enclosing record, on which an array's size may depend.
	counts []Value
}

func (r *reader) fail(at int, format string, args ...any) {
	r.at = at
	fault.Raise("", format, args...)
}

func (r *reader) expected(what string) {
	rest := r.skipSpace()
	if rest == "" {
		r.fail(r.at, "expected %s, but the text ends", what)
	}
	r.fail(r.at, "expected %s, found %.20q", what, rest)
}

// skipSpace moves to the next token and returns the text from there on.
func (r *reader) skipSpace() string {
	rest := strings.TrimLeftFunc(r.text[r.at:], unicode.IsSpace)
	r.at = len(r.text) - len(rest)
	return rest
}

func (r *reader) peek(token string) bool { return strings.HasPrefix(r.skipSpace(), token) }

func (r *reader) accept(token string) bool {
	found := r.peek(token)
	if found {
		r.at += len(token)
	}
	return found
}

func (r *reader) expect(token string) {
	if !r.accept(token) {
		r.expected(strconv.Quote(token))
	}
}

// run returns the characters from here on that satisfy test, and does not pass them.
func (r *reader) run(test func(rune) bool) string {
	rest := r.skipSpace()
	return rest[:len(rest)-len(strings.TrimLeftFunc(rest, test))]
}

func (r *reader) acceptKeyword(keyword string) bool {
	word := r.run(inName)
	return strings.EqualFold(word, keyword) && r.accept(word)
}

func (r *reader) expectKeyword(keyword string) {
	if !r.acceptKeyword(keyword) {
		r.expected(keyword)
	}
}

func (r *reader) value(t *types.Type) Value {
	if r.depth++; r.depth > maxNesting {
		r.fail(r.at, "the value is nested more than %d deep", maxNesting)
	}
	defer func() { r.depth-- }()
	rest := r.skipSpace()
	switch {
	case t.Notation == types.List && r.accept("(:"):
		return List(t, r.items(t.Fields[t.Constructors[consTag].Fields[0]].Type, ":)")...)
	case t.Notation == types.String && strings.HasPrefix(rest, `"`):
		return String(t, r.quoted(`"`))
	case t.Notation == types.Char && strings.HasPrefix(rest, "'"):
		return r.character(t)
	case t.Notation == types.Tuple:
		return Record(t, r.arguments(t.Parts())...)
	case t.Kind == types.Record:
		return r.record(t)
	case r.accept("("):
		v := r.value(t)
		r.expect(")")
		return v
	case t.Kind == types.Number:
		return r.number(t)
	case t.Kind == types.Func:
		return r.function(t)
	case t.Kind == types.Opaque:
		r.fail(r.at, "%s is uninterpreted, so it has no literals", t.Text)
	}
	return r.constructed(t)
}

func (r *reader) number(t *types.Type) Value {
	inNumeral := func(c rune) bool { return c == '.' || inName(c) }
	start, text := r.at, ""
	if r.accept("-") {
		text = "-"
	}
	for {
		digits := r.run(inNumeral)
		if digits == "" || digits[0] < '0' || digits[0] > '9' {
			r.expected("a number")
		}
		r.accept(digits)
		if text += digits; strings.Contains(text, "/") || !r.accept("/") {
			break
		}
		text += "/"
	}
	x, err := num.Parse(text)
	if err != nil {
		r.fail(start, "%v", err)
	}
	end := r.at
	r.at = start
	num.Within(x, t, "")
	r.at = end
	return Number(x)
}

func (r *reader) items(t *types.Type, closing string) (items []Value) {
	for !r.accept(closing) {
		if len(items) > 0 && !r.accept(",") {
			r.expected(fmt.Sprintf(`"," or %q`, closing))
		}
		items = append(items, r.value(t))
	}
	return items
}

func (r *reader) arguments(ts []*types.Type) []Value {
	defer func(outer []Value) { r.counts = outer }(r.counts)
	args, separator := make([]Value, len(ts)), "("
	for i, t := range ts {
		r.expect(separator)
		r.counts = args[:i]
		args[i], separator = r.value(t), ","
	}
	r.expect(")")
	return args
}

func (r *reader) constructed(t *types.Type) Value {
	name := r.run(inName)
	tag := slices.IndexFunc(t.Constructors, func(c types.Constructor) bool {
		return c.Name == name || t.Kind == types.Bool && strings.EqualFold(c.Name, name)
	})
	if tag < 0 {
		var names []string
		for _, c := range t.Constructors {
			names = append(names, c.Name)
		}
		r.expected(fmt.Sprintf("a value of %s (%s)", t.Text, strings.Join(names, ", ")))
	}
	r.accept(name)
	var ts []*types.Type
	for _, i := range t.Constructors[tag].Fields {
		ts = append(ts, t.Fields[i].Type)
	}
	if len(ts) == 0 {
		return Enum(t, tag)
	}
	return Construct(t, tag, r.arguments(ts)...)
}

func (r *reader) record(t *types.Type) Value {
	if !r.accept("(#") {
		r.expected("a record of type " + t.Text)
	}
	defer func(outer []Value) { r.counts = outer }(r.counts)
	fields := slices.Repeat([]Value{Absent}, len(t.Fields))
	for more := true; more; more = r.accept(",") {
		name := r.run(inName)
		i := slices.IndexFunc(t.Fields, func(f types.Field) bool { return f.Name == name })
		if i < 0 {
			r.expected("a field of " + t.Text)
		}
		if !fields[i].IsAbsent() {
			r.fail(r.at, "the field %s is given twice", name)
		}
		r.accept(name)
		r.expect(":=")
		r.counts = fields
		fields[i] = r.value(t.Fields[i].Type)
	}
	r.expect("#)")
	if i := slices.Index(fields, Absent); i >= 0 {
		r.fail(r.at-len("#)"), "the field %s is missing", t.Fields[i].Name)
	}
	return Record(t, fields...)
}

func (r *reader) character(t *types.Type) Value {
	start := r.at
	text := []rune(r.quoted("'"))
	if len(text) != 1 {
		r.fail(start, "single quotes hold exactly one character")
	}
	return Construct(t, 0, Int(int64(text[0])))
}

func (r *reader) quoted(mark string) string {
	var out strings.Builder
	for rest := r.text[r.at+1:]; ; {
		at := strings.IndexAny(rest, mark+`\`)
		if at < 0 || rest[at:] == `\` {
			r.fail(r.at, "this %s is never closed", mark)
		}
		out.WriteString(rest[:at])
		if rest[at] != '\\' {
			r.at = len(r.text) - len(rest) + at + 1
			return out.String()
		}
		rest = rest[at+1:]
		if letter := strings.IndexByte(escapeLetters, rest[0]); letter >= 0 {
			out.WriteByte(escapeMeanings[letter])
			rest = rest[1:]
		} else if code, err := strconv.ParseUint(rest[1:min(3, len(rest))], 16, 8); rest[0] == 'x' && err == nil {
			out.WriteRune(rune(code))
			rest = rest[min(3, len(rest)):]
		} else {
			out.WriteByte('\\')
		}
	}
}

func (r *reader) function(t *types.Type) Value {
	start, domain := r.at, t.Params[0]
	if len(t.Params) > 1 || !domain.Scalar() {
		r.fail(start, "a function of type %s has no literal form", t.Text)
	}
	var lo int64
	var cells []Value
	switch word := r.run(inName); {
	case t.Result.Kind == types.Bool && domain.Kind == types.Number && (word == "nat2bv" || word == "bv"):
		r.accept(word)
		if cells = r.appliedBits(t); word == "bv" {
			slices.Reverse(cells)
		}
	case r.accept("[:"):
		cells = r.items(t.Result, ":]")
	case r.acceptKeyword("LAMBDA"):
		lo, cells = r.lambda(t)
	case declaredWidth(t) > 0:
		cells = r.bits(declaredWidth(t))
	default:
		r.expected("an array such as [: 1, 2 :]")
	}
	if problem := misfitCells(t, lo, int64(len(cells)), r.counts); problem != "" {
		r.fail(start, "%s", problem)
	}
	return TableFrom(t, lo, cells...)
}

// misfitCells says why an array of type t cannot have size cells from lo on, or returns "".
// It may have fewer than its type allows if their number is among the counts.
func misfitCells(t *types.Type, lo, size int64, counts []Value) string {
	domain := t.Params[0]
	first, hi := int64(0), int64(len(domain.Constructors))-1
	if domain.Word() {
		first, hi = domain.Lo.Int64(), domain.Hi.Int64()
	} else if domain.Kind == types.Number {
		last := lo + size - 1
		if size > 0 && (last < lo || !domain.Includes(types.Range(big.NewInt(lo), big.NewInt(last)))) {
			return fmt.Sprintf("%s has no run of %d indexes from %d on", t.Text, size, lo)
		}
		return ""
	}
	if lo != first && size > 0 {
		return fmt.Sprintf("the indexes of %s start at %v, not at %d", t.Text, Key(domain, first), lo)
	}
	if size == 0 {
		lo = first
	}
	if size-1 > hi-lo || size-1 < hi-lo && (domain.Kind != types.Number || !slices.Contains(counts, Int(size))) {
		return fmt.Sprintf("%s has %v cells, not %d", t.Text, Add(Sub(Int(hi), Int(lo)), Int(1)), size)
	}
	return ""
}

// lambda reads "(i: T): IF i = 1 THEN a ELSIF i = 2 THEN b ELSE c ENDIF", whose tests
// count up from the first index, or a body that is one literal, for every index.
func (r *reader) lambda(t *types.Type) (lo int64, cells []Value) {
	domain := t.Params[0]
	r.expect("(")
	index := r.run(inName)
	r.accept(index)
	r.expect(":")
	lo, hi := r.indexRange(domain)
	r.expect(":")
	for keyword := "IF"; r.acceptKeyword(keyword); keyword = "ELSIF" {
		r.expect(index)
		r.expect("=")
		r.skipSpace()
		at, want := r.at, lo+int64(len(cells))
		if want >= hi {
			r.fail(at, "the last index belongs to ELSE")
		}
		if !r.value(domain).Same(Key(domain, want)) {
			r.fail(at, "expected the next index, %v", Key(domain, want))
		}
		r.expectKeyword("THEN")
		cells = append(cells, r.value(t.Result))
	}
	tested := len(cells) > 0
	if tested {
		r.expectKeyword("ELSE")
	}
	rest := r.value(t.Result)
	if tested {
		r.expectKeyword("ENDIF")
	}
	Share(rest)
	return lo, append(cells, slices.Repeat([]Value{rest}, int(hi-lo+1)-len(cells))...)
}

// maxCells is how many cells the LAMBDAs of one value may fill.
const maxCells = 1 << 24

// indexRange reads the type of a LAMBDA's parameter, and the parenthesis after it.
func (r *reader) indexRange(domain *types.Type) (lo, hi int64) {
	start := r.at
	var ends []Value
	switch {
	case r.acceptKeyword("subrange"):
		ends = r.arguments([]*types.Type{types.Int, types.Int})
	case r.acceptKeyword("below"):
		ends = []Value{Int(0), Sub(r.arguments([]*types.Type{types.Int})[0], Int(1))}
	case domain.Word() && r.accept(domain.Text):
		ends = []Value{Int(domain.Lo.Int64()), Int(domain.Hi.Int64())}
	case domain.Kind != types.Number && r.accept(domain.Text):
		ends = []Value{Int(0), Int(int64(len(domain.Constructors) - 1))}
	default:
		r.expected("the domain " + domain.Text + " as a finite range")
	}
	r.expect(")")
	size := Add(Sub(ends[1], ends[0]), Int(1))
	if ends[0].p != nil || ends[1].p != nil || size.p != nil || size.n < 0 || size.n > maxCells-r.cells {
		r.fail(start, "the LAMBDAs of a value fill between 0 and %d cells", maxCells)
	}
	r.cells += size.n
	return ends[0].n, ends[1].n
}
