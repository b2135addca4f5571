package gitfs

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// An object is a file or a folder. It is its own fs.FileInfo.
type object struct {
	name, id string
	mode     fs.FileMode
	data     []byte
	entries  []*object // of a folder, with only their names, modes and ids
	unlisted error     // why a folder's entries are not known
}

func (o *object) Name() string       { return o.name }
func (o *object) Size() int64        { return int64(len(o.data)) }
func (o *object) Mode() fs.FileMode  { return o.mode }
func (o *object) ModTime() time.Time { return time.Time{} }
func (o *object) IsDir() bool        { return o.mode.IsDir() }
func (o *object) Sys() any           { return nil }

type file struct {
	*bytes.Reader
	info *object
}

func (f file) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f file) Close() error               { return nil }

// Open is part of fs.FS.
func (r *Revision) Open(name string) (fs.File, error) {
	o, err := r.find(name)
	if err != nil {
		return nil, err
	}
	return file{bytes.NewReader(o.data), o}, nil
}

// ReadDir is part of fs.ReadDirFS.
func (r *Revision) ReadDir(name string) ([]fs.DirEntry, error) {
	o, err := r.find(name)
	if err != nil {
		return nil, err
	}
	if o.unlisted != nil {
		return nil, &fs.PathError{Op: "readdir", Path: name, Err: o.unlisted}
	}
	if !o.IsDir() {
		return nil, &fs.PathError{Op: "readdir", Path: name, Err: errors.New("it is not a folder")}
	}
	entries := make([]fs.DirEntry, len(o.entries))
	for i, entry := range o.entries {
		entries[i] = fs.FileInfoToDirEntry(entry)
	}
	return entries, nil
}

func (r *Revision) find(name string) (*object, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	o, err := r.lookup(path.Join(r.prefix, name))
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return o, nil
}

// submodule is the file mode that stands for a git submodule, whose files are in another repository.
const submodule = fs.ModeDir | fs.ModeIrregular

// lookup returns the object at a clean path from the root of the repository.
func (r *Revision) lookup(name string) (*object, error) {
	if known := r.objects[name]; known != nil {
		return known, nil
	}
	if name == ".." || strings.HasPrefix(name, "../") || strings.ContainsAny(name, "\r\n") {
		return nil, fs.ErrNotExist
	}
	inGit := ""
	if name != "." {
		parent, err := r.lookup(path.Dir(name))
		if err != nil {
			return nil, err
		}
		if parent.unlisted != nil {
			return nil, parent.unlisted
		}
		i, found := slices.BinarySearchFunc(parent.entries, path.Base(name), func(o *object, name string) int { return strings.Compare(o.name, name) })
		if inGit = name; !found {
			return nil, fs.ErrNotExist
		}
		if parent.entries[i].mode == submodule {
			return unlistedFolder(name, "it is a submodule, whose files are in another repository"), nil
		}
		if o := r.inWorkTree(name, parent.entries[i]); o != nil {
			r.objects[name] = o
			return o, nil
		}
	}
	o, err := r.fetch(inGit)
	if err != nil {
		return nil, err
	}
	// A folder with the same id as one above it was reached through a link that leads back up. Hide it,
	// or a walk would never end.
	for above := name; above != "." && o.IsDir(); {
		if above = path.Dir(above); r.objects[above].id == o.id {
			return nil, fs.ErrNotExist
		}
	}
	r.objects[name] = o
	return o, nil
}

// inWorkTree returns a file from the disk if it has exactly the bytes of an entry, or else nil. Most files have, and
// hashing one is several times as fast as having git inflate it.
func (r *Revision) inWorkTree(name string, entry *object) *object {
	const largest = 64 << 20 // so that a huge file on the disk is not read in vain
	file := filepath.Join(r.workTree, name)
	if info, err := os.Lstat(file); err != nil || !entry.mode.IsRegular() || !info.Mode().IsRegular() || info.Size() > largest {
		return nil
	}
	data, err := os.ReadFile(file)
	hash := sha1.New()
	if len(entry.id) == 2*sha256.Size {
		hash = sha256.New()
	}
	_, _ = fmt.Fprintf(hash, "blob %d\x00", len(data))
	if hash.Write(data); err != nil || hex.EncodeToString(hash.Sum(nil)) != entry.id || bytes.HasPrefix(data, []byte(lfsPointerPrefix)) {
		return nil
	}
	return &object{name: entry.name, id: entry.id, data: data}
}

