package cost

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pvsgo/parser"
	"pvsgo/translate"
	"pvsgo/translate/typed"
)

// sizeName is the free variable of an input.
const sizeName = "n"

// An Input is a family of arguments for a function, one list of them for each size.
type Input struct {
	Text string

	spec     *translate.Spec
	function translate.Callable
	size     *typed.Var
	args     []typed.Expr // one for each parameter
}

// NewInput checks texts: one expression for each parameter, or one tuple for them all. With no texts,
// a function of one integer gets the size itself, and any other function gets a nil Input.
func NewInput(spec *translate.Spec, function translate.Callable, texts []string) (*Input, error) {
	nat, natErr := spec.Loader.Type(spec.Theory, "naturalnumbers.nat")
	integer, intErr := spec.Loader.Type(spec.Theory, "integers.int")
	if err := errors.Join(natErr, intErr); err != nil {
		return nil, err
	}
	params := function.Params
	if len(texts) == 0 {
		if len(params) != 1 || !typed.IsSubtype(params[0].Type, integer) {
			return nil, nil
		}
		texts = []string{sizeName}
	}
	in := &Input{Text: strings.Join(texts, ", "), spec: spec, function: function, size: &typed.Var{Name: sizeName, Type: nat}}
	check := func(text string, t typed.Type) (typed.Expr, error) {
		return spec.Loader.Within(spec.Theory, []*typed.Var{in.size}, "<input>", bracketed(text), t)
	}
	switch {
	case len(texts) == len(params):
		for i, text := range texts {
			arg, err := check(text, in.typeOf(i))
			if err != nil {
				return nil, err
			}
			in.args = append(in.args, arg)
		}
	case len(texts) == 1 && len(params) > 1:
		tuple, err := check(texts[0], typed.DomainOf(params))
		if err != nil {
			return nil, err
		}
		for i := range params {
			in.args = append(in.args, typed.Component(tuple, i))
		}
	default:
		return nil, fmt.Errorf("%s takes %d argument(s), not %d; give one --input for each, or one tuple for all", function.Name, len(params), len(texts))
	}
	if !slices.ContainsFunc(in.args, in.grows) {
		return nil, fmt.Errorf("the input %s does not mention the size %s, so it cannot grow", in.Text, sizeName)
	}
	return in, nil
}

// bracketed adds the brackets that a tuple has been written without.
func bracketed(text string) string {
	_, bare := parser.ParseExpr("", text)
	if _, err := parser.ParseExpr("", "("+text+")"); bare != nil && err == nil {
		return "(" + text + ")"
	}
	return text
}

// typeOf returns the type of parameter i, given the arguments before it.
func (in *Input) typeOf(i int) typed.Type {
	var earlier typed.Subst
	for j, arg := range in.args[:i] {
		earlier.Set(in.function.Params[j], arg)
	}
	return earlier.Type(in.function.Params[i].Type)
}

func (in *Input) grows(arg typed.Expr) bool {
	vars := typed.FreeVars(arg)
	return slices.Contains(vars, in.size)
}
