package runner

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/scenarios/scenarios/internal/base/config"
)

const (
	redacted = "[redacted]"
	// shortestSecret keeps placeholders such as "none" from being blanked out of every answer. An error loses shorter ones too.
	shortestSecret  = 8
	shortestInError = 4
)

// secrets blanks keys out of text, also where JSON, a URL or HTML has escaped some of their characters.
type secrets struct {
	long, short *regexp.Regexp // nil if there are none
}

func newSecrets(keys []string) secrets {
	// The longest come first, since one key may begin with another.
	keys = slices.SortedFunc(slices.Values(keys), func(a, b string) int { return len(b) - len(a) })
	var long, short []string
	for _, key := range keys {
		key = strings.ToValidUTF8(strings.TrimSpace(key), "")
		if len(key) >= shortestSecret {
			long = append(long, spellings(key))
		} else if len(key) >= shortestInError {
			short = append(short, spellings(key))
		}
	}
	return secrets{anyOf(long), anyOf(short)}
}

func anyOf(patterns []string) *regexp.Regexp {
	if len(patterns) == 0 {
		return nil
	}
	return regexp.MustCompile(strings.Join(patterns, "|"))
}

// spellings returns a pattern for a key in which any character may be escaped, even twice.
func spellings(key string) string {
	var pattern strings.Builder
	named := map[rune]string{'\n': `|\\+n`, '\t': `|\\+t`, '\r': `|\\+r`, '/': `|\\+/`, '\\': `|\\+`, ' ': `|\+`,
		'"': `|\\+"|&quot;`, '&': `|&amp;`, '<': `|&lt;`, '>': `|&gt;`}
	for _, c := range key {
		var inJSON, inURL string
		for _, unit := range utf16.Encode([]rune{c}) {
			inJSON += fmt.Sprintf(`\\+u%04x`, unit)
		}
		for _, b := range []byte(string(c)) {
			inURL += fmt.Sprintf(`%%(?:25)?%02x`, b)
		}
		fmt.Fprintf(&pattern, `(?:%s|(?i:%s|%s|&#x0*%x;)|&#0*%d;%s)`, regexp.QuoteMeta(string(c)), inJSON, inURL, c, c, named[c])
	}
	return pattern.String()
}

// hide blanks the keys out of an agent's reply.
func (s secrets) hide(text string) string {
	if s.long == nil {
		return text
	}
	return s.long.ReplaceAllLiteralString(text, redacted)
}

// hideAll blanks even short keys out of an error.
func (s secrets) hideAll(text string) string {
	text = s.hide(text)
	if s.short == nil {
		return text
	}
	return s.short.ReplaceAllLiteralString(text, redacted)
}

// secretName reports whether a header, a parameter or an environment variable is named like a credential.
func secretName(name string) bool {
	name = strings.ToUpper(name)
	return slices.ContainsFunc([]string{"KEY", "TOKEN", "SECRET", "PASSWORD", "AUTHORIZATION", "AUTH", "COOKIE"}, func(end string) bool {
		return strings.HasSuffix(name, end)
	})
}

// keysInAddress returns the password and the values of the query, but for those that only name a version.
func keysInAddress(address string) []string {
	u, err := url.Parse(address)
	if err != nil {
		return nil
	}
	var keys []string
	if u.User != nil {
		password, _ := u.User.Password()
		keys = append(keys, password, base64.StdEncoding.EncodeToString([]byte(u.User.Username()+":"+password)))
		if password == "" {
			keys = append(keys, u.User.Username())
		}
	}
	for pair := range strings.SplitSeq(u.RawQuery, "&") {
		name, value, found := strings.Cut(pair, "=")
		if !found {
			value = name
		}
		if secretName(name) || len(value) >= shortestSecret && !strings.Contains(strings.ToLower(name), "version") {
			decoded, _ := url.QueryUnescape(value)
			withPluses, _ := url.PathUnescape(value)
			keys = append(keys, value, decoded, withPluses)
		}
	}
	return keys
}

// keysOf returns every key that is sent to a backend.
func keysOf(b config.Backend) []string {
	keys := append(keysInAddress(b.Endpoint), os.Getenv(b.KeyEnv))
	for name, value := range b.Headers {
		value = os.Expand(value, func(variable string) string {
			keys = append(keys, os.Getenv(variable))
			return os.Getenv(variable)
		})
		if words := strings.Fields(value); secretName(name) && len(words) > 0 {
			keys = append(keys, words[len(words)-1]) // without a scheme such as Bearer
		}
	}
	return keys
}

// inheritedKeys returns the keys that a program could print: those in its environment, and those in the config.
func inheritedKeys(cfg config.Config, variables []string) []string {
	keys := keysInAddress(cfg.AgentAddress)
	for _, b := range cfg.Backends {
		keys = append(keys, keysOf(b)...)
	}
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		if secretName(name) || slices.Contains(variables, name) {
			keys = append(keys, value)
		}
	}
	return keys
}

// HideKeys returns a command's arguments without the keys that a shell has put into them.
func HideKeys(args []string, cfg config.Config, variables []string) []string {
	keys := newSecrets(inheritedKeys(cfg, variables))
	hidden := slices.Clone(args)
	for i, arg := range args {
		hidden[i] = keys.hide(arg)
	}
	return hidden
}

// variableName matches names as people write them: words in upper case, each with a few digits at the most.
var variableName = regexp.MustCompile(`^_*(?:(?:[A-Z]{1,16}[0-9]{0,3}[A-Z]{0,2}|[0-9]{1,4}[A-Z]?)(?:_+|$))+$`)

// checkKeyVariable refuses a key that is given in place of its variable's name, since names are printed and stored.
func checkKeyVariable(name string) error {
	if _, set := os.LookupEnv(name); set || name == "" {
		return nil
	}
	isValue := slices.ContainsFunc(os.Environ(), func(entry string) bool {
		variable, value, _ := strings.Cut(entry, "=")
		return value == name && secretName(variable)
	})
	if isValue || !variableName.MatchString(name) {
		return errors.New("api_key_env (--api-key-env) takes the name of an environment variable, such as OPENAI_API_KEY, " +
			"and what it was given is not set and looks like a key: it is not shown here")
	}
	return nil
}
