package batch

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/scenarios/scenarios/internal/base/textfile"
)

// Shards is a whole set of partial reports of one job, made by this build.
type Shards struct {
	// Kind is the Name of the Kind that can merge them.
	Kind  string
	first shardFile
	paths []string // in the order of the shards; each is read again to be merged, so that memory does not grow with them
}

// ReadShards refuses shards that are missing, repeated, interrupted, or of another job or build.
func ReadShards(paths []string) (*Shards, error) {
	build, err := buildID()
	if err != nil {
		return nil, fmt.Errorf("cannot identify this build: %w", err)
	}
	if len(paths) == 0 {
		return nil, errors.New("there are no shards to merge")
	}
	var s *Shards
	for _, path := range paths {
		file, err := readShard(path)
		if err != nil {
			return nil, err
		}
		if file.Build != build {
			return nil, fmt.Errorf("%s was made by build %.40s, and this is build %s: run every shard and the merge with one binary, and for Python providers with --python and the same packages", path, file.Build, build)
		}
		if s == nil {
			s = &Shards{file.Kind, file, make([]string, file.Shard.Of)}
		}
		if difference := s.first.difference(file); difference != "" {
			return nil, fmt.Errorf("%s and %s are not of one run: %s", paths[0], path, difference)
		}
		if other := s.paths[file.Shard.Index-1]; other != "" {
			return nil, fmt.Errorf("shard %s is repeated: %s and %s", &file.Shard, other, path)
		}
		s.paths[file.Shard.Index-1] = path
	}
	var missing []string
	for i, path := range s.paths {
		if path == "" {
			missing = append(missing, strconv.Itoa(i+1))
		}
	}
	if len(missing) > 0 {
		return nil, fmt.Errorf("missing %d of %d shards: %.400s", len(missing), len(s.paths), strings.Join(missing, ", "))
	}
	return s, nil
}

func readShard(path string) (shardFile, error) {
	data, err := textfile.Read(path)
	if err != nil {
		return shardFile{}, err
	}
	file, err := parseShard(data)
	if err != nil {
		return file, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}

func parseShard(data []byte) (file shardFile, err error) {
	if len(bytes.TrimSpace(data)) == 0 {
		return file, errors.New("it is empty: did its job fail?")
	}
	err = json.Unmarshal(data, &file)
	switch {
	case file.Build != "" && file.Version != shardVersion && (err == nil || file.Version != 0):
		return file, fmt.Errorf("it has version %d, and this program reads version %d", file.Version, shardVersion)
	case err != nil:
		return file, fmt.Errorf("it is not a whole shard: %w", err)
	case file.Build == "" || file.Settings == nil || file.Outcomes == nil:
		return file, errors.New("it is not a shard: make one with --shard I/N")
	case file.Interrupted:
		return file, fmt.Errorf("shard %s was interrupted: run it again", &file.Shard)
	}
	var settings bytes.Buffer
	if err := json.Compact(&settings, file.Settings); err != nil {
		return file, err
	}
	file.Settings = settings.Bytes()
	return file, file.Shard.check()
}

// difference says why two shards are not of one run, or returns "".
func (f shardFile) difference(other shardFile) string {
	switch {
	case f.Kind != other.Kind:
		return fmt.Sprintf("one is of %.40s and one of %.40s", f.Kind, other.Kind)
	case f.Shard.Of != other.Shard.Of:
		return fmt.Sprintf("one is of %d shards and one of %d", f.Shard.Of, other.Shard.Of)
	case !slices.Equal(f.Parts, other.Parts):
		return "their components or counts differ"
	case !bytes.Equal(f.Settings, other.Settings):
		return fmt.Sprintf("their settings differ:\n  %.400s\n  %.400s", f.Settings, other.Settings)
	}
	return ""
}

// MergeShards returns the report that Run would have given for the shards' job.
func (k Kind[S, T, R]) MergeShards(ctx context.Context, s *Shards, o Options) (*Report[S, T, R], error) {
	job := Job[S]{Parts: s.first.Parts}
	if err := json.Unmarshal(s.first.Settings, &job.Settings); err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", s.paths[0], err)
	}
	r := newReport[S, T, R](job)
	for _, path := range s.paths {
		file, err := readShard(path)
		if err != nil {
			return nil, err
		}
		if err := k.mergeShard(r, file); err != nil {
			return nil, fmt.Errorf("%s is damaged: %w", path, err)
		}
	}
	return r, k.work(ctx, r, o, false, true)
}

func (k Kind[S, T, R]) mergeShard(r *Report[S, T, R], file shardFile) error {
	var outcomes []Outcome[T, R]
	if err := json.Unmarshal(file.Outcomes, &outcomes); err != nil {
		return err
	}
	if len(outcomes) != len(r.Outcomes) || len(outcomes) == 0 {
		return fmt.Errorf("it has %d outcomes for %d components", len(outcomes), len(r.Outcomes))
	}
	for i := range outcomes {
		into := &r.Outcomes[i]
		from := &outcomes[i]
		accountsForAll := from.Dropped || from.Done+len(from.Incidents) >= from.Count
		if from.Part != file.Shard.share(into.Part) || from.Done < 0 || from.Done > from.Count || !accountsForAll {
			return fmt.Errorf("it does not hold the tasks of shard %s", &file.Shard)
		}
		k.Merge(&into.Tally, &from.Tally)
		into.Done += from.Done
		into.Incidents = append(into.Incidents, from.Incidents...)
		into.Dropped = into.Dropped || from.Dropped
	}
	return nil
}
