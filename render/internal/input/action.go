package input

import (
	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/game"
	"example.com/headstart/internal/say"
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
	name  string
	label say.ID
	chord Chord
}{
	AttackMove:       {"attack_move", "action.attack_move", Chord{Key: ebiten.KeyA}},
	Stop:             {"stop", "action.stop", Chord{Key: ebiten.KeyS}},
	Hold:             {"hold", "action.hold", Chord{Key: ebiten.KeyH}},
	Patrol:           {"patrol", "action.patrol", Chord{Key: ebiten.KeyD}},
	Cast:             {"cast", "action.cast", Chord{Key: ebiten.KeyQ}},
	NextAbility:      {"next_ability", "action.next_ability", Chord{Key: ebiten.KeyTab}},
	Recall:           {"recall", "action.recall", Chord{Key: ebiten.KeyR}},
	SelectArmy:       {"select_army", "action.select_army", Chord{Key: ebiten.KeyA, Ctrl: true}},
	SelectCore:       {"select_core", "action.select_core", Chord{Key: ebiten.KeyE}},
	Build1:           {"build_dart", "action.build_dart", Chord{Key: ebiten.KeyZ}},
	Build2:           {"build_lancer", "action.build_lancer", Chord{Key: ebiten.KeyX}},
	Build3:           {"build_mortar", "action.build_mortar", Chord{Key: ebiten.KeyC}},
	Build4:           {"build_bulwark", "action.build_bulwark", Chord{Key: ebiten.KeyV}},
	Build5:           {"build_hopper", "action.build_hopper", Chord{Key: ebiten.KeyB}},
	Build6:           {"build_6", "action.build", Chord{Key: ebiten.KeyN}},
	Build7:           {"build_7", "action.build", Chord{Key: ebiten.KeyM}},
	Build8:           {"build_8", "action.build", Chord{Key: ebiten.KeyJ}},
	Build9:           {"build_9", "action.build", Chord{Key: ebiten.KeyU}},
	Build10:          {"build_10", "action.build", Chord{Key: ebiten.KeyY}},
	Repeat:           {"repeat", "action.repeat", Chord{Key: ebiten.KeyT}},
	Rally:            {"rally", "action.rally", Chord{Key: ebiten.KeyF}},
	LastAlert:        {"last_alert", "action.last_alert", Chord{Key: ebiten.KeySpace}},
	ScrollLeft:       {"scroll_left", "action.scroll_left", Chord{Key: ebiten.KeyArrowLeft}},
	ScrollUp:         {"scroll_up", "action.scroll_up", Chord{Key: ebiten.KeyArrowUp}},
	ScrollDown:       {"scroll_down", "action.scroll_down", Chord{Key: ebiten.KeyArrowDown}},
	ScrollRight:      {"scroll_right", "action.scroll_right", Chord{Key: ebiten.KeyArrowRight}},
	TogglePrediction: {"prediction", "action.prediction", Chord{Key: ebiten.KeyP}},
	ToggleGhosts:     {"ghosts", "action.ghosts", Chord{Key: ebiten.KeyG}},
	ToggleSplit:      {"split_view", "action.split_view", Chord{Key: ebiten.KeyF2}},
	ToggleGraph:      {"net_graph", "action.net_graph", Chord{Key: ebiten.KeyF3}},
	ToggleInspector:  {"inspector", "action.inspector", Chord{Key: ebiten.KeyF4}},
	TogglePanel:      {"panel", "action.panel", Chord{Key: ebiten.KeyF5}},
	ToggleSides:      {"each_side", "action.each_side", Chord{Key: ebiten.KeyF6}},
	StepBack:         {"step_back", "action.step_back", Chord{Key: ebiten.KeyComma}},
	StepOn:           {"step_on", "action.step_on", Chord{Key: ebiten.KeyPeriod}},
	FlipSwitch:       {"flip_switch", "action.flip_switch", Chord{Key: ebiten.KeyL}},
	NextFollowing:    {"following", "action.following", Chord{Key: ebiten.KeyI}},
	NextMending:      {"mending", "action.mending", Chord{Key: ebiten.KeyO}},
	LessRoundTrip:    {"less_round_trip", "action.less_round_trip", Chord{Key: ebiten.KeyMinus}},
	MoreRoundTrip:    {"more_round_trip", "action.more_round_trip", Chord{Key: ebiten.KeyEqual}},
	LessJitter:       {"less_jitter", "action.less_jitter", Chord{Key: ebiten.KeyBracketLeft}},
	MoreJitter:       {"more_jitter", "action.more_jitter", Chord{Key: ebiten.KeyBracketRight}},
	LessLoss:         {"less_loss", "action.less_loss", Chord{Key: ebiten.KeySemicolon}},
	MoreLoss:         {"more_loss", "action.more_loss", Chord{Key: ebiten.KeyQuote}},
	CutLink:          {"cut_link", "action.cut_link", Chord{Key: ebiten.KeyK}},
	SlowDown:         {"slower", "action.slower", Chord{Key: ebiten.KeyF7}},
	Pause:            {"pause", "action.pause", Chord{Key: ebiten.KeyF8}},
	SpeedUp:          {"faster", "action.faster", Chord{Key: ebiten.KeyF9}},
	ToggleHelp:       {"help", "action.help", Chord{Key: ebiten.KeyF1}},
	Cancel:           {"cancel", "action.cancel", Chord{Key: ebiten.KeyEscape}},
	Menu:             {"menu", "action.menu", Chord{Key: ebiten.KeyF10}},
	Chat:             {"chat", "action.chat", Chord{Key: ebiten.KeyEnter}},
	Group1:           {"group_1", "action.group", Chord{Key: ebiten.KeyDigit1}},
	Group2:           {"group_2", "action.group", Chord{Key: ebiten.KeyDigit2}},
	Group3:           {"group_3", "action.group", Chord{Key: ebiten.KeyDigit3}},
	Group4:           {"group_4", "action.group", Chord{Key: ebiten.KeyDigit4}},
	Group5:           {"group_5", "action.group", Chord{Key: ebiten.KeyDigit5}},
	Group6:           {"group_6", "action.group", Chord{Key: ebiten.KeyDigit6}},
	Group7:           {"group_7", "action.group", Chord{Key: ebiten.KeyDigit7}},
	Group8:           {"group_8", "action.group", Chord{Key: ebiten.KeyDigit8}},
	Group9:           {"group_9", "action.group", Chord{Key: ebiten.KeyDigit9}},
	Group10:          {"group_10", "action.group", Chord{Key: ebiten.KeyDigit0}},
}

// Name returns what a settings file calls the action. It never changes.
func (a Action) Name() string { return actions[a].name }

// Label returns what a player would call the action.
func (a Action) Label() string {
	switch label := actions[a].label; {
	case a.IsGroup():
		return say.Text(label, int(a-Group1)+1)
	case Build6 <= a && a <= Build10:
		return say.Text(label, int(a-Build1)+1)
	default:
		return say.Text(label)
	}
}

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
