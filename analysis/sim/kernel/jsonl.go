package kernel

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// jsonRows reads JSON Lines. A line is an object with the inputs by name, a line of a trace, or the value of the one input.
type jsonRows struct {
	*rows
	text    string // of the line
	members []member
	names   []string // that layout was made for
	layout  layout
}

// A member is a name of an object, and where its value lies in the line.
type member struct {
	name       string
	start, end int
}

func (r *jsonRows) read() (more bool, err error) {
	for {
		if r.text, err = r.in.ReadString('\n'); err != nil && (err != io.EOF || r.text == "") {
			if err == io.EOF {
				err = nil
			}
			return false, err
		}
		r.line++
		start := skipSpace(r.text, 0)
		if start == len(r.text) {
			continue
		}
		if err := cmp.Or(r.checkText(r.text, 1), r.checkSyntax()); err != nil {
			return false, err
		}
		whole := member{start: start, end: len(r.text)}
		if r.text[start] != '{' {
			return true, r.readAlone(whole, r.errorAt(r.column(start), "expected an object that has the inputs by name"))
		}
		r.split(start)
		if r.find("step") >= 0 && r.find("values") >= 0 { // a line of a trace
			i := r.find("inputs")
			if i < 0 || r.text[r.members[i].start] != '{' {
				continue
			}
			r.split(r.members[i].start)
		}
		if r.layout == nil || !slices.EqualFunc(r.members, r.names, func(m member, name string) bool { return m.name == name }) {
			r.names = r.names[:0]
			for _, m := range r.members {
				r.names = append(r.names, m.name)
			}
			if r.layout, err = newLayout(r.inputs, r.names, false); err != nil {
				if r.layout = nil; r.find("constructor") >= 0 {
					return true, r.readAlone(whole, r.errorAt(r.column(start), "%v", err))
				}
				return false, r.errorAt(r.column(start), "%v", err)
			}
		}
		return true, r.layout.fill(r.values, r.cell)
	}
}

// readAlone reads the line as the value of the one input. If there are more, the error is otherwise.
func (r *jsonRows) readAlone(line member, otherwise error) (err error) {
	if len(r.inputs) != 1 {
		return otherwise
	}
	r.members = append(r.members[:0], line)
	r.values[0], err = r.cell(0, r.inputs[0].Name, r.inputs[0].Type)
	return err
}

func (r *jsonRows) checkSyntax() error {
	if json.Valid([]byte(r.text)) {
		return nil
	}
	err, at := json.Unmarshal([]byte(strings.TrimRight(r.text, "\r\n")), new(any)), 0
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		at = max(int(syntax.Offset)-1, 0)
	}
	return r.errorAt(r.column(at), "this is not JSON Lines, which has one whole JSON value on each line: %v", err)
}

func (r *jsonRows) column(offset int) int { return 1 + utf8.RuneCountInString(r.text[:offset]) }

func (r *jsonRows) find(name string) int {
	return slices.IndexFunc(r.members, func(m member) bool { return m.name == name })
}

// split finds the members of the valid object at an offset. Package json would not say where they are.
func (r *jsonRows) split(at int) {
	r.members = r.members[:0]
	for text := r.text; text[at] != '}'; {
		if at = skipSpace(text, at+1); text[at] == '}' {
			return
		}
		nameEnd := skipValue(text, at)
		start := skipSpace(text, skipSpace(text, nameEnd)+len(":"))
		end := skipValue(text, start)
		r.members = append(r.members, member{unquote(text[at:nameEnd]), start, end})
		at = skipSpace(text, end)
	}
}

func unquote(literal string) string {
	if !strings.Contains(literal, `\`) {
		return literal[1 : len(literal)-1]
	}
	var text string
	_ = json.Unmarshal([]byte(literal), &text) // it is valid
	return text
}

func skipSpace(text string, at int) int {
	for at < len(text) && (text[at] == ' ' || text[at] == '\t' || text[at] == '\r' || text[at] == '\n') {
		at++
	}
	return at
}

// skipValue returns the end of the valid JSON value at an offset within an object.
func skipValue(text string, at int) int {
	if c := text[at]; c != '"' && c != '{' && c != '[' {
		return at + strings.IndexAny(text[at:], ",} \t\r")
	}
	for depth := 0; ; {
		switch text[at] {
		case '"':
			for at++; text[at] != '"'; at++ {
				if text[at] == '\\' {
					at++
				}
			}
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		}
		if at++; depth == 0 {
			return at
		}
	}
}

func (r *jsonRows) cell(i int, name string, t *types.Type) (v value.Value, err error) {
	m := r.members[i]
	literal := strings.TrimSpace(r.text[m.start:m.end])
	text, isString := literal, literal[0] == '"'
	if isString {
		text = unquote(literal)
	}
	if v, ok := plainScalar(t, text); ok && (isString || t.Kind != types.Enum) {
		return v, nil
	}
	if isString && t.Notation != types.String && t.Notation != types.Char {
		v, err = readPVS(t, text)
	} else {
		v, err = value.ReadJSON(t, []byte(literal))
	}
	if err != nil {
		return v, r.errorAt(r.column(m.start), "%s: %v", name, err)
	}
	return v, nil
}
