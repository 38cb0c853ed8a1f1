package ir

import (
	"fmt"
	"strings"
)

// String returns the printed form of every function of p.
func (p *Program) String() string {
	var out strings.Builder
	for _, f := range p.Funcs() {
		out.WriteString(f.String())
	}
	return out.String()
}

// String returns the printed form of f.
func (f *Func) String() string {
	p := printer{numbers: map[*Var]int{}}
	if f.General {
		p.WriteString("general ")
	}
	fmt.Fprintf(&p, "func %s: %s", f.Name, f.Result)
	p.block(f.Body, "")
	p.WriteString("\n")
	return p.String()
}

type printer struct {
	strings.Builder
	numbers map[*Var]int
}

func (p *printer) vars(vs []*Var, typed bool) string {
	names := make([]string, len(vs))
	for i, v := range vs {
		if p.numbers[v] == 0 {
			p.numbers[v] = len(p.numbers) + 1
		}
		names[i] = fmt.Sprintf("%s.%d", v.Name, p.numbers[v])
		if typed {
			names[i] += ": " + v.Type.Text
		}
	}
	if typed {
		return strings.Join(names, ", ")
	}
	return strings.Join(names, " ")
}

func (p *printer) block(b *Block, indent string) {
	if len(b.Params) > 0 {
		fmt.Fprintf(p, " (%s)", p.vars(b.Params, true))
	}
	p.WriteString(" {\n")
	for _, s := range b.Stmts {
		p.WriteString(indent + "  ")
		if len(s.Dsts) > 0 {
			p.WriteString(p.vars(s.Dsts, true) + " = ")
		}
		p.WriteString(strings.Join(strings.Fields(s.Op.String()+" "+p.vars(s.Args, false)), " ") + detail(s))
		for _, inner := range s.Blocks {
			p.block(inner, indent+"  ")
		}
		p.WriteString("\n")
	}
	fmt.Fprintf(p, "%s  yield %s\n%s}", indent, p.vars(b.Results, false), indent)
}

func detail(s *Stmt) string {
	switch s.Op {
	case Const:
		return " " + s.Number.RatString()
	case String, Host, Fail:
		return fmt.Sprintf(" %q", s.Text)
	case Unknown:
		return " " + s.Symbol.Text
	case Global, Call:
		if s.Deferred {
			return " @" + s.Func.Name + " deferred"
		}
		return " @" + s.Func.Name
	case Check:
		return " " + s.Types[0].Text
	case Field, SetField, Construct, Rebuild, Link, Is, Access:
		return fmt.Sprintf(" #%d", s.Index)
	case Wrap:
		return " " + WordOp(s.Index).String()
	case Switch:
		return fmt.Sprint(" ", s.Cases)
	case Update:
		if s.InPlace {
			return " inplace"
		}
	}
	return ""
}
