package runner

// Usage is what conversations cost.
type Usage struct {
	Turns        int `json:"turns"`
	InputTokens  int `json:"input_tokens"` // 0 if the agent gives no count
	OutputTokens int `json:"output_tokens"`
	// LatencySeconds is the time that the agent took over all its turns, without WaitSeconds.
	LatencySeconds float64 `json:"latency_seconds"`
	SlowestSeconds float64 `json:"slowest_turn_seconds"`
	// Retries are the requests that were sent again because of the server, and WaitSeconds is the time that this took.
	Retries     int     `json:"retries,omitempty"`
	WaitSeconds float64 `json:"retry_seconds,omitempty"`
	Trouble     string  `json:"last_retried,omitempty"` // why a request was last sent again
}

// Add adds what other conversations cost.
func (u *Usage) Add(other Usage) {
	u.Turns += other.Turns
	u.InputTokens += other.InputTokens
	u.OutputTokens += other.OutputTokens
	u.LatencySeconds += other.LatencySeconds
	u.SlowestSeconds = max(u.SlowestSeconds, other.SlowestSeconds)
	u.Retries += other.Retries
	u.WaitSeconds += other.WaitSeconds
	if other.Trouble != "" {
		u.Trouble = other.Trouble
	}
}
