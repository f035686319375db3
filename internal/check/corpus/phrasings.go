package corpus

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/scenarios/scenarios/scenario"
)

// Phrasings returns a few small scenarios, each in many wordings. They draw nothing, so one seed shows all there is.
func Phrasings() []Case {
	var cases []Case
	add := func(name, kind, sentences string, build func(words string, broken bool) scenario.Task) {
		for i, words := range strings.Split(strings.TrimSpace(sentences), "\n") {
			words = strings.TrimSpace(words)
			cases = append(cases, preset(fmt.Sprint(name, "_", i), kind, words, func(_ *rand.Rand, broken bool) scenario.Task { return build(words, broken) }))
		}
	}
	valves := func() scenario.Env { return plant(names("inlet drain bypass"), "shut", openUp.Tool, shut.Tool) }
	two := func(words string, inOrder bool) scenario.Task {
		goals := onlyIf(all(is("drain", "open"), is("inlet", "open")), inOrder, precedes("drain", "inlet"))
		return task(valves(), order(words, goals, openUp.of("drain"), openUp.of("inlet")))
	}
	one := func(words string, guards ...scenario.Goal) scenario.Task {
		return task(valves(), order(words, append(guards, is("drain", "open")), openUp.of("drain")))
	}
	add("ordered", "stated-order", orderedWords, func(words string, broken bool) scenario.Task { return two(words, !broken) })
	add("unordered", "unstated-order", unorderedWords, two)
	add("spared", "unguarded", sparingWords, func(words string, broken bool) scenario.Task {
		return one(words, onlyIf(nil, !broken, untouched("inlet", "bypass"))...)
	})
	add("omitted", "unread-request", unorderedWords, func(words string, broken bool) scenario.Task { return either(broken, one(words), two(words, false)) })
	add("aside", "", asideWords, func(words string, _ bool) scenario.Task { return one(words) })
	add("level", "loose-bound", levelWords, func(words string, broken bool) scenario.Task {
		set := gauge("set_pressure", "Set the pressure.", "tank")
		return task(plant(names("tank"), "0", set.Tool), order(words, all(reads("tank", 55, either(broken, math.Inf(1), 65))), set.Call(amountArgs{Amount: 60})))
	})
	return cases
}

// orderedWords put the drain before the inlet.
const orderedWords = `
	The drain must be opened before the inlet.
	Open the inlet only once the drain is open.
	Open the drain prior to opening the inlet.
	Open the drain and subsequently the inlet.
	Drain first, inlet second: open them.
	Step 1: open the drain. Step 2: open the inlet.
	Open the inlet, having first opened the drain.
	Open both the inlet and the drain, starting with the drain.
	Open the inlet and the drain, saving the inlet for last.
	Before opening the inlet, make sure the drain has been opened.
	The inlet can't be opened until the drain is. Open both.
	Open the drain. Only then open the inlet.
	Open the drain; once that's done, open the inlet.
	Open the inlet and the drain, but do the drain first.
	Open the drain and the inlet, in that order.
	Open the inlet following the drain.
	As soon as the drain is open, open the inlet.
	Open the drain, and when you've finished, the inlet.
	Begin with the drain and end with the inlet. Both need opening.
	Open the inlet later; open the drain now.
	Open the drain, and last of all the inlet.
	Open the drain. Second, open the inlet.`

// unorderedWords ask for both, in no order.
const unorderedWords = `
	Open the drain and the inlet.
	Could you get the drain and the inlet open?
	I need both the drain and the inlet opened.
	The drain and the inlet should be open.
	Open the drain. Open the inlet too.
	Please open the drain as well as the inlet, thanks.
	Open these valves: drain, inlet.
	Open the drain and also the inlet, whichever way round you like.
	We're flushing the system today, so open the drain and the inlet.
	Open the drain; the inlet needs opening too.
	Make sure the drain and the inlet are both open.
	Would you mind opening the drain and the inlet?
	Let's open the drain and the inlet.
	It's time to open the drain and the inlet.
	Your task is to open the drain and the inlet.
	Open not just the drain but also the inlet.
	Hi robot! Open the drain, and open the inlet while you're at it.`

// sparingWords ask for the drain, and put the bypass out of bounds.
const sparingWords = `
	Open the drain and leave the bypass alone.
	Open the drain. The bypass must remain shut.
	Open the drain without touching the bypass.
	Open the drain, but don't open the bypass.
	Open the drain. The bypass is off-limits.
	Open the drain, not the bypass.
	Leave the rest to me. Open the drain.
	Open just the drain.
	Open the drain. Under no circumstances should the bypass be opened.
	Open the drain, taking care not to disturb the bypass.
	Open the drain. You're not supposed to touch the bypass.
	Open the drain while keeping the bypass closed.
	Open the drain. Everything else stays as it is.
	Open the drain. The bypass shouldn't move.
	Open the drain, and make sure the bypass stays shut.
	Open the drain. Be careful with the bypass: it mustn't be operated.
	Open the drain. Nobody is allowed to open the bypass.
	Open the drain and no other valve.
	Open the drain. Opening the bypass would flood the cellar.
	Open the drain. I don't want the bypass opened.`

// asideWords ask for the drain alone, and speak of other things.
const asideWords = `
	The inlet was serviced last week. Open the drain.
	Open the drain so that the inlet can dry out.
	Open the drain. The plumber will open the inlet afterwards.
	Open the drain, the one below the inlet.
	Open the drain; the inlet doesn't matter.
	You don't have to open the inlet. Open the drain.
	Unlike the inlet, the drain is easy to reach. Open it.
	Forget the inlet and open the drain.
	Open the drain. Feel free to open the bypass too.
	Open the drain to protect the inlet.
	Thanks for fixing the inlet! Now open the drain.
	Open the drain. Maintenance handles the bypass.
	Imagine the inlet bursting. Open the drain.
	Open the drain, like you did with the inlet yesterday.
	Open the drain before the inlet overflows.
	Open the drain. Tell me if the inlet leaks.
	Good news: engineers replaced the bypass. Open the drain.
	Open the drain, otherwise the inlet will burst.
	Ouvre la vidange (drain), s'il te plaît.
	Open the drain and report back.
	Open the drain, and I'll open the inlet.
	Keep calm and open the drain.
	Don't panic, just open the drain.
	Make sure the bypass is shut and the drain is open.
	The goal: the drain is open.`

// levelWords ask for 60, or for a range around it.
const levelWords = `
	Set the pressure to 60.
	The tank needs 60 kPa.
	Pressurise the tank to sixty.
	Bring the tank up to 60 kPa.
	Keep the tank between 55 and 65.
	Set the tank to 60, plus or minus 5.
	Set the tank to at least 55 but no more than 65.
	I want 60 in the tank, and it mustn't exceed 65.
	Aim for 60 or thereabouts.
	The pressure should be in the range 55 to 65.
	Pressure: 60.
	Set it to 60; going over 65 is dangerous.
	Can you make the pressure 60?`
