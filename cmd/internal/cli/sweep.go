package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"declog/analysis"
	"declog/cmd/internal/project"
)

func runSweep(*cobra.Command, *project.Project, ruleList) ([]analysis.Finding, error) {
	return nil, errors.ErrUnsupported
}
