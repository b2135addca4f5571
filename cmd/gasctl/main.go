// Command gasctl checks, simulates and compiles a game's numbers.
//
// Each command has a file and a line in newRoot, except the studies: simulate.go makes their commands
// from the registry. A command turns its flags into one call of another package, and returns a result.
// What all commands share is in app.go (the call and its exit status), input.go (the project or bundle)
// and output.go (formats and files).
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

func main() {
	paceGC()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends work that does not look at the context
	os.Exit(run(ctx, ".", os.Args[1:], newStream(os.Stdout), newStream(os.Stderr)))
}
