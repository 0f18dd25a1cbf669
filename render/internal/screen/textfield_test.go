package screen

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/headstart/net/lobby"
	"example.com/headstart/render/internal/input"
)

func (u *user) focusedField() input.Field {
	fields := u.Fields()
	return fields[slices.IndexFunc(fields, func(f input.Field) bool { return f.Focused })]
}

func TestAFieldFollowsAnyEditThatABrowserMakes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[ab中😀]{0,4}`)
		field := textField{limit: 12}
		field.set(text.Draw(t, "was"))
		now := input.Line{Before: text.Draw(t, "before"), Selected: text.Draw(t, "selected"), After: text.Draw(t, "after")}
		if field.rewrite(input.Rewrite{Was: string(field.text), Now: now}); field.line() != now {
			t.Fatalf("the field has %+v", field.line())
		}
	})
}

func TestWhatIsTypedStraightAfterEnterStartsTheNextLine(t *testing.T) {
	emptied := textField{limit: 20}
	if emptied.rewrite(input.Rewrite{Was: "hello", Now: input.Line{Before: "hellogo"}}); emptied.line() != (input.Line{Before: "go"}) {
		t.Errorf("the field has %+v", emptied.line())
	}
}

func TestAPasteThatIsTooLongLosesItsOwnEnd(t *testing.T) {
	field := textField{limit: 4}
	field.set("az")
	if field.rewrite(input.Rewrite{Was: "az", Now: input.Line{Before: "a12345", After: "z"}}); field.line() != (input.Line{Before: "a12", After: "z"}) {
		t.Errorf("the field has %+v", field.line())
	}
}

func TestACompositionIsShownButIsNotYetText(t *testing.T) {
	u := connecting(t, "")
	u.click("Player")
	u.write(strings.Repeat("i", lobby.MaxName-1))
	u.frame(input.State{Typing: input.Typing{Composing: "li"}})
	if shown := slices.ContainsFunc(u.form.placed, func(p placed) bool { return strings.HasSuffix(p.text, "ili") }); !shown || strings.Contains(u.store.Name, "l") {
		t.Errorf("shown: %v; the name is %q", shown, u.store.Name)
	}
	if u.write("李"); !strings.HasSuffix(u.focusedField().Line.Before, "i李") {
		t.Errorf("the field has %+v", u.focusedField().Line)
	}
}

func TestAClickThatEndsACompositionLeavesItInItsOwnField(t *testing.T) {
	u := connecting(t, "")
	password := u.at("if the host has one")
	u.click("Player")
	u.frame(input.State{Cursor: password, Left: input.Button{Pressed: true, Released: true}, Typing: input.Typing{Text: "李"}})
	if field := u.focusedField(); u.connect.name.String() != "李" || !field.Secret || field.Line != (input.Line{}) {
		t.Errorf("the name is %q, and the keyboard is on %+v", u.connect.name.String(), field)
	}
}
