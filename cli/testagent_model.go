package cli

import (
	"encoding/json"
	"errors"
	"math"
	"strings"

	"github.com/spf13/pflag"

	"github.com/scenarios/scenarios/internal/agent"
	"github.com/scenarios/scenarios/internal/agent/runner"
)

// addModelFlags adds the flags that say how a chat model is asked.
func addModelFlags(flags *pflag.FlagSet, c *agent.Choice) {
	flags.StringVar(&c.Model, "model", "", "openai: the model's `name`")
	flags.Func("temperature", "openai: the temperature, a `number` from 0 to 2, or none to send none (default 0)", func(text string) error {
		c.NoTemperature = strings.EqualFold(text, "none")
		c.Temperature = nil
		if c.NoTemperature {
			return nil
		}
		return bounded(0, 2, func(v float64) { c.Temperature = &v }).Set(text)
	})
	flags.Var(bounded(1, math.MaxInt32, func(n int) { c.MaxTokens = n }), "max-tokens", "openai: the most tokens in one reply")
	flags.BoolVar(&c.Images, "images", false, "openai: the model takes images, so send it the cameras' pictures")
	flags.StringVar(&c.API, "api", "", "openai: the API's `name`, chat or responses (default: chat, until the server asks for the other)")
	flags.Func("extra-body", "openai: a `JSON` object of more keys for each request; a null takes a key out", func(text string) error {
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		if !json.Valid([]byte(text)) || decoder.Decode(&c.ExtraBody) != nil {
			return errors.New(`expected a JSON object, such as '{"reasoning_effort": "low"}'`)
		}
		return nil
	})
	flags.Var(bounded(0, runner.MostRetries, func(n int) { c.MaxRetry = &n }), "max-retry",
		"openai or magma: more tries for a request that the server fails (default: for about a minute)")
}
