package repl

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pvsgo/parser"
	"pvsgo/runtime/lazy"
	"pvsgo/translate/typed"
)

var (
	lastWord = lazy.Regexp(nameLetters + `*$`)
	// update matches the end of text that is about to name a field to change.
	update = lazy.Regexp(`(?i)WITH\s*\[(.*,)?\s*` + "`?$")
)

// mostSubject bounds the text before a backquote that is searched for a record.
const mostSubject = 400

// Complete returns the words that could end the text before the cursor, and the part of that text which stays.
func (r *REPL) Complete(before string) (kept string, choices []string) {
	if name, ok := strings.CutPrefix(strings.TrimLeft(before, " "), ":"); ok && !strings.Contains(name, " ") {
		for _, c := range commands() {
			choices = append(choices, c.name)
		}
		return strings.TrimSuffix(before, name), withPrefix(choices, name)
	}
	if c, path, _ := parseCommand(before + "."); c != nil && c.name == "load" {
		path = strings.TrimSuffix(path, ".")
		return strings.TrimSuffix(before, path), specsAt(path)
	}
	word := lastWord().FindString(before)
	kept = strings.TrimSuffix(before, word)
	if at := update().FindStringIndex(kept); at != nil {
		if choices = withPrefix(r.fields(kept[:at[0]]), word); choices != nil {
			return kept, choices
		}
	}
	if subject, ok := strings.CutSuffix(kept, "`"); ok {
		return kept, withPrefix(r.fields(subject), word)
	}
	if word == "" { // a tab in pasted text
		return kept, []string{"  "}
	}
	if r.names == nil {
		spec := r.Session.Spec
		internal := func(name string) bool { return strings.HasPrefix(name, "pvsgo_") }
		r.names = slices.Concat(slices.DeleteFunc(spec.Loader.Names(spec.Theory), internal), parser.Keywords())
		for _, d := range spec.Theory.Decls() {
			if d.IsType() && d.Type != nil {
				r.names = append(r.names, fieldsOf(d.Type)...)
			}
		}
	}
	return kept, withPrefix(r.names, word)
}

func withPrefix(words []string, prefix string) (found []string) {
	for _, word := range words {
		if strings.HasPrefix(word, prefix) {
			found = append(found, word)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// fields returns those of the record at the end of text, which is the shortest expression there that has any.
func (r *REPL) fields(text string) []string {
	if r.declareIt(text) != nil {
		return nil
	}
	spec := r.Session.Spec
	for start := len(text) - 1; start >= max(0, len(text)-mostSubject); start-- {
		if start > 0 && !strings.ContainsRune(" \t([,=+-*/<>&|:", rune(text[start-1])) {
			continue
		}
		if e, err := spec.Loader.Expr(spec.Theory, text[start:], nil); err == nil && fieldsOf(e.Type()) != nil {
			return fieldsOf(e.Type())
		}
	}
	return nil
}

func fieldsOf(t typed.Type) (names []string) {
	if record, ok := typed.Base(t).(*typed.RecordType); ok {
		for _, f := range record.Fields {
			names = append(names, f.Name)
		}
	}
	return names
}

// specsAt returns the folders and PVS files whose paths start with prefix.
func specsAt(prefix string) (paths []string) {
	folder, _ := filepath.Split(prefix)
	entries, _ := os.ReadDir(filepath.Join(folder, ".")) // a folder that cannot be read offers nothing
	for _, entry := range entries {
		if name := entry.Name(); entry.IsDir() && name[0] != '.' {
			paths = append(paths, folder+name+string(filepath.Separator))
		} else if strings.HasSuffix(name, ".pvs") {
			paths = append(paths, folder+name)
		}
	}
	return withPrefix(paths, prefix)
}
