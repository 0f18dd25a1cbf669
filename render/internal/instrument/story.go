package instrument

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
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
		return "You"
	} else if c.Source == online.Bot && c.Name != "" { // several may have one name
		c.Name = fmt.Sprint(c.Name, " ", c.Player)
	}
	if name := []rune(c.Name); len(name) > longestName {
		return string(name[:longestName-1]) + "…"
	}
	return cmp.Or(c.Name, fmt.Sprint("Player ", c.Player))
}

// Whose returns a thing of a player's, as a sentence would begin with it.
func (t Teller) Whose(c online.Clocks, thing string) string {
	if c.Player == game.Neutral {
		return "A " + thing
	}
	if c.Player == t.You {
		return "Your " + thing
	}
	return t.Name(c) + "’s " + thing
}

func (t Teller) weapon(in *online.Incident) string {
	if in.Kind == online.Gunfire {
		return t.Kinds.Stats(in.Shooter.Kind).Name
	}
	return t.Kinds.Ability(in.Shooter.Kind).Name
}

func verb(in *online.Incident) string {
	if in.Killed {
		return " killed "
	} else if in.Hit {
		return " hit "
	}
	return " missed "
}

// Brief returns an incident in a few words.
func (t Teller) Brief(in *online.Incident) string {
	switch target := t.Kinds.Stats(in.Target.Kind).Name; {
	case in.Kind != online.Corrected:
		return t.weapon(in) + verb(in) + target
	case in.Hard:
		return fmt.Sprintf("%s jumped %.1f tiles", target, in.Tested.Sub(in.Felt).Len())
	default:
		return fmt.Sprintf("%s corrected by %.2f", target, in.Tested.Sub(in.Felt).Len())
	}
}

// Tell returns the whole of it.
func (t Teller) Tell(in *online.Incident) Story {
	if in.Kind == online.Corrected {
		return t.correction(in)
	}
	target := t.Whose(in.Target.Clocks, t.Kinds.Stats(in.Target.Kind).Name)
	if p := in.Target.Player; p == game.Neutral || p == t.You { // it starts with no name
		target = strings.ToLower(target[:1]) + target[1:]
	}
	return Story{t.Whose(in.Shooter.Clocks, t.weapon(in)) + verb(in) + target, [3]string{t.shooter(in), host(in), t.target(in)}}
}

func (t Teller) shooter(in *online.Incident) string {
	who, age, off := t.Name(in.Shooter.Clocks), ms(in.Age.Sum()), fromTruth(in, in.Seen)
	switch source := in.Shooter.Source; {
	case source == online.Unplayed:
		return "The shooter is nobody’s. The host moves it, and it sees the truth."
	case !source.Person() && in.Age.Sum() == 0:
		return who + " has no screen and no delay. It acts on the truth."
	case !source.Person():
		return fmt.Sprintf("%s plays a slow link: it aimed by a view %s old%s", who, age, off)
	case in.Kind == online.Aimed:
		return fmt.Sprintf("%s aimed by a view that was %s old when the host acted%s", who, age, off)
	}
	return fmt.Sprintf("%s showed the target as it was %s before%s", t.Whose(in.Shooter.Clocks, "screen"), age, off)
}

func host(in *online.Incident) string {
	outcome := "a miss"
	if in.Hit {
		outcome = "a hit"
	}
	switch {
	case in.Kind == online.Gunfire:
		return "Nothing was rewound. Nobody aims ordinary guns: the host fires them, at the truth."
	case in.Kind == online.Shelled:
		return "Nothing was rewound. A shell can be dodged, so it hits what is there when it lands."
	case in.Rewind == 0 && in.Age.Sum() == 0:
		return fmt.Sprintf("There was nothing to rewind. The host tested the shot on the truth: %s.", outcome)
	case in.Rewind == 0:
		return fmt.Sprintf("The host did not rewind. It tested the shot where the target really was: %s.", outcome)
	case in.Rewind < in.Age.Sum():
		return fmt.Sprintf("The host would rewind only %s, to a place %.1f tiles from that view: %s.", ms(in.Rewind), in.Tested.Sub(in.Seen).Len(), outcome)
	}
	return fmt.Sprintf("The host rewound the target %s, to that view, and tested the shot there: %s.", ms(in.Rewind), outcome)
}

func (t Teller) target(in *online.Incident) string {
	owner := in.Target.Clocks
	switch {
	case owner.Source == online.Unplayed:
		return "The target is nobody’s, so no other screen has a view of its own."
	case !owner.Source.Person():
		return t.Name(owner) + " has no screen, so for it the target was where it really was."
	case in.Overrun.Sum() == 0:
		return fmt.Sprintf("%s was not predicting. It showed the true place, %s late.", t.Whose(owner, "screen"), ms(owner.Delay))
	}
	return fmt.Sprintf("%s had run %s past the shot when word came%s", t.Whose(owner, "screen"), ms(in.Overrun.Sum()), fromTruth(in, in.Felt))
}

var causes = [...]string{
	online.UnknownCause: "something had happened that the client had not heard of",
	online.OrderRefused: "it had refused an order that the client took for granted",
	online.Stunned:      "the unit had been stunned",
	online.OrderLate:    "an order had not reached it in time",
	online.Blocked:      "an enemy was in the way, which the client draws in the past",
	online.Fighting:     "the unit had gone for an enemy, which the client draws in the past",
}

func (t Teller) correction(in *online.Incident) Story {
	how := "The unit glided there."
	if in.Hard {
		how = "The unit jumped there."
	}
	return Story{t.Whose(in.Target.Clocks, t.Kinds.Stats(in.Target.Kind).Name+" was corrected"), [3]string{
		fmt.Sprintf("%s had predicted %s past the host’s newest word.", t.Whose(in.Target.Clocks, "client"), ms(in.Overrun.Sum())),
		"The host then said that " + causes[in.Cause] + ".",
		fmt.Sprintf("Predicting again from that word ended %.2f tiles away. %s", in.Tested.Sub(in.Felt).Len(), how),
	}}
}

func ms(d time.Duration) string {
	return fmt.Sprintf("%d ms", d.Round(time.Millisecond).Milliseconds())
}

// fromTruth ends a sentence with how far a place of the target is from its true one.
func fromTruth(in *online.Incident, place predict.Vec) string {
	if gap := place.Sub(in.Actual).Len(); gap >= 0.05 {
		return fmt.Sprintf(", %.1f tiles from the truth.", gap)
	}
	return ". The target stood still."
}
