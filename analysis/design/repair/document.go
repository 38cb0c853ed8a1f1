package repair

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"pvsgo/gen/whole"
	"pvsgo/parser/source"
)

const byteOrderMark = "\uFEFF"

// An edit replaces a stretch of a source.File's text, where lines end in "\n" and there is no byte-order mark.
type edit struct {
	from, to int
	text     string
}

// A draft is the text of a file as its author saved it, with its mark and its line ends.
type draft string

// edited applies edits, which are in order and do not overlap. It keeps the comments of what they replace.
func (d draft) edited(edits []edit) draft {
	for _, e := range slices.Backward(edits) {
		from, to := d.offset(e.from), d.offset(e.to)
		kept := comments(string(d[from:to]))
		if kept != "" && from > 0 && d[from-1] != ' ' && d[from-1] != '\t' {
			kept = " " + kept
		}
		d = d[:from] + draft(kept+e.text) + d[to:]
	}
	return d
}

// offset returns the place in d of an offset in its source.File.
func (d draft) offset(clean int) int {
	at := len(d) - len(strings.TrimPrefix(string(d), byteOrderMark))
	for range clean {
		if strings.HasPrefix(string(d[at:]), "\r\n") {
			at++
		}
		at++
	}
	return at
}

// comments returns the comments among whole tokens, each with its line end and the indentation that follows.
func comments(text string) string {
	var kept strings.Builder
	for i := 0; i < len(text); i++ {
		switch c := text[i]; c {
		case '"', '\'':
			for i++; i < len(text) && text[i] != c; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case '%':
			next := strings.TrimLeft(text[i+strings.IndexAny(text[i:]+"\n", "\r\n"):], " \t\r\n")
			end := len(text) - len(next)
			kept.WriteString(text[i:end])
			i = end - 1
		}
	}
	return kept.String()
}

// A document is a spec's file, as it was read.
type document struct {
	path     string
	bytes    []byte
	encoding encoding.Encoding
	text     draft
}

// open reads the bytes behind a file that has been parsed.
func open(file *source.File) (*document, error) {
	data, err := os.ReadFile(file.Name)
	if err != nil {
		return nil, err
	}
	d := &document{path: file.Name, bytes: data, encoding: encoding.Nop}
	if now, err := source.Decode(file.Name, data); err != nil || now.Text != file.Text {
		return nil, d.changed()
	}
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		d.encoding = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		d.encoding = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	text, err := d.encoding.NewDecoder().Bytes(data)
	d.text = draft(text)
	return d, err
}

func (d *document) changed() error {
	return fmt.Errorf("%s has changed since it was read, so it is left as it is; run the command again", d.path)
}

// diff returns the unified diff that turns the document into text.
func (d *document) diff(text draft) string {
	name := d.path
	if strings.ContainsAny(name, " \t\r\n\"\\") { // patch reads such a name as a C string
		name = `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\t", `\t`, "\r", `\r`, "\n", `\n`).Replace(name) + `"`
	}
	_, unified, _ := strings.Cut(string(diff.Diff(name, []byte(d.text), name, []byte(text))), "\n") // the first line is a command
	return unified
}

// save replaces the file with text, in the encoding that it had.
func (d *document) save(text draft) error {
	if now, err := os.ReadFile(d.path); err != nil {
		return err
	} else if !bytes.Equal(now, d.bytes) {
		return d.changed()
	}
	if same, err := d.encoding.NewEncoder().String(string(d.text)); err != nil || same != string(d.bytes) {
		return fmt.Errorf("%s is not valid UTF-16, so it is left as it is; save it as UTF-8", d.path)
	}
	data, err := d.encoding.NewEncoder().Bytes([]byte(text))
	if err != nil {
		return err
	}
	return whole.Write(d.path, data, whole.Plain)
}
