//go:build !windows

package term

import "os"

func enableCodes(*os.File) bool { return true }
