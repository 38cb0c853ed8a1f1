package design

import (
	"fmt"
	"slices"
	"strings"

	"pvsgo/analysis/design/bound"
)

// expectations reads each [NAME=]ORDER. The order under "" is for the definitions that have none of their own.
func (x *execution) expectations(texts []string) (map[string]bound.Order, error) {
	expected := map[string]bound.Order{}
	for _, text := range texts {
		name, order, named := strings.Cut(text, "=")
		if name = strings.TrimSpace(name); !named {
			name, order = "", text
		} else if !slices.ContainsFunc(x.definitions, func(def *definition) bool { return def.Name == name }) {
			return nil, fmt.Errorf("--expect %s: theory %s does not define %s", text, x.Theory, name)
		}
		var err error
		if expected[name], err = bound.ParseOrder(order); err != nil {
			return nil, fmt.Errorf("--expect %s: %w", text, err)
		}
	}
	return expected, nil
}

// postComplexity posts each bound that is worse than expected, and each recursion that is exponential by its own doing.
func (x *execution) postComplexity(expected map[string]bound.Order) {
	for _, def := range x.definitions {
		want, expects := expected[def.Name]
		if !expects {
			want, expects = expected[""]
		}
		b := bound.Derive(def.Decl)
		say := func(format string, args ...any) Difficulty {
			return newDifficulty(Complexity, def.Decl, def.Pos, Site{}, format, args...)
		}
		inherited := slices.ContainsFunc(b.Callees, func(callee bound.Bound) bool {
			return callee.Decl != def.Decl && callee.Decl.Theory == def.Theory && callee.Unknown == nil && callee.Order.Exponential
		})
		switch {
		case b.Unknown != nil && expects:
			x.leave(say("whether %s takes steps of order %s: %s", def.Name, want, b.Unknown.Reason))
		case b.Unknown != nil:
		case expects && b.Order.Compare(want) > 0:
			x.post(say("the bound on the steps of %s is %s, of order %s, where %s is expected", def.Name, b.Formula, b.Order, want))
		case expects || !b.Order.Exponential || inherited:
		case b.Reached != nil:
			x.post(say("%s takes exponentially many steps: %s", def.Name, b.Reached.Reason))
		default:
			x.leave(say("whether %s takes exponentially many steps: the best bound found is %s", def.Name, b.Formula))
		}
	}
}
