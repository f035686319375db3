package shellword_test

import (
	"testing"

	"github.com/scenarios/scenarios/internal/base/shellword"
)

func TestJoin(t *testing.T) {
	if got, want := shellword.Join("--opt", "a=b,c", "", "two words", "it's", "a$(b)c", "~"), `--opt a=b,c '' 'two words' 'it'\''s' 'a$(b)c' '~'`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
