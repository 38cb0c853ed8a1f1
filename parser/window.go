package parser

import "github.com/alecthomas/participle/v2/lexer"

// A window gives participle the tokens of one theory at a time. Participle stores every
// token that it is given, at 64 bytes each, and doing so for a whole file would
// take as long as parsing it. So one store serves every theory that fits in it.
type window struct {
	scanned []token
	store   *lexer.PeekingLexer
	size    int // of store
}

// scanModule moves the cursor to the tokens up to the name after the next outermost END.
func (p *parser) scanModule() {
	p.base = p.scanner.offset
	tokens := p.window.scanned[:0]
	for open, closed := 0, false; ; {
		t, err := p.scanner.Next()
		if err != nil {
			panic(err)
		}
		tokens = append(tokens, t)
		if t.EOF() {
			break
		}
		if closed {
			tokens = append(tokens, lexer.EOFToken(lexer.Position{Offset: endOf(&t)}))
			break
		}
		switch t.Value {
		case "BEGIN":
			open++
		case "END":
			open--
			closed = open == 0
		}
	}
	p.tokens, p.cursor = tokens, p.window.show(tokens)
}

// show returns a cursor at the first of tokens, which end with EOF.
func (w *window) show(tokens []token) *lexer.PeekingLexer {
	w.scanned = tokens
	if len(tokens) > w.size {
		queue := tokenQueue(tokens)
		w.store, _ = lexer.Upgrade(&queue) // a queue cannot fail
		w.size = len(tokens)
	} else {
		copy(w.store.Range(0, lexer.RawCursor(len(tokens))), tokens)
		w.store.LoadCheckpoint(lexer.Checkpoint{})
	}
	return w.store
}

type tokenQueue []token

func (q *tokenQueue) Next() (token, error) {
	t := (*q)[0]
	*q = (*q)[1:]
	return t, nil
}
