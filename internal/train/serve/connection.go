package serve

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/coder/websocket"

	"github.com/scenarios/scenarios/internal/train/host"
)

// connection is one client.
type connection struct {
	server  *Server
	socket  *websocket.Conn
	session *host.Session

	// These say which task was last started.
	seed      int64
	task      int
	episodeID string
	// chose says that the client has named a seed or a task, so its next task follows its last and not the server's.
	chose bool
}

// run answers the client's messages until it leaves, or has been idle for too long.
func (c *connection) run() {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	idle := time.AfterFunc(c.server.Idle, func() {
		_ = c.socket.Close(websocket.StatusGoingAway, fmt.Sprintf("idle for %v (--idle)", c.server.Idle))
	})
	defer idle.Stop()
	// Reading goes on during a slow step, since that is what answers the client's pings.
	messages := make(chan []byte)
	go c.read(ctx, messages)
	for message := range messages {
		idle.Stop()
		answer := c.answer(message)
		if answer == nil {
			return
		}
		idle.Reset(c.server.Idle)
		if c.socket.Write(context.Background(), websocket.MessageText, answer) != nil {
			return
		}
	}
}

// read passes on messages until the socket closes. Of one that is too long it keeps just enough to show that.
func (c *connection) read(ctx context.Context, messages chan<- []byte) {
	defer close(messages)
	c.socket.SetReadLimit(-1) // the library's limit would end the connection
	for {
		_, reader, err := c.socket.Reader(context.Background())
		if err != nil {
			return
		}
		message, err := io.ReadAll(io.LimitReader(reader, MaxMessage+1))
		if err == nil && len(message) > MaxMessage {
			_, err = io.Copy(io.Discard, reader)
		}
		if err != nil {
			return
		}
		select {
		case messages <- message:
		case <-ctx.Done():
			return
		}
	}
}
