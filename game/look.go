package game

// Look says which body a kind is drawn with. No rule reads it.
type Look uint8

// The looks.
const (
	DartLook Look = iota
	LancerLook
	MortarLook
	BulwarkLook
	HopperLook
	WardenLook
	CoreLook
	// Looks is the number of looks.
	Looks
)

// Weapon says how a kind's shots look and sound. No rule reads it.
type Weapon uint8

// The weapons.
const (
	BoltWeapon Weapon = iota
	BeamWeapon
	ShellWeapon
	RamWeapon
	SlashWeapon
	LightningWeapon
	SalvoWeapon
	// Weapons is the number of weapons.
	Weapons
)
