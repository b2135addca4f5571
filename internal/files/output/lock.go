package output

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const lockName = ".gasctl-lock"

// lock waits until no other run is writing into the folder. The system frees the lock of a run
// that is killed. The lock's file is there only while it is held, so that a game's asset folder stays clean.
func lock(ctx context.Context, folder string) (unlock func(), err error) {
	path := filepath.Join(folder, lockName)
	for {
		file := flock.New(path, flock.SetPermissions(0o666))
		if _, err := file.TryLockContext(ctx, 20*time.Millisecond); err != nil {
			return nil, err
		}
		held, err := file.Stat()
		if err != nil {
			_ = file.Unlock()
			return nil, err
		}
		if current, err := os.Stat(path); err == nil && os.SameFile(held, current) {
			return func() { release(file) }, nil
		}
		// The run before this one removed the file between our opening and our locking it.
		_ = file.Unlock()
	}
}

func release(file *flock.Flock) {
	stillOpen := os.Remove(file.Path()) != nil
	_ = file.Unlock()
	if stillOpen {
		// Windows removes no open file, so this fails, as it should, if another run has it by now.
		_ = os.Remove(file.Path())
	}
}