// unlistedFolder stands for a folder whose files git does not have. It exists and fails when it is
// listed, so that a search for sources reports it and does not skip it.
func unlistedFolder(name, why string) *object {
	return &object{name: path.Base(name), mode: fs.ModeDir, unlisted: errors.New(why + "; check out the revision into a folder, and give that folder instead")}
}

// fetch asks git cat-file for one object. Git answers "ID TYPE SIZE" and the content. For a link that it
// cannot follow, it answers "REASON SIZE" and the path, and for a missing object, "NAME missing".
func (r *Revision) fetch(name string) (*object, error) {
	_, err := fmt.Fprintf(r.stdin, "%s:%s\n", r.commit, name)
	header, readErr := r.stdout.ReadString('\n')
	words := strings.Fields(header)
	if err != nil || readErr != nil || len(words) < 2 {
		return nil, errors.New("git has stopped")
	}
	size, err := strconv.Atoi(words[len(words)-1])
	if err != nil {
		return nil, errors.New("it is missing from the repository")
	}
	data := make([]byte, size+1) // a line end follows
	if _, err := io.ReadFull(r.stdout, data); err != nil {
		return nil, errors.New("git has stopped")
	}
	o := &object{name: path.Base(name), id: words[0]}
	switch {
	case len(words) == 2:
		const why = "it is a link to something that is not in the revision"
		if info, err := os.Stat(filepath.Join(r.workTree, name)); err == nil && info.IsDir() || err != nil && path.Ext(name) == "" {
			return unlistedFolder(name, why), nil
		}
		return nil, errors.New(why)
	case words[1] == "tree":
		o.mode, o.entries = fs.ModeDir, parseTree(data[:size], len(o.id)/2)
		return o, nil
	}
	o.data, err = r.resolveLFSPointer(data[:size])
	return o, err
}

// parseTree reads git's tree format. Each entry is a mode, a space, a name, a zero byte and a binary id.
func parseTree(data []byte, idBytes int) (entries []*object) {
	modes := map[string]fs.FileMode{"40000": fs.ModeDir, "040000": fs.ModeDir, "120000": fs.ModeSymlink, "160000": submodule}
	for {
		entry, rest, _ := bytes.Cut(data, []byte{0})
		if len(rest) < idBytes || len(entry) == 0 {
			break
		}
		mode, name, _ := strings.Cut(string(entry), " ")
		entries, data = append(entries, &object{name: name, id: hex.EncodeToString(rest[:idBytes]), mode: modes[mode]}), rest[idBytes:]
	}
	slices.SortFunc(entries, func(a, b *object) int { return strings.Compare(a.name, b.name) })
	return entries
}

const lfsPointerPrefix = "version https://git-lfs.github.com/spec/"

// resolveLFSPointer returns the file that a pointer of Git LFS stands for, and any other data as it is.
func (r *Revision) resolveLFSPointer(data []byte) ([]byte, error) {
	if len(data) >= 1024 || !bytes.HasPrefix(data, []byte(lfsPointerPrefix)) {
		return data, nil
	}
	match := regexp.MustCompile(`(?m)^oid sha256:([0-9a-f]{64})\r?$`).FindSubmatch(data)
	if match == nil {
		return data, nil
	}
	id := string(match[1])
	data, err := os.ReadFile(filepath.Join(r.lfsObjects, id[:2], id[2:4], id))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("its Git LFS object is not in %s; run git lfs fetch origin %s", r.lfsObjects, r.commit)
	case err != nil:
		return nil, fmt.Errorf("its Git LFS object cannot be read: %w", err)
	case fmt.Sprintf("%x", sha256.Sum256(data)) != id:
		return nil, errors.New("its Git LFS object is damaged; run git lfs fsck, and fetch it again")
	}
	return data, nil
}
