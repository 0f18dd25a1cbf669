package cli

import "runtime/debug"

// version overrides what the toolchain recorded:
//
//	go build -ldflags "-X example.com/headstart/internal/cli.version=v1.2.3"
var version string

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
