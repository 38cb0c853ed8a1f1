package test

import (
	"encoding/xml"
)

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Failure *junitMessage `xml:"failure"`
	Skipped *junitMessage `xml:"skipped"`
	Output  string        `xml:"system-out"`
}

type junitMessage struct {
	Text string `xml:"message,attr"`
}

// JUnit returns the verdicts as a JUnit report, in which an undecided formula is skipped.
func JUnit(theory string, verdicts []Verdict) ([]byte, error) {
	suite := junitSuite{Name: theory, Tests: len(verdicts)}
	for _, v := range verdicts {
		c := junitCase{Class: theory, Name: v.Name, Output: v.Position + ": " + v.Text}
		switch v.Status {
		case Failed:
			c.Failure = &junitMessage{v.Text}
			suite.Failures++
		case Undecided:
			c.Skipped = &junitMessage{v.Text}
			suite.Skipped++
		}
		suite.Cases = append(suite.Cases, c)
	}
	text, err := xml.MarshalIndent(suite, "", "  ")
	return append(append([]byte(xml.Header), text...), '\n'), err
}
