package term

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableCodes asks a console to act on control codes. The classic one prints them until it is asked.
func enableCodes(f *os.File) bool {
	const wanted = windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING
	var mode uint32
	console := windows.Handle(f.Fd())
	return windows.GetConsoleMode(console, &mode) == nil && windows.SetConsoleMode(console, mode|wanted) == nil
}
