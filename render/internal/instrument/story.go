package instrument

import (
	"cmp"
	"fmt"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/say"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/names"
)

// Teller puts incidents into words.
type Teller struct {
	Kinds *game.Kinds
	// You is the player who is spoken to, or Neutral in a replay.
	You game.Player
}

// Story is an incident in words. Its lines are of the three places in the order of time: for a shot, what
// the shooter saw, what the host did, and what the target's owner saw.
type Story struct {
	Title string
	Lines [3]string
}

// longestName keeps a sentence to one line.
const longestName = 13

// Name returns what to call a player.
func (t Teller) Name(c online.Clocks) string {
	if c.Player == t.You && t.You != game.Neutral {
		return say.Text("story.you")
	}
	if c.Name = say.Name(c.Name); c.Source == online.Bot && c.Name != "" { // several may have one name
		c.Name = fmt.Sprint(c.Name, " ", c.Player)
	}
	if name := []rune(c.Name); len(name) > longestName {
		return string(name[:longestName-1]) + "…"
	}
	return cmp.Or(c.Name, say.Text("story.player", c.Player))
}

// Screen returns what to call a player's screen.
func (t Teller) Screen(c online.Clocks) string { return t.whose(c, say.Text("story.screen")) }

// whose returns a thing of a player's, as a sentence would begin with it.
func (t Teller) whose(c online.Clocks, thing string) string {
	switch c.Player {
	case game.Neutral:
		return say.Text("story.nobodys", thing)
	case t.You:
		return say.Text("story.yours", thing)
	default:
		return say.Text("story.theirs", t.Name(c), thing)
	}
}

// whoseWithin is whose for the middle of a sentence.
func (t Teller) whoseWithin(c online.Clocks, thing string) string {
	switch c.Player {
	case game.Neutral:
		return say.Text("story.nobodys_within", thing)
	case t.You:
		return say.Text("story.yours_within", thing)
	default:
		return t.whose(c, thing)
	}
}

func (t Teller) weapon(in *online.Incident) string {
	if in.Kind == online.Gunfire {
		return names.Of(t.Kinds.Stats(in.Shooter.Kind).Name)
	}
	return names.Of(t.Kinds.Ability(in.Shooter.Kind).Name)
}

func (t Teller) victim(in *online.Incident) string {
	return names.Of(t.Kinds.Stats(in.Target.Kind).Name)
}

// shot returns the sentence that says what a weapon did to a target.
func shot(in *online.Incident) say.ID {
	if in.Killed {
		return "story.killed"
	} else if in.Hit {
		return "story.hit"
	}
	return "story.missed"
}

// Brief returns an incident in a few words.
func (t Teller) Brief(in *online.Incident) string {
	switch {
	case in.Kind != online.Corrected:
		return say.Text(shot(in), t.weapon(in), t.victim(in))
	case in.Hard:
		return say.Text("story.jumped", t.victim(in), in.Tested.Sub(in.Felt).Len())
	default:
		return say.Text("story.corrected_by", t.victim(in), in.Tested.Sub(in.Felt).Len())
	}
}

// Tell returns the whole of it.
func (t Teller) Tell(in *online.Incident) Story {
	if in.Kind == online.Corrected {
		return t.correction(in)
	}
	title := say.Text(shot(in), t.whose(in.Shooter.Clocks, t.weapon(in)), t.whoseWithin(in.Target.Clocks, t.victim(in)))
	return Story{title, [3]string{t.shooter(in), host(in), t.target(in)}}
}

func (t Teller) shooter(in *online.Incident) string {
	who, age, off := t.Name(in.Shooter.Clocks), in.Age.Sum(), in.Seen.Sub(in.Actual)
	switch source := in.Shooter.Source; {
	case source == online.Unplayed:
		return say.Text("story.shooter_unplayed")
	case !source.Person() && age == 0:
		return say.Text("story.shooter_bot", who)
	case !source.Person():
		return sighting("story.shooter_slow", "story.shooter_slow_still", who, age, off)
	case in.Kind == online.Aimed:
		return sighting("story.shooter_aimed", "story.shooter_aimed_still", who, age, off)
	}
	return sighting("story.shooter_saw", "story.shooter_saw_still", t.Screen(in.Shooter.Clocks), age, off)
}

// Outcome says whether a shot was a hit or a miss.
func Outcome(hit bool) string {
	if hit {
		return say.Text("story.a_hit")
	}
	return say.Text("story.a_miss")
}

func host(in *online.Incident) string {
	switch outcome := Outcome(in.Hit); {
	case in.Kind == online.Gunfire:
		return say.Text("story.host_gunfire")
	case in.Kind == online.Shelled:
		return say.Text("story.host_shelled")
	case in.Rewind == 0 && in.Age.Sum() == 0:
		return say.Text("story.host_no_delay", outcome)
	case in.Rewind == 0:
		return say.Text("story.host_unrewound", outcome)
	case in.Rewind < in.Age.Sum():
		return say.Text("story.host_limited", ms(in.Rewind), in.Tested.Sub(in.Seen).Len(), outcome)
	default:
		return say.Text("story.host_rewound", ms(in.Rewind), outcome)
	}
}

func (t Teller) target(in *online.Incident) string {
	owner := in.Target.Clocks
	switch {
	case owner.Source == online.Unplayed:
		return say.Text("story.target_unplayed")
	case !owner.Source.Person():
		return say.Text("story.target_bot", t.Name(owner))
	case in.Overrun.Sum() == 0:
		return say.Text("story.target_unpredicted", t.Screen(owner), ms(owner.Delay))
	}
	return sighting("story.target_ahead", "story.target_ahead_still", t.Screen(owner), in.Overrun.Sum(), in.Felt.Sub(in.Actual))
}

var causes = [...]say.ID{
	online.UnknownCause: "story.cause_unknown",
	online.OrderRefused: "story.cause_refused",
	online.Stunned:      "story.cause_stunned",
	online.OrderLate:    "story.cause_late",
	online.Blocked:      "story.cause_blocked",
	online.Fighting:     "story.cause_fighting",
}

func (t Teller) correction(in *online.Incident) Story {
	owner, replayed := in.Target.Clocks, say.ID("story.replayed_smooth")
	if in.Hard {
		replayed = "story.replayed_hard"
	}
	return Story{say.Text("story.was_corrected", t.whose(owner, t.victim(in))), [3]string{
		say.Text("story.predicted", t.whose(owner, say.Text("story.client")), ms(in.Overrun.Sum())),
		say.Text(causes[in.Cause]),
		say.Text(replayed, in.Tested.Sub(in.Felt).Len()),
	}}
}

func ms(d time.Duration) int64 { return d.Round(time.Millisecond).Milliseconds() }

// sighting says how far in time someone's view of the target was from the truth and, if the target moved, how far in tiles.
func sighting(moved, still say.ID, who string, by time.Duration, off predict.Vec) string {
	if off.Len() < 0.05 {
		return say.Text(still, who, ms(by))
	}
	return say.Text(moved, who, ms(by), off.Len())
}
