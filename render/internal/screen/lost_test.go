package screen

import (
	"errors"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

func TestALostHostCanBeTriedAgainOrLeftForTheTitle(t *testing.T) {
	login := Login{Address: "key@example.org", Name: "Ada", Password: "swordfish"}
	u := newUser(t, "", Match{})
	u.SetName(login.Name)
	u.SetLogin(login)
	u.ShowLost(errors.New("the host stopped"), true)
	u.wantShown("The host stopped")
	u.wantSound()
	if r := u.click("Try again"); r != Join || u.Login() != login {
		t.Errorf("request %d for %+v", r, u.Login())
	}
	u.wantShown("Connecting example.org")
	u.ShowFailure(errors.New("no answer"))
	u.wantShown("No answer")
	if r := u.key(ebiten.KeyEnter); r != Join || u.Login() != login {
		t.Errorf("the next try is request %d for %+v", r, u.Login())
	}

	u.ShowLost(errors.New("the host stopped"), true)
	if u.click("Go to the title") != Leave {
		t.Error("the host was not left")
	}
	u.ShowWayIn()
	u.wantShown("Lessons")
}
