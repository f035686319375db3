package serve

import (
	"crypto/subtle"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
)

// TokenVariable is the environment variable that holds the token.
const TokenVariable = "SCENARIOS_TOKEN"

// allowedAddress resolves the address to listen on.
func allowedAddress(address, token string) (*net.TCPAddr, error) {
	resolved, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("--addr must be HOST:PORT, such as 127.0.0.1:8000: %w", err)
	}
	if !resolved.IP.IsLoopback() && token == "" {
		return nil, fmt.Errorf("other machines can reach --addr %q, so it needs a token: set %s, or listen on 127.0.0.1", address, TokenVariable)
	}
	return resolved, nil
}

// guarded refuses the requests of foreign web pages, and those that lack the token.
func (s *Server) guarded(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case s.foreign(r):
			http.Error(w, "a web page of another origin may not use this server", http.StatusForbidden)
		case s.Token != "" && r.URL.Path != "/health" && subtle.ConstantTimeCompare([]byte(tokenOf(r)), []byte(s.Token)) != 1:
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "send the server's "+TokenVariable+" as the header Authorization: Bearer TOKEN", http.StatusUnauthorized)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// foreign reports whether a browser sent the request for a page that is not this server's.
func (s *Server) foreign(r *http.Request) bool {
	header := r.Header.Get("Origin")
	if header == "" {
		return false
	}
	origin, err := url.Parse(header)
	if err != nil || !strings.EqualFold(origin.Host, r.Host) {
		return true
	}
	// A page can point its own name at 127.0.0.1, and then its origin matches. With no token, only the name gives it away.
	name := origin.Hostname()
	return s.Token == "" && !strings.EqualFold(name, "localhost") && !net.ParseIP(name).IsLoopback()
}

// tokenOf returns a bearer token, or the password of an address such as http://user:TOKEN@host, for clients that take only an address.
func tokenOf(r *http.Request) string {
	if _, password, ok := r.BasicAuth(); ok {
		return password
	}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}
