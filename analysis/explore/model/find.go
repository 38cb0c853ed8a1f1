package model

import (
	"cmp"
	"slices"
	"strings"

	"pvsgo/analysis/observe"
	"pvsgo/parser/source"
	"pvsgo/translate"
	"pvsgo/translate/typed"
)

// texts are the checked parts of a model. They are expressions over the variables action and state.
type texts struct {
	spec            *translate.Spec
	action, state   *typed.Var
	init, pre, post typed.Expr
	initIsPredicate bool
	messages        typed.Expr // may be nil
	truth           typed.Expr
	properties      []typed.Expr
	assumed         []typed.Expr
}

// A role is one of the functions of a model.
type role struct {
	usual, given string
	wanted       string // what it has to be
}

func (r role) name() string { return cmp.Or(r.given, r.usual) }

func find(spec *translate.Spec, r Request) (*texts, error) {
	t := &texts{spec: spec}
	var err error
	if t.truth, err = spec.Loader.Expr(spec.Theory, "TRUE", nil); err != nil {
		return nil, err
	}
	if err := t.findPost(r.Names); err != nil {
		return nil, err
	}
	var problems source.ErrorList
	note := func(e typed.Expr, err error) typed.Expr {
		problems.Add(err)
		return e
	}
	t.pre = note(t.pick(role{"pre", r.Names.Pre, "a predicate on an action and a state"}, func(f typed.Expr) typed.Expr {
		return having(t.applied(f, t.action, t.state), typed.IsBool)
	}))
	t.init = note(t.pick(role{"init", r.Names.Init, "a state, or a predicate on states"}, func(f typed.Expr) typed.Expr {
		if typed.Compatible(f.Type(), t.state.Type) {
			return f
		}
		return having(t.applied(f, t.state), typed.IsBool)
	}))
	t.initIsPredicate = t.init != nil && slices.Contains(typed.FreeVars(t.init), t.state)
	t.messages = note(t.findMessages(r.Names.Messages))

	for _, flag := range []struct {
		name  string
		texts []string
	}{{"--invariant", r.Invariants}, {"--reach", r.Goals}, {"--formula", r.formulas()}} {
		for i, text := range flag.texts {
			t.properties = append(t.properties, note(observe.Check(spec, t.state, observe.Origin(flag.name, i, flag.texts), text, t.truth.Type())))
		}
	}
	for _, text := range r.Assume {
		t.assumed = append(t.assumed, note(spec.Loader.Formula(spec.Theory, text)))
	}
	return t, problems.Err()
}

func (r Request) formulas() []string {
	if r.Formula == "" {
		return nil
	}
	return []string{r.Formula}
}

func having(e typed.Expr, test func(typed.Type) bool) typed.Expr {
	if e == nil || !test(e.Type()) {
		return nil
	}
	return e
}

