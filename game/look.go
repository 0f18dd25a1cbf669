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
	BeetleLook
	MantaLook
	PrismLook
	CoreLook
	// Looks is the number of looks.
	Looks
)

// lookNames is what a file calls the looks that a walker can have.
var lookNames = [CoreLook]string{"dart", "lancer", "mortar", "bulwark", "hopper", "warden", "beetle", "manta", "prism"}

// Weapon says how a kind's shots look and sound. No rule reads it.
type Weapon uint8

// The weapons.
const (
	BoltWeapon Weapon = iota
	BeamWeapon
	ShellWeapon
	RammingWeapon
	SlashWeapon
	LightningWeapon
	SalvoWeapon
	// Weapons is the number of weapons.
	Weapons
)

var weaponNames = [Weapons]string{"bolt", "beam", "shell", "ram", "slash", "lightning", "salvo"}
