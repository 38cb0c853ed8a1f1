package design

import (
	"fmt"
	"slices"
	"strings"

	"pvsgo/analysis/design/prove"
	"pvsgo/translate/load"
	"pvsgo/translate/typed"
)

// A definition is a declaration with a body, and where each expression of that body leads.
type definition struct {
	*typed.Decl
	sites   []Site // each before its parts
	ports   map[typed.Expr]port
	results map[typed.Expr]bool // the expressions that give its result, or a part of that
}

// A port is one argument of a call.
type port struct {
	call  *typed.Apply
	index int
}

func newDefinition(loader *load.Loader, d *typed.Decl) (*definition, error) {
	def := &definition{Decl: d, ports: map[typed.Expr]port{}, results: map[typed.Expr]bool{}}
	sources(d.Body(), func(e typed.Expr) { def.results[e] = true })
	unseen := map[typed.Expr]bool{}
	typed.Walk(d.Body(), func(e typed.Expr) {
		unseen[e] = true
		if call, ok := e.(*typed.Apply); ok {
			def.ports[call.Arg] = port{call, -1}
			for i, arg := range call.Args() {
				sources(arg, func(e typed.Expr) { def.ports[e] = port{call, i} })
			}
		}
	})
	sites, err := loader.Sites(d)
	for _, s := range sites {
		if unseen[s.Expr] { // the others are in types, or shared
			delete(unseen, s.Expr)
			def.sites = append(def.sites, Site{s.Expr, s.Context, s.Expected})
		}
	}
	return def, err
}

// sources visits e, and the expressions whose values may become its value or a part of that.
func sources(e typed.Expr, visit func(typed.Expr)) {
	if e == nil {
		return
	}
	visit(e)
	switch e := e.(type) {
	case *typed.If:
		sources(e.Then, visit)
		sources(e.Else, visit)
	case *typed.Cases:
		for _, b := range e.Branches {
			sources(b.Body, visit)
		}
		sources(e.Else, visit)
	case *typed.Let:
		sources(e.Body, visit)
	case *typed.Update:
		for _, a := range e.Assigns {
			sources(a.Value, visit)
		}
	case *typed.Lambda, *typed.Tuple, *typed.Record, *typed.List, *typed.Array, *typed.Inject:
		typed.Children(e, func(part typed.Expr) { sources(part, visit) })
	}
}

// place names where the value of e goes.
func (def *definition) place(e typed.Expr) string {
	if def.results[e] {
		return "the result of " + def.Name
	}
	p, linked := def.ports[e]
	if !linked {
		return "this place"
	}
	head, args := typed.Spine(p.call)
	component := brief(head)
	if ref, ok := head.(*typed.Ref); ok {
		component = ref.Decl.Name
		index := p.index
		for call, ok := p.call.Fun.(*typed.Apply); ok; call, ok = call.Fun.(*typed.Apply) {
			index += len(call.Args())
		}
		if names := parameterNames(ref.Decl); (!ref.Decl.Theory.Builtin || ref.Decl.Theory.Name == "design") && p.index >= 0 && index < len(names) && len(args) <= ref.Decl.Arity {
			return fmt.Sprintf("port %s of %s", names[index], component)
		}
	}
	if p.index < 0 || len(p.call.Args()) == 1 {
		return "the argument of " + component
	}
	return fmt.Sprintf("argument %d of %s", p.index+1, component)
}

// parameters returns the argument lists of a definition, as written before its colon.
func parameters(d *typed.Decl) (lists [][]*typed.Var) {
	for lambda, ok := d.Body().(*typed.Lambda); ok && len(lists) < d.Arity; lambda, ok = lambda.Body.(*typed.Lambda) {
		lists = append(lists, lambda.Params)
	}
	return lists
}

func parameterNames(d *typed.Decl) []string {
	if d.Body() == nil {
		return d.Written
	}
	var names []string
	for _, v := range slices.Concat(parameters(d)...) {
		names = append(names, v.Name)
	}
	return names
}

// brief is the text of e on one line, cut short if it is long.
func brief(e typed.Expr) string {
	const most = 100
	text := []rune(strings.Join(strings.Fields(typed.ExprString(e)), " "))
	if len(text) > most {
		return string(text[:most]) + " ..."
	}
	return string(text)
}

// restsOnHole reports whether the value of e comes in part from an open port.
func restsOnHole(context []typed.Premise, e typed.Expr) bool {
	open := map[*typed.Var]bool{}
	isOpen := func(e typed.Expr) bool {
		local, ok := e.(*typed.Local)
		return prove.IsHole(e) || ok && open[local.Var]
	}
	for _, p := range context {
		if typed.Contains(p.Value, isOpen) {
			for _, v := range p.Vars {
				open[v] = true
			}
		}
	}
	return typed.Contains(e, isOpen)
}
