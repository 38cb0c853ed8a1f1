package report

import (
	"io"

	"pvsgo/analysis/explore"
	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/analysis/jsonline"
	"pvsgo/runtime/value"
)

type jsonReport struct {
	Verdict     plan.Verdict `json:"verdict"`
	States      int64        `json:"states"`
	Transitions int64        `json:"transitions"`
	Deadlocks   int64        `json:"deadlocks"`
	Depth       int          `json:"depth"`
	Finished    bool         `json:"finished"`
	Reason      string       `json:"reason,omitempty"`
	Concrete    []string     `json:"concrete"`
	Symbolic    []string     `json:"symbolic"`
	jsonFinding
	Others     []jsonFinding `json:"other_findings,omitempty"`
	Unreached  []string      `json:"never_reached,omitempty"`
	NeverFired []string      `json:"never_fired,omitempty"`
	Tests      []TestFile    `json:"tests,omitempty"`
	Uncovered  []string      `json:"uncovered,omitempty"`
	Questions  int64         `json:"solver_questions"`
	Memory     int64         `json:"bytes"`
	Seconds    float64       `json:"seconds"`
}

type jsonFinding struct {
	Kind      plan.Verdict      `json:"finding,omitempty"`
	Property  string            `json:"property,omitempty"`
	Error     string            `json:"error,omitempty"`
	Constants map[string]string `json:"constants,omitempty"`
	Initial   *value.Value      `json:"initial,omitempty"`
	Trace     []jsonStep        `json:"trace"`
}

type jsonStep struct {
	Step       int                    `json:"step"`
	Protocol   string                 `json:"protocol"`
	Action     string                 `json:"action"`
	Parameters map[string]value.Value `json:"parameters"`
	Messages   []jsonMessage          `json:"messages,omitempty"`
	State      value.Value            `json:"state"`
}

type jsonMessage struct {
	From string `json:"from"`
	To   string `json:"to"`
	Text string `json:"text"`
}

// WriteJSON writes one object. Its trace is that of the finding that gives the verdict, and is empty if there is none.
func (r *Report) WriteJSON(w io.Writer) error {
	concrete, symbolic := r.split()
	object := jsonReport{
		Verdict: r.verdict(), States: r.States, Transitions: r.Transitions, Deadlocks: r.deadlocks(), Depth: r.Depth,
		Finished: r.Finished, Reason: r.Reason, Concrete: append([]string{}, concrete...), Symbolic: append([]string{}, symbolic...),
		jsonFinding: jsonFinding{Trace: []jsonStep{}}, Unreached: r.Unreached, NeverFired: r.NeverFired, Tests: r.Written, Uncovered: r.Uncovered,
		Questions: r.Questions, Memory: r.Memory, Seconds: r.SearchTime.Seconds(),
	}
	for i, f := range r.Findings {
		if i == 0 {
			object.jsonFinding = r.jsonFinding(f)
		} else {
			object.Others = append(object.Others, r.jsonFinding(f))
		}
	}
	return jsonline.Write(w, object)
}

// WriteTransformerJSON writes the object for a run that shows a transformer, and so has no verdict.
func (r *Report) WriteTransformerJSON(w io.Writer) error {
	return jsonline.Write(w, map[string]string{"transformer": r.Transformer})
}

func (r *Report) jsonFinding(f explore.Finding) jsonFinding {
	object := jsonFinding{Kind: f.Kind, Property: f.Property, Error: f.Detail, Constants: constantsOf(f.Trace), Initial: &f.Start, Trace: []jsonStep{}}
	for i, step := range f.Steps {
		entry := jsonStep{Step: i + 1, Protocol: step.Protocol, Action: step.Action.String(), Parameters: map[string]value.Value{}, State: step.State}
		if step.Action.Kind() == value.KindData {
			for n, field := range r.Action.Constructors[step.Action.Tag()].Fields {
				entry.Parameters[r.Action.Fields[field].Name] = step.Action.Arg(n)
			}
		}
		for _, m := range step.Messages {
			entry.Messages = append(entry.Messages, jsonMessage(m))
		}
		object.Trace = append(object.Trace, entry)
	}
	return object
}

func constantsOf(t explore.Trace) map[string]string {
	constants := map[string]string{}
	for _, c := range t.Constants {
		constants[c.Name] = c.Value
	}
	return constants
}
