package output

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"syscall"
	"time"

	"github.com/natefinch/atomic"
)

// rename moves a file over another in one step. Tests replace it to imitate a file that is in use.
var rename = atomic.ReplaceFile

func replace(from, to string) error { return retryInUse(func() error { return rename(from, to) }) }

func remove(path string) error { return retryInUse(func() error { return os.Remove(path) }) }

func readFile(path string) (data []byte, err error) {
	err = retryInUse(func() error {
		data, err = os.ReadFile(path)
		return err
	})
	return data, err
}

// hasContent compares a file with some bytes piece by piece, since a bundle can be too large to hold twice.
func hasContent(path string, data []byte) (same bool, err error) {
	var file *os.File
	if err := retryInUse(func() error { file, err = os.Open(path); return err }); err != nil {
		return false, err
	}
	defer func() { _ = file.Close() }()
	piece := make([]byte, min(len(data)+1, 1<<20))
	for {
		n, err := file.Read(piece)
		if errors.Is(err, io.EOF) {
			return len(data) == 0, nil
		}
		if data, same = bytes.CutPrefix(data, piece[:n]); err != nil || !same {
			return false, err
		}
	}
}

// retryInUse repeats an operation for about 1.3 seconds while another program has its file open.
// That is long enough for a virus scanner, or for a server that is loading the file.
func retryInUse(operation func() error) error {
	err := operation()
	for wait := 10 * time.Millisecond; isInUse(err) && wait < time.Second; wait *= 2 {
		time.Sleep(wait)
		err = operation()
	}
	return err
}

// isInUse reports whether an operation may have failed because another program has the file open.
func isInUse(err error) bool {
	// Windows reports "access denied" for replacing an open file, and also for a read-only one.
	const accessDenied, sharingViolation, lockViolation = 5, 32, 33
	errno, _ := errors.AsType[syscall.Errno](err)
	if runtime.GOOS == "windows" {
		return errno == accessDenied || errno == sharingViolation || errno == lockViolation
	}
	return errno == syscall.EBUSY // what Linux and macOS report for such a file on a Windows share
}

// withAdvice adds what to do about a file that is in use.
func withAdvice(err error) error {
	if !isInUse(err) {
		return err
	}
	return fmt.Errorf("%w; close the file in Excel, or stop the game or server that has it open, and check that it is not read-only", err)
}
