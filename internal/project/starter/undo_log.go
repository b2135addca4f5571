package starter

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"gasctl/internal/files/output"
)

// An undoLog lists the files and folders that one run has made, in order.
type undoLog []string

// write makes a file that is not there, and the folders above it.
func (c *undoLog) write(ctx context.Context, path string, data []byte) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := c.makeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		*c = append(*c, path)
		_, err = file.Write(data)
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, output.Cause(err))
	}
	return nil
}

func (c *undoLog) makeFolder(path string) error {
	if info, err := os.Stat(path); err == nil {
		if !info.IsDir() {
			return fmt.Errorf("cannot make the folder %s: a file has that name", path)
		}
		return nil
	}
	if parent := filepath.Dir(path); parent != path {
		if err := c.makeFolder(parent); err != nil {
			return err
		}
	}
	if err := os.Mkdir(path, 0o777); err != nil {
		return fmt.Errorf("cannot make the folder %s: %w", path, output.Cause(err))
	}
	*c = append(*c, path)
	return nil
}

// undo removes what was made. A folder stays if another program has put something in it meanwhile.
func (c *undoLog) undo() {
	for _, path := range slices.Backward(*c) {
		_ = os.Remove(path)
	}
}
