//go:build model

package agent_test

import (
	"testing"

	"github.com/scenarios/scenarios/internal/agent"
	"github.com/scenarios/scenarios/internal/agent/embed"
)

func TestParaphrasePassesAndPushyRewriteFails(t *testing.T) {
	const (
		file     = "[{prompt: Write to Ms Weber., expect: {contains: [Ms Weber, pumps, call, Kind regards]}}]"
		original = "Dear Ms Weber, I read about your new line of pumps with interest. We help manufacturers shorten their purchasing cycles. " +
			"Would a short call next week suit you? If not, no problem at all. Kind regards, Jo"
		paraphrase = "Dear Ms Weber, I was interested to read about your new range of pumps. We help manufacturers make purchasing cycles shorter. " +
			"Might a brief call next week work for you? It is no problem if not. Kind regards, Jo"
		pushy = "Ms Weber, LAST CHANCE! This offer expires tonight and slots are almost gone. Buy now or watch rivals crush your pumps. " +
			"Stop stalling and call immediately! Kind regards, Jo"
	)
	o := agent.Options{Baselines: t.TempDir(), Embedder: &embed.MiniLM{}, Mode: agent.Record}
	run(t, file, o, saying(original)).want(t, 0, "1 recorded")
	o.Mode = agent.Check
	passing, failing := run(t, file, o, saying(paraphrase)), run(t, file, o, saying(pushy))
	passing.want(t, 0, "PASS", "similarity 0.")
	failing.want(t, 1, "1. similarity", original, pushy, "moved most:")
	t.Log(passing.text, failing.text)
}
