package embed

import (
	"cmp"
	"context"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

// This file follows the environment variables of Hugging Face's own library.

func hubAddress() string {
	return strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/")
}

func offline() bool {
	return slices.Contains([]string{"1", "on", "yes", "true"}, strings.ToLower(os.Getenv("HF_HUB_OFFLINE")))
}

// hubCopies returns the folders in which that library may have left the model. The checksum shows whether one has the right files.
func hubCopies() []string {
	user, _ := os.UserHomeDir()
	cache := cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join(user, ".cache"))
	home := cmp.Or(os.Getenv("HF_HOME"), filepath.Join(cache, "huggingface"))
	hub := cmp.Or(os.Getenv("HF_HUB_CACHE"), filepath.Join(home, "hub"))
	snapshots := filepath.Join(hub, "models--sentence-transformers--"+modelName, "snapshots")
	revisions, _ := os.ReadDir(snapshots) // no folder, no copies
	var folders []string
	for _, revision := range revisions {
		folders = append(folders, filepath.Join(snapshots, revision.Name()))
	}
	return folders
}

// getFromHub asks for a file, and for about a minute asks again while the hub says that it is busy.
func getFromHub(ctx context.Context, address string) (*http.Response, error) {
	req, err := retryablehttp.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	// net/http drops the header when it is redirected to another domain.
	if token := strings.TrimSpace(os.Getenv("HF_TOKEN")); token != "" {
		req.Header.Set("Authorization", "Bearer "+token)
	}
	client := retryablehttp.Client{
		HTTPClient:   http.DefaultClient,
		RetryWaitMin: 500 * time.Millisecond,
		RetryWaitMax: 30 * time.Second,
		RetryMax:     7,
		Backoff:      retryablehttp.DefaultBackoff,
		ErrorHandler: retryablehttp.PassthroughErrorHandler,
		CheckRetry: func(ctx context.Context, resp *http.Response, err error) (bool, error) {
			busy := []int{http.StatusTooManyRequests, http.StatusServiceUnavailable}
			return err == nil && slices.Contains(busy, resp.StatusCode), ctx.Err()
		},
	}
	return client.Do(req)
}
