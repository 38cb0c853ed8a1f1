// Package source holds source text, positions in it, and diagnostics.
package source

import (
	"fmt"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"
)

// A File is a named piece of UTF-8 text whose lines end in "\n".
type File struct {
	Name string
	Text string

	indexOnce  sync.Once
	lineStarts []int // built on demand: most files never need a line number
}

// NewFile wraps text that is already clean. Use Decode for the bytes of a file.
func NewFile(name, text string) *File { return &File{Name: name, Text: text} }

// Pos returns the position at a byte offset of f.Text.
func (f *File) Pos(offset int) Pos { return Pos{File: f, Offset: offset} }

// lineAt returns the number of the line that holds offset, and where that line starts.
func (f *File) lineAt(offset int) (number, start int) {
	f.indexOnce.Do(func() {
		f.lineStarts = []int{0}
		for i := range len(f.Text) {
			if f.Text[i] == '\n' {
				f.lineStarts = append(f.lineStarts, i+1)
			}
		}
	})
	number = sort.SearchInts(f.lineStarts, offset+1)
	return number, f.lineStarts[number-1]
}

// A Pos is a place in a File. It is comparable, and the zero Pos is nowhere.
type Pos struct {
	File   *File
	Offset int // in bytes of File.Text
}

// IsValid reports whether p is a place in a file.
func (p Pos) IsValid() bool { return p.File != nil }

// Filename returns the name of p's file, or "" for the zero Pos.
func (p Pos) Filename() string {
	if !p.IsValid() {
		return ""
	}
	return p.File.Name
}

// Line counts from 1. It is 0 for the zero Pos.
func (p Pos) Line() int {
	if !p.IsValid() {
		return 0
	}
	number, _ := p.File.lineAt(p.Offset)
	return number
}

// Column counts characters from 1. It is 0 for the zero Pos.
func (p Pos) Column() int {
	if !p.IsValid() {
		return 0
	}
	_, start := p.File.lineAt(p.Offset)
	return utf8.RuneCountInString(p.File.Text[start:p.Offset]) + 1
}

// SourceLine returns the line that holds p, without its line break.
func (p Pos) SourceLine() string {
	if !p.IsValid() {
		return ""
	}
	_, start := p.File.lineAt(p.Offset)
	line, _, _ := strings.Cut(p.File.Text[start:], "\n")
	return line
}

// String returns "file:line:column", or "-" for the zero Pos.
func (p Pos) String() string {
	if !p.IsValid() {
		return "-"
	}
	return fmt.Sprintf("%s:%d:%d", p.File.Name, p.Line(), p.Column())
}
