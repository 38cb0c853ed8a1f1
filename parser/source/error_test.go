package source

import (
	"errors"
	"strings"
	"testing"
)

func TestRendering(t *testing.T) {
	file := NewFile("a.pvs", "first\n\tπ + x\n")
	var list ErrorList
	list.Add(nil)
	if list.Err() != nil {
		t.Fatal("an empty list is an error")
	}
	list.Add(Errorf(file.Pos(strings.Index(file.Text, "x")), "unknown %s", "x").Notef(file.Pos(0), "see here"))
	list.Add(ErrorList{Errorf(file.Pos(1), "early")})
	list.Add(errors.New("nowhere"))
	list.Sort()
	want := "nowhere\na.pvs:1:2: early\n  first\n   ^\na.pvs:2:6: unknown x\n  \tπ + x\n  \t    ^\n  a.pvs:1:1: see here"
	if got := list.Err().Error(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestLongLineIsCutRoundTheCaret(t *testing.T) {
	margin := strings.Repeat("a", 1000)
	lines := strings.Split(Errorf(NewFile("a", margin+"X"+margin).Pos(1000), "m").Error(), "\n")
	if len(lines[1]) > 300 || strings.Index(lines[1], "X") != strings.Index(lines[2], "^") {
		t.Errorf("got\n%s\n%s", lines[1], lines[2])
	}
}
