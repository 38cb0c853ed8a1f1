package repair

import (
	"iter"
	"slices"

	"pvsgo/analysis/design"
	"pvsgo/parser/ast"
	"pvsgo/translate/typed"
)

// A rule offers proposals for some kinds of difficulty, in tiers of those that are equally simple.
type rule struct {
	kinds []design.Kind
	offer func(*place) iter.Seq[[]*proposal]
}

// rules are tried in order. Removals come last, since a wrong link can make a path look needless.
var rules = []rule{
	{[]design.Kind{design.IllTyped, design.Precondition, design.Postcondition}, connect("relink to ", (*place).links)},
	{[]design.Kind{design.OpenPort}, connect("link ", (*place).links)},
	{[]design.Kind{design.IllTyped, design.Precondition, design.Postcondition, design.OpenPort}, connect("add ", (*place).applications)},
	{[]design.Kind{design.Redundant, design.Unreachable}, remove},
}

// firstRule returns the index of the first rule for a kind, or len(rules).
func firstRule(kind design.Kind) int {
	if i := slices.IndexFunc(rules, func(r rule) bool { return slices.Contains(r.kinds, kind) }); i >= 0 {
		return i
	}
	return len(rules)
}

// connect makes the rule that puts one of some values in the place of a link.
func connect(verb string, values func(*place) iter.Seq[[]*value]) func(*place) iter.Seq[[]*proposal] {
	return func(at *place) iter.Seq[[]*proposal] {
		return func(yield func([]*proposal) bool) {
			// A result that is worked out wrongly is the author's algorithm, and no link.
			if _, link := at.node.(*ast.Name); at.Kind == design.Postcondition && !link || at.dead() {
				return
			}
			for alike := range values(at) {
				var tier []*proposal
				for _, v := range alike {
					tier = append(tier, &proposal{summary: verb + v.text, edits: at.replace(v.text), value: v})
				}
				if !yield(tier) {
					return
				}
			}
		}
	}
}

// remove is the rule that drops a path which equals a simpler one.
func remove(at *place) iter.Seq[[]*proposal] {
	return func(yield func([]*proposal) bool) {
		p := at.withoutDetour
		if at.Kind == design.Unreachable {
			p = at.withoutBranch
		}
		if removal := p(); removal != nil {
			yield([]*proposal{removal})
		}
	}
}

// withoutDetour replaces a redundant expression with the value that it equals.
func (at *place) withoutDetour() *proposal {
	if at.Simpler == nil {
		return nil
	}
	text := typed.ExprString(at.Simpler)
	if !at.means(text, at.Simpler) { // a name in it is hidden here
		return nil
	}
	p := &proposal{summary: "remove " + brief(at.node) + ", and use " + text, edits: at.replace(text)}
	if inner := at.locate(at.node, at.Simpler); len(inner) > 1 {
		p.edits = at.keepOnly(at.path, inner[len(inner)-1])
	}
	return p
}

// withoutBranch drops the branch of an IF or a COND that is never taken.
func (at *place) withoutBranch() *proposal {
	if len(at.path) < 2 || slices.ContainsFunc(at.report.Difficulties, func(d design.Difficulty) bool {
		return d.Definition == at.Definition && d.Kind != design.Unreachable && d.Kind != design.Redundant // the test may be what is wrong
	}) {
		return nil
	}
	var edits []edit
	switch test := at.path[len(at.path)-2].(type) {
	case *ast.If:
		edits = at.pruneIf(test)
	case *ast.Cond:
		edits = at.pruneCond(test)
	}
	if edits == nil {
		return nil
	}
	return &proposal{summary: "remove the branch to " + brief(at.node), edits: edits}
}

// branchIndex returns which of the branches leads to the place. The ELSE comes after them, and -1 is none.
func (at *place) branchIndex(branches []*ast.Branch, otherwise ast.Expr) int {
	if at.node == otherwise {
		return len(branches)
	}
	return slices.IndexFunc(branches, func(b *ast.Branch) bool { return b.Value == at.node })
}

func (at *place) pruneIf(test *ast.If) []edit {
	path, branches, n := at.path[:len(at.path)-1], test.Branches, len(test.Branches)
	switch i := at.branchIndex(branches, test.Else); {
	case i < 0:
		return nil
	case n == 1 && i == n:
		return at.keepOnly(path, branches[0].Value)
	case n == 1:
		return at.keepOnly(path, test.Else)
	case i == n: // the last ELSIF becomes the ELSE
		last := branches[n-1].Value
		return []edit{{at.afterBranch(branches[n-2]), at.outerStart(last), "ELSE "}, {at.outerEnd(last), at.outerEnd(test.Else), ""}}
	case i == 0:
		return []edit{{at.outerStart(branches[0].Guard), at.outerStart(branches[1].Guard), ""}}
	default:
		return []edit{{at.afterBranch(branches[i-1]), at.afterBranch(branches[i]), ""}}
	}
}

func (at *place) pruneCond(test *ast.Cond) []edit {
	branches := test.Branches
	switch i := at.branchIndex(branches, test.Else); {
	case i < 0, len(branches) == 1 && test.Else == nil:
		return nil
	case i > 0:
		return []edit{{at.outerEnd(branches[i-1].Value), at.outerEnd(at.node), ""}}
	case len(branches) == 1:
		return at.keepOnly(at.path[:len(at.path)-1], test.Else)
	default:
		return []edit{{at.outerStart(branches[0].Guard), at.outerStart(branches[1].Guard), ""}}
	}
}
