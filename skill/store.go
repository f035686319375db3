package skill

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// Store serves skills by name, a part at a time, so that an agent pays only for what it reads.
//
// A store is safe for concurrent use, and its caller owns whatever it returns. An unknown skill gives a
// [*NotFoundError] and an unknown resource a [*ResourceNotFoundError]; so does a name that tries to leave the store.
// Any other error means that the store could not tell. scenariotest.StoreConformance checks all this.
type Store interface {
	// Metadata returns the skill's frontmatter.
	Metadata(ctx context.Context, skill string) (Frontmatter, error)
	// Body returns the skill's instructions.
	Body(ctx context.Context, skill string) (string, error)
	// Resource returns the exact bytes of a reference, script or asset.
	Resource(ctx context.Context, skill string, kind Kind, name string) ([]byte, error)
	// List returns the sorted names of the skill's resources, with a key for each of the three kinds.
	// A store that cannot list returns [errors.ErrUnsupported].
	List(ctx context.Context, skill string) (map[Kind][]string, error)
	// Discover returns the sorted names of all skills. A store that cannot returns [errors.ErrUnsupported].
	Discover(ctx context.Context) ([]string, error)
}

// NotFoundError says that a store has no such skill. It matches [fs.ErrNotExist].
type NotFoundError struct{ Skill string }

func (e *NotFoundError) Error() string { return fmt.Sprintf("no skill named %.80q", e.Skill) }

// Unwrap returns [fs.ErrNotExist].
func (e *NotFoundError) Unwrap() error { return fs.ErrNotExist }

// ResourceNotFoundError says that a skill has no such resource. It matches [fs.ErrNotExist].
type ResourceNotFoundError struct {
	Skill string
	Kind  Kind
	Name  string
}

func (e *ResourceNotFoundError) Error() string {
	return fmt.Sprintf("skill %q has no %.80q among its %s", e.Skill, e.Name, e.Kind)
}

// Unwrap returns [fs.ErrNotExist].
func (e *ResourceNotFoundError) Unwrap() error { return fs.ErrNotExist }

// ErrTooLarge is wrapped by the error for a file past a store's size limit.
var ErrTooLarge = errors.New("larger than the size limit")

// isLocal reports whether name stays inside its folder on every platform.
func isLocal(name string) bool {
	return name != "." && fs.ValidPath(name) && !strings.ContainsAny(name, "\\:\x00")
}

func isResource(kind Kind, name string) bool { return slices.Contains(kinds[:], kind) && isLocal(name) }
