package value

import (
	"encoding/json"

	"pvsgo/runtime/types"
)

// MarshalJSON gives the normal value v as JSON:
//
//	integer, boolean          a number of any size, true or false
//	other rational            "1/3"
//	enumerator, char, string  a string
//	list, tuple, array        an array
//	record                    an object
//	other datatype value      {"constructor": "up", "fields": {"down": 1}}
//	table that starts above 0 {"first": 1, "cells": [4, 5]}
//	anything else             {"term": "x + 1"}
func (v Value) MarshalJSON() ([]byte, error) { return v.appendJSON(nil), nil }

func (v Value) appendJSON(out []byte) []byte {
	t := v.Type()
	switch v = v.Whole(); v.Kind() {
	case KindNumber:
		if t.Integer {
			return append(out, v.Num().String()...)
		}
		return appendString(out, v.Num().String())
	case KindBool:
		return append(out, [...]string{"false", "true"}[v.n]...)
	case KindEnum:
		return appendString(out, t.Constructors[v.n].Name)
	case KindRecord:
		if t.Notation == types.Tuple {
			return appendArray(out, v.p.parts)
		}
		if t.Notation == types.String {
			if text, ok := v.Text(); ok {
				return appendString(out, text)
			}
		}
		return appendObject(out, v.p.parts, func(i int) string { return t.Fields[i].Name })
	case KindData:
		if t.Notation == types.List {
			if items, rest := v.Items(); !rest.IsTerm() {
				return appendArray(out, items)
			}
			break
		}
		if t.Notation == types.Char {
			if r, ok := v.character(); ok {
				return appendString(out, string(r))
			}
		}
		c := t.Constructors[v.n]
		out = append(appendString(append(out, `{"constructor":`...), c.Name), `,"fields":`...)
		return append(appendObject(out, v.p.parts, func(i int) string { return t.Fields[c.Fields[i]].Name }), '}')
	case KindTable:
		if table := v.Table(); table.Complete() && table.lo == 0 {
			return appendArray(out, table.Cells())
		} else if table.Complete() {
			out = append(Int(table.lo).appendJSON(append(out, `{"first":`...)), `,"cells":`...)
			return append(appendArray(out, table.Cells()), '}')
		}
	}
	return append(appendString(append(out, `{"term":`...), v.String()), '}')
}

func appendString(out []byte, text string) []byte {
	quoted, _ := json.Marshal(text) // a string always can be
	return append(out, quoted...)
}

func appendArray(out []byte, items []Value) []byte {
	out = append(out, '[')
	for i, item := range items {
		if i > 0 {
			out = append(out, ',')
		}
		out = item.appendJSON(out)
	}
	return append(out, ']')
}

func appendObject(out []byte, fields []Value, name func(i int) string) []byte {
	out = append(out, '{')
	for i, field := range fields {
		if i > 0 {
			out = append(out, ',')
		}
		out = field.appendJSON(append(appendString(out, name(i)), ':'))
	}
	return append(out, '}')
}
