// Package operator lists the operators of PVS and how tightly they bind.
package operator

import "strings"

// A Level is a precedence. A higher level binds tighter, and the zero Level is no operator.
type Level int

// The levels, loosest first.
const (
	Open Level = iota + 1 // LAMBDA, FORALL and LET, whose bodies reach as far right as they can
	Turnstile
	Iff
	Implies
	Or
	And
	Not
	Equality
	Comparison
	With
	Where
	Hash
	DoubleHash
	Relation
	Sum
	Product
	Compose
	Coerce
	Modal
	Power
	Postfix // application and field selection
)

// GroupsRight reports whether `a op b op c` is `a op (b op c)` at this level.
func (l Level) GroupsRight() bool { return l <= And }

// An Operator is a symbol or a keyword that is also a name, so a theory can give it a meaning.
type Operator struct {
	Name          string
	Infix, Prefix Level
	// Chains is set if `a op b op c` can stand for a conjunction, so that
	// parentheses round an operand change the meaning even where the grouping is the same.
	Chains bool
}

// A Bracket is a pair that applies the function named Open+Close to what it encloses.
type Bracket struct{ Open, Close string }

// Brackets lists every bracket operator.
var Brackets = []Bracket{
	{"[|", "|]"}, {"(|", "|)"}, {"{|", "|}"}, {"\u2329", "\u232a"}, {"\u3008", "\u3009"},
	{"⟦", "⟧"}, {"«", "»"}, {"⟪", "⟫"}, {"⌈", "⌉"}, {"⌊", "⌋"}, {"⌜", "⌝"}, {"⌞", "⌟"},
}

const chainingRelations = "≁ ∼ ≃ ≅ ≇ ≈ ≉ ≍ ≎ ≏ ≐ ≗ ≙ ≡ ⋈ ≤ ≥ ≦ ≧ ≨ ≩ ≪ ≫ ≮ ≯ ≰ ≱ ≺ ≻ ◁ ▷ ⊂ ⊃ ⊄ ⊅ ⊆ ⊇ ⊊ ⊋ ⊏ ⊐ ⊑ ⊒"

var infixNames = [...]string{
	Turnstile:  "|- |= ⊢ ⊨",
	Iff:        "IFF <=> ⇔",
	Implies:    "IMPLIES => ⇒ WHEN",
	Or:         `OR \/ ∨ XOR ORELSE`,
	And:        `AND & /\ ∧ ANDTHEN`,
	Equality:   "= /= ≠ ==",
	Comparison: "< <= > >= << >> <<= >>= <| |>",
	Hash:       "#",
	DoubleHash: "@@ ##",
	Relation:   chainingRelations + " ⊞ ⊟ ⊠ ∈ ∉ ∋ • ← ↑ → ↓ ↝ ↦ ⇐ ⇑ ⇓ ∇ ⊣ ⊥ ⊩ ◯ ★ ✠",
	Sum:        "+ - ++ ~ ⊕ ⊖ ⨁ ± ∓ ∔ ⊎ ∪ ⊔ ⋁ ⋃",
	Product:    "* / ** // ⊗ ⊙ ⊘ ⊛ ⨂ ⨀ × ÷ ∩ ⊓ ⋀ ⋂ √",
	Compose:    "O ∘",
	Power:      "^ ^^",
}

var prefixNames = [...]string{
	Not:     "NOT ~ ¬",
	Product: "- + ◯ √",
	Modal:   "□ ◇ <>",
}

// All lists every operator, with TRUE, FALSE, IF and the names of the brackets.
var All, indexOf = build()

func build() ([]Operator, map[string]int) {
	all := make([]Operator, 0, 200)
	index := make(map[string]int, cap(all))
	update := func(names string, change func(*Operator)) {
		for name := range strings.FieldsSeq(names) {
			if _, ok := index[name]; !ok {
				index[name] = len(all)
				all = append(all, Operator{Name: name})
			}
			change(&all[index[name]])
		}
	}
	for level, names := range infixNames {
		update(names, func(op *Operator) { op.Infix = Level(level) })
	}
	for level, names := range prefixNames {
		update(names, func(op *Operator) { op.Prefix = Level(level) })
	}
	update("= /= == < <= > >= << >> <| |> "+chainingRelations, func(op *Operator) { op.Chains = true })
	plainNames := "TRUE FALSE IF"
	for _, b := range Brackets {
		plainNames += " " + b.Open + b.Close
	}
	update(plainNames, func(*Operator) {})
	return all, index
}

// Lookup returns the operator of that name, or the zero Operator.
func Lookup(name string) Operator {
	if i, ok := indexOf[name]; ok {
		return All[i]
	}
	return Operator{}
}
