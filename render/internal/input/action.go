package input

import (
	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/game"
)

// Action is something that a key asks for.
type Action uint8

// The actions. Those that build are in the order of the kinds in the match's table.
const (
	AttackMove Action = iota
	Stop
	Hold
	Patrol
	Cast
	NextAbility
	Recall
	SelectArmy
	SelectCore
	Build1
	Build2
	Build3
	Build4
	Build5
	Build6
	Build7
	Build8
	Build9
	Build10
	Repeat
	Rally
	LastAlert
	ScrollLeft
	ScrollUp
	ScrollDown
	ScrollRight
	TogglePrediction
	ToggleGhosts
	ToggleSplit
	ToggleGraph
	ToggleInspector
	TogglePanel
	ToggleSides
	StepBack
	StepOn
	FlipSwitch
	NextFollowing
	NextMending
	LessRoundTrip
	MoreRoundTrip
	LessJitter
	MoreJitter
	LessLoss
	MoreLoss
	CutLink
	SlowDown
	Pause
	SpeedUp
	ToggleHelp
	Cancel
	Menu
	Chat
	Group1
	Group2
	Group3
	Group4
	Group5
	Group6
	Group7
	Group8
	Group9
	Group10

	// Count is the number of actions.
	Count
)

// Groups is the number of control groups.
const Groups = int(Group10-Group1) + 1

