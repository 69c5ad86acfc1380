//go:build unix

package mermaid

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// The real mmdc is tried in editors/vscode/test/page.test.ts.
func TestDrawEndsACommandThatHangs(t *testing.T) {
	mmdc := filepath.Join(t.TempDir(), "mmdc")
	if err := os.WriteFile(mmdc, []byte("#!/bin/sh\nexec sleep 3600\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, err := Command(mmdc).Draw(ctx, "graph LR"); err == nil || err.Error() != "mmdc ran out of time" {
		t.Errorf("got %v", err)
	}
}
