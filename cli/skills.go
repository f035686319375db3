package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/skills/skillcheck"
	"github.com/scenarios/scenarios/scenario"
)

func skillsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "skills",
		Short: "List and check SKILL.md folders and workflow graphs",
		Args:  cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				return errors.New(suggest.Unknown("skills command", args[0], []string{"check", "list"}))
			}
			return cmd.Help()
		},
	}
	cmd.AddCommand(skillsListCommand(), skillsCheckCommand())
	return cmd
}

func skillsListCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "list [DIR...]",
		Short: "List the skills in a folder, or those of the registered providers",
		RunE: func(cmd *cobra.Command, dirs []string) error {
			files, err := findSkillFiles(cmd.Context(), dirs)
			if err != nil {
				return err
			}
			files = slices.DeleteFunc(files, func(f skillcheck.File) bool { return f.Kind != skillcheck.Skill })
			switch {
			case asJSON:
				return skillcheck.WriteJSON(cmd.OutOrStdout(), files)
			case len(files) == 0:
				cmd.PrintErrln("no skills", skillsPlace(dirs))
				return nil
			}
			return skillcheck.WriteList(cmd.OutOrStdout(), files)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func skillsCheckCommand() *cobra.Command {
	var asJSON, strict bool
	cmd := &cobra.Command{
		Use:   "check [DIR...]",
		Short: "Check the skills and graphs in a folder or file, or those of the registered providers",
		Long: `Check each SKILL.md by the Agent Skills specification, and each workflow graph by GaP's rules.
DIR is searched at any depth; it may also be one file. Without it, the registered providers' skills are checked.
The exit code is 1 if a file fails or there is none.`,
		RunE: func(cmd *cobra.Command, dirs []string) error {
			files, err := findSkillFiles(cmd.Context(), dirs)
			if err != nil {
				return err
			}
			if len(files) == 0 {
				return blame.Failed(fmt.Errorf("no SKILL.md or workflow graph %s", skillsPlace(dirs)))
			}
			skillcheck.Check(files, skillcheck.KnownTo(cmd.Context(), usableProviders()), strict)
			write := skillcheck.WriteText
			if asJSON {
				write = skillcheck.WriteJSON
			}
			err = write(cmd.OutOrStdout(), files)
			if err == nil && slices.ContainsFunc(files, skillcheck.File.Failed) {
				return blame.ErrReported
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().BoolVar(&strict, "strict", false, "fail on warnings too")
	return cmd
}

func findSkillFiles(ctx context.Context, dirs []string) (files []skillcheck.File, err error) {
	if len(dirs) == 0 {
		if err := play.Compiled("the command skills with no folder"); err != nil {
			return nil, err
		}
		for _, r := range scenario.Registered() {
			if r.Err != nil && len(r.Skills) > 0 {
				return nil, blame.Failed(r.Err)
			}
			files = append(files, skillcheck.OfProvider(ctx, r.Provider)...)
		}
	}
	for _, dir := range dirs {
		tree, err := skillcheck.OnDisk(dir)
		if err != nil {
			return nil, err
		}
		found, err := tree.Find(ctx)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", dir, err)
		}
		files = append(files, found...)
	}
	return files, nil
}

func usableProviders() (providers []scenario.Provider) {
	for _, r := range scenario.Registered() {
		if r.Err == nil {
			providers = append(providers, r.Provider)
		}
	}
	return providers
}

func skillsPlace(dirs []string) string {
	if len(dirs) == 0 {
		return "among the registered providers: name a folder"
	}
	return "in " + strings.Join(dirs, ", ")
}
