package check_test

import (
	"reflect"
	"strings"

	"pvsgo/parser"
	"pvsgo/parser/ast"
)

// Few changes of bytes leave a text that parses. A splice changes a whole expression, type or name, so most do.

// In a form, $ is the text that it replaces. £ is an expression, ¥ a type and ¢ a name from elsewhere in the theory.
var (
	exprForms = strings.Split("£ ; £ ; £ ; ¢ ; 0 ; -1 ; 1/2 ; 18446744073709551616 ; TRUE ; \"s\" ; 'c' ; null ; emptyset ; id ; () ; (: :) ; [: :] ; {: :} ; (# #) ; "+
		"$(£) ; £($) ; ¢($, £) ; $`1 ; $`¢ ; `¢ ; ($, £) ; ($, £)`1 ; (# ¢ := $ #) ; (# a := $ #)`a ; (: $, £ :) ; car((: $ :)) ; [: $, £ :](0) ; {: $ :} ; "+
		"$ + £ ; $ - £ ; $ * £ ; $ / £ ; $ ^ £ ; $ = £ ; $ < £ ; $ AND £ ; $ o £ ; NOT $ ; $ :: ¥ ; id($) ; id[¥]($) ; ¢[¥] ; ¢[£] ; ¢[¥, £] ; ¢.¢ ; "+
		"$ WITH [(£) := £] ; $ WITH [`¢ := £] ; $ WITH [`¢ |-> £] ; $ WITH [(£) |-> £] ; $ WITH [`1 := £] ; $ WITH [`¢(£) := £] ; "+
		"IF £ THEN $ ELSE £ ENDIF ; IF TRUE THEN £ ELSE $ ENDIF ; COND £ = £ -> $ ENDCOND ; TABLE £ | £ | $ || | ELSE | £ || ENDTABLE ; "+
		"CASES £ OF ¢: $ ELSE £ ENDCASES ; CASES (: £ :) OF cons(¢, ¢): $ ENDCASES ; LET z = £ IN $ ; LET z = $ IN z ; LET ¢ = £ IN $ ; LET (¢, z) = (£, £) IN $ ; "+
		"LET z: ¥ = £ IN $ ; LET z(¢: ¥) = $ IN z(£) ; LAMBDA (¢: ¥): $ ; (LAMBDA (z: ¥): $)(£) ; FORALL (¢: ¥): $ ; EXISTS (z: ¥): z = $ ; {z: ¥ | $} ; "+
		"epsilon! (z: ¥): z = $ ; choose($) ; IN_1($) ; OUT_2($) ; PROJ_2($) ; map($)(£) ; restrict($) ; cons($, £) ; length($) ; up($) ; every(£)($)", " ; ")
	typeForms = strings.Split("¥ ; ¥ ; ¢ ; nat ; int ; real ; bool ; string ; number ; [] ; [# #] ; below(£) ; subrange(£, £) ; bvec[£] ; (£) ; ¢(£) ; ¢[¥] ; "+
		"[$ -> ¥] ; [¥ -> $] ; [¢: ¥ -> $] ; [$, ¥] ; [¢: ¥, $] ; [$ + ¥] ; [# ¢: $, z: ¥ #] ; $ WITH [# z: ¥ #] ; list[$] ; set[$] ; finseq[$] ; lift[$] ; "+
		"{z: $ | £} ; {z: $ | z = £} ; {z: $ | TRUE} ; {¢: $ | £ < £}", " ; ")
	forms = map[rune][]string{'£': exprForms, '¥': typeForms, '¢': {"¢"}}
)

// mostSplices keeps a text small, though each splice may double it.
const mostSplices = 6

// spliced changes text as the choices direct.
func spliced(text string, choices []byte) string {
	choose := func(n int) (i int) {
		if len(choices) > 0 {
			i, choices = int(choices[0])%n, choices[1:]
		}
		return i
	}
	for range mostSplices {
		file, err := parser.ParseFile("", []byte(text))
		if err != nil || len(choices) == 0 {
			break
		}
		text = file.Source.Text
		spans := map[rune][]ast.Span{}
		collect(reflect.ValueOf(file.Modules), spans)
		pick := func(sort rune) (span ast.Span) {
			if len(spans[sort]) > 0 {
				span = spans[sort][choose(len(spans[sort]))]
			}
			return span
		}
		textOf := func(sort rune, text string) string {
			if sort == '£' && strings.ContainsAny(text, " -/") {
				return "(" + text + ")"
			}
			return text
		}
		sort := []rune("£££££¥¥¢")[choose(8)]
		old := pick(sort)
		var replacement strings.Builder
		for _, r := range forms[sort][choose(len(forms[sort]))] {
			switch {
			case r == '$':
				replacement.WriteString(textOf(sort, text[old.From:old.To]))
			case forms[r] != nil:
				donor := pick(r)
				replacement.WriteString(textOf(r, text[donor.From:donor.To]))
			default:
				replacement.WriteRune(r)
			}
		}
		text = text[:old.From] + textOf(sort, replacement.String()) + text[old.To:]
	}
	return text
}

// collect finds the expressions, types and declared names of a tree.
func collect(v reflect.Value, spans map[rune][]ast.Span) {
	switch v.Kind() {
	case reflect.Interface:
		switch node := v.Interface().(type) {
		case ast.Expr:
			if span := node.Base().Span; !isOperator(span) {
				spans['£'] = append(spans['£'], span)
			}
		case ast.Type:
			spans['¥'] = append(spans['¥'], ast.Span{From: int32(node.Pos().Offset), To: int32(node.End().Offset)})
		}
		collect(v.Elem(), spans)
	case reflect.Pointer:
		collect(v.Elem(), spans)
	case reflect.Slice:
		for i := range v.Len() {
			collect(v.Index(i), spans)
		}
	case reflect.Struct:
		switch t := v.Type(); {
		case t == reflect.TypeFor[ast.Ident]():
			if id := v.Interface().(ast.Ident); id.Name != "" {
				spans['¢'] = append(spans['¢'], id.Span)
			}
		case t.PkgPath() == reflect.TypeFor[ast.File]().PkgPath():
			for i := range v.NumField() {
				collect(v.Field(i), spans)
			}
		}
	}
}

func isOperator(span ast.Span) bool {
	text := span.File.Text[span.From:span.To]
	return strings.Trim(text, "+-*/^=<>") == "" || text == "AND" || text == "OR" || text == "o"
}
