package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"pvsgo/analysis/explore"
	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/analysis/svgtext"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

func TestCoverKeepsOnlyTestsThatAddAProtocol(t *testing.T) {
	for _, c := range []struct{ tests, want string }{
		{"", ""},
		{"a ab abc", "abc"},
		{"a ab ac", "ab ac"},
		{"ab ba", "ba"},
		{"aab b c", "c aab"},
	} {
		var tests []explore.Test
		for _, word := range strings.Fields(c.tests) {
			var test explore.Test
			for _, letter := range word {
				test.Steps = append(test.Steps, explore.Step{Protocol: string(letter)})
			}
			tests = append(tests, test)
		}
		var got []string
		for _, test := range cover(tests) {
			word := ""
			for _, step := range test.Steps {
				word += step.Protocol
			}
			got = append(got, word)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("cover(%s) = %v, want %s", c.tests, got, c.want)
		}
	}
}

func TestCounted(t *testing.T) {
	for n, want := range map[int64]string{0: "0 steps", 1: "1 step", 999: "999 steps", 1000: "1,000 steps", 44641030: "44,641,030 steps"} {
		if got := counted(n, "step"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// counting returns a report in which each step adds 1 to the state and sends one of the messages.
func counting(messages ...plan.Message) *Report {
	f := explore.Finding{Kind: plan.Violated, Property: "s < 2"}
	for i, m := range messages {
		f.Steps = append(f.Steps, explore.Step{Action: value.Bool(true), State: value.Int(int64(i + 1)), Messages: []plan.Message{m}})
	}
	found := &explore.Report{State: types.Int, Action: types.Boolean, Attributes: []plan.Attribute{{Name: "state"}}}
	found.Findings = []explore.Finding{f}
	return &Report{Report: found, Title: "counter"}
}

func TestChartKeepsStringsAsText(t *testing.T) {
	long := strings.Repeat("é<", maxColumns)
	texts := []string{`</text><script>alert("x")</script>`, "R&D ]]> <!--", "100%d", "銀行", long}
	var messages []plan.Message
	for _, text := range texts {
		messages = append(messages, plan.Message{From: text, To: "bell\a", Text: text}, plan.Message{From: text, To: text, Text: text})
	}
	var svg strings.Builder
	if err := counting(messages...).WriteFinding(&svg, SVG); err != nil {
		t.Fatal(err)
	}
	var shown []string
	for decoder := xml.NewDecoder(strings.NewReader(svg.String())); ; {
		token, err := decoder.Token()
		if err == io.EOF {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.CharData:
			shown = append(shown, string(token))
		case xml.StartElement:
			if !slices.Contains([]string{"svg", "title", "style", "rect", "path", "text"}, token.Name.Local) {
				t.Errorf("the chart has an element %s", token.Name.Local)
			}
		}
	}
	for _, text := range append(texts, "state: 1 -> 2", fmt.Sprintf("invariant s < 2 is violated in %d steps", len(messages))) {
		if !slices.Contains(shown, text) {
			t.Errorf("the chart lacks %q", text)
		}
	}
}

func TestChartLeavesRoomForEachMessage(t *testing.T) {
	r := counting(plan.Message{From: "a", To: "b", Text: "hi"}, plan.Message{From: "c", To: "a", Text: strings.Repeat("wide ", 12)},
		plan.Message{From: "b", To: "b", Text: "a note to itself"})
	d := r.chart(r.Findings[0].Trace, outcome(r.Findings[0])).layOut()
	if d.laneX[2]-d.laneX[0] < 60*svgtext.CharWidth || d.laneX[2]-d.laneX[1] < loopWidth+16*svgtext.CharWidth || d.asideX <= d.laneX[2] || d.width <= d.asideX {
		t.Errorf("lanes at %v, asides at %d, width %d", d.laneX, d.asideX, d.width)
	}
}
