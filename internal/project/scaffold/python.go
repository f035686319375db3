package scaffold

import (
	"errors"

	"github.com/scenarios/scenarios/internal/base/words"
)

// addPythonProvider adds a package that MAGMA's own tester can load too.
func (p *project) addPythonProvider(o Options) error {
	if o.Skill != "" {
		return errors.New("--skill writes a skill in Go, so it does not go with --python")
	}
	// A folder's name may be a Python keyword or start with a digit, and a package's may not.
	p.Package = p.ID
	if !words.IsIdentifier(p.Package) {
		p.Package = "scenario_" + p.ID
	}
	source := "src/" + p.Package + "/"
	p.templates["pyproject.toml"] = "python/pyproject.toml"
	p.templates[source+"__init__.py"] = "python/init.py"
	p.templates[source+"manifest.py"] = "python/manifest.py"
	p.templates[source+"tasks.py"] = "python/tasks.py"
	p.templates["scripts/first_task.txt"] = "python/first_task.txt"
	p.addUnlessThere(o.Dir, ignoreFile, "python/gitignore")
	p.addUnlessThere(o.Dir, workflowFile, "python/workflow.yml")
	return nil
}
