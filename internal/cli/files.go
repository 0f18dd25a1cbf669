package cli

// The names of files in [ConfigDir].
const (
	HostKeyFile    = "host.key"
	KnownHostsFile = "known_hosts"
	LessonsFolder  = "lessons"
	MapsFolder     = "maps"
)
