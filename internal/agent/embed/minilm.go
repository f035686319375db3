package embed

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/textfile"
)

// DirVariable names the environment variable for a folder that holds the model's files.
const DirVariable = "SCENARIOS_MODEL_DIR"

const (
	modelName     = "all-MiniLM-L6-v2"
	modelRevision = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
	largestFile   = 128 << 20
	fetchTimeout  = 30 * time.Minute
)

type modelFile struct{ name, sha256 string }

var (
	vocabularyFile = modelFile{"vocab.txt", "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3"}
	weightsFile    = modelFile{"model.safetensors", "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"}
)

// MiniLM is the all-MiniLM-L6-v2 encoder, run in this process. It loads its files on first use, and is safe for concurrent use.
type MiniLM struct {
	Dir     string    // holds the files; "" means DirVariable's folder, or else the user's cache, filled from the hub
	Notices io.Writer // shows a download; may be nil

	once  sync.Once
	err   error
	vocab vocabulary
	model *bert
}

// Name is the model's name.
func (*MiniLM) Name() string { return modelName }

// Fits reports whether Embed would read all of text.
func (m *MiniLM) Fits(ctx context.Context, text string) (bool, error) {
	if err := m.load(ctx); err != nil {
		return false, err
	}
	return len(m.vocab.tokens(text)) <= maxTokens-2, nil
}

// Embed encodes the first 256 tokens of text.
func (m *MiniLM) Embed(ctx context.Context, text string) ([]float32, error) {
	if err := errors.Join(m.load(ctx), ctx.Err()); err != nil {
		return nil, err
	}
	pieces := m.vocab.tokens(text)
	ids := append([]int{m.vocab["[CLS]"]}, pieces[:min(len(pieces), maxTokens-2)]...)
	return m.model.encode(append(ids, m.vocab["[SEP]"])), nil
}

func (m *MiniLM) load(ctx context.Context) error {
	m.once.Do(func() {
		var data []byte
		data, m.err = m.read(ctx, vocabularyFile)
		if m.err != nil {
			return
		}
		m.vocab = parseVocabulary(string(data))
		data, m.err = m.read(ctx, weightsFile)
		if m.err == nil {
			m.model, m.err = parseWeights(data)
		}
	})
	return m.err
}

var errChecksum = errors.New("its checksum is not that of " + modelName + " at revision " + modelRevision[:7])

func (f modelFile) readFrom(dir string) ([]byte, error) {
	path := filepath.Join(dir, f.name)
	data, err := os.ReadFile(path)
	if err == nil && fmt.Sprintf("%x", sha256.Sum256(data)) != f.sha256 {
		return nil, fmt.Errorf("%s: %w", path, errChecksum)
	}
	return data, err
}

func (m *MiniLM) read(ctx context.Context, f modelFile) ([]byte, error) {
	if dir := cmp.Or(m.Dir, os.Getenv(DirVariable)); dir != "" {
		data, err := f.readFrom(dir)
		if err != nil {
			return nil, fmt.Errorf("load the encoder: %w", err)
		}
		return data, nil
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, fmt.Errorf("find a place for the encoder (set %s): %w", DirVariable, err)
	}
	dir := filepath.Join(cache, "scenarios", "models", modelName, modelRevision)
	if data, err := f.readFrom(dir); !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, errChecksum) {
		return data, err
	}
	for _, other := range hubCopies() {
		if data, err := f.readFrom(other); err == nil {
			return data, nil
		}
	}
	if offline() {
		return nil, blame.Unreachable(fmt.Errorf("HF_HUB_OFFLINE is set, and %s of %s is not in the cache: unset it, or set %s to a folder with %s and %s",
			f.name, modelName, DirVariable, weightsFile.name, vocabularyFile.name))
	}
	address := fmt.Sprintf("%s/sentence-transformers/%s/resolve/%s/%s", hubAddress(), modelName, modelRevision, f.name)
	if err := m.fetch(ctx, f, address, dir); err != nil {
		return nil, blame.Unreachable(fmt.Errorf("fetch %s: %w; set HF_ENDPOINT to a mirror, or %s to a folder with %s and %s",
			address, err, DirVariable, weightsFile.name, vocabularyFile.name))
	}
	return f.readFrom(dir)
}

func (m *MiniLM) fetch(ctx context.Context, f modelFile, address, dir string) error {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	resp, err := getFromHub(ctx, address)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return errors.New(resp.Status)
	}
	bar := m.progress(f.name, dir, resp.ContentLength)
	return textfile.WriteFunc(filepath.Join(dir, f.name), func(w io.Writer) error {
		sum := sha256.New()
		if _, err := io.Copy(io.MultiWriter(w, sum, bar), io.LimitReader(resp.Body, largestFile)); err != nil {
			return err
		}
		if hex.EncodeToString(sum.Sum(nil)) != f.sha256 {
			return errChecksum
		}
		return nil
	})
}

// progress announces a download, and returns a bar to count its bytes if a terminal is watching.
func (m *MiniLM) progress(name, dir string, size int64) io.Writer {
	if m.Notices == nil {
		return io.Discard
	}
	fmt.Fprintf(m.Notices, "fetching %s of %s into %s\n", name, modelName, dir)
	if f, ok := m.Notices.(*os.File); !ok || !term.IsTerminal(int(f.Fd())) || os.Getenv("NO_COLOR") != "" {
		return io.Discard
	}
	return progressbar.NewOptions64(size, progressbar.OptionSetWriter(m.Notices), progressbar.OptionShowBytes(true),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
}
