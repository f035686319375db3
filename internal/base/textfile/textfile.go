// Package textfile reads text as users save it, writes files whole or not at all, and makes text safe to print.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the largest text file that Read accepts, in bytes.
const MaxSize = 16 << 20

// ErrTooLarge is wrapped by the error for input past MaxSize.
var ErrTooLarge = fmt.Errorf("larger than the limit of %d MiB", MaxSize>>20)

// ErrNotUTF8 is wrapped by the error for text in another encoding, such as Latin-1.
var ErrNotUTF8 = errors.New("the text is not UTF-8: save the file as UTF-8")

// EncodingError is ErrNotUTF8 with the first line that shows it.
type EncodingError struct {
	Line int // from 1
}

func (e *EncodingError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, ErrNotUTF8) }
func (e *EncodingError) Unwrap() error { return ErrNotUTF8 }

// Decode returns r without its byte-order mark, and as UTF-8 if the mark is that of UTF-16. It checks nothing.
func Decode(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// ReadAll returns the text of r with no byte-order mark and with LF line ends.
// If the text is not UTF-8 the error is an [*EncodingError], and the bytes are returned with it.
func ReadAll(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(Decode(r), MaxSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MaxSize {
		return nil, ErrTooLarge
	}
	data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	number := 0
	for line := range bytes.Lines(data) {
		number++
		if !utf8.Valid(line) {
			return data, &EncodingError{Line: number}
		}
	}
	return data, nil
}

// Read is ReadAll for the file at path. Its errors name the file.
func Read(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := ReadAll(f)
	if errors.Is(err, ErrTooLarge) {
		return nil, fmt.Errorf("%s is %w", path, err)
	}
	if bad, ok := errors.AsType[*EncodingError](err); ok {
		return nil, fmt.Errorf("%s:%d: %w", path, bad.Line, ErrNotUTF8)
	}
	return data, err
}