// findPost also settles the types: the meanings of the other names follow from them.
func (t *texts) findPost(names Names) error {
	states, err := t.types("state", names.State)
	if err != nil {
		return err
	}
	actions, err := t.types("action", names.Action)
	if err != nil {
		return err
	}
	// A parameter may have a narrower type than the one that is named, as in post(a, (s | pre(a, s))).
	named := func(candidates []typed.Type, given string, like typed.Type) typed.Type {
		if i := slices.IndexFunc(candidates, func(c typed.Type) bool { return typed.Compatible(c, like) }); i >= 0 {
			return candidates[i]
		} else if given != "" {
			return nil
		}
		for !typed.IsClosed(like) && typed.Super(like) != nil {
			like = typed.Super(like)
		}
		return like
	}
	vars := map[typed.Expr][2]*typed.Var{}
	t.post, err = t.pick(role{"post", names.Post, "a function from an action and a state to a state"}, func(f typed.Expr) typed.Expr {
		params := twoParameters(f.Type())
		for i := range params {
			action := &typed.Var{Name: "action", Pos: f.Pos(), Type: named(actions, names.Action, params[i])}
			state := &typed.Var{Name: observe.StateName, Pos: f.Pos(), Type: named(states, names.State, params[1-i])}
			if action.Type == nil || state.Type == nil {
				continue
			}
			if call := t.applied(f, action, state); call != nil && typed.Compatible(call.Type(), state.Type) {
				vars[call] = [2]*typed.Var{action, state}
				return call
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	t.action, t.state = vars[t.post][0], vars[t.post][1]
	if data := typed.DatatypeOf(t.action.Type); data == nil || data.Decl.Data.Co {
		return source.Errorf(t.post.Pos(), "an action has type %s, but that must be a datatype or an enumeration, with a constructor for each protocol", t.action.Type)
	}
	return nil
}

// types returns the type that is given, or else those that have the usual name, the theory's own first.
func (t *texts) types(usual, given string) (found []typed.Type, err error) {
	for _, use := range t.spec.Loader.Lookup(t.spec.Theory, cmp.Or(given, usual)) {
		if d := use.Decl; d.IsType() && !use.Generic && len(d.TypeArgs) == 0 && d.Theory == t.spec.Theory {
			found = slices.Insert(found, 0, typed.TypeOf(d, use.Actuals))
		} else if d.IsType() && !use.Generic && len(d.TypeArgs) == 0 {
			found = append(found, typed.TypeOf(d, use.Actuals))
		}
	}
	if given == "" || found != nil {
		return found, nil
	}
	one, err := t.spec.Loader.Type(t.spec.Theory, given)
	return []typed.Type{one}, err
}

// twoParameters returns the domains of a function of two parameters, curried or not, or nil.
func twoParameters(t typed.Type) []typed.Type {
	f, ok := typed.Base(t).(*typed.Func)
	if !ok {
		return nil
	}
	if g, curried := typed.Base(f.Range).(*typed.Func); curried && (typed.Compatible(g.Range, g.Domain) || typed.Compatible(g.Range, f.Domain)) {
		return []typed.Type{f.Domain, g.Domain}
	}
	if pair, ok := typed.Base(f.Domain).(*typed.TupleType); ok && len(pair.Fields) == 2 {
		return []typed.Type{pair.Fields[0].Type, pair.Fields[1].Type}
	}
	return nil
}

// applied returns f applied to one or two variables, in either order and curried or not, or nil if it takes others.
func (t *texts) applied(f typed.Expr, vars ...*typed.Var) typed.Expr {
	if len(vars) == 0 {
		return f
	}
	fun, ok := typed.Base(f.Type()).(*typed.Func)
	if !ok {
		return nil
	}
	for i, v := range vars {
		first, rest := v.At(f.Pos()), slices.Delete(slices.Clone(vars), i, i+1)
		if typed.Compatible(fun.Domain, v.Type) {
			return t.applied(typed.Call(f, first), rest...)
		}
		if len(rest) == 1 && typed.Compatible(fun.Domain, typed.Pack(f.Pos(), first, rest[0].At(f.Pos())).Type()) {
			return typed.Call(f, first, rest[0].At(f.Pos()))
		}
	}
	return nil
}

func (t *texts) findMessages(given string) (typed.Expr, error) {
	const written = "list[[string, string, string]]"
	r := role{"messages", given, "a function from an action and a state to a " + written}
	meanings, _ := observe.Meanings(t.spec, "", r.name())
	ofModel := func(f typed.Expr) typed.Expr {
		return cmp.Or(t.applied(f, t.action, t.state), t.applied(f, t.action))
	}
	if given == "" && !slices.ContainsFunc(meanings, func(f typed.Expr) bool { return ofModel(f) != nil }) {
		return nil, nil
	}
	list, err := t.spec.Loader.Type(t.spec.Theory, written)
	if err != nil {
		return nil, err
	}
	return t.pick(r, func(f typed.Expr) typed.Expr {
		return having(ofModel(f), func(t typed.Type) bool { return typed.Compatible(t, list) })
	})
}

// pick returns what use makes of the one meaning of a name that it accepts. The theory's
// own meanings hide imported ones, and so does a definition those that it is built from.
func (t *texts) pick(r role, use func(typed.Expr) typed.Expr) (typed.Expr, error) {
	meanings, problem := observe.Meanings(t.spec, "<--"+r.usual+">", r.name())
	var refs []*typed.Ref
	uses := map[*typed.Ref]typed.Expr{}
	for _, f := range meanings {
		ref, isRef := f.(*typed.Ref)
		if isRef { // so that errors point to the definition
			ref = &typed.Ref{At: typed.At(ref.Decl.Pos), Decl: ref.Decl, Actuals: ref.Actuals}
			f = ref
		}
		switch e := use(f); {
		case e != nil && !isRef:
			return e, nil
		case e != nil && !slices.ContainsFunc(refs, func(other *typed.Ref) bool { return typed.EqualExpr(ref, other) }):
			refs, uses[ref] = append(refs, ref), e
		}
	}
	all := slices.Clone(refs)
	refs = slices.DeleteFunc(refs, func(ref *typed.Ref) bool {
		return slices.ContainsFunc(all, func(other *typed.Ref) bool {
			return other.Decl != ref.Decl && (other.Decl.Theory == t.spec.Theory && ref.Decl.Theory != t.spec.Theory || typed.Names(other.Decl.Body(), ref.Decl))
		})
	})
	switch {
	case len(refs) == 1:
		return uses[refs[0]], nil
	case len(refs) > 1:
		err := source.Errorf(t.spec.Theory.Pos, "%s has %d meanings in theory %s; choose with --%s, --state or --action", r.name(), len(refs), t.spec.Theory.Name, r.usual)
		for _, ref := range refs {
			err.Notef(ref.Pos(), "%s.%s", typed.Instance{Theory: ref.Decl.Theory, Actuals: ref.Actuals}, ref.Decl.Name)
		}
		return nil, err
	case len(meanings) > 0:
		f := meanings[len(meanings)-1]
		return nil, source.Errorf(f.Pos(), "%s must be %s, but it has type %s", strings.TrimSpace(r.name()), r.wanted, f.Type())
	case r.given != "":
		return nil, problem
	}
	return nil, source.Errorf(t.spec.Theory.Pos, "theory %s has no %s, which is %s; define it, or name another with --%s", t.spec.Theory.Name, r.usual, r.wanted, r.usual)
}

// actionName returns the name that the definition of post gives to the action.
func (t *texts) actionName() string {
	head, _ := typed.Spine(t.post)
	if ref, ok := head.(*typed.Ref); ok {
		head = ref.Decl.Body()
	}
	for lambda, ok := head.(*typed.Lambda); ok; lambda, ok = lambda.Body.(*typed.Lambda) {
		for _, v := range lambda.Params {
			if data := typed.DatatypeOf(v.Type); data != nil && data.Decl == typed.DatatypeOf(t.action.Type).Decl {
				return v.Name
			}
		}
	}
	return t.action.Name
}
