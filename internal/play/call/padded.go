package call

import (
	"regexp"
	"strconv"

	"github.com/scenarios/scenarios/internal/base/number"
)

// token matches a string, a tool's name with its bracket, an argument's name with its equals sign, or any other word or number.
var token = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?:\w+\.)?(\w+)\s*\(|(\w+)\s*=|[\w.]+`)

// Unpad rewrites the numbers that have leading zeros, which Python's syntax refuses. typeOf gives the type of a tool's parameter.
// Given to a number, 010 becomes 10. Given to a string, it becomes "010".
func Unpad(line string, typeOf func(tool, param string) string) string {
	var tool, param string
	return token.ReplaceAllStringFunc(line, func(text string) string {
		switch parts := token.FindStringSubmatch(text); {
		case parts[1] != "":
			tool = parts[1]
		case parts[2] != "":
			param = parts[2]
		case number.Unpad(text) == text:
		case typeOf(tool, param) == "str":
			return strconv.Quote(text)
		case typeOf(tool, param) == "int" || typeOf(tool, param) == "float":
			return number.Unpad(text)
		}
		return text
	})
}
