package endtoend

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// chat returns all that p has heard people say.
func (p *player) chat() string {
	var lines []string
	for _, m := range p.Lobby().Messages {
		if m.From != "" {
			lines = append(lines, m.Text)
		}
	}
	return strings.Join(lines, " ")
}

func TestEveryLineOfAMatchIsHeardOnceThroughALostConnection(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t)
		ada, bo := m.face(person("Ada"), person("Bo"))
		ada.Lobby().Say("before")
		m.settle()
		bo.Lobby().Say("unanswered")
		m.run(45 * ms) // the host has it, and its answer is on the way
		bo.link.Cut(20 * time.Second)
		m.settle()
		ada.Lobby().Say("missed")
		for i := range 8 { // more than the host takes at once; some go before the loss is noticed
			bo.Lobby().Say(fmt.Sprint(i))
			m.run(2 * time.Second)
		}
		equal(t, "redialling", bo.Lobby().Redialling, true)
		equal(t, "the lines that wait", strings.Join(bo.Lobby().Unheard, " "), "unanswered 0 1 2 3 4 5 6 7")
		m.await("the seat", 20*time.Second, func() bool { return !bo.Lobby().Redialling })
		bo.Lobby().Say("after")
		m.run(10 * time.Second)
		for _, p := range m.players {
			equal(t, "the chat", p.chat(), "before unanswered missed 0 1 2 3 4 5 6 7 after")
			equal(t, "lines that still wait", len(p.Lobby().Unheard), 0)
		}
	})
}

func TestALineOutlastsARestartOfTheHostButStaysInItsRoom(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t)
		ada, bo := m.join(person("Ada")), m.join(person("Bo"))
		m.gather(ada)
		m.network.Meddle(func(bool) (time.Duration, bool) { return 0, true })
		ada.Lobby().Say("private")
		bo.Lobby().Say("public")
		m.stopHost()
		m.startHost("host.key")
		m.network.Meddle(func(bool) (time.Duration, bool) { return 0, false })
		m.run(5 * time.Second)
		equal(t, "what Bo hears", bo.chat(), "public")
		equal(t, "times that Ada says it in the lobby", ada.heard("Ada"), 0)
		ada.wantTold("may not have heard: private")
	})
}
