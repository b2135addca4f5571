package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/spf13/cobra"

	"gasctl/diag"
	"gasctl/internal/cli/flags"
	"gasctl/internal/locale"
	"gasctl/internal/present/render"
	"gasctl/internal/present/serve"
)

func (a *app) serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve [DIR]",
		Short: "Show the report live in a browser, with sliders for what-ifs",
		Long: "Show the report live in a browser on this computer. The page updates each time you save a file. Its sliders try\n" +
			"other numbers without changing a file.",
		Example: "  gasctl serve\n  gasctl serve games/arena --port 8000",
		Args:    cobra.MaximumNArgs(1),
	}
	port := 7420
	aPort := flags.Rule{Holds: func(x float64) bool { return x >= 0 && x <= math.MaxUint16 && x == math.Trunc(x) }, Message: "it must be a whole number from 0 to 65535"}
	flags.Number(cmd.Flags(), &port, "port", aPort, fmt.Sprintf("listen on the port `N`; 0 picks a free port (default %d)", port))
	a.addKeepSavedFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if a.outFile != "" {
			return usageError(cmd, "serve does not write a file; to get one, use gasctl report")
		}
		root, err := a.findRoot(args)
		if err != nil {
			return err
		}
		listener, err := serve.Listen(cmd.Context(), uint16(port))
		if err != nil {
			return err
		}
		fmt.Fprintf(a.stdout, "Open http://%s/ in a browser; Ctrl-C stops\n", listener.Addr())
		onLoad := func(found diag.Diagnostics, language locale.Language) error {
			fmt.Fprintf(a.stderr, "%s: read the project\n", time.Now().Format(time.TimeOnly))
			options := a.stderr.options
			options.Language = language
			return render.Diagnostics(a.stderr, found, options)
		}
		err = serve.Run(cmd.Context(), listener, serve.Options{Root: root, KeepSaved: a.keepSaved, Language: a.languageFlag, OnLoad: onLoad})
		if errors.Is(err, context.Canceled) {
			return nil
		}
		return err
	}
	return cmd
}
