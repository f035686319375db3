package snapshot

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
)

const (
	version        = "1"
	inputLine      = "--- input"
	outputLine     = "--- output"
	indent         = "  "
	embedderKey    = "embedder"
	fingerprintKey = "fingerprint"
)

// Baseline is a recorded output. In its file every line of text is indented, so no text can pass for a heading.
type Baseline struct {
	Embedder    string // Exact for an episode's calls
	Input       string
	Outputs     []string // one for each sample
	Fingerprint string   // of an episode's task; "" in the baselines of the first release
}

// Exact stands for the embedder of a baseline that is compared line for line.
const Exact = "exact"

// tidy removes what editors and version control change unasked: line ends and trailing space.
func tidy(text string) string {
	lines := strings.Split(strings.ToValidUTF8(text, "\ufffd"), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRightFunc(line, unicode.IsSpace)
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n")
}

func (b Baseline) encode() []byte {
	text := fmt.Appendf(nil, "version: %s\n%s: %s\n", version, embedderKey, b.Embedder)
	if b.Fingerprint != "" {
		text = fmt.Appendf(text, "%s: %s\n", fingerprintKey, b.Fingerprint)
	}
	heading := inputLine
	for _, section := range append([]string{b.Input}, b.Outputs...) {
		text = fmt.Appendln(text, heading)
		heading = outputLine
		for line := range strings.SplitSeq(section, "\n") {
			text = fmt.Appendln(text, strings.TrimRight(indent+line, " "))
		}
	}
	return text
}

func decode(data []byte) (b Baseline, err error) {
	header := map[string]string{}
	var sections [][]string
	for i, line := range strings.Split(string(data), "\n") {
		line = strings.TrimRightFunc(line, unicode.IsSpace)
		key, value, isHeader := strings.Cut(line, ":")
		switch last := len(sections) - 1; {
		case line == inputLine && last < 0, line == outputLine && last >= 0:
			sections = append(sections, nil)
		case last >= 0 && (line == "" || strings.HasPrefix(line, indent)):
			sections[last] = append(sections[last], strings.TrimPrefix(line, indent))
		case last < 0 && (isHeader || line == ""):
			header[key] = strings.TrimSpace(value)
		default:
			return b, fmt.Errorf("line %d is neither a heading nor indented text", i+1)
		}
	}
	if header["version"] != version {
		return b, fmt.Errorf("its version is %.20q, and this program reads version %s", header["version"], version)
	}
	if len(sections) < 2 {
		return b, errors.New("it has no output")
	}
	for _, lines := range sections {
		b.Outputs = append(b.Outputs, tidy(strings.Join(lines, "\n")))
	}
	return Baseline{header[embedderKey], b.Outputs[0], b.Outputs[1:], header[fingerprintKey]}, nil
}
