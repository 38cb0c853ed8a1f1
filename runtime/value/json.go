package value

import (
	"encoding/json"
	"strconv"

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
func (v Value) MarshalJSON() ([]byte, error) { return v.AppendJSON(nil), nil }

// AppendJSON appends what MarshalJSON gives.
func (v Value) AppendJSON(out []byte) []byte {
	if v.p == nil {
		return strconv.AppendInt(out, v.n, 10)
	}
	t := v.Type()
	switch v = v.Whole(); v.Kind() {
	case KindNumber:
		if t.Integer {
			return append(out, v.Num().String()...)
		}
		return AppendJSONString(out, v.Num().String())
	case KindBool:
		return append(out, [...]string{"false", "true"}[v.n]...)
	case KindEnum:
		return AppendJSONString(out, t.Constructors[v.n].Name)
	case KindRecord:
		if t.Notation == types.Tuple {
			return appendArray(out, v.p.parts)
		}
		if t.Notation == types.String {
			if text, ok := v.Text(); ok {
				return AppendJSONString(out, text)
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
				return AppendJSONString(out, string(r))
			}
		}
		c := t.Constructors[v.n]
		out = append(AppendJSONString(append(out, `{"constructor":`...), c.Name), `,"fields":`...)
		return append(appendObject(out, v.p.parts, func(i int) string { return t.Fields[c.Fields[i]].Name }), '}')
	case KindTable:
		if table := v.Table(); table.Complete() && table.lo == 0 {
			return appendArray(out, table.Cells())
		} else if table.Complete() {
			out = append(Int(table.lo).AppendJSON(append(out, `{"first":`...)), `,"cells":`...)
			return append(appendArray(out, table.Cells()), '}')
		}
	}
	return append(AppendJSONString(append(out, `{"term":`...), v.String()), '}')
}

// AppendJSONString appends text as a JSON string, which is also safe inside an HTML script element.
func AppendJSONString(out []byte, text string) []byte {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' || c == '<' || c == '>' || c == '&' {
			quoted, _ := json.Marshal(text) // a string always can be
			return append(out, quoted...)
		}
	}
	return append(append(append(out, '"'), text...), '"')
}

func appendArray(out []byte, items []Value) []byte {
	out = append(out, '[')
	for i, item := range items {
		if i > 0 {
			out = append(out, ',')
		}
		out = item.AppendJSON(out)
	}
	return append(out, ']')
}

func appendObject(out []byte, fields []Value, name func(i int) string) []byte {
	out = append(out, '{')
	for i, field := range fields {
		if i > 0 {
			out = append(out, ',')
		}
		out = field.AppendJSON(append(AppendJSONString(out, name(i)), ':'))
	}
	return append(out, '}')
}
