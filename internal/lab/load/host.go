package load

import "example.com/headstart/net/client"

func hostOf(*client.Lobby) string { return "" }