// actions is all that is known of each action.
var actions = [Count]struct {
	name, label string
	chord       Chord
}{
	AttackMove:       {"attack_move", "Attack-move", Chord{Key: ebiten.KeyA}},
	Stop:             {"stop", "Stop", Chord{Key: ebiten.KeyS}},
	Hold:             {"hold", "Hold position", Chord{Key: ebiten.KeyH}},
	Patrol:           {"patrol", "Patrol", Chord{Key: ebiten.KeyD}},
	Cast:             {"cast", "Use the ability", Chord{Key: ebiten.KeyQ}},
	NextAbility:      {"next_ability", "Next kind's ability", Chord{Key: ebiten.KeyTab}},
	Recall:           {"recall", "Recall to the Core", Chord{Key: ebiten.KeyR}},
	SelectArmy:       {"select_army", "Select the army", Chord{Key: ebiten.KeyA, Ctrl: true}},
	SelectCore:       {"select_core", "Select the Core", Chord{Key: ebiten.KeyE}},
	Build1:           {"build_dart", "Build kind 1 (Dart)", Chord{Key: ebiten.KeyZ}},
	Build2:           {"build_lancer", "Build kind 2 (Lancer)", Chord{Key: ebiten.KeyX}},
	Build3:           {"build_mortar", "Build kind 3 (Mortar)", Chord{Key: ebiten.KeyC}},
	Build4:           {"build_bulwark", "Build kind 4 (Bulwark)", Chord{Key: ebiten.KeyV}},
	Build5:           {"build_hopper", "Build kind 5 (Hopper)", Chord{Key: ebiten.KeyB}},
	Build6:           {"build_6", "Build kind 6", Chord{Key: ebiten.KeyN}},
	Build7:           {"build_7", "Build kind 7", Chord{Key: ebiten.KeyM}},
	Build8:           {"build_8", "Build kind 8", Chord{Key: ebiten.KeyJ}},
	Build9:           {"build_9", "Build kind 9", Chord{Key: ebiten.KeyU}},
	Build10:          {"build_10", "Build kind 10", Chord{Key: ebiten.KeyY}},
	Repeat:           {"repeat", "Repeat the queue", Chord{Key: ebiten.KeyT}},
	Rally:            {"rally", "Set the rally point", Chord{Key: ebiten.KeyF}},
	LastAlert:        {"last_alert", "Go to the last alert", Chord{Key: ebiten.KeySpace}},
	ScrollLeft:       {"scroll_left", "Scroll left", Chord{Key: ebiten.KeyArrowLeft}},
	ScrollUp:         {"scroll_up", "Scroll up", Chord{Key: ebiten.KeyArrowUp}},
	ScrollDown:       {"scroll_down", "Scroll down", Chord{Key: ebiten.KeyArrowDown}},
	ScrollRight:      {"scroll_right", "Scroll right", Chord{Key: ebiten.KeyArrowRight}},
	TogglePrediction: {"prediction", "Prediction on or off", Chord{Key: ebiten.KeyP}},
	ToggleGhosts:     {"ghosts", "Ghosts and trails", Chord{Key: ebiten.KeyG}},
	ToggleSplit:      {"split_view", "Split view", Chord{Key: ebiten.KeyF2}},
	ToggleGraph:      {"net_graph", "Net graph", Chord{Key: ebiten.KeyF3}},
	ToggleInspector:  {"inspector", "Rollback inspector", Chord{Key: ebiten.KeyF4}},
	TogglePanel:      {"panel", "Sliders and switches", Chord{Key: ebiten.KeyF5}},
	ToggleSides:      {"each_side", "What each side sees", Chord{Key: ebiten.KeyF6}},
	StepBack:         {"step_back", "Rollback: a tick back", Chord{Key: ebiten.KeyComma}},
	StepOn:           {"step_on", "One tick on", Chord{Key: ebiten.KeyPeriod}},
	FlipSwitch:       {"flip_switch", "Flip a lesson's switch", Chord{Key: ebiten.KeyL}},
	NextFollowing:    {"following", "How others are drawn", Chord{Key: ebiten.KeyI}},
	NextMending:      {"mending", "Way of mending", Chord{Key: ebiten.KeyO}},
	LessRoundTrip:    {"less_round_trip", "Less round trip", Chord{Key: ebiten.KeyMinus}},
	MoreRoundTrip:    {"more_round_trip", "More round trip", Chord{Key: ebiten.KeyEqual}},
	LessJitter:       {"less_jitter", "Less jitter", Chord{Key: ebiten.KeyBracketLeft}},
	MoreJitter:       {"more_jitter", "More jitter", Chord{Key: ebiten.KeyBracketRight}},
	LessLoss:         {"less_loss", "Less loss", Chord{Key: ebiten.KeySemicolon}},
	MoreLoss:         {"more_loss", "More loss", Chord{Key: ebiten.KeyQuote}},
	CutLink:          {"cut_link", "Cut the link", Chord{Key: ebiten.KeyK}},
	SlowDown:         {"slower", "Slow the game down", Chord{Key: ebiten.KeyF7}},
	Pause:            {"pause", "Pause or resume", Chord{Key: ebiten.KeyF8}},
	SpeedUp:          {"faster", "Speed the game up", Chord{Key: ebiten.KeyF9}},
	ToggleHelp:       {"help", "List the keys", Chord{Key: ebiten.KeyF1}},
	Cancel:           {"cancel", "Cancel", Chord{Key: ebiten.KeyEscape}},
	Menu:             {"menu", "Menu", Chord{Key: ebiten.KeyF10}},
	Chat:             {"chat", "Open the chat", Chord{Key: ebiten.KeyEnter}},
	Group1:           {"group_1", "Group 1", Chord{Key: ebiten.KeyDigit1}},
	Group2:           {"group_2", "Group 2", Chord{Key: ebiten.KeyDigit2}},
	Group3:           {"group_3", "Group 3", Chord{Key: ebiten.KeyDigit3}},
	Group4:           {"group_4", "Group 4", Chord{Key: ebiten.KeyDigit4}},
	Group5:           {"group_5", "Group 5", Chord{Key: ebiten.KeyDigit5}},
	Group6:           {"group_6", "Group 6", Chord{Key: ebiten.KeyDigit6}},
	Group7:           {"group_7", "Group 7", Chord{Key: ebiten.KeyDigit7}},
	Group8:           {"group_8", "Group 8", Chord{Key: ebiten.KeyDigit8}},
	Group9:           {"group_9", "Group 9", Chord{Key: ebiten.KeyDigit9}},
	Group10:          {"group_10", "Group 10", Chord{Key: ebiten.KeyDigit0}},
}

// Name returns what a settings file calls the action. It never changes.
func (a Action) Name() string { return actions[a].name }

// Label returns what a player would call the action.
func (a Action) Label() string { return actions[a].label }

// IsGroup reports whether the action stands for a control group.
func (a Action) IsGroup() bool { return Group1 <= a && a <= Group10 }

// Build returns the action that builds the kind at an index of [game.Kinds.Army].
func Build(i int) Action { return Build1 + Action(i) }

// Builds returns the kind of a table that the action builds, if it builds one.
func (a Action) Builds(kinds *game.Kinds) (game.Kind, bool) {
	if army := kinds.Army(); Build1 <= a && int(a-Build1) < len(army) {
		return army[a-Build1], true
	}
	return 0, false
}

// Actions is a set of actions.
type Actions uint64

// Has reports whether a is in the set.
func (s Actions) Has(a Action) bool { return s&(1<<a) != 0 }

// With returns the set with some actions added.
func (s Actions) With(added ...Action) Actions {
	for _, a := range added {
		s |= 1 << a
	}
	return s
}
