package cluster

import (
	"context"
	"fmt"
	"strings"

	"github.com/nats-io/nats-server/v2/server"
)

// nodeConfig returns a node's configuration file. All that it does not say is as NATS has it by default.
func nodeConfig(name, store, clients, route, monitor string, routes []string) []byte {
	return fmt.Appendf(nil, `server_name: %s
listen: %s
http: %s
jetstream { store_dir: '%s' }
cluster { name: headstart, listen: %s, routes: ["nats://%s"] }
`, name, clients, monitor, store, route, strings.Join(routes, `", "nats://`))
}

// ServeNode runs the NATS server that a configuration file describes, until ctx ends.
func ServeNode(ctx context.Context, file string) error {
	options, err := server.ProcessConfigFile(file)
	if err != nil {
		return err
	}
	options.NoSigs = true
	node, err := server.NewServer(options)
	if err != nil {
		return err
	}
	node.ConfigureLogger()
	node.Start()
	defer context.AfterFunc(ctx, node.Shutdown)()
	node.WaitForShutdown()
	return nil
}
