//go:build unix

package textfile_test

import (
	"io/fs"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/scenarios/scenarios/internal/base/textfile"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantMode(t *testing.T, path string, want fs.FileMode) {
	t.Helper()
	info, err := os.Stat(path)
	must(t, err)
	if got := info.Mode().Perm(); got != want {
		t.Errorf("%s has mode %o, want %o", path, got, want)
	}
}

func TestNewFilesFollowTheUmaskAndOldOnesKeepTheirMode(t *testing.T) {
	t.Chdir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0o002))
	must(t, textfile.Write("shared/file", nil))
	wantMode(t, "shared", 0o775)
	wantMode(t, "shared/file", 0o664)

	syscall.Umask(0o077)
	must(t, textfile.Write("private", nil))
	wantMode(t, "private", 0o600)
	must(t, textfile.Write("shared/file", nil))
	wantMode(t, "shared/file", 0o664)
}

func TestWritingThroughALinkKeepsIt(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.MkdirAll("store/deep", 0o777))
	must(t, os.Symlink("store/deep", "folder"))
	must(t, os.Symlink("../real", "folder/second"))
	must(t, os.Symlink("folder/second", "first"))
	for _, text := range []string{"the link dangles", "the file exists"} {
		must(t, textfile.Write("first", []byte(text)))
		if got, _ := os.ReadFile("store/real"); string(got) != text {
			t.Errorf("the real file holds %q, want %q", got, text)
		}
		_, err := os.Readlink("first")
		must(t, err)
	}

	must(t, os.Symlink("loop", "loop"))
	if err := textfile.Write("loop", nil); err == nil || !strings.Contains(err.Error(), "form a loop") {
		t.Errorf("got %v, want the loop named", err)
	}
}
