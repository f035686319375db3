package report

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/scenarios/scenarios/internal/base/page"
)

func (r Report) writeGitHub(w io.Writer) error {
	var text, out bytes.Buffer
	if err := r.Text(&text); err != nil {
		return err
	}
	// The text quotes agents and authors, so workflow commands are off while it prints.
	// The token that turns them on again is the text's hash, which the text cannot contain.
	token := sha256.Sum256(text.Bytes())
	fmt.Fprintf(&out, "::stop-commands::%x\n%s\n::%[1]x::\n", token[:16], bytes.TrimRight(text.Bytes(), "\n"))

	message := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	for _, it := range r.Items {
		level := map[Status]string{Failed: "error", Errored: "error", Warning: "warning"}[it.Status]
		if level == "" {
			continue
		}
		fmt.Fprintf(&out, "::%s title=%s", level, property.Replace(it.Group+" > "+it.Name))
		if it.File != "" {
			fmt.Fprintf(&out, ",file=%s", property.Replace(fromWorkspace(it.File)))
			if it.Line > 0 {
				fmt.Fprintf(&out, ",line=%d", it.Line)
			}
		}
		fmt.Fprintf(&out, "::%s\n", message.Replace(it.body()))
	}
	if _, err := out.WriteTo(w); err != nil {
		return err
	}
	return r.appendSummary(os.Getenv("GITHUB_STEP_SUMMARY"))
}

func (r Report) appendSummary(path string) error {
	if path == "" {
		return nil
	}
	var b strings.Builder
	fmt.Fprintf(&b, "### %s\n\n| | Passed | Failed | Warnings | Skipped |\n|---|---|---|---|---|\n", page.Escape(r.Name))
	for _, items := range r.groups() {
		fmt.Fprintf(&b, "| %s | %d | %d | %d | %d |\n", page.Escape(items[0].Group),
			count(items, Passed), count(items, Failed)+count(items, Errored), count(items, Warning), count(items, Skipped))
	}
	for _, items := range r.groups() {
		for _, remark := range r.Remarks[items[0].Group] {
			fmt.Fprintf(&b, "\n%s\n", page.Escape(remark))
		}
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return fmt.Errorf("write the job summary: %w", err)
	}
	_, err = fmt.Fprintln(f, b.String())
	return errors.Join(err, f.Close())
}

// fromWorkspace makes a path relative to the checkout, which is how CI systems find a file.
func fromWorkspace(path string) string {
	if path == "" {
		return ""
	}
	root, rootErr := filepath.Abs(cmp.Or(os.Getenv("GITHUB_WORKSPACE"), "."))
	abs, absErr := filepath.Abs(path)
	if rel, err := filepath.Rel(root, abs); errors.Join(rootErr, absErr, err) == nil && filepath.IsLocal(rel) {
		path = rel
	}
	return filepath.ToSlash(path)
}
