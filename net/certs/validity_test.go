package certs

import (
	"context"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

const day = 24 * time.Hour

func TestACertificateThatExpiresWhileTheHostRunsIsWarnedOfDaily(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		v := validity{until: time.Now().Add(30*day + time.Hour)}
		ctx, cancel := context.WithTimeout(t.Context(), 30*day+time.Hour+time.Second)
		defer cancel()
		v.keepWarning(ctx, slog.New(slog.NewTextHandler(&log, nil)))
		if strings.Count(log.String(), "expires soon") != 7 || strings.Count(log.String(), "expired at") != 1 || v.check() == nil {
			t.Errorf("the log is:\n%s", &log)
		}
	})
}
