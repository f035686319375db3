package textfile_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/scenarios/scenarios/internal/base/textfile"
)

func TestSavedFormsReadAlike(t *testing.T) {
	for _, saved := range []string{"a\nb", "\ufeffa\r\nb", "\xff\xfea\x00\r\x00\n\x00b\x00"} {
		got, err := textfile.ReadAll(strings.NewReader(saved))
		if err != nil || string(got) != "a\nb" {
			t.Errorf("%q reads as %q, %v", saved, got, err)
		}
	}
}

func TestLimit(t *testing.T) {
	_, err := textfile.ReadAll(strings.NewReader(strings.Repeat("x", textfile.MaxSize+1)))
	if !errors.Is(err, textfile.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestFailedWriteKeepsTheOldFile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "f")
	if err := textfile.Write(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	err := textfile.WriteFunc(path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<16))
		return syscall.ENOSPC
	})
	got, _ := os.ReadFile(path)
	left, _ := os.ReadDir(dir)
	if !errors.Is(err, syscall.ENOSPC) || string(got) != "old" || len(left) != 1 {
		t.Errorf("error %v, content %q, files %v", err, got, left)
	}
}
