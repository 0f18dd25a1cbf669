package launch

import (
	"fmt"
	"os"

	"example.com/headstart/internal/launch/jsonlog"
)

func createFrameLog(where string) (*jsonlog.FrameLog, error) {
	if where != "console" {
		return nil, fmt.Errorf("the setting frame-log cannot be %.40q: a page can write it only to the console", where)
	}
	return jsonlog.NewFrameLog(os.Stdout), nil
}
