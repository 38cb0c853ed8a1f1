package build

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
)

// The cache is a folder that only its user can write:
//
//	entries/KEY/    a program and its checksum; the folder's time is its last use
//	drafts/RANDOM/  an entry being built, or left by a run that was killed
//	locks/KK        held while building any key that starts with KK
//	go-build/       Go's own cache, if its usual place cannot be written
//
// An entry appears by one rename, and is checked on every use, so readers take
// no lock. Locks only spare concurrent runs from building the same program.
type cache struct{ dir string }

const (
	maxCacheBytes = 1 << 30
	// An entry used within inUseFor stays even in a full cache, as it may be about to run.
	inUseFor = time.Minute
	// A draft older than abandonedAfter belongs to no live run.
	abandonedAfter = time.Hour
	lockPoll       = 20 * time.Millisecond
	checksumName   = "sha256"
)

// openCache makes the cache under $PVSGO_CACHE, or else the user's cache folder.
// It refuses one in which someone else could plant a program.
func openCache() (cache, error) {
	root := os.Getenv("PVSGO_CACHE")
	if root == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return cache{}, err
		}
		root = filepath.Join(user, "pvsgo")
	}
	dir, err := filepath.Abs(filepath.Join(root, "built-programs"))
	if err != nil {
		return cache{}, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return cache{}, err
	}
	return cache{dir}, checkPrivate(dir)
}

func (c cache) goCacheDir() string { return filepath.Join(c.dir, "go-build") }

func (c cache) entry(key string) string { return filepath.Join(c.dir, "entries", key) }

// IsBuilt reports whether the cache seems to have the program, so that Executable will be quick.
func IsBuilt(files Files) bool {
	tool, err := findGo()
	if err != nil {
		return false
	}
	c, err := openCache()
	if err == nil {
		_, err = os.Stat(c.entry(contentKey(tool, files)))
	}
	return err == nil
}

// cached returns the program with that key, calling buildIn if the cache lacks it.
func cached(ctx context.Context, key string, buildIn func(dir string) error) (*Program, error) {
	c, err := openCache()
	if err != nil {
		return nil, err
	}
	entry := c.entry(key)
	program := &Program{Path: filepath.Join(entry, programName()), Reused: true}
	if use(entry) {
		return program, nil
	}
	for _, part := range []string{"entries", "drafts", "locks"} {
		if err := c.repair(part); err != nil {
			return nil, err
		}
	}
	lock := flock.New(filepath.Join(c.dir, "locks", key[:2]))
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return nil, err
	}
	defer lock.Close()
	if use(entry) {
		return program, nil
	}
	if err := c.add(entry, buildIn); err != nil {
		return nil, err
	}
	c.trim(maxCacheBytes)
	program.Reused = false
	return program, nil
}

// repair makes one of the cache's folders, in place of anything else of that name.
func (c cache) repair(part string) error {
	dir := filepath.Join(c.dir, part)
	if info, err := os.Lstat(dir); err == nil && !info.IsDir() {
		os.Remove(dir) // if this fails, so does the next step
	}
	return os.MkdirAll(dir, 0o700)
}

// use reports whether entry is sound, and marks it as just used.
func use(entry string) bool {
	os.Chtimes(entry, time.Time{}, time.Now()) // a read-only cache still serves what it has
	want, err := os.ReadFile(filepath.Join(entry, checksumName))
	if err != nil {
		return false
	}
	got, err := checksum(entry)
	return err == nil && got == string(want)
}

// checksum covers the content of the program in entry, and whether it may be run.
func checksum(entry string) (string, error) {
	path := filepath.Join(entry, programName())
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	content, err := os.ReadFile(path)
	return fmt.Sprintf("%x %o\n", sha256.Sum256(content), info.Mode()&0o100), err
}

func (c cache) add(entry string, buildIn func(dir string) error) error {
	draft, err := os.MkdirTemp(filepath.Join(c.dir, "drafts"), "")
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	if err := buildIn(draft); err != nil {
		return err
	}
	sum, err := checksum(draft)
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(draft, checksumName), []byte(sum), 0o600); err != nil {
		return err
	}
	if err := os.RemoveAll(entry); err != nil {
		return err
	}
	return os.Rename(draft, entry)
}

// trim removes abandoned drafts, and the least recently used entries beyond a
// size. What it cannot remove now is left for the next time.
func (c cache) trim(maxBytes int64) {
	for _, draft := range c.newestFirst("drafts") {
		if time.Since(draft.used) > abandonedAfter {
			os.RemoveAll(draft.path)
		}
	}
	var total int64
	for _, entry := range c.newestFirst("entries") {
		if info, err := os.Stat(filepath.Join(entry.path, programName())); err == nil {
			total += info.Size()
		}
		if total > maxBytes && time.Since(entry.used).Abs() > inUseFor {
			os.RemoveAll(entry.path)
		}
	}
}

type dated struct {
	path string
	used time.Time
}

func (c cache) newestFirst(part string) []dated {
	var found []dated
	children, _ := os.ReadDir(filepath.Join(c.dir, part))
	for _, child := range children {
		if info, err := child.Info(); err == nil {
			found = append(found, dated{filepath.Join(c.dir, part, child.Name()), info.ModTime()})
		}
	}
	slices.SortFunc(found, func(a, b dated) int { return b.used.Compare(a.used) })
	return found
}
