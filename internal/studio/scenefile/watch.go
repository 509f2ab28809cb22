package scenefile

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// debounceDelay is how long a file must stay unchanged before an editor is taken to have finished writing it.
	debounceDelay = 60 * time.Millisecond
	// pollInterval is how often the file is looked at anyway, since network and container mounts send no events.
	pollInterval = time.Second
)

// A watcher tells when a file may have changed.
type watcher struct {
	stop context.CancelFunc
	mu   sync.Mutex
	next chan struct{}
}

// Changed returns a channel that is closed when the file next changes.
func (w *watcher) Changed() <-chan struct{} {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.next
}

func (w *watcher) announce() {
	w.mu.Lock()
	defer w.mu.Unlock()
	close(w.next)
	w.next = make(chan struct{})
}

func (w *watcher) watch(path string) {
	var ctx context.Context
	ctx, w.stop = context.WithCancel(context.Background())
	w.next = make(chan struct{})
	// Without a notifier, polling alone finds changes.
	notifier, _ := fsnotify.NewWatcher()
	seen := stampOf(path)
	watchFolders(notifier, path, seen.target)
	go w.follow(ctx, path, notifier, seen)
}

// watchFolders watches the folders of some files, since editors save by renaming.
func watchFolders(notifier *fsnotify.Watcher, files ...string) {
	for _, file := range files {
		if notifier != nil && file != "" {
			_ = notifier.Add(filepath.Dir(file))
		}
	}
}

func (w *watcher) follow(ctx context.Context, path string, notifier *fsnotify.Watcher, seen stamp) {
	var events <-chan fsnotify.Event
	var failures <-chan error
	if notifier != nil {
		defer func() { _ = notifier.Close() }()
		events, failures = notifier.Events, notifier.Errors
	}
	timer, touched := time.NewTimer(pollInterval), false
	defer timer.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-failures:
		case event := <-events:
			if name := filepath.Base(event.Name); name == filepath.Base(path) || name == filepath.Base(seen.target) {
				touched = true
				timer.Reset(debounceDelay)
			}
		case <-timer.C:
			if now := stampOf(path); touched || now != seen {
				watchFolders(notifier, now.target)
				seen, touched = now, false
				w.announce()
			}
			timer.Reset(pollInterval)
		}
	}
}

type stamp struct {
	target         string // the file itself, if the path is a link
	size, modified int64
}

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	target, _ := filepath.EvalSymlinks(path)
	return stamp{target, info.Size(), info.ModTime().UnixNano()}
}
