package skillcheck

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/skills/graph"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/skill"
)

var errNoFiles = errors.New("the skill has no Files, so an agent has no SKILL.md to read")

// OfProvider returns the files of a provider's skills. The skill pick_cube has the folder pick-cube.
func OfProvider(ctx context.Context, p scenario.Provider) (files []File) {
	for _, s := range p.Skills {
		folder := strings.ToLower(strings.ReplaceAll(s.Name, "_", "-"))
		tree := Tree{FS: s.Files, Prefix: path.Join(p.ID, folder), Folder: folder, Provider: p.ID}
		var found []File
		err := errNoFiles
		if s.Files != nil {
			found, err = tree.Find(ctx)
		}
		if err == nil && !tree.holdsSkill(".") {
			err = errors.New("the skill's Files have no SKILL.md at the top: cut them down with fs.Sub")
		}
		if err != nil {
			found = []File{{Path: path.Join(tree.Prefix, skill.FileName), Kind: Skill, Provider: p.ID, Name: folder, Description: s.Description, unread: err}}
		}
		files = append(files, found...)
	}
	return files
}

// KnownTo returns the providers' skills, and the tools in the first task of each of their components.
func KnownTo(ctx context.Context, providers []scenario.Provider) graph.Known {
	known := graph.Known{Tools: []string{}}
	for _, p := range providers {
		for _, c := range play.Components(p) {
			// A component that does not build has no tools to offer, and the check command says why.
			if game, err := c.Open(play.NewCase(c.Name())); err == nil {
				for _, tool := range game.Task.Env.Tools {
					known.Tools = append(known.Tools, tool.Name)
				}
			}
		}
		for _, s := range p.Skills {
			for _, front := range Frontmatter(OfProvider(ctx, scenario.Provider{Skills: []scenario.Skill{s}})) {
				// A graph may name a skill as its folder does, or as a call does.
				called := front
				called.Name = s.Name
				known.Skills = append(known.Skills, front, called)
			}
			known.Tools = append(known.Tools, s.Name)
		}
	}
	slices.Sort(known.Tools)
	known.Tools = slices.Compact(known.Tools)
	return known
}
