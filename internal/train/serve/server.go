// Package serve is an OpenEnv server: each WebSocket connection plays one episode at a time.
package serve

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/scenarios/scenarios/internal/train/host"
)

// The limits. The last two are defaults.
const (
	MaxMessage     = 1 << 20 // bytes
	MaxConnections = 2048
	MaxIdle        = 30 * time.Minute
)

//go:embed schema.json
var schema []byte

// Options set up a Server.
type Options struct {
	Address        string
	Token          string        // if it is set, every route but /health needs it
	MaxConnections int           // 0 means the constant
	Idle           time.Duration // 0 means MaxIdle
}

// Server serves the episodes of a pool.
type Server struct {
	Options
	pool        *host.Pool
	listener    net.Listener
	connections atomic.Int64
	handedOut   atomic.Int64 // how many tasks have gone to resets that named none
}

// Listen opens the server's port. It refuses an address that others can reach unless there is a token.
func Listen(pool *host.Pool, o Options) (*Server, error) {
	o.MaxConnections = cmp.Or(o.MaxConnections, MaxConnections)
	o.Idle = cmp.Or(o.Idle, MaxIdle)
	address, err := allowedAddress(o.Address, o.Token)
	if err != nil {
		return nil, err
	}
	listener, err := net.ListenTCP("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w; give another --addr, or port 0 for any that is free", err)
	}
	return &Server{Options: o, pool: pool, listener: listener}, nil
}

// URL returns the address that clients are given.
func (s *Server) URL() string { return "http://" + s.listener.Addr().String() }

// Close gives up the port.
func (s *Server) Close() { _ = s.listener.Close() }

// Run serves until ctx ends, and then returns its error.
func (s *Server) Run(ctx context.Context, stderr io.Writer) error {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /health", constant([]byte(`{"status":"healthy"}`+"\n")))
	routes.HandleFunc("GET /schema", constant(schema))
	routes.HandleFunc("GET /ws", s.connect)
	routes.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "this OpenEnv server has GET /health, GET /schema, and a WebSocket at /ws for reset, step and state", http.StatusNotFound)
	})
	server := &http.Server{Handler: s.guarded(routes), ErrorLog: log.New(stderr, "", 0), MaxHeaderBytes: 64 << 10,
		ReadHeaderTimeout: 30 * time.Second, IdleTimeout: time.Minute, BaseContext: func(net.Listener) context.Context { return ctx }}
	stop := context.AfterFunc(ctx, func() { _ = server.Close() })
	defer stop()
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return ctx.Err()
}

func constant(body []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(body)
	}
}

func (s *Server) connect(w http.ResponseWriter, r *http.Request) {
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = socket.CloseNow() }()
	if s.connections.Add(1) > int64(s.MaxConnections) {
		s.connections.Add(-1)
		// OpenEnv's own server refuses in this way, so its clients know the code.
		full := errorMessage(capacityReached, fmt.Sprintf("the server is at its limit of %d connections (--max-connections)", s.MaxConnections))
		_ = socket.Write(r.Context(), websocket.MessageText, full)
		_ = socket.Close(websocket.StatusTryAgainLater, "the server is full")
		return
	}
	c := &connection{server: s, socket: socket, session: s.pool.NewSession()}
	c.run()
	c.session.Close()
	s.connections.Add(-1)
	_ = socket.Close(websocket.StatusNormalClosure, "")
}
