// Package jsonout writes the JSON that people read too: reports, exports and case lines.
// Unlike json.Marshal, it leaves <, > and & as they are.
package jsonout

import (
	"encoding/json"
	"io"
	"strings"
)

// Indented writes value as an indented document that ends in a line break.
func Indented(w io.Writer, value any) error { return write(w, value, "  ") }

// Line writes value as one line, with its line break.
func Line(w io.Writer, value any) error { return write(w, value, "") }

// String returns value as one line, without a line break.
func String(value any) (string, error) {
	var text strings.Builder
	err := Line(&text, value)
	return strings.TrimSuffix(text.String(), "\n"), err
}

func write(w io.Writer, value any, indent string) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	return encoder.Encode(value)
}
