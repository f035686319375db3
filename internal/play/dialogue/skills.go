package dialogue

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/skill"
)

// The tools through which a chat model reads skills, so that each read is seen.
const (
	loadTool = "load_skill"
	readTool = "read_skill_file"
)

// Skill is a SKILL.md with its files: in a folder, or built into a registered provider.
type Skill struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Dir         string `json:"dir,omitempty"` // absolute
	Provider    string `json:"provider,omitempty"`
}

// LoadSkill reads the name and description of the skill in dir.
func LoadSkill(dir string) (Skill, error) {
	s, err := skill.Load(dir)
	if err != nil {
		return Skill{}, err
	}
	if dir, err = filepath.Abs(dir); err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if strings.EqualFold(filepath.Base(dir), skill.FileName) {
		dir = filepath.Dir(dir)
	}
	return Skill{Name: s.Name, Description: s.Description, Dir: dir}, err
}

// ProviderSkill returns a provider's skill as an agent is offered it, if it has a SKILL.md that can be read.
func ProviderSkill(provider string, s scenario.Skill) (Skill, bool) {
	if s.Files == nil {
		return Skill{}, false
	}
	front, err := skill.FS(inFolder{s.Files}).Metadata(context.Background(), soleFolder)
	return Skill{Name: front.Name, Description: front.Description, Provider: provider}, err == nil
}

func (s Skill) store() (store skill.Store, name string) {
	if s.Provider == "" {
		return skill.Dir(filepath.Dir(s.Dir)), filepath.Base(s.Dir)
	}
	provider, _ := scenario.Lookup(s.Provider) // an unknown one has no skills
	for _, own := range provider.Skills {
		if offered, _ := ProviderSkill(provider.ID, own); offered == s {
			return skill.FS(inFolder{own.Files}), soleFolder
		}
	}
	return &skill.Memory{}, s.Name // a stored conversation has outlived the skill
}

const soleFolder = "skill"

// inFolder shows one skill's files inside soleFolder, as a store expects them.
type inFolder struct{ files fs.FS }

func (f inFolder) Open(name string) (fs.File, error) {
	return f.files.Open(path.Join(".", strings.TrimPrefix(name, soleFolder)))
}

// SameSkill reports whether two names are one skill's: a call spells with underscores what a folder spells with hyphens.
func SameSkill(a, b string) bool {
	return strings.ReplaceAll(a, "_", "-") == strings.ReplaceAll(b, "_", "-")
}

// instructions is the skill's body, and then the names of its other files.
func (s Skill) instructions(ctx context.Context) (string, error) {
	store, name := s.store()
	body, bodyErr := store.Body(ctx, name)
	list, listErr := s.fileList()
	return body + list, errors.Join(bodyErr, listErr)
}

func skillNames(skills []Skill) (names []string) {
	for _, s := range skills {
		names = append(names, s.Name)
	}
	return names
}

func skillsPrompt(skills []Skill) string {
	if len(skills) == 0 {
		return ""
	}
	text := "These skills hold instructions. When one fits the request, call " + loadTool + " first and follow it."
	for _, s := range skills {
		text += "\n- " + s.Name + ": " + s.Description
	}
	return text
}

func skillTools(skills []Skill) []ChatTool {
	if len(skills) == 0 {
		return nil
	}
	name := StringSchema("the skill's name", skillNames(skills))
	file := StringSchema("the file's path in the skill, such as references/notes.md", nil)
	return []ChatTool{
		NewChatTool(loadTool, "Read a skill's instructions.",
			Schema{Type: "object", Properties: map[string]json.RawMessage{"name": name}, Required: []string{"name"}}),
		NewChatTool(readTool, "Read a file that a skill's instructions mention.",
			Schema{Type: "object", Properties: map[string]json.RawMessage{"name": name, "path": file}, Required: []string{"name", "path"}}),
	}
}

// Read is a call that read a skill, or tried to.
type Read struct {
	Tool  string
	Skill string // as the model named it
	File  string // "" for the skill's instructions
	Text  string // what the model is told
	Err   error  // why the read failed
}

// ServeSkill answers a call if it is to one of the tools that read skills.
func ServeSkill(ctx context.Context, skills []Skill, tool string, args map[string]any) (Read, bool) {
	if len(skills) == 0 || tool != loadTool && tool != readTool {
		return Read{}, false
	}
	read := Read{Tool: tool}
	read.Skill, _ = args["name"].(string)
	file, _ := args["path"].(string)
	file = path.Clean(file)
	i := slices.IndexFunc(skills, func(offered Skill) bool { return SameSkill(offered.Name, read.Skill) })
	switch {
	case i < 0:
		read.Err = errors.New(suggest.Unknown("skill", read.Skill, skillNames(skills)))
	case tool == loadTool || strings.EqualFold(file, skill.FileName):
		read.Text, read.Err = skills[i].instructions(ctx)
	default:
		read.File = file
		read.Text, read.Err = skills[i].file(file)
	}
	read.Text += "\n"
	if read.Err != nil {
		read.Text = "failed: " + read.Err.Error()
	}
	return read, true
}
