package main

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A subject is a function, and the text of it that gets the faults.
type subject struct {
	title, file string
	from, to    string   // the text of the file that is used starts and ends at these
	body        string   // faults are seeded from here on
	before      string   // declarations that the text needs
	after       string   // and the one that calls it
	function    string   // that is tested
	variables   []string // of one type, so each can stand for another
	claim       string   // that the function and its mutant agree
}

var subjects = []subject{
	{
		title: "`trityp`", file: "examples/triangle.pvs", from: "  trityp(", body: "IF i = 0", to: "END triangle",
		function: "trityp", variables: []string{"i", "j", "k"},
		claim: "FORALL (i, j, k: upto(1000)): trityp(i, j, k) = trityp_mutant(i, j, k)",
	},
	{
		title: "stack machine", file: "examples/stackmachine/stack_machine.pvs", from: "  address: TYPE", body: "  inc(a", to: "  halted?(",
		before: "N: posnat = 16\nword: TYPE = below(65536)\n",
		// Cells a and b hold x and y, and the others differ. The stack is empty, or holds top.
		after: `one_step(what: opcodes, a, b, at, top: address, called: bool, x, y, other: word): [address, list[address], bool, [address -> nat]] =
			LET next = step((# pc := at, stk := IF called THEN (: top :) ELSE null ENDIF, halted := FALSE,
				mem := (LAMBDA (k: address): other + k) WITH [(b) := y, (a) := x],
				code := LAMBDA (k: address): (# op := what, arg1 := a, arg2 := b #) #))
			IN (pc(next), stk(next), halted(next), mem(next))`,
		function: "one_step", variables: []string{"a", "b"},
		claim: "FORALL (s: state): step(s) = step_mutant(s)",
	},
}

var (
	token      = regexp.MustCompile(`%.*|[\w?]+|:=|->|/=|<=|>=|\S`)
	definition = regexp.MustCompile(`(?m)^ *(\w+)\(.*\): .* =( |$)`)
	families   = [][]string{{"=", "/=", "<", "<=", ">", ">="}, {"+", "-", "*"}, {"AND", "OR"}, {"TRUE", "FALSE"}}
)

// A mutant is the subject's text with one token replaced.
type mutant struct{ name, text string }

// mutants makes every such replacement in text[start:]. Many are not PVS. The text starts at this line of its file.
func (s subject) mutants(text string, start, line int) (all []mutant) {
	for _, at := range token.FindAllStringIndex(text[start:], -1) {
		before, old, after := text[:start+at[0]], text[start+at[0]:start+at[1]], text[start+at[1]:]
		var others []string
		for _, family := range append(families, s.variables) {
			if slices.Contains(family, old) {
				others = slices.DeleteFunc(slices.Clone(family), func(other string) bool { return other == old })
			}
		}
		if _, err := strconv.Atoi(old); err == nil || old == "N" {
			others = []string{"(" + old + " + 1)", "(" + old + " - 1)"}
		}
		for _, other := range others {
			place := fmt.Sprintf("%d:%d", line+strings.Count(before, "\n"), len(before)-strings.LastIndex(before, "\n"))
			all = append(all, mutant{fmt.Sprintf("%s `%s` to `%s`", place, old, other), before + other + after})
		}
	}
	return all
}

// renamed returns text with _mutant after the name of each function that it defines.
func renamed(text string) string {
	defined := map[string]bool{}
	for _, match := range definition.FindAllStringSubmatch(text, -1) {
		defined[match[1]] = true
	}
	return token.ReplaceAllStringFunc(text, func(word string) string {
		if defined[word] {
			return word + "_mutant"
		}
		return word
	})
}
