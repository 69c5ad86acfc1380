package lsp_test

import (
	"io"
	"log/slog"
	"os"
	"testing"
)

// idleVariable makes the test binary stand in for an editor's process, until its input closes.
const idleVariable = "DECLOG_TEST_IDLE"

func TestMain(m *testing.M) {
	if os.Getenv(idleVariable) != "" {
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	slog.SetLogLoggerLevel(slog.LevelError)
	// A new record's owner comes from git.
	for name, value := range map[string]string{"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "user.name", "GIT_CONFIG_VALUE_0": "Tester"} {
		if err := os.Setenv(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}
