package skill

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/scenarios/scenarios/internal/base/textfile"
)

// DefaultMaxSize is the largest file that [Files] serves unless told otherwise, in bytes.
const DefaultMaxSize = 10 << 20

var fileNames = [...]string{FileName, "skill.md"}

// Load reads the SKILL.md at path, or in the folder at path. It leaves Resources empty: [Dir] serves those.
func Load(path string) (Skill, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		name, err := findFile(os.DirFS(path), ".", fs.Stat)
		if err != nil {
			return Skill{}, fmt.Errorf("%s holds no %s: %w", path, FileName, err)
		}
		path = filepath.Join(path, name)
	}
	data, err := textfile.Read(path)
	if err != nil {
		return Skill{}, err
	}
	s, err := Parse(data)
	if err != nil {
		return Skill{}, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

// Files is a [Store] over a tree of files in which each skill is a top-level folder.
// It reads at each call and follows no symbolic link. Make one with [Dir] or [FS].
type Files struct {
	// MaxSize is the largest file served, in bytes. Zero means [DefaultMaxSize].
	MaxSize int64

	fsys fs.FS
	dir  string
}

// Dir returns a store over the skill folders inside dir. No read leaves dir: see [os.Root].
func Dir(dir string) *Files { return &Files{dir: dir} }

// FS returns a store over the skill folders at the top of fsys, which may be an [embed.FS] cut down with [fs.Sub].
func FS(fsys fs.FS) *Files { return &Files{fsys: fsys} }

// Metadata implements [Store].
func (f *Files) Metadata(ctx context.Context, skill string) (Frontmatter, error) {
	s, err := f.parse(ctx, skill)
	return s.Frontmatter, err
}

// Body implements [Store].
func (f *Files) Body(ctx context.Context, skill string) (string, error) {
	s, err := f.parse(ctx, skill)
	return s.Body, err
}

// Resource implements [Store].
func (f *Files) Resource(ctx context.Context, skill string, kind Kind, name string) (data []byte, err error) {
	err = f.withSkill(ctx, skill, func(fsys fs.FS, _ string) error {
		notFound := &ResourceNotFoundError{skill, kind, name}
		if !isResource(kind, name) {
			return notFound
		}
		file := path.Join(skill, string(kind), name)
		info, err := statNoLinks(fsys, file)
		if absent(err) || err == nil && !info.Mode().IsRegular() {
			return notFound
		}
		data, err = f.read(fsys, file)
		return err
	})
	return data, err
}

// List implements [Store].
func (f *Files) List(ctx context.Context, skill string) (map[Kind][]string, error) {
	names := map[Kind][]string{}
	err := f.withSkill(ctx, skill, func(fsys fs.FS, _ string) error {
		for _, kind := range kinds {
			names[kind] = []string{}
			dir := path.Join(skill, string(kind))
			if info, err := statNoLinks(fsys, dir); absent(err) || err == nil && !info.IsDir() {
				continue
			}
			err := fs.WalkDir(fsys, dir, func(file string, entry fs.DirEntry, err error) error {
				if name := strings.TrimPrefix(file, dir+"/"); err == nil && entry.Type().IsRegular() && isLocal(name) {
					names[kind] = append(names[kind], name)
				}
				return err
			})
			if err != nil {
				return err
			}
			slices.Sort(names[kind])
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return names, nil
}

// Discover implements [Store].
func (f *Files) Discover(ctx context.Context) (names []string, err error) {
	err = f.with(ctx, func(fsys fs.FS) error {
		entries, err := fs.ReadDir(fsys, ".")
		for _, entry := range entries {
			if _, err := findSkill(fsys, entry.Name()); err == nil {
				names = append(names, entry.Name())
			} else if !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
		return err
	})
	return names, err
}

func (f *Files) parse(ctx context.Context, skill string) (s Skill, err error) {
	err = f.withSkill(ctx, skill, func(fsys fs.FS, file string) error {
		data, err := f.read(fsys, file)
		if err != nil {
			return err
		}
		if s, err = Parse(data); err != nil {
			return fmt.Errorf("%s: %w", filepath.Join(f.dir, file), err)
		}
		return nil
	})
	return s, err
}

func (f *Files) with(ctx context.Context, use func(fs.FS) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if f.fsys != nil {
		return use(f.fsys)
	}
	root, err := os.OpenRoot(f.dir)
	if err != nil {
		return fmt.Errorf("skill folder: %w", err)
	}
	defer root.Close()
	return use(root.FS())
}

func (f *Files) withSkill(ctx context.Context, skill string, use func(fsys fs.FS, file string) error) error {
	return f.with(ctx, func(fsys fs.FS) error {
		file, err := findSkill(fsys, skill)
		if err != nil {
			return err
		}
		return use(fsys, file)
	})
}

func (f *Files) read(fsys fs.FS, name string) ([]byte, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	limit := cmp.Or(f.MaxSize, DefaultMaxSize)
	var data bytes.Buffer
	if _, err := data.ReadFrom(io.LimitReader(file, max(limit, limit+1))); err != nil {
		return nil, err
	}
	if int64(data.Len()) > limit {
		return nil, fmt.Errorf("%s is %w of %d bytes", filepath.Join(f.dir, name), ErrTooLarge, limit)
	}
	return data.Bytes(), nil
}

// findSkill returns the path of a skill's SKILL.md.
func findSkill(fsys fs.FS, skill string) (string, error) {
	if !isLocal(skill) || strings.Contains(skill, "/") {
		return "", &NotFoundError{skill}
	}
	file, err := findFile(fsys, skill, statNoLinks)
	if errors.Is(err, fs.ErrNotExist) {
		return "", &NotFoundError{skill}
	}
	return file, err
}

func findFile(fsys fs.FS, dir string, stat func(fs.FS, string) (fs.FileInfo, error)) (string, error) {
	for _, name := range fileNames {
		file := path.Join(dir, name)
		info, err := stat(fsys, file)
		if err == nil && info.Mode().IsRegular() {
			return file, nil
		}
		if err != nil && !absent(err) {
			return "", err
		}
	}
	return "", fs.ErrNotExist
}

// statNoLinks is fs.Lstat, for which a path that passes through a symbolic link does not exist.
func statNoLinks(fsys fs.FS, name string) (fs.FileInfo, error) {
	for i, c := range name {
		if c != '/' {
			continue
		}
		info, err := fs.Lstat(fsys, name[:i])
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			return nil, fs.ErrNotExist
		}
	}
	return fs.Lstat(fsys, name)
}

func absent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENAMETOOLONG)
}
