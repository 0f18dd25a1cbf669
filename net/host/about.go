package host

// About is what a host may tell anyone, before they join.
type About struct {
	Game string
	// Protocol differs between any two builds that cannot play together.
	Protocol int64
	// Locked says that it asks for a password.
	Locked bool
}

// About describes the host, for a list of them.
func (h *Host) About() About {
	o := h.lobby.options
	return About{o.game, o.protocol, o.Password != ""}
}
