package term

import (
	"os"
	"testing"

	"golang.org/x/sys/windows"
)

func TestAConsoleIsAskedToActOnCodes(t *testing.T) {
	t.Setenv("NO_COLOR", "")
	t.Setenv("TERM", "")
	f, err := os.OpenFile("CONOUT$", os.O_RDWR, 0)
	if err != nil {
		t.Skip("there is no console: ", err)
	}
	defer func() { _ = f.Close() }()
	console, mode := windows.Handle(f.Fd()), uint32(0)
	if err := windows.SetConsoleMode(console, windows.ENABLE_PROCESSED_OUTPUT); err != nil {
		t.Fatal(err)
	}
	paints := PaletteFor(f)
	if err := windows.GetConsoleMode(console, &mode); err != nil || !bool(paints) || mode&windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING == 0 {
		t.Errorf("paints is %v, with the mode %b and the error %v", paints, mode, err)
	}
}
