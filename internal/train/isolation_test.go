package train_test

import (
	"strings"
	"sync"
	"testing"
)

// keepPlaying plays whole episodes of traps.Tools until stop is closed, and fails if any of them is disturbed.
func keepPlaying(c *client, stop <-chan struct{}) {
	for {
		last := c.reset(nil)
		for _, id := range []string{"sw0", "sw1", "sw2"} {
			last = c.step(call("press_button", "id", id))
		}
		if !last.Observation.Success {
			c.t.Errorf("an innocent episode ends with %s", last.raw)
			return
		}
		select {
		case <-stop:
			return
		default:
		}
	}
}

func TestACrashEndsItsEpisodeAlone(t *testing.T) {
	s := startServer(t, "traps.Tools --workers 1")
	waiting := s.dial()
	waiting.reset(nil)
	waiting.step(call("press_button", "id", "sw0"))
	stop := make(chan struct{})
	var busy sync.WaitGroup
	for range 4 {
		c := s.dial()
		busy.Go(func() { keepPlaying(c, stop) })
	}
	guilty := s.dial()
	for how, logged := range map[string]string{"panic": "the goal was sw0", "exit": "exit status 0", "overflow": "stack overflow", "goroutine": "no recover"} {
		guilty.reset(nil)
		guilty.step(call("press_button", "id", "sw0"))
		got := guilty.step(call("trap", "how", how))
		if o := got.Observation; !got.Done || !o.Truncated || o.Cause != "scenario_error" || o.StagesPassed != 1 || got.Reward != 0 || strings.Contains(got.raw, "sw0") {
			t.Errorf("%s: %s", how, got.raw)
		}
		s.awaitLog(logged)
	}
	close(stop)
	busy.Wait()
	waiting.step(call("press_button", "id", "sw1"))
	if got := waiting.step(call("press_button", "id", "sw2")); !got.Observation.Success {
		t.Errorf("the episode that waited ends with %s", got.raw)
	}
}

func TestOtherEpisodesGoOnDuringAHang(t *testing.T) {
	// The hang would outlast this test's patience, and it is in the only worker.
	s := startServer(t, "traps.Tools --workers 1 --timeout 10m")
	innocent := s.dial()
	innocent.reset(nil)
	innocent.step(call("press_button", "id", "sw0"))
	guilty := s.dial()
	guilty.reset(nil)
	guilty.write(`{"type":"step","data":{"calls":[{"tool":"trap","arguments":{"how":"hang"}}]}}`)
	s.awaitLog("about to hang")
	if got := innocent.step(call("press_button", "id", "sw1")); got.Observation.StagesPassed != 2 {
		t.Error(got.raw)
	}
}

func TestAHangIsEndedAtTheTimeout(t *testing.T) {
	s := startServer(t, "traps.Tools --timeout 2s")
	c := s.dial()
	c.reset(nil)
	if got := c.step(call("trap", "how", "hang")); !got.Done || !strings.Contains(got.Observation.Error, "hangs") {
		t.Error(got.raw)
	}
	s.awaitLog("traps_test.go")
	if got := c.reset(nil); got.Code != "" {
		t.Error(got.raw)
	}
}

func TestAnAuthorMayPrint(t *testing.T) {
	s := startServer(t, "traps.Tools")
	c := s.dial()
	c.reset(nil)
	if got := c.step(call("trap", "how", "print")); !strings.Contains(got.raw, "nothing happened") {
		t.Error(got.raw)
	}
	s.awaitLog("a line")
	s.awaitLog("and half of one")
}

func TestAnEpisodeThatDoesNotReplayIsEnded(t *testing.T) {
	s := startServer(t, "traps.Tools --workers 1")
	c := s.dial()
	c.reset(nil)
	c.step(call("trap", "how", "random"))
	other := s.dial()
	other.reset(nil)
	other.step(call("trap", "how", "exit"))
	if got := c.step(call("press_button", "id", "sw0")); got.Observation.Cause != "scenario_error" {
		t.Error(got.raw)
	}
	s.awaitLog("not deterministic")
}

func TestATaskThatCannotBeBuiltIsAnErrorReply(t *testing.T) {
	s := startServer(t, "traps.Stillborn")
	if got := s.dial().reset(nil); got.Code != "EXECUTION_ERROR" {
		t.Error(got.raw)
	}
	s.awaitLog("no task today")
}
