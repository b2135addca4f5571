// Package gitfs reads a folder as it was in a commit of its git repository.
//
// It only reads files, and asks git for objects. So the work tree and the index stay as they are, and no filter or
// hook runs.
package gitfs

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"gasctl/diag"
)

// A Revision is an fs.FS of one folder in one commit. Its paths may lead up with "..", as far as
// the root of the repository. Goroutines may share it.
type Revision struct {
	name, commit string
	prefix       string // the folder, from the root of the repository
	workTree     string // the root of the repository on the disk
	lfsObjects   string // where Git LFS keeps its files

	mutex   sync.Mutex
	git     *exec.Cmd
	stdin   io.WriteCloser
	stdout  *bufio.Reader
	objects map[string]*object // by path from the root of the repository
}

func command(ctx context.Context, folder string, args ...string) *exec.Cmd {
	git := exec.CommandContext(ctx, "git", args...)
	git.Dir, git.Env = folder, append(os.Environ(), "GIT_OPTIONAL_LOCKS=0")
	return git
}

// runGit returns the lines that git prints. If git fails, the error is the first line of its standard error.
func runGit(ctx context.Context, folder string, args ...string) ([]string, error) {
	out, err := command(ctx, folder, args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		line, _, _ := bytes.Cut(exit.Stderr, []byte("\n"))
		err = errors.New(strings.TrimPrefix(string(line), "fatal: "))
	} else if errors.Is(err, exec.ErrNotFound) {
		err = errors.New("git is not installed, or not on the PATH")
	}
	return strings.Split(strings.TrimSuffix(string(out), "\n"), "\n"), err
}

// Open finds a revision, such as main or HEAD~2, in the repository that a folder is in. The caller closes it.
func Open(ctx context.Context, folder, name string) (*Revision, error) {
	if name == "" || strings.HasPrefix(name, "-") {
		return nil, fmt.Errorf("%q is neither a project's folder nor the name of a revision", name)
	}
	paths, err := runGit(ctx, folder, "rev-parse", "--git-common-dir", "--show-prefix", "--show-toplevel")
	if err != nil || len(paths) != 3 {
		return nil, fmt.Errorf("%q is not a project's folder, and cannot be read as a revision: %w", name, err)
	}
	commit, err := runGit(ctx, folder, "rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}")
	if err != nil || strings.HasPrefix(commit[0], "^") {
		return nil, fmt.Errorf("%q is neither a project's folder nor a revision; %s", name, suggest(ctx, folder, name))
	}
	// Git's relative paths start at the real folder. Through a symbolic link, ".." would lead elsewhere.
	realFolder := filepath.Join(paths[2], paths[1])
	r := &Revision{
		name: name, commit: commit[0], prefix: paths[1], workTree: paths[2], lfsObjects: lfsStore(ctx, folder, resolve(realFolder, paths[0])),
		git: command(ctx, folder, "cat-file", "--batch", "--follow-symlinks"), objects: map[string]*object{},
	}
	var stdout io.Reader
	if r.stdin, err = r.git.StdinPipe(); err == nil {
		stdout, err = r.git.StdoutPipe()
	}
	if err == nil {
		err = r.git.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start git: %w", err)
	}
	r.stdout = bufio.NewReader(stdout)
	return r, nil
}

// lfsStore returns the folder in which Git LFS keeps its objects. The setting lfs.storage moves it.
func lfsStore(ctx context.Context, folder, gitDir string) string {
	setting, _ := runGit(ctx, folder, "config", "--type=path", "--get", "lfs.storage") // it fails if there is none
	return filepath.Join(resolve(gitDir, cmp.Or(setting[0], "lfs")), "objects")
}

// resolve returns the real path of a name that is absolute, or relative to a folder.
func resolve(folder, name string) string {
	if !filepath.IsAbs(name) {
		name = filepath.Join(folder, name)
	}
	if target, err := filepath.EvalSymlinks(name); err == nil {
		return target
	}
	return name
}

func suggest(ctx context.Context, folder, name string) string {
	names, _ := runGit(ctx, folder, "for-each-ref", "--format=%(refname:short)")
	for _, known := range names {
		if strings.HasSuffix(known, "/"+name) {
			return diag.DidYouMean(known)
		}
	}
	if near, found := diag.Nearest(name, append(names, "HEAD")); found && near != name {
		return diag.DidYouMean(near)
	}
	return "name a branch, a tag or a commit; in a shallow clone, fetch it first"
}

// Close stops git, and frees the cached objects.
func (r *Revision) Close() error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	clear(r.objects)
	return errors.Join(r.stdin.Close(), r.git.Wait())
}
