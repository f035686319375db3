package textfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path with data, creating its folder.
func Write(path string, data []byte) error {
	return WriteFunc(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// WriteFunc replaces the file at path with what fill writes. If fill or the disk fails, the file is left as it was.
//
// As with a shell's redirection, a new file follows the umask, an old one keeps its permissions,
// and a symbolic link stays while the file that it points to is written.
func WriteFunc(path string, fill func(io.Writer) error) error {
	if err := replace(path, fill); err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	return nil
}

// replace fills a temporary file beside the real one, and renames it when it is whole.
func replace(path string, fill func(io.Writer) error) error {
	old, err := os.Stat(path)
	exists := err == nil
	if exists && !old.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	path, err = followLinks(path)
	if err != nil {
		return err
	}
	temporary := filepath.Join(filepath.Dir(path), ".scenarios-"+rand.Text()+".tmp")
	mode := fs.FileMode(0o666)
	if exists {
		mode = old.Mode().Perm()
	}
	f, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return withoutName(err, temporary)
	}
	defer os.Remove(temporary)
	if exists {
		// This restores what the umask took away. Some file systems have no permissions to set, which is no reason to fail.
		_ = f.Chmod(mode)
	}
	w := bufio.NewWriter(f)
	err = fill(w)
	if err == nil {
		err = w.Flush()
	}
	if err = errors.Join(err, f.Close()); err != nil {
		return withoutName(err, temporary)
	}
	return os.Rename(temporary, path)
}

// followLinks returns the file that path leads to, which need not exist yet, and creates the folder that holds it.
func followLinks(path string) (string, error) {
	const mostLinks = 40
	for range mostLinks {
		// The path is not cleaned, because ".." after a linked folder means the parent of the real folder.
		dir, name := filepath.Split(path)
		dir += "."
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return "", err
		}
		dir, err := filepath.EvalSymlinks(dir)
		if err != nil {
			return "", err
		}
		path = filepath.Join(dir, name)
		target, err := os.Readlink(path)
		switch {
		case err != nil:
			return path, nil //nolint:nilerr // It is no link, so it is the file itself.
		case filepath.IsAbs(target):
			path = target
		default:
			path = dir + string(filepath.Separator) + target
		}
	}
	return "", errors.New("its symbolic links form a loop")
}

// withoutName drops the temporary file's name from an error, since it means nothing to the user.
func withoutName(err error, temporary string) error {
	if failed, ok := errors.AsType[*os.PathError](err); ok && failed.Path == temporary {
		return failed.Err
	}
	return err
}
