// Package call parses a line of Python-style calls, such as arm1.take(name="cube"); arm2.look().
package call

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"go.starlark.net/syntax"

	"github.com/scenarios/scenarios/scenario"
)

const (
	// MaxDepth is how deep lists and dicts may nest.
	MaxDepth = 32
	// MaxCalls is the most calls on one line.
	MaxCalls = 64
	// MaxLength is the longest line of calls, in bytes.
	MaxLength = 64 << 10
)

// Params returns the names of a tool's parameters, or nil. It is used only to correct a call with positional arguments.
type Params func(tool string) []string

var straightQuotes = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'", "\u00a0", " ")

// bareValue matches an argument's value that has no quotes, with the comma or bracket after it.
var bareValue = regexp.MustCompile(`=\s*([^\s"'\[\]{}(),=][^"'\[\]{}(),=]*?)\s*([,)])`)

// Parse returns the step that a line stands for: its calls, or the words of say("...").
func Parse(line string, params Params) (scenario.Step, error) {
	line = strings.TrimSpace(line)
	if len(line) > MaxLength {
		return scenario.Step{}, fmt.Errorf("the call is longer than the limit of %d bytes", MaxLength)
	}
	step, err := parse(line, params)
	if err == nil {
		return step, nil
	}
	// Curly quotes are text inside a string, so they are straightened only in a line that does not parse with them.
	if straight := straightQuotes.Replace(line); straight != line {
		return Parse(straight, params)
	}
	if strings.HasPrefix(line, "say(") && !errors.Is(err, errSay) {
		return scenario.Step{}, fmt.Errorf("%w: %w", err, errSay)
	}
	// If the line parses once its values are quoted, the error can show how to write it.
	if quoted, again := parse(bareValue.ReplaceAllString(line, `="$1"$2`), params); again == nil {
		return scenario.Step{}, fmt.Errorf("a value needs quotes: write %.1000s", quoted)
	}
	return scenario.Step{}, err
}

func parse(line string, params Params) (scenario.Step, error) {
	var step scenario.Step
	file, err := (&syntax.FileOptions{}).Parse("", line, 0)
	if e, ok := errors.AsType[syntax.Error](err); ok {
		if strings.Contains(e.Msg, "octal literal") {
			e.Msg = "write the number without its leading zeros"
		}
		return step, fmt.Errorf("column %d: %.200s", e.Pos.Col, e.Msg)
	}
	if err != nil {
		return step, err
	}
	if len(file.Stmts) == 0 {
		return step, errShape
	}
	if len(file.Stmts) > MaxCalls {
		return step, fmt.Errorf("the line has more than the limit of %d calls", MaxCalls)
	}
	for _, stmt := range file.Stmts {
		var expr *syntax.CallExpr
		if s, ok := stmt.(*syntax.ExprStmt); ok {
			expr, _ = s.X.(*syntax.CallExpr)
		}
		if expr == nil {
			return step, errShape
		}
		c, err := callee(expr.Fn)
		if err != nil {
			return step, err
		}
		if c.Tool == "say" {
			return said(expr, len(file.Stmts))
		}
		if c.Args, err = arguments(c, expr, params); err != nil {
			return step, err
		}
		step.Calls = append(step.Calls, c)
	}
	return step, nil
}

var (
	errShape = errors.New("a call is written tool(name=value) or robot.tool(name=value)")
	errSay   = errors.New(`words go in quotes on a line of their own, as say("...")`)
)

// callee returns the robot and the tool that stand before a call's bracket.
func callee(fn syntax.Expr) (scenario.Call, error) {
	switch f := fn.(type) {
	case *syntax.Ident:
		return scenario.Call{Tool: f.Name}, nil
	case *syntax.DotExpr:
		if robot, ok := f.X.(*syntax.Ident); ok {
			return scenario.Call{Robot: robot.Name, Tool: f.Name.Name}, nil
		}
	}
	return scenario.Call{}, errShape
}

// said returns the step of a say("..."). calls is the number of calls on its line.
func said(expr *syntax.CallExpr, calls int) (scenario.Step, error) {
	if len(expr.Args) == 1 && calls == 1 {
		arg := expr.Args[0]
		if named, ok := arg.(*syntax.BinaryExpr); ok && named.Op == syntax.EQ {
			arg = named.Y
		}
		v, _ := value(arg, 0)
		if text, ok := v.(string); ok {
			return scenario.Step{Say: text}, nil
		}
	}
	return scenario.Step{}, errSay
}

