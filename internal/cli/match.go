package cli

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/game/scenario"
)

// leastSupply is the smallest cap that a flag may set. Under it, the starting
// army would leave no room to build.
const leastSupply = 10

// MatchFlags are the flags that set up a match. The zero value is ready to register.
type MatchFlags struct {
	// Units also goes with a scenario, which the others do not.
	Units UnitsFlag
	// Set is where the flags were declared.
	Set *pflag.FlagSet

	mapName string
	folder  string
	players int
	teams   []game.Team
	level   bot.Level
	supply  int
}

// Register declares the flags. Each but --map and --units refuses a bad value as it is parsed.
func (f *MatchFlags) Register(flags *pflag.FlagSet) {
	f.Set, f.level = flags, bot.Normal
	flags.StringVar(&f.mapName, "map", scenario.MapNames()[0], "play on `NAME|FILE`: a .map file, a map in the folder of maps, or one of "+strings.Join(scenario.MapNames(), ", "))
	flags.Lookup("map").DefValue = "" // help names no default, since lab bots plays every map
	flags.Func("maps", "offer the .map files in this `folder` too (default: maps, in the settings folder)", f.setFolder)
	flags.Func("players", fmt.Sprintf("seat `N` players, from 2 to %d (default 2)", game.MaxPlayers),
		setWhole(&f.players, 2, int(game.MaxPlayers)))
	flags.Func("teams", "give each player's team in a `LIST`, such as 1,2,1,2 (default each alone)", f.setTeams)
	flags.Func("bots", "have bots play at `LEVEL`: easy, normal or hard (default normal)",
		func(text string) (err error) {
			f.level, err = bot.ParseLevel(text)
			return err
		})
	flags.Func("supply", fmt.Sprintf("cap each army at `N` supply, from %d to %d (default %d)", leastSupply, game.MaxSupplyCap, game.DefaultSupplyCap),
		setWhole(&f.supply, leastSupply, int(game.MaxSupplyCap)))
	f.Units.Register(flags)
}

// Given reports whether any match flag but --units and --maps was used.
func (f *MatchFlags) Given() bool {
	return slices.ContainsFunc([]string{"map", "players", "teams", "bots", "supply"}, f.Set.Changed)
}

// Setup returns the match that the flags describe, and the level of its bots.
// It reads the map and the units, and its errors are marked as [BadInput].
func (f *MatchFlags) Setup() (game.Setup, bot.Level, error) {
	setup := game.Setup{Teams: f.teams, SupplyCap: game.Supply(f.supply)}
	if f.teams == nil {
		for i := range cmp.Or(f.players, 2) {
			setup.Teams = append(setup.Teams, game.Team(i+1))
		}
	}
	if f.players != 0 && f.players != len(setup.Teams) {
		return setup, f.level, BadInput(fmt.Errorf("--teams lists %d players, but --players is %d", len(f.teams), f.players))
	}
	var err error
	if setup.Kinds, err = f.Units.Kinds(); err != nil {
		return setup, f.level, err
	}
	if setup.Map, err = scenario.FindMap(f.mapName, f.MapFolder()); err == nil {
		err = setup.Check()
	}
	return setup, f.level, BadInput(err)
}

// MapFolder returns where the user's own maps are, or "" if that is nowhere. It may not exist.
func (f *MatchFlags) MapFolder() string {
	dir, err := ConfigDir()
	if f.folder != "" || err != nil || runtime.GOOS == "js" { // a browser has no folders
		return f.folder
	}
	return filepath.Join(dir, MapsFolder)
}

// Maps returns the maps to offer, and logs each file that is left out.
func (f *MatchFlags) Maps() []*game.Map {
	folder := f.MapFolder()
	maps := scenario.ReadMaps(folder)
	for _, fault := range maps.Faults {
		slog.Warn("a map is left out", "folder", folder, "cause", fault)
	}
	return maps.All
}

func (f *MatchFlags) setFolder(path string) error {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return errors.New("want a folder that exists")
	}
	f.folder = path
	return nil
}

// setWhole returns the handler for a flag that is a whole number from least to most.
func setWhole(n *int, least, most int) func(string) error {
	return func(text string) (err error) {
		if *n, err = strconv.Atoi(strings.TrimSpace(text)); err != nil || *n < least || *n > most {
			return fmt.Errorf("want a whole number from %d to %d", least, most)
		}
		return nil
	}
}

func (f *MatchFlags) setTeams(text string) error {
	f.teams = nil
	for word := range strings.SplitSeq(text, ",") {
		n, err := strconv.Atoi(strings.TrimSpace(word))
		if err != nil || n < 1 || n > int(game.MaxPlayers) {
			return fmt.Errorf("want a team from 1 to %d for each player, such as 1,2,1,2", game.MaxPlayers)
		}
		f.teams = append(f.teams, game.Team(n))
	}
	return nil
}
