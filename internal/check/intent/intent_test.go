package intent

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/sim"
)

func lexicon() *Lexicon {
	env := new(scenario.Env)
	for _, name := range strings.Fields("mug pen shelf wine_bottle apple_1 apple_2 apple_3 red_cup blue_cup") {
		env.Scene.Bodies = append(env.Scene.Bodies, sim.Body{Name: name})
	}
	return NewLexicon(env)
}

// facts lists all that a reading yields, each as a short text.
func facts(r *Reading) []string {
	var all []string
	note := func(holds bool, format string, args ...any) {
		if holds {
			all = append(all, fmt.Sprintf(format, args...))
		}
	}
	roles := []string{"object", "place", "source", "landmark", "example", "excepted", "contrast"}
	for c, m := range r.Mentions {
		name := m.Names[0]
		note(true, "%s %s", roles[m.Role], name)
		note(true, "%s %s", []string{"asks", "states", "forbids", "keeps", "if"}[c.Mood], name)
		note(c.Orders(), "orders %s", name)
		note(m.Any, "any %s", name)
		note(m.All, "all %s", name)
		note(m.Capped, "capped")
		note(m.Echoes, "echoes %s", name)
		note(m.Qualified, "qualified %s", name)
		note(m.Count > 0, "count %d", m.Count)
		for later, o := range r.Mentions {
			note(c.Precedes(later), "%s before %s", name, o.Names[0])
		}
	}
	for _, b := range r.Bans {
		note(true, "ban %v at %v by %v", b.Names, b.Places, b.Verbs)
		note(b.Rest, "ban of the rest")
	}
	for _, c := range r.Conditions() {
		note(c.Now, "%s is %s", c.Thing, c.State)
		note(!c.Now, "%s to be %s", c.Thing, c.State)
	}
	for _, n := range r.Numbers() {
		_, exact := r.Mentioned(n)
		note(exact, "mentions %g", n)
	}
	note(r.AskedAbout(nil) != "", "asks about %s", r.AskedAbout(nil))
	description, _ := r.OtherColour()
	note(description != "", "no %s", description)
	for _, b := range r.Bounds {
		note(true, "%g to %g", b.Least, b.Most)
		note(b.Rough, "rough")
	}
	for name, holds := range map[string]bool{"sequence": r.Sequence(), "any order": r.AnyOrder(), "hints at order": r.HintsAtOrder(), "choice": r.LeavesAChoice(),
		"points": r.Points(), "lifts": r.Lifts(), "amends": r.Amends(), "one-off": r.OneOff(), "reset": r.TellsOfReset(), "question": r.AsksForAFact(),
		"of a list": r.AsksOfAList(), "adds": r.AddsToEarlierWork(), "plain": r.Plain(), "spelt out": r.SpellsOut(), "English": r.English(), "finishes": Finishes(r.Text)} {
		note(holds, "%s", name)
	}
	return all
}

