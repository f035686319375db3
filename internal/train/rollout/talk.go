// Package rollout is an episode as a trainer meets it: actions go in, and messages and rewards come out.
// What is said, and how, is all package dialogue's, as it is for test-agent.
package rollout

import (
	"context"
	"errors"
	"fmt"

	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/dialogue"
	"github.com/scenarios/scenarios/internal/play/episode"
)

// Talk is an episode and its chat, kept in step.
type Talk struct {
	Player *dialogue.Player
	Chat   *dialogue.Chat
	Turn   dialogue.Turn // what the agent was told last
}

// Begin starts a game's first environment. With images, the chat has the cameras' pictures.
func Begin(game *play.Game, images bool) (*Talk, error) {
	component, err := play.FindFor(game.Case.Component, game.Case.Options)
	if err != nil {
		return nil, err
	}
	e, events, err := game.Start(0)
	if err != nil {
		return nil, err
	}
	player, first := dialogue.Start(e, events)
	opening := player.Opening(component.Provider, game.Case.Skills)
	opening.Images = images
	chat := dialogue.Open(opening, first)
	chat.Tell(first)
	return &Talk{Player: player, Chat: chat, Turn: first}, nil
}

// Tools returns what the agent may call now.
func (t *Talk) Tools() []dialogue.ChatTool { return t.Chat.Tools(t.Turn) }

// Hear adds the agent's message to the chat, plays it, and adds what the agent is told next.
// It returns the executor's steps, of which a message that only reads skills has none.
//
// After an error the chat is as it was. The error wraps ErrAction, or is the executor's.
func (t *Talk) Hear(m dialogue.Message) ([]episode.Transition, error) {
	before := len(t.Chat.Messages)
	heard, err := t.Chat.Hear(context.Background(), m)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrAction, err)
	}
	if len(heard.Reads) > 0 && len(heard.Reply.Calls) == 0 {
		return nil, nil
	}
	exchange, err := t.Player.Take(heard.Reply)
	if errors.As(err, new(*dialogue.UnreadableError)) {
		err = fmt.Errorf("%w: %w", ErrAction, err)
	}
	if err != nil {
		t.Chat.Messages = t.Chat.Messages[:before]
		t.Chat.Pending = nil
		return nil, err
	}
	t.Turn = exchange.Next
	t.Chat.Tell(t.Turn)
	return exchange.Transitions, nil
}
