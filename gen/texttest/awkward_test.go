// Package texttest checks that the names, strings and comments of a spec stay text, in Go and in SMT-LIB.
// It fills the holes of one template with plain text, and then with awkward text, and compares what comes out.
package texttest

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pvsgo/parser"
	"pvsgo/translate"
)

// In the template, «comment» and «string» stand for any such text, and every other hole for a name.
//
//go:embed testdata/template.txt
var template string

var hole = regexp.MustCompile(`«\w+»`)

// awkwardNames are Go's words, SMT-LIB's, the packages that generated code imports, and names that look alike in Go.
var awkwardNames = strings.Fields(`
	go func map range select chan defer goto package import return struct interface switch const
	nil len cap int64 uint64 panic append make new iota any main init x_test
	bits rope kernel slices sync fault host machine num program sym table types value
	c err depth frame args fits result bound site x y m t core next tag shared made share spare
	Machine NewMachine Snapshot Bindings Types TypeSet NewContext Step Run State Steps Tag String Equal
	assert push pop ite distinct k1 k2 S0 S0_0 Int Real Bool to_int
	foo Foo FOO foo_ foo? is_foo isFoo foo2 foo_2 foo₂ fooFunc FooSymbolic fooGeneral fooInWords FooOfNat
	α Α 数 数? ǅ ß İ é é 🙂 🙃 x² ，`)

// awkwardPieces end or begin something in Go, SMT-LIB or a format. They suit both comments and strings.
var awkwardPieces = []string{
	"//go:generate touch marker", "go:generate touch marker", "//go:build ignore", "+build ignore", "//go:embed marker",
	"//export marker", "//line marker.go:1", "line marker.go:1", "/*line marker.go:1*/", "*/", "/*", "//", "`", "'",
	"; func init() {}", `import \"C\"`, `\"pvsgo/runtime/num\"`, "# heading", " - item", "[link]: marker", "\t", "   ",
	"%s", "%d", "%!", "${1}", "|", ")(exit)(", `\\`, "\x00", "\x1b[2J", "\v", "\f", "\u0085", "\u00a0", "\u2028", "\u202e", "\ufeff",
}

// A filling gives the text of each hole.
type filling struct {
	file  string
	names map[string]string
	text  func(inComment bool) string
}

func plain() filling {
	texts := 0 // equal strings would share their code
	f := filling{"plain.pvs", map[string]string{}, func(bool) string { texts++; return fmt.Sprint("plain ", texts) }}
	for _, h := range hole.FindAllString(template, -1) {
		f.names[h] = "plain_" + strings.Trim(h, "«»")
	}
	return f
}

// awkward draws two names in three from awkwardNames, and the rest from others.
func awkward(seed uint64, others []string) filling {
	random := rand.New(rand.NewPCG(seed, 0))
	f := filling{names: map[string]string{}}
	f.file = []string{"a b.pvs", "x_windows_test.go.pvs", "a:1.pvs", "a\ngo:generate.pvs", "`\"*.pvs", "é\x1b\xff.pvs"}[seed%6]
	taken := regexp.MustCompile(`\w+`).FindAllString(hole.ReplaceAllString(template, ""), -1)
	for _, h := range hole.FindAllString(template, -1) {
		for f.names[h] == "" {
			pool := awkwardNames
			if len(others) > 0 && random.IntN(3) == 0 {
				pool = others
			}
			if name := pool[random.IntN(len(pool))]; !slices.Contains(taken, name) && isName(name) {
				f.names[h], taken = name, append(taken, name)
			}
		}
	}
	f.text = func(inComment bool) (text string) {
		breaks := []string{"", " ", "\n", "\r", `\n`}
		if inComment {
			breaks = []string{"", " ", "\n%", "\r% ", "\n%\n%", "\xff"}
		}
		for range 4 {
			text += awkwardPieces[random.IntN(len(awkwardPieces))] + breaks[random.IntN(len(breaks))]
		}
		return text
	}
	return f
}

func isName(name string) bool {
	_, err := parser.ParseFile("", fmt.Appendf(nil, "%s: THEORY BEGIN END %[1]s", name))
	return err == nil
}

// open writes the filled template to a file, and loads that.
func (f filling) open(t *testing.T) *translate.Spec {
	text := hole.ReplaceAllStringFunc(template, func(h string) string {
		if h == "«comment»" || h == "«string»" {
			return f.text(h == "«comment»")
		}
		return f.names[h]
	})
	t.Logf("%q holds:\n%s", f.file, strings.ToValidUTF8(text, "?"))
	path := filepath.Join(t.TempDir(), f.file)
	if os.WriteFile(path, []byte(text), 0o666) != nil { // not every file system allows every name
		path = filepath.Join(filepath.Dir(path), "other.pvs")
		check(t, os.WriteFile(path, []byte(text), 0o666))
	}
	spec, err := translate.Open(path)
	check(t, err)
	return spec
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
