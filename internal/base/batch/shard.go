package batch

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"sync"
)

const (
	// MaxShards is the most shards of one job.
	MaxShards = 10000

	shardVersion = 1
)

// Shard is share Index, from 1, of Of. Its zero value is no sharding. It is the value of a flag.
type Shard struct {
	Index int `json:"index"`
	Of    int `json:"of"`
}

// Set reads I/N.
func (s *Shard) Set(text string) error {
	index, of, _ := strings.Cut(text, "/")
	s.Index, _ = strconv.Atoi(index)
	s.Of, _ = strconv.Atoi(of)
	return s.check()
}

func (s *Shard) check() error {
	if s.Index < 1 || s.Index > s.Of || s.Of > MaxShards {
		return fmt.Errorf("a shard is I/N, with I from 1 to N and N at most %d", MaxShards)
	}
	return nil
}

func (s *Shard) String() string {
	if s.Of == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Of)
}

// Type names the flag's value.
func (*Shard) Type() string { return "I/N" }

// share returns this shard's range of a part's tasks.
func (s *Shard) share(p Part) Part {
	from := int64(p.Count) * int64(s.Index-1) / int64(s.Of)
	to := int64(p.Count) * int64(s.Index) / int64(s.Of)
	return Part{p.Component, p.First + int(from), int(to - from)}
}

// shardFile is a partial report.
type shardFile struct {
	Version     int             `json:"version"`
	Kind        string          `json:"kind"`
	Build       string          `json:"build"`
	Shard       Shard           `json:"shard"`
	Settings    json.RawMessage `json:"settings"`
	Parts       []Part          `json:"parts"` // of the whole job
	Interrupted bool            `json:"interrupted,omitempty"`
	Outcomes    json.RawMessage `json:"outcomes"`
}

// buildID hashes the running binary: the providers are compiled into it, so no version number would do.
var buildID = sync.OnceValues(func() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	f, err := os.Open(self)
	if err != nil {
		return "", err
	}
	defer f.Close()
	h := sha256.New()
	_, err = io.Copy(h, f)
	id := fmt.Sprintf("%.8x", h.Sum(nil))
	if err != nil || AlsoIdentify == nil {
		return id, err
	}
	outside, err := AlsoIdentify()
	return id + "+" + outside, err
})

// RunShard does one share of each of the job's parts, and writes the partial report to w.
// If ctx ends first it writes what it has, marked so that merging refuses it, and returns ctx's error.
func (k Kind[S, T, R]) RunShard(ctx context.Context, job Job[S], o Options, shard Shard, w io.Writer) error {
	build, err := buildID()
	if err != nil {
		return fmt.Errorf("cannot identify this build: %w", err)
	}
	r := newReport[S, T, R](job)
	for i := range r.Outcomes {
		r.Outcomes[i].Part = shard.share(job.Parts[i])
	}
	if err := k.work(ctx, r, o, true, false); err != nil {
		return err
	}
	file := shardFile{Version: shardVersion, Kind: k.Name, Build: build, Shard: shard, Parts: job.Parts, Interrupted: r.Interrupted}
	if file.Settings, err = json.Marshal(job.Settings); err != nil {
		return err
	}
	if file.Outcomes, err = json.Marshal(r.Outcomes); err != nil {
		return err
	}
	if err := json.NewEncoder(w).Encode(file); err != nil || !r.Interrupted {
		return err
	}
	return ctx.Err()
}
