// Package skillcheck finds the skills and workflow graphs in a tree of files, and checks them.
package skillcheck

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/internal/skills/graph"
	"github.com/scenarios/scenarios/skill"
)

// The kinds of File.
const (
	Skill = "skill"
	Graph = "graph"
)

// File is a SKILL.md or a graph, and what is wrong with it.
type File struct {
	Path        string    `json:"path"`
	Kind        string    `json:"kind"`
	Provider    string    `json:"provider,omitempty"`
	Name        string    `json:"name,omitempty"`
	Description string    `json:"description,omitempty"`
	Status      string    `json:"status,omitempty"`
	Problems    []Problem `json:"problems,omitempty"`

	tree   Tree
	inTree string
	data   []byte
	front  skill.Frontmatter
	unread error
}

// Tree is somewhere to look.
type Tree struct {
	FS       fs.FS
	Root     string // the file or folder in FS to start from
	Prefix   string // shown before each path
	Folder   string // the name of the top folder of FS, if it has one
	Provider string
}

// OnDisk returns the tree for a folder or a single file.
func OnDisk(name string) (Tree, error) {
	info, err := os.Stat(name)
	if err != nil {
		return Tree{}, err
	}
	dir := name
	root := "."
	if !info.IsDir() {
		dir = filepath.Dir(name)
		root = filepath.Base(name)
		if !isSkillFile(root) && !isJSON(root) {
			return Tree{}, fmt.Errorf("%s is not a folder, a %s or a .json graph", name, skill.FileName)
		}
	}
	absolute, err := filepath.Abs(dir)
	return Tree{FS: os.DirFS(dir), Root: root, Prefix: dir, Folder: filepath.Base(absolute)}, err
}

var skipped = []string{".git", ".venv", "venv", "node_modules", "__pycache__"}

// Find reads the skills and graphs in the tree, at any depth, in order of path.
func (t Tree) Find(ctx context.Context) ([]File, error) {
	return t.walk(ctx, cmp.Or(t.Root, "."), true)
}

func (t Tree) walk(ctx context.Context, root string, followLinks bool) (files []File, err error) {
	err = fs.WalkDir(t.FS, root, func(name string, entry fs.DirEntry, err error) error {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		switch base := path.Base(name); {
		case entry.IsDir() && name != root && slices.Contains(skipped, base):
			return fs.SkipDir
		case entry.IsDir():
		case isSkillFile(base):
			files = append(files, t.readSkill(name))
		case isJSON(base):
			if f := t.read(name, Graph); name == t.Root || base == graph.FileName || graph.Resembles(f.data) {
				files = append(files, f)
			}
		case followLinks && entry.Type() == fs.ModeSymlink && t.holdsSkill(name):
			// Skills are often installed as links. Following just one keeps a loop from being endless.
			linked, err := t.walk(ctx, name, false)
			files = append(files, linked...)
			return err
		}
		return nil
	})
	return files, err
}

func isSkillFile(name string) bool { return strings.EqualFold(name, skill.FileName) }

func isJSON(name string) bool { return strings.EqualFold(path.Ext(name), ".json") }

func (t Tree) holdsSkill(dir string) bool {
	_, err := fs.Stat(t.FS, path.Join(dir, skill.FileName))
	return err == nil
}

func (t Tree) read(name, kind string) File {
	f := File{Path: filepath.Join(t.Prefix, name), Kind: kind, Provider: t.Provider, tree: t, inTree: name}
	if info, err := fs.Stat(t.FS, name); err != nil || !info.Mode().IsRegular() {
		f.unread = cmp.Or(err, errors.New("it is not a regular file"))
		return f
	}
	file, err := t.FS.Open(name)
	if err != nil {
		f.unread = err
		return f
	}
	defer file.Close()
	f.data, err = textfile.ReadAll(file)
	// The checks report a wrong encoding themselves, with its line.
	if !errors.Is(err, textfile.ErrNotUTF8) {
		f.unread = err
	}
	return f
}

func (t Tree) readSkill(name string) File {
	f := t.read(name, Skill)
	s, err := skill.Parse(f.data)
	f.front = s.Frontmatter
	f.Name = cmp.Or(s.Name, f.folder())
	f.Description = s.Description
	if err != nil {
		f.Status = Fail
	}
	return f
}

func (f File) folder() string {
	if dir := path.Dir(f.inTree); dir != "." {
		return path.Base(dir)
	}
	return f.tree.Folder
}
