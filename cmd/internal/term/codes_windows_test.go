package term

import (
	"os"
	"testing"

	"golang.org/x/sys/windows"
)

func TestAConsoleIsAskedToActOnCodes(t *testing.T) {
	t.Setenv("NO_COLOR", "")
	t.Setenv("TERM", "")
	for _, step := range []string{"FreeConsole", "AllocConsole"} { // opening it fails if these did
		_, _, _ = windows.NewLazySystemDLL("kernel32.dll").NewProc(step).Call()
	}
	f, err := os.OpenFile("CONOUT$", os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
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
