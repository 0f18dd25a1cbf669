//go:build !js

package launch

import "example.com/headstart/internal/launch/jsonlog"

func createFrameLog(path string) (*jsonlog.FrameLog, error) { return jsonlog.CreateFrameLog(path) }