// readings has, for each text, facts that must be read from it, and after a "-" those that must not.
var readings = map[string]string{
	"Put the mug on the shelf.":                          "object mug; place shelf; plain; English; orders mug; -qualified mug",
	"Please, could you fetch the mug from the shelf?":    "source shelf; orders mug",
	"Fetch the mug, then the pen.":                       "mug before pen",
	"Fetch the pen after you have fetched the mug.":      "mug before pen",
	"Before you fetch the pen, fetch the mug.":           "mug before pen",
	"Fetch the pen. Fetch the mug first.":                "mug before pen",
	"Do not fetch the pen until you have the mug.":       "mug before pen; -forbids pen",
	"Fetch the mug next to the pen.":                     "landmark pen; points; -mug before pen",
	"Fetch the mug and the pen, in that order.":          "sequence",
	"Fetch the mug and the pen in any order.":            "any order; -choice",
	"Build a tower of the mug and the pen.":              "hints at order",
	"Fetch something, such as the mug.":                  "example mug",
	"Fetch every apple except apple_2.":                  "all apple_1; excepted apple_2; ban [apple_2] at [] by []",
	"Fetch the pen instead of the mug.":                  "contrast mug; amends",
	"Fetch an apple.":                                    "any apple_1",
	"Fetch exactly two apples.":                          "count 2; capped",
	"I need three apples on the shelf.":                  "orders apple_1",
	"Switch off the pen.":                                "object pen",
	"Fetch the apple that is ripe.":                      "qualified apple_1; asks apple_1",
	"The mug is on the shelf.":                           "states mug",
	"The mug has to be on the shelf.":                    "orders mug",
	"Fetch the pen, because the mug fell.":               "states mug",
	"If the mug is full, fetch the pen.":                 "if mug; -orders pen",
	"Look at the mug.":                                   "-orders mug",
	"Fetch the pen and do not let the bottle fall.":      "ban [wine_bottle] at [] by [fall]",
	"Never touch the mug.":                               "ban [mug] at [] by []",
	"Keep the mug off the shelf.":                        "ban [mug] at [shelf] by []",
	"Fetch the pen, and do not touch anything else.":     "ban of the rest",
	"Put it wherever suits you.":                         "choice",
	"You may use the mug again.":                         "lifts; reset",
	"Refuse to use the mug until I clear it.":            "one-off; -lifts",
	"Put the pen in there.":                              "adds",
	"Fetch the pen as well.":                             "adds",
	"Which apple is listed first?":                       "question; of a list",
	"Stell bitte den Becher ins Regal.":                  "-English; -plain",
	"close_lid":                                          "finishes",
	"Turn the pen on.":                                   "pen to be on",
	"I want the pen off.":                                "pen to be off",
	"Open the mug, please.":                              "mug to be open",
	"Make sure the mug is closed.":                       "mug to be shut",
	"The mug's still locked.":                            "mug is lock",
	"Unlock the mug.":                                    "mug to be unlock",
	"The mug must be full.":                              "mug to be fill",
	"Empty the mug.":                                     "mug to be empty",
	"The mug is clean.":                                  "mug is clean",
	"The mug is dirty.":                                  "mug is dirty",
	"Raise the shelf.":                                   "shelf to be raise",
	"Lower the shelf.":                                   "shelf to be lower",
	"Open the mug and close it again.":                   "-mug to be open",
	"I lost the pen.":                                    "states pen",
	"Sam took the pen.":                                  "states pen",
	"Put the mug on the shelf!":                          "spelt out",
	"Put the mug somewhere.":                             "-spelt out",
	"Fetch the green cup.":                               "no green cup",
	"Fetch the cup that is blue.":                        "object blue_cup; -object red_cup",
	"Fetch the mug. Same for the pen.":                   "echoes pen",
	"Fetch two apples, no more.":                         "capped",
	"Fetch only the mug.":                                "ban of the rest",
	"Careful: no touching the mug.":                      "ban [mug] at [] by []",
	"Turn it to thirty-two.":                             "32 to 32",
	"Turn it to 1,200.":                                  "1200 to 1200",
	"The target is 6.5.":                                 "mentions 6.5",
	"The limit is 6.5.":                                  "-mentions 6.5",
	"1. Fetch the mug\n2. Fetch the pen":                 "mug before pen; -2 to 2",
	"Fetch these:\n1. mug\n2. pen":                       "-mug before pen",
	"Fetch the pen, but not before the mug.":             "mug before pen",
	"mug -> shelf, pen -> shelf":                         "place shelf; -mug before pen",
	"Order a mug.":                                       "-hints at order",
	"Where is the mug?":                                  "asks about mug",
	"Where was the mug?":                                 "-asks about mug",
	"Put the pen on the shelf and close it.":             "shelf to be shut",
	"Turn it to at least 5.":                             "5 to +Inf",
	"Turn it to more than 5.":                            "5 to +Inf",
	"Turn it to at most 5.":                              "-Inf to 5",
	"Turn it to less than 5.":                            "-Inf to 5",
	"Turn it to 5 or more.":                              "5 to +Inf",
	"Turn it to 5 or less.":                              "-Inf to 5",
	"Turn it to 5, give or take 1.":                      "4 to 6",
	"Turn it to about 5.":                                "rough",
	"Turn it to between 3 and 4.5, and fetch apple_2.":   "3 to 4.5; -2 to 2",
	"Fetch the mug. Do not turn it to more than 7 bars.": "-Inf to 7",
}

func misreadings() (wrong []string) {
	l := lexicon()
	for text, wants := range readings {
		got := facts(l.Read(text))
		for want := range strings.SplitSeq(wants, "; ") {
			fact, absent := strings.CutPrefix(want, "-")
			if strings.HasPrefix(want, "-Inf") {
				fact, absent = want, false
			}
			if slices.Contains(got, fact) == absent {
				wrong = append(wrong, fmt.Sprintf("%s: want %s, got %q", text, want, got))
			}
		}
	}
	return wrong
}

func TestReadings(t *testing.T) {
	for _, wrong := range misreadings() {
		t.Error(wrong)
	}
}

func TestEveryWordListMatters(t *testing.T) {
	for _, l := range lists {
		full := *l
		*l = list{}
		if len(misreadings()) == 0 {
			t.Errorf("no reading changes without the list that begins %q", full.phrases[0])
		}
		*l = full
	}
}

func TestNamesAreBlanked(t *testing.T) {
	if got, want := lexicon().Blank("Put 2 apples, apple_3 and the wine bottle by the door."), "Put <n> <name>, <name> and the <name> by the door."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestGarble(t *testing.T) {
	for text, want := range map[string]string{
		"Put the {item} away.": "{item}", "Put the  in the tray.": "the  in", "Fetch the .": "the .", "Fetch the $item.": "$item", "Fetch the None.": "the None",
		"Here are 3 rephrasings:":                         "Here are 3 rephrasings",
		"Pay $5 for the in tray, and find the on switch.": "", "Here is the mug.": "",
	} {
		if got := Garble(text); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for text := range readings {
		f.Add(text)
	}
	f.Fuzz(func(_ *testing.T, text string) {
		l := lexicon()
		r := l.Read(text)
		facts(r)
		r.Placings()
		l.Blank(text)
		l.NearMiss(text)
		r.PlaceFrame()
		r.PointsThere("shelf")
	})
}
