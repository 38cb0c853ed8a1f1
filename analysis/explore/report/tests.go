package report

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pvsgo/analysis/explore"
	"pvsgo/analysis/outfile"
	"pvsgo/analysis/trace"
	"pvsgo/gen/whole"
	"pvsgo/translate"
)

// A TestFile is a trace that has been written as a test.
type TestFile struct {
	Path      string            `json:"file"`
	Steps     int               `json:"steps"`
	Covers    []string          `json:"covers"`
	Init      string            `json:"init"` // its first state, in PVS
	Constants map[string]string `json:"constants,omitempty"`
}

// WriteTests writes traces that between them fire every protocol that has one, and lists them in r.Written.
// Each is named after its last protocol. It replaces no file until all are written.
func (r *Report) WriteTests(folder string, format Format, spec *translate.Spec) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	files := map[string][]byte{}
	taken := map[string]bool{}
	for _, test := range cover(r.Tests) {
		name := strings.ReplaceAll(test.Protocol, "?", "")
		for taken[strings.ToLower(name)] { // some file systems ignore case
			name += "_"
		}
		taken[strings.ToLower(name)] = true
		written := TestFile{filepath.Join(folder, name+format.ending()), len(test.Steps), protocolsOf(test), test.Start.String(), constantsOf(test.Trace)}
		if err := outfile.Check(written.Path, spec); err != nil {
			return err
		}
		var text bytes.Buffer
		if err := r.writeTrace(&text, format, test.Trace, trace.Outcome{Message: "covers " + strings.Join(written.Covers, ", ")}); err != nil {
			return fmt.Errorf("writing %s: %w", written.Path, err)
		}
		files[written.Path], r.Written = text.Bytes(), append(r.Written, written)
	}
	return whole.WriteAll(files)
}

func (f Format) ending() string {
	if f == SVG {
		return ".svg"
	}
	return trace.Format(f).Ending()
}

// protocolsOf lists each protocol of a test once, in the order of first firing.
func protocolsOf(test explore.Test) (names []string) {
	for _, step := range test.Steps {
		if !slices.Contains(names, step.Protocol) {
			names = append(names, step.Protocol)
		}
	}
	return names
}

// cover drops tests, the shortest first, until each that is left fires a protocol that no other does.
func cover(tests []explore.Test) (kept []explore.Test) {
	firedBy := map[string]int{}
	for _, test := range tests {
		for _, name := range protocolsOf(test) {
			firedBy[name]++
		}
	}
	byLength := func(a, b explore.Test) int { return cmp.Compare(len(a.Steps), len(b.Steps)) }
	for _, test := range slices.SortedStableFunc(slices.Values(tests), byLength) {
		names := protocolsOf(test)
		if slices.ContainsFunc(names, func(name string) bool { return firedBy[name] == 1 }) {
			kept = append(kept, test)
			continue
		}
		for _, name := range names {
			firedBy[name]--
		}
	}
	return kept
}