// arguments returns the named arguments. For any other kind it returns an error, with the corrected call if there is one.
func arguments(c scenario.Call, expr *syntax.CallExpr, params Params) (scenario.Args, error) {
	var refused string  // why the call is refused, if it is
	correctable := true // c.Args holds all that the user meant, so the error can show the right call
	seen := map[string]bool{}
	add := func(name string, e syntax.Expr) error {
		if seen[name] && name != "" {
			return fmt.Errorf("the argument %s is given twice", name)
		}
		v, err := value(e, 0)
		c.Args = append(c.Args, scenario.Arg{Name: name, Value: v})
		seen[name] = true
		return err
	}
	for i, arg := range expr.Args {
		var err error
		named, _ := arg.(*syntax.BinaryExpr)
		starred, _ := arg.(*syntax.UnaryExpr)
		switch {
		case named != nil && named.Op == syntax.EQ:
			name, _ := named.X.(*syntax.Ident) // the parser allows nothing else here
			err = add(name.Name, named.Y)
		case starred != nil && (starred.Op == syntax.STARSTAR || starred.Op == syntax.STAR):
			refused = "* and ** arguments are not accepted"
			dict, ok := starred.X.(*syntax.DictExpr)
			correctable = correctable && ok
			for j := 0; correctable && j < len(dict.List); j++ {
				entry, _ := dict.List[j].(*syntax.DictEntry)
				name, keyErr := key(entry.Key)
				correctable = keyErr == nil && add(name, entry.Value) == nil
			}
		default:
			refused = "positional arguments are not accepted"
			names := params(c.Tool)
			correctable = correctable && i < len(names) && add(names[i], arg) == nil
		}
		if err != nil {
			return nil, err
		}
	}
	switch {
	case refused != "" && correctable:
		return nil, fmt.Errorf("%s: write %s", refused, c)
	case refused != "":
		return nil, fmt.Errorf("%s: write each as name=value", refused)
	}
	return c.Args, nil
}

var (
	errValue = errors.New("a value must be a string, a number, true, false, null, a list or a dict")
	errDepth = fmt.Errorf("values nest deeper than the limit of %d", MaxDepth)
)

// value returns the JSON value that an expression stands for. depth is the number of brackets around it.
func value(e syntax.Expr, depth int) (any, error) {
	if depth > MaxDepth {
		return nil, errDepth
	}
	switch v := e.(type) {
	case *syntax.Ident:
		return word(v.Name), nil
	case *syntax.Literal:
		return literal(v), nil
	case *syntax.ParenExpr:
		return value(v.X, depth+1)
	case *syntax.UnaryExpr:
		if l, ok := v.X.(*syntax.Literal); ok && (v.Op == syntax.MINUS || v.Op == syntax.PLUS) {
			if n, ok := literal(l).(json.Number); ok {
				return json.Number(strings.TrimPrefix(v.Op.String(), "+")) + n, nil
			}
		}
	case *syntax.ListExpr:
		return list(v.List, depth)
	case *syntax.TupleExpr:
		return list(v.List, depth)
	case *syntax.DictExpr:
		return dict(v, depth)
	}
	return nil, errValue
}

// word returns the value of a bare word: a truth value, null, or else the word as a string.
func word(name string) any {
	switch name {
	case "true", "True":
		return true
	case "false", "False":
		return false
	case "null", "None":
		return nil
	}
	return name
}

func literal(l *syntax.Literal) any {
	if s, ok := l.Value.(string); ok {
		return strings.ToValidUTF8(s, "\uFFFD")
	}
	if f, ok := l.Value.(float64); ok {
		if json.Valid([]byte(l.Raw)) {
			return json.Number(l.Raw)
		}
		// Python allows forms that JSON does not, such as .5 and 1.
		return json.Number(strconv.FormatFloat(f, 'g', -1, 64))
	}
	return json.Number(fmt.Sprint(l.Value))
}

func list(exprs []syntax.Expr, depth int) (any, error) {
	if depth >= MaxDepth {
		return nil, errDepth
	}
	items := make([]any, len(exprs))
	for i, e := range exprs {
		var err error
		if items[i], err = value(e, depth+1); err != nil {
			return nil, err
		}
	}
	return items, nil
}

func key(e syntax.Expr) (string, error) {
	k, _ := value(e, MaxDepth)
	switch k := k.(type) {
	case string:
		return k, nil
	case json.Number:
		return string(k), nil
	}
	return "", errors.New("a dict's key must be a string")
}

func dict(d *syntax.DictExpr, depth int) (any, error) {
	if depth >= MaxDepth {
		return nil, errDepth
	}
	items := make(map[string]any, len(d.List))
	for _, e := range d.List {
		entry, _ := e.(*syntax.DictEntry)
		k, err := key(entry.Key)
		if _, repeated := items[k]; err == nil && repeated {
			err = fmt.Errorf("the key %q is given twice", k)
		}
		if err == nil {
			items[k], err = value(entry.Value, depth+1)
		}
		if err != nil {
			return nil, err
		}
	}
	return items, nil
}
