// Package number reads numbers and times as people type them, in flags, options and files alike.
package number

import (
	"fmt"
	"regexp"
	"strconv"
	"time"
)

var leadingZeros = regexp.MustCompile(`^([+-]?)0[0_]*([0-9][0-9_]*(\.[0-9]*)?)$`)

// Unpad drops the zeros that pad a number, so that "010" becomes "10". Other text is returned as it is.
// Go and YAML read a padded number as octal, and JSON refuses it, but whoever types one means a decimal.
func Unpad(text string) string { return leadingZeros.ReplaceAllString(text, "$1$2") }

// Timeout reads a time above zero, such as 90s or 2m. A bare number is seconds.
func Timeout(text string) (time.Duration, error) {
	withUnit := text
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		withUnit += "s"
	}
	timeout, err := time.ParseDuration(withUnit)
	if err != nil || timeout <= 0 {
		return 0, fmt.Errorf("expected a time above 0, such as 90s or 2m, not %.80q", text)
	}
	return timeout, nil
}
