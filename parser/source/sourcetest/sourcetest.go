// Package sourcetest holds what tests ask of every diagnostic.
package sourcetest

import (
	"regexp"
	"strings"
	"testing"

	"pvsgo/parser/source"
)

// goTalk matches what only a mistake puts in a message: a Go type, a bad format or an address.
var goTalk = regexp.MustCompile(`\b(ast|typed|check|parser|lexer|participle|source|ir|big)\.[A-Za-z]+|%!|<nil>|0xc0[0-9a-f]{8}|runtime error|internal error`)

// CheckError fails the test unless each diagnostic of err lies inside the named file and speaks in terms of PVS.
func CheckError(t testing.TB, err error, filename string) {
	t.Helper()
	var all source.ErrorList
	all.Add(err)
	for _, fault := range all {
		pos := fault.Pos
		if pos.Filename() != filename || pos.Offset < 0 || pos.Offset > len(pos.File.Text) {
			t.Fatalf("this error has no place in %s: %s", filename, fault.Message)
		}
		for _, word := range goTalk.FindAllString(strings.ReplaceAll(fault.Error(), filename, ""), -1) {
			if !strings.Contains(strings.Join(strings.Fields(pos.File.Text), ""), word) {
				t.Fatalf("this error says %q: %v", word, fault)
			}
		}
	}
}
