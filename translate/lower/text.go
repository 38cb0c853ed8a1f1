package lower

import (
	"maps"
	"slices"
	"strings"

	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

// naming is what lowering remembers about the names that the user's theory sees.
type naming struct {
	names         Names
	theory        *typed.Theory
	visible       map[string][]typed.Use
	abbreviations map[string]typed.Instance
	typeTexts     map[typed.Type]string
}

func newNaming(names Names, theory *typed.Theory) naming {
	return naming{
		names: names, theory: theory, abbreviations: names.Abbreviations(theory),
		visible: map[string][]typed.Use{}, typeTexts: map[typed.Type]string{},
	}
}

func (n *naming) lookup(name string) []typed.Use {
	uses, known := n.visible[name]
	if !known {
		uses = n.names.Lookup(n.theory, name)
		n.visible[name] = uses
	}
	return uses
}

func (n *naming) preludeType(theory, name string, actuals ...typed.Actual) typed.Type {
	return typed.TypeOf(n.names.Builtin(theory, name), actuals)
}

// nameOf returns the shortest text that denotes this instance of d in the user's theory.
func (l *Lowerer) nameOf(d *typed.Decl, actuals []typed.Actual) string {
	if d.Kind == typed.FormalType || d.Kind == typed.FormalConst {
		return d.Name
	}
	inherited := len(actuals) - d.OwnParams
	own := d.Name + l.actualsText(actuals[inherited:])
	var seen, rivalled, otherInstances bool
	for _, use := range l.lookup(d.Name) {
		switch {
		case use.Decl != d:
			rivalled = rivalled || rivals(use, d, actuals)
		case inherited == 0 || l.sameActuals(use.Actuals, actuals[:inherited]):
			seen = true
		default:
			otherInstances = true
		}
	}
	if seen && !otherInstances && !rivalled {
		return own
	}
	for _, name := range slices.Sorted(maps.Keys(l.abbreviations)) {
		if a := l.abbreviations[name]; a.Theory == d.Theory && l.sameActuals(a.Actuals, actuals[:inherited]) {
			return name + "." + own
		}
	}
	instance := ""
	if d.Origin == nil {
		instance = l.actualsText(actuals[:inherited])
	}
	if (seen || otherInstances) && !rivalled && d.OwnParams == 0 {
		return d.Name + instance
	}
	return d.Theory.Name + instance + "." + own
}

// rivals reports whether the context of a use could leave it open which of two declarations is meant.
func rivals(other typed.Use, d *typed.Decl, actuals []typed.Actual) bool {
	o := other.Decl
	if o.IsType() || d.IsType() {
		return o.IsType() && d.IsType() && !o.Theory.Builtin && len(o.TypeArgs) == len(d.TypeArgs)
	}
	return o.Type != nil && d.Type != nil &&
		typed.Compatible(typed.Bind(o.Params, other.Actuals).Type(o.Type), typed.Bind(d.Params, actuals).Type(d.Type))
}

// sameActuals reports whether a list of actuals starts with the given ones.
func (l *Lowerer) sameActuals(list, start []typed.Actual) bool {
	return len(list) >= len(start) && slices.EqualFunc(list[:len(start)], start, func(a, b typed.Actual) bool {
		if a.Type != nil || b.Type != nil {
			return a.Type != nil && b.Type != nil && typed.Equal(a.Type, b.Type)
		}
		return a.Implied || typed.EqualExpr(l.simplified(a.Expr), l.simplified(b.Expr))
	})
}

// actualsText returns "[a, b]". If a constant is open, it returns "", which leaves them all to inference.
func (l *Lowerer) actualsText(actuals []typed.Actual) string {
	var texts []string
	for _, a := range actuals {
		switch {
		case a.Implied:
		case a.Type != nil:
			texts = append(texts, l.typeText(a.Type))
		case isOpen(a):
			return ""
		default:
			texts = append(texts, l.exprText(a.Expr))
		}
	}
	if len(texts) == 0 {
		return ""
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

func (l *Lowerer) exprText(e typed.Expr) string {
	if ref, ok := e.(*typed.Ref); ok {
		return l.nameOf(ref.Decl, ref.Actuals)
	}
	return typed.ExprString(l.simplified(e))
}

// typeText returns PVS text for t, or for the nearest closed type if t is open.
func (l *Lowerer) typeText(t typed.Type) string {
	if l.typeTexts[t] == "" {
		l.typeTexts[t] = l.spell(t)
	}
	return l.typeTexts[t]
}

func (l *Lowerer) spell(t typed.Type) string {
	closed := !isOpen(typed.Actual{Type: t})
	if alias := t.Written(); alias != nil && closed {
		text := l.nameOf(alias.Decl, alias.Actuals)
		if len(alias.Args) == 0 {
			return text
		}
		args := make([]string, len(alias.Args))
		for i, arg := range alias.Args {
			args[i] = l.exprText(arg)
		}
		return text + "(" + strings.Join(args, ", ") + ")"
	}
	switch t := t.(type) {
	case *typed.Named:
		if t.Decl.Is("booleans", "boolean") {
			return "bool"
		}
		return l.nameOf(t.Decl, t.Actuals)
	case *typed.Subtype:
		if closed {
			return t.String()
		}
		return l.typeText(t.Super)
	case *typed.Func:
		if closed && t.Var != nil {
			return t.String()
		}
		domain := []typed.Field{{Type: t.Domain}}
		if tuple, ok := t.Domain.(*typed.TupleType); ok && tuple.Written() == nil && !dependent(tuple.Fields) {
			domain = tuple.Fields
		}
		return funcText(l.fieldTexts(domain), l.typeText(t.Range))
	case *typed.Cotuple:
		return cotupleText(l.fieldTexts(slices.Concat(variantsOf(t)...)))
	}
	names, fields := fieldsOf(t)
	if closed && dependent(fields) {
		return t.String()
	}
	return recordText(names, l.fieldTexts(fields))
}

func dependent(fields []typed.Field) bool {
	return slices.ContainsFunc(fields, func(f typed.Field) bool { return f.Var != nil })
}

func (l *Lowerer) fieldTexts(fields []typed.Field) []string {
	texts := make([]string, len(fields))
	for i, f := range fields {
		texts[i] = l.typeText(f.Type)
	}
	return texts
}

func funcText(params []string, result string) string {
	if len(params) == 0 {
		params = []string{"[]"}
	}
	return "[" + strings.Join(params, ", ") + " -> " + result + "]"
}

func cotupleText(sides []string) string { return "[" + strings.Join(sides, " + ") + "]" }

func recordText(names, texts []string) string {
	if len(names) == 0 || isPosition(names[0]) {
		return "[" + strings.Join(texts, ", ") + "]"
	}
	fields := make([]string, len(names))
	for i, name := range names {
		fields[i] = name + ": " + texts[i]
	}
	return "[# " + strings.Join(fields, ", ") + " #]"
}

// commentAbove returns the comment lines that directly precede a declaration which starts its line.
func commentAbove(pos source.Pos) string {
	if !pos.IsValid() {
		return ""
	}
	rest, line := cutLastLine(pos.File.Text[:pos.Offset])
	if strings.Trim(line, "; \t") != "" {
		return ""
	}
	var lines []string
	for rest != "" {
		if rest, line = cutLastLine(rest); !strings.HasPrefix(line, "%") {
			break
		}
		lines = append(lines, strings.TrimSpace(strings.TrimLeft(line, "%")))
	}
	slices.Reverse(lines)
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

func cutLastLine(text string) (before, line string) {
	i := strings.LastIndexByte(text, '\n')
	return text[:max(i, 0)], strings.TrimSpace(text[i+1:])
}
