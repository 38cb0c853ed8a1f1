package process

import (
	"fmt"
	"slices"

	"pvsgo/analysis/chance/process/kernel"
	"pvsgo/parser/source"
	"pvsgo/runtime/lazy"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/lower"
	"pvsgo/translate/passes"
	"pvsgo/translate/typed"
)

// build returns the program with the entries that a kernel.Job describes, and that job.
func (o Options) build(native bool) (*ir.Program, kernel.Job, error) {
	job := kernel.Job{Settings: o.Settings, Label: o.Label != ""}
	texts := append([]string{o.Process}, o.Show...)
	if job.Label {
		texts = []string{o.Process, o.Label}
	}
	var exprs []typed.Expr
	for _, text := range texts {
		e, err := o.Spec.Loader.Expr(o.Spec.Theory, text, nil)
		if err != nil {
			return nil, job, err
		}
		exprs = append(exprs, e)
	}
	var problem error
	p, err := o.Spec.Build(passes.Options{Mode: passes.General, Native: native}, true, func(l *lower.Lowerer) {
		entry := l.Expr("process", exprs[0])
		if !isProcess(entry.Result) {
			problem = source.Errorf(exprs[0].Pos(), "this has type %s, but ptc runs a process of the theory chance", entry.Result)
			return
		}
		written := []*ir.Func{entry}
		for i, e := range exprs[1:] {
			written = append(written, l.Expr("shown", e))
			job.Shown = append(job.Shown, operand(texts[1+i]))
		}
		if pos, found := ir.FirstUse(written, (*ir.Stmt).Worldly); found {
			problem = source.Errorf(pos, "this uses files, input, commands, the environment, time or random numbers, but a process may draw only through the theory chance")
			return
		}
		free := l.Uninterpreted()
		if job.Shown == nil {
			for _, symbol := range ir.Unknowns(entry) {
				if free[symbol] {
					l.Symbol(symbol)
					job.Shown = append(job.Shown, symbol.Text)
				}
			}
		}
		reached, uses := ir.Reachable(entry), map[string]int{}
		for _, f := range reached {
			uses[f.Text]++
		}
		for _, f := range reached {
			if f.Recursive() && f.Text != "" && uses[f.Text] == 1 { // a folded call is known only by its text
				l.Enter(f)
				call := kernel.Call{Text: f.Text}
				for _, symbol := range ir.Unknowns(f) {
					if free[symbol] && !isProcess(f.Result) { // a process is unfolded as it acts
						l.Symbol(symbol)
						call.Reads++
					}
				}
				job.Calls = append(job.Calls, call)
			}
			f.Body.Walk(placeDecision)
		}
	})
	if problem != nil {
		return nil, job, problem
	} else if err != nil {
		return nil, job, err
	}
	instrument(p, &job)
	return p, job, nil
}

var simpleOperand = lazy.Regexp("^[\\pL\\w?`.]+(\\([^()]*\\))?$")

// operand returns an expression as it may stand beside a comparison.
func operand(text string) string {
	if simpleOperand().MatchString(text) {
		return text
	}
	return fmt.Sprintf("(%s)", text)
}

// isProcess knows the datatype by its constructors, wherever the theory chance comes from.
func isProcess(t *types.Type) bool {
	arities := []int{0, 1, 2, 2, 1, 3, 4}
	return t.Kind == types.Data && slices.EqualFunc(t.Constructors, kernel.Constructors, func(c types.Constructor, name string) bool {
		return c.Name == name && len(c.Fields) == arities[slices.Index(kernel.Constructors, name)]
	})
}

func isChoice(s *ir.Stmt) bool {
	return s.Op == ir.Construct && (s.Index == kernel.TagChoose || s.Index == kernel.TagChooseRange) && isProcess(s.Dst().Type)
}

// placeDecision gives a call of choose_decision a copy of its own, so that a bad law is reported at the call.
func placeDecision(call *ir.Stmt) {
	if call.Op == ir.Call && call.Func.Name == "choose_decision" && !call.Func.Recursive() {
		call.Func = call.Func.Clone()
		call.Func.Body.Walk(func(s *ir.Stmt) { s.Pos = call.Pos })
	}
}

// instrument has each choice carry the number of its site, and each closure go through the
// kernel's registrar. It follows the passes, as only the general form takes values with no regard to their types.
func instrument(p *ir.Program, job *kernel.Job) {
	registrar := &ir.Symbol{Text: kernel.Registrar, Type: &types.Type{Kind: types.Func, Params: []*types.Type{types.Int}, Result: types.Int}}
	registering := &ir.Symbol{Text: kernel.Registering, Type: types.Boolean}
	var rewrite func(b *ir.Block)
	rewrite = func(b *ir.Block) {
		stmts := b.Stmts
		b.Stmts = nil
		for _, s := range stmts {
			for _, inner := range s.Blocks {
				rewrite(inner)
			}
			if isChoice(s) {
				s.Args = append(slices.Clip(s.Args), b.Int(s.Pos, types.Int, int64(len(job.Sites))))
				job.Sites = append(job.Sites, s.Pos.String())
			}
			b.Stmts = append(b.Stmts, s)
			if s.Op != ir.Lambda || s.Effect || s.Dst().Type.Result.Kind == types.Bool {
				continue
			}
			registered, made := s.Dst(), &ir.Var{Type: s.Dst().Type, Def: s}
			s.Dsts = []*ir.Var{made}
			register := &ir.Block{}
			head := []*ir.Var{
				register.Append(&ir.Stmt{Op: ir.Unknown, Symbol: registrar, Pos: s.Pos}, registrar.Type),
				made, register.Int(s.Pos, types.Int, int64(len(job.Closures))),
			}
			register.Results = []*ir.Var{register.Emit(s.Pos, ir.Apply, made.Type, slices.Concat(head, s.Args, s.Blocks[0].Free())...)}
			registered.Def = &ir.Stmt{
				Op: ir.If, Pos: s.Pos, Dsts: []*ir.Var{registered}, Blocks: []*ir.Block{register, {Results: []*ir.Var{made}}},
				Args: []*ir.Var{b.Append(&ir.Stmt{Op: ir.Unknown, Symbol: registering, Pos: s.Pos}, types.Boolean)},
			}
			b.Stmts = append(b.Stmts, registered.Def)
			var names []string
			for _, symbol := range ir.Unknowns(&ir.Func{Body: s.Blocks[0]}) {
				names = append(names, symbol.Text)
			}
			job.Closures = append(job.Closures, names)
		}
	}
	for _, f := range p.Funcs() {
		if f.General {
			rewrite(f.Body)
		}
	}
}
