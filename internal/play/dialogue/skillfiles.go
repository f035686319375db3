package dialogue

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/skill"
)

// mostSkillFiles bounds the list of a skill's files that a model is shown. It can read the others too.
const mostSkillFiles = 200

// withFiles calls use with the skill's folder. No read leaves it.
func (s Skill) withFiles(use func(fs.FS) error) error {
	if s.Provider == "" {
		root, err := os.OpenRoot(s.Dir)
		if err != nil {
			return err
		}
		defer root.Close()
		return use(root.FS())
	}
	provider, _ := scenario.Lookup(s.Provider) // an unknown one has no skills
	for _, own := range provider.Skills {
		if offered, _ := ProviderSkill(provider.ID, own); offered == s {
			return use(own.Files)
		}
	}
	return fmt.Errorf("%s no longer has the skill %s", s.Provider, s.Name)
}

// withheld reports whether a path in a skill is kept from the agent: its tests hold the answers, and hidden files may hold keys.
func withheld(file string) bool {
	top := []string{"tests.json", "evals.json", "suite.yaml", "tests", "evals", "baselines", strings.ToLower(skill.FileName)}
	name := path.Base(file)
	return slices.Contains(top, strings.ToLower(file)) || strings.HasPrefix(name, ".") || name == "node_modules" || name == "__pycache__"
}

// servedFiles returns the paths of the files that an agent may read. It follows no symbolic link.
func servedFiles(folder fs.FS) ([]string, error) {
	var files []string
	err := fs.WalkDir(folder, ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || file == ".":
			return err
		case withheld(file) && entry.IsDir():
			return fs.SkipDir
		case !withheld(file) && entry.Type().IsRegular():
			files = append(files, file)
		}
		return nil
	})
	slices.Sort(files)
	return files, err
}

// fileList returns the line that tells a model which files it can read, or "".
func (s Skill) fileList() (list string, err error) {
	err = s.withFiles(func(folder fs.FS) error {
		files, err := servedFiles(folder)
		if len(files) > mostSkillFiles {
			files = append(files[:mostSkillFiles], fmt.Sprintf("and %d more", len(files)-mostSkillFiles))
		}
		if len(files) > 0 {
			list = "\n\nFiles for " + readTool + ": " + strings.Join(files, ", ")
		}
		return err
	})
	return list, err
}

// file returns the text of one of the skill's files.
func (s Skill) file(file string) (string, error) {
	var data []byte
	err := s.withFiles(func(folder fs.FS) error {
		files, err := servedFiles(folder)
		if !slices.Contains(files, file) {
			return errors.Join(err, fmt.Errorf("the skill %s has no file %.200q", s.Name, file))
		}
		if info, err := fs.Stat(folder, file); err == nil && info.Size() > skill.DefaultMaxSize {
			return fmt.Errorf("%s is past the limit of %d MiB", file, skill.DefaultMaxSize>>20)
		}
		data, err = fs.ReadFile(folder, file)
		return err
	})
	if !utf8.Valid(data) && bytes.IndexByte(data, 0) >= 0 {
		return "", fmt.Errorf("%s is not text", file)
	}
	return string(data), err
}

// Digest sums up all that an agent can read of the skill.
func (s Skill) Digest() string {
	sum := sha256.New()
	body, _ := s.instructions(context.Background()) // what cannot be read counts as empty
	fmt.Fprintf(sum, "%q %q %q", s.Name, s.Description, body)
	_ = s.withFiles(func(folder fs.FS) error {
		files, _ := servedFiles(folder)
		for _, file := range files {
			if f, err := folder.Open(file); err == nil {
				_, _ = io.Copy(sum, io.LimitReader(f, skill.DefaultMaxSize))
				_ = f.Close()
			}
		}
		return nil
	})
	return hex.EncodeToString(sum.Sum(nil))
}
