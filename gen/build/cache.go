package build

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
)

// The cache is a folder that only its user can open:
//
//	entries/KEY/    a program and its checksum; the folder's time is its last use
//	drafts/RANDOM/  an entry being built, or left by a crash of the system
//	locks/KK        held while building any key that starts with KK
//	go-build/       Go's own cache, if the usual one cannot be used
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
	// A run that holds a lock for lockPatience may have been suspended.
	lockPatience = 2 * time.Minute
	lockPoll     = 20 * time.Millisecond
	checksumName = "sha256"
	goCachePart  = "go-build"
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
	root, err := filepath.Abs(root)
	if err == nil {
		err = os.MkdirAll(root, 0o700)
	}
	if err != nil {
		return cache{}, err
	}
	dir, err := privateFolder(root, "built-programs")
	return cache{dir}, err
}

func (c cache) part(name string) string { return filepath.Join(c.dir, name) }

func (c cache) entry(key string) string { return filepath.Join(c.part("entries"), key) }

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

// cached returns the path of the program with that key, calling buildIn if the cache lacks it.
func cached(ctx context.Context, key string, buildIn func(dir string) error) (string, error) {
	c, err := openCache()
	if err != nil {
		return "", err
	}
	entry := c.entry(key)
	path := filepath.Join(entry, programName())
	if use(entry) {
		return path, nil
	}
	for _, part := range []string{"entries", "drafts", "locks"} {
		if err := c.repair(part); err != nil {
			return "", err
		}
	}
	defer c.lock(ctx, key)()
	if use(entry) {
		return path, nil
	}
	defer c.trim(maxCacheBytes)
	return path, c.add(entry, buildIn)
}

// lock waits for any other run that is building key. If it gets no lock, the program is at worst built twice.
func (c cache) lock(ctx context.Context, key string) (unlock func()) {
	path := filepath.Join(c.part("locks"), key[:2])
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		os.RemoveAll(path)
	}
	ctx, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	lock := flock.New(path)
	_, _ = lock.TryLockContext(ctx, lockPoll)
	return func() { lock.Close() }
}

// repair makes one of the cache's folders, in place of anything else of that name.
func (c cache) repair(part string) error {
	dir := c.part(part)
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
	got, err := checksum(filepath.Base(entry), entry)
	return err == nil && got == string(want)
}

// checksum covers the key of the program in dir, its content, and whether it may be run.
func checksum(key, dir string) (string, error) {
	path := filepath.Join(dir, programName())
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	content, err := os.ReadFile(path)
	return fmt.Sprintf("%s %x %o\n", key, sha256.Sum256(content), info.Mode()&0o100), err
}

func (c cache) add(entry string, buildIn func(dir string) error) error {
	draft, err := newScratch(c.part("drafts"))
	if err != nil {
		return err
	}
	defer draft.close()
	if err := buildIn(draft.dir); err != nil {
		return err
	}
	sum, err := checksum(filepath.Base(entry), draft.dir)
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(draft.dir, checksumName), []byte(sum), 0o600); err != nil {
		return err
	}
	if os.Rename(draft.dir, entry) == nil || use(entry) { // a run that had no lock may have come first
		return nil
	}
	if err := os.RemoveAll(entry); err != nil {
		return err
	}
	return os.Rename(draft.dir, entry)
}

// trim removes abandoned drafts, Go's cache if it takes over half of a size, and the least
// recently used entries beyond that size. What it cannot remove now is left for the next time.
func (c cache) trim(maxBytes int64) {
	for _, draft := range c.newestFirst("drafts") {
		if time.Since(draft.used).Abs() > abandonedAfter {
			os.RemoveAll(draft.path)
		}
	}
	total := bytesUnder(c.part(goCachePart))
	if total > maxBytes/2 {
		os.RemoveAll(c.part(goCachePart)) // a build that is using it starts again with another
		total = 0
	}
	for _, entry := range c.newestFirst("entries") {
		info, err := os.Stat(filepath.Join(entry.path, programName()))
		if err == nil {
			total += info.Size()
		}
		if (err != nil || total > maxBytes) && time.Since(entry.used).Abs() > inUseFor {
			os.RemoveAll(entry.path)
		}
	}
}

func bytesUnder(dir string) (total int64) {
	_ = filepath.WalkDir(dir, func(_ string, file fs.DirEntry, err error) error {
		if err == nil && file.Type().IsRegular() {
			if info, err := file.Info(); err == nil {
				total += info.Size()
			}
		}
		return nil
	})
	return total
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
