package graph

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pvsgo/analysis/design"
	"pvsgo/translate"
	"pvsgo/translate/typed"
)

const examples = "../../../examples/"

func open(t *testing.T, spec string) *translate.Spec {
	t.Helper()
	s, err := translate.Open(spec)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func written(t *testing.T, decls string) *translate.Spec {
	path := filepath.Join(t.TempDir(), "t.pvs")
	if err := os.WriteFile(path, []byte("t: THEORY BEGIN\n"+decls+"\nEND t"), 0o666); err != nil {
		t.Fatal(err)
	}
	return open(t, path)
}

// texts returns the character data of the picture, which must be well formed.
func texts(t *testing.T, report *design.Report) (all []string) {
	var svg bytes.Buffer
	if err := Write(&svg, report); err != nil {
		t.Fatal(err)
	}
	for decoder := xml.NewDecoder(&svg); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return all
		} else if err != nil {
			t.Fatal(err)
		} else if text, ok := token.(xml.CharData); ok {
			all = append(all, string(text))
		}
	}
}

func TestShapesOfDefinitions(t *testing.T) {
	for _, c := range []struct{ spec, name, want string }{
		{"hull.pvs@hull_draft", "consider", "terminal terminal terminal component unrefined test component unrefined formula terminal"},
		{"factorial.pvs", "product", "terminal test formula formula recursion component recursion terminal"},
		{"factorial.pvs", "looped", "terminal formula loop component terminal"},
	} {
		s := open(t, examples+"design/"+c.spec)
		var shapes []string
		for _, n := range configure(s.Loader.Lookup(s.Theory, c.name)[0].Decl, nil).nodes {
			shapes = append(shapes, string(n.shape))
		}
		if got := strings.Join(shapes, " "); got != c.want {
			t.Errorf("%s is drawn as %s, want %s", c.name, got, c.want)
		}
	}
}

func TestAnOpenPortIsMarkedOnItsPort(t *testing.T) {
	d := written(t, "IMPORTING design\n g(a, b: int): int\n f(x: int): int = g(x, hole[int])").Theory.Decls()[1]
	hole := d.Body().(*typed.Lambda).Body.(*typed.Apply).Args()[1]
	c := configure(d, []mark{{Difficulty: &design.Difficulty{Kind: design.OpenPort, Site: design.Site{Expr: hole}}}})
	if a, b := c.nodes[1].ports[0], c.nodes[1].ports[1]; a.open || a.marks != nil || b.label != "b" || !b.open || len(b.marks) != 1 {
		t.Errorf("the ports are %+v and %+v", a, b)
	}
}

func TestNodesDoNotOverlapAndLinksGoDown(t *testing.T) {
	for _, spec := range []string{"design/hull.pvs", "design/sets.pvs", "dlx.pvs", "transputer.pvs", "protocols/coherence.pvs"} {
		for _, d := range open(t, examples+spec).Theory.Decls() {
			if !drawn(d) {
				continue
			}
			c := configure(d, nil)
			c.layOut()
			for i, a := range c.nodes {
				for _, b := range c.nodes[:i] {
					if a.layer == b.layer && a.x < b.x+float64(b.width) && b.x < a.x+float64(a.width) {
						t.Errorf("%s: %q overlaps %q", d.Name, a.label, b.label)
					}
				}
			}
			for _, l := range c.links {
				if l.to.layer != l.from.node.layer+1 || l.to.y <= l.from.node.floor {
					t.Errorf("%s: the link from %q to %q does not go down one layer", d.Name, l.from.node.label, l.to.label)
				}
			}
		}
	}
}

func TestTextStaysText(t *testing.T) {
	const message = `</text><b a="&">`
	s := written(t, `f(é: int): string = IF é < 1 THEN "<i>&amp;" ELSE "" ENDIF`)
	got := texts(t, &design.Report{Spec: s, Undecided: []design.Difficulty{{Kind: design.Termination, Line: 2, Message: message}}})
	for _, want := range []string{"é < 1", `"<i>&amp;"`, "undecided termination, line 2: " + message} {
		if !slices.Contains(got, want) {
			t.Errorf("the picture lacks %s in %q", want, got)
		}
	}
}

func TestAHugeDefinitionIsNamedButNotDrawn(t *testing.T) {
	s := written(t, "g(x: int): int\n f(x: int): list[int] = (: "+strings.Repeat("g(x), ", nodeLimit)+"x :)")
	if got := strings.Join(texts(t, &design.Report{Spec: s}), ""); !strings.Contains(got, "f is not drawn: it has 403 components") {
		t.Error(got)
	}
}
