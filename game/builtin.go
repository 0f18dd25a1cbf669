package game

import "time"

const ms = time.Millisecond

var stats = [...]Stats{
	Dart: {
		Name: "Dart", Role: "Cheap and quick. Swarms Lancers and Hoppers; dies to splash and armour.",
		Cost: 30, Supply: 1, BuildTime: 2000 * ms,
		Hull: 40, Shield: 20, Radius: Tile * 35 / 100, Speed: Tile * 45 / 10,
		Damage: 4, Reload: 500 * ms, Range: Tile * 25 / 10,
	},
	Lancer: {
		Name: "Lancer", Role: "Heavy shots from afar. Cuts through armour; needs a screen.",
		Cost: 125, Supply: 3, BuildTime: 4000 * ms,
		Hull: 50, Shield: 30, Radius: Tile * 38 / 100, Speed: Tile * 26 / 10,
		Damage: 22, Reload: 1200 * ms, Range: Tile * 5,
	},
	Mortar: {
		Name: "Mortar", Role: "Shells crowds at long range. Helpless up close.",
		Cost: 125, Supply: 3, BuildTime: 5000 * ms,
		Hull: 80, Shield: 40, Radius: Tile * 42 / 100, Speed: Tile * 24 / 10,
		Damage: 16, Reload: 1500 * ms, MinRange: Tile * 3, Range: Tile * 7, Splash: Tile * 11 / 10,
	},
	Bulwark: {
		Name: "Bulwark", Role: "A slow, armoured wall. Shrugs off Darts; falls to massed Lancers.",
		Cost: 125, Supply: 3, BuildTime: 5000 * ms,
		Hull: 150, Shield: 100, Armour: 2, Radius: Tile * 46 / 100, Speed: Tile * 28 / 10,
		Damage: 14, Reload: 1000 * ms, Range: MeleeRange,
	},
	Hopper: {
		Name: "Hopper", Role: "A fast raider. Runs down stray Lancers and Mortars.",
		Cost: 75, Supply: 2, BuildTime: 3000 * ms,
		Hull: 80, Shield: 40, Radius: Tile * 38 / 100, Speed: Tile * 36 / 10,
		Damage: 10, Reload: 500 * ms, Range: MeleeRange,
	},
	Warden: {
		Name: "Warden", Role: "Guards a well, and never strays far from it.",
		Hull: 120, Shield: 40, Radius: Tile * 46 / 100, Speed: Tile * 24 / 10,
		Damage: 5, Reload: 1000 * ms, Range: Tile * 3,
	},
	Core: {
		Name: "Core", Role: "Earns energy and builds the army. Lose it and you are out.",
		Hull: 2000, Shield: 1000, Armour: 2, Radius: Tile * 12 / 10,
		Damage: 30, Reload: 500 * ms, Range: Tile * 7,
	},
}

var abilities = [len(stats)]Ability{
	Dart: {
		Effect: Dash, Name: "Dash", Role: "Speeds up to 10 tiles a second.",
		Cooldown: 8000 * ms, Lasts: 1200 * ms, Range: 12 * Tile,
	},
	Lancer: {
		Effect: Rail, Name: "Rail", Role: "An instant beam that hits the first enemy in its line.",
		Cooldown: 7000 * ms, Range: 11 * Tile, Radius: Tile / 10, Damage: 70,
	},
	Mortar: {
		Effect: Barrage, Name: "Barrage", Role: "Lobs a heavy shell, over walls too. It can be dodged.",
		Cooldown: 10_000 * ms, WindUp: 500 * ms, Lasts: 1200 * ms, Range: 9 * Tile, Radius: Tile * 175 / 100, Damage: 60,
	},
	Bulwark: {
		Effect: Slam, Name: "Slam", Role: "Throws back the enemies round it, and stuns them for a second.",
		Cooldown: 12_000 * ms, WindUp: 400 * ms, Radius: Tile * 25 / 10, Damage: 10,
	},
	Hopper: {
		Effect: Leap, Name: "Leap", Role: "Jumps over walls and enemies.",
		Cooldown: 10_000 * ms, Lasts: 600 * ms, Range: 7 * Tile,
	},
	// Recall is given with a verb of its own, to the units that are to come home.
	Core: {
		Effect: Blink, Name: "Recall", Role: "The selected units blink to the Core, unless they are stunned.",
		Cooldown: 90_000 * ms,
	},
}

var builtin = func() *Kinds {
	t := &Kinds{army: []Kind{Dart, Lancer, Mortar, Bulwark, Hopper}, all: []Kind{Dart, Lancer, Mortar, Bulwark, Hopper, Warden, Core}}
	for k := range stats {
		t.rows[k] = stats[k]
		t.rows[k].Ability, t.rows[k].Look, t.rows[k].Weapon = abilities[k], Look(k), Weapon(k)
	}
	t.rows[Dart].Start, t.rows[Lancer].Start = 4, 1
	for k, share := range [...]int{20, 27, 23, 15, 15} {
		t.rows[k].Share = share
	}
	for _, e := range [...][3]Kind{
		{Dart, Lancer, 2}, {Dart, Hopper, 1}, {Lancer, Bulwark, 1}, {Mortar, Dart, 2}, {Mortar, Bulwark, 1},
		{Mortar, Hopper, 1}, {Bulwark, Dart, 1}, {Bulwark, Hopper, 1}, {Hopper, Lancer, 1},
	} {
		t.rows[e[0]].Edges[e[1]], t.rows[e[1]].Edges[e[0]] = Edge(e[2]), -Edge(e[2])
	}
	return t
}()

// Stats returns the kind's row of the built-in table.
func (k Kind) Stats() Stats { return builtin.rows[k] }

// Ability returns what the kind can cast in the built-in table.
func (k Kind) Ability() Ability { return builtin.rows[k].Ability }

// Casts reports whether the kind casts in the built-in table.
func (k Kind) Casts() bool { return builtin.Casts(k) }

// Buildable reports whether the kind can be built in the built-in table.
func (k Kind) Buildable() bool { return builtin.Buildable(k) }

// Valid reports whether the built-in table has the kind.
func (k Kind) Valid() bool { return builtin.Valid(k) }

// String returns the kind's name in the built-in table.
func (k Kind) String() string { return builtin.rows[k].Name }
