// Declog checks, mends and navigates logs of decision records, in an editor and on the command line.
package main

import (
	"os"

	"declog/cmd/internal/cli"
)

// version is stamped in by a release build.
var version string

func main() { os.Exit(cli.Main(version)) }
