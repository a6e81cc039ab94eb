package godot

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
)

const (
	manifestFile = "manifest.json"
	// Whoever runs a copy shares useLock, and whoever updates it holds updateLock.
	useLock, updateLock = "use.lock", "update.lock"
	lockPoll            = 50 * time.Millisecond
)

// cache keeps the copies that projects run from, since an import rewrites a project's files and
// may take minutes.
type cache struct {
	dir string
	// Past either limit the copies that were used longest ago go, unless they are in use.
	mostCopies int
	mostBytes  int64
}

func userCache() (cache, error) {
	dir, err := os.UserCacheDir()
	if err != nil {
		return cache{}, fmt.Errorf("a Godot project runs from a copy in the cache folder, but %w", err)
	}
	dir, err = filepath.Abs(dir)
	return cache{dir: filepath.Join(dir, "stepscope", "godot"), mostCopies: 16, mostBytes: 4 << 30}, err
}

// projectCopy is a copy that is in use.
type projectCopy struct {
	dir  string // holds project.godot
	lock *flock.Flock
}

func (c projectCopy) release() { c.lock.Close() }

// open brings a project's copy for one version of Godot up to date, calling importer if need be.
func (c cache) open(ctx context.Context, project, version string, status func(string), importer func(dir string) error) (projectCopy, error) {
	sum := sha256.Sum256([]byte(project + "\n" + version))
	home := filepath.Join(c.dir, fmt.Sprintf("%.40s-%x", filepath.Base(project), sum[:6]))
	copied := projectCopy{dir: filepath.Join(home, "project"), lock: flock.New(filepath.Join(home, useLock))}
	if err := os.MkdirAll(copied.dir, 0o700); err != nil {
		return copied, err
	}
	if _, err := copied.lock.TryRLockContext(ctx, lockPoll); err != nil {
		return copied, err
	}
	err := c.refresh(ctx, project, copied.dir, status, importer)
	if err != nil {
		copied.release()
	}
	return copied, err
}

func (c cache) refresh(ctx context.Context, project, dir string, status func(string), importer func(dir string) error) error {
	home := filepath.Dir(dir)
	lock := flock.New(filepath.Join(home, updateLock))
	defer lock.Close()
	if free, _ := lock.TryLock(); !free {
		status("Waiting for another import of this project")
		if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
			return err
		}
	}
	sources, err := listSources(project, c.dir)
	if err != nil {
		return err
	}
	m := manifest{}
	file := filepath.Join(home, manifestFile)
	if text, err := os.ReadFile(file); err != nil || json.Unmarshal(text, &m) != nil {
		clear(m)
		status("Copying the project")
	}
	stale, err := m.update(ctx, dir, sources)
	if err != nil {
		return err
	}
	if stale {
		defer c.trim()
		if err := importer(dir); err != nil {
			return err
		}
	}
	// Until this is written, the next run finds the same changes and imports again.
	if m, err = describe(dir, sources); err != nil {
		return err
	}
	text, err := json.Marshal(m)
	return errors.Join(err, os.WriteFile(file, text, 0o600))
}

// trim keeps the cache within its limits. What cannot be removed now is left for the next time.
func (c cache) trim() {
	type held struct {
		home  string
		bytes int64
		used  time.Time
	}
	var copies []held
	var total int64
	entries, _ := os.ReadDir(c.dir)
	for _, e := range entries {
		h := held{home: filepath.Join(c.dir, e.Name())}
		_ = eachFile(h.home, func(_ string, info fs.FileInfo) {
			h.bytes += info.Size()
			if info.ModTime().After(h.used) { // each run writes the manifest
				h.used = info.ModTime()
			}
		})
		copies, total = append(copies, h), total+h.bytes
	}
	slices.SortFunc(copies, func(a, b held) int { return a.used.Compare(b.used) })
	count := len(copies)
	for _, h := range copies {
		if (count > c.mostCopies || total > c.mostBytes) && evict(h.home) {
			count, total = count-1, total-h.bytes
		}
	}
}

func evict(home string) bool {
	lock := flock.New(filepath.Join(home, useLock))
	if unused, _ := lock.TryLock(); !unused {
		return false
	}
	_ = os.RemoveAll(home) // Windows keeps the open lock file for the second try
	lock.Close()
	return os.RemoveAll(home) == nil
}
