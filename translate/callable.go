package translate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

// A Callable is a function, as its parameters and its application to them.
type Callable struct {
	Name   string
	Params []*typed.Var // of all its curried lists
	Body   typed.Expr
}

// Callable returns the function that text denotes: the name of a definition, or any expression.
// One that is no function has no parameters.
func (s *Spec) Callable(text string) (Callable, error) {
	c := Callable{Name: strings.TrimSpace(text)}
	var err error
	if c.Body, err = s.denoted(c.Name); err != nil {
		return c, err
	}
	written, lists := c.Body, -1
	if ref, ok := c.Body.(*typed.Ref); ok && ref.Decl.Body() != nil {
		written, lists = typed.Bind(ref.Decl.Params, ref.Actuals).Expr(ref.Decl.Body()), cmp.Or(ref.Decl.Arity, -1)
	}
	for ; lists != 0; lists-- {
		var params []*typed.Var
		if lambda, ok := written.(*typed.Lambda); ok {
			params, written = lambda.Params, lambda.Body
		} else if t, ok := typed.Base(c.Body.Type()).(*typed.Func); ok {
			params = []*typed.Var{{Name: "x" + strconv.Itoa(len(c.Params)+1), Pos: c.Body.Pos(), Type: t.Domain}}
		} else {
			break
		}
		args := make([]typed.Expr, len(params))
		for i, p := range params {
			args[i] = p.At(p.Pos)
		}
		c.Params, c.Body = append(c.Params, params...), typed.Call(c.Body, args...)
	}
	return c, nil
}

// denoted checks text. If it is a name, the theory's own meanings hide the others.
func (s *Spec) denoted(text string) (typed.Expr, error) {
	uses, _ := s.definitions([]string{text}) // what is no name is read as an expression
	if own := slices.DeleteFunc(slices.Clone(uses), func(u typed.Use) bool { return u.Decl.Theory != s.Theory }); len(own) > 0 {
		uses = own
	}
	switch {
	case len(uses) > 1 && !uses[0].Decl.Theory.Builtin:
		problem := source.Errorf(uses[0].Decl.Pos, "%s is overloaded; give the type of the one you mean, as in '%s :: %s'", text, text, uses[0].Decl.Type)
		for _, other := range uses[1:] {
			problem.Notef(other.Decl.Pos, "another %s", text)
		}
		return nil, problem
	case len(uses) == 1 && !uses[0].Generic:
		return &typed.Ref{At: typed.At(uses[0].Decl.Pos), Decl: uses[0].Decl, Actuals: uses[0].Actuals}, nil
	}
	return s.Loader.Expr(s.Theory, text, nil)
}
