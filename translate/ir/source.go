package ir

import (
	"path/filepath"
	"strings"
	"unicode"

	"pvsgo/parser/source"
	"pvsgo/runtime/fault"
	"pvsgo/translate/library"
)

// Source returns the lines of the user's spec that a fault in p may have to show.
func (p *Program) Source() fault.Source {
	type key struct {
		file *source.File
		line int
	}
	var lines fault.Source
	index := map[key]int{}
	embedded := map[*source.File]bool{nil: true}
	note := func(pos source.Pos, callsLibrary bool) {
		if _, seen := embedded[pos.File]; !seen {
			embedded[pos.File] = library.Has(pos.Filename())
		}
		if embedded[pos.File] {
			return
		}
		k := key{pos.File, pos.Line()}
		i, seen := index[k]
		if !seen {
			i, index[k] = len(lines), len(lines)
			lines = append(lines, fault.Line{File: pos.Filename(), Number: k.line, Alias: Alias(pos), Text: pos.SourceLine()})
		}
		if callsLibrary && lines[i].Call == 0 {
			lines[i].Call = pos.Column()
		}
	}
	for _, f := range p.Funcs() {
		note(f.Pos, false)
		f.Body.Walk(func(s *Stmt) { note(s.Pos, s.Func != nil && s.Func.Library) })
	}
	return lines
}

// Alias returns a name for the file of pos that is safe in a Go line directive.
func Alias(pos source.Pos) string {
	name := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '.' || r == '-' {
			return r
		}
		return '_'
	}, filepath.Base(pos.Filename()))
	return strings.TrimSuffix(name, ".pvs") + ".pvs"
}
