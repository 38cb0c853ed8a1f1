// Package jsonline writes the result of a command under --json.
package jsonline

import (
	"encoding/json"
	"io"
)

// Write prints object on one line. It leaves <, > and & as they are, since PVS text is full of them.
func Write(w io.Writer, object any) error {
	out := json.NewEncoder(w)
	out.SetEscapeHTML(false)
	return out.Encode(object)
}
