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
	// settle is the quiet after which an editor is taken to have finished writing.
	settle = 60 * time.Millisecond
	// patrol is how often the file is looked at anyway, since network and container mounts send no events.
	patrol = time.Second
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
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	// Editors save by renaming, so it is the folder that is watched. If that fails, the patrol serves alone.
	notifier, err := fsnotify.NewWatcher()
	if err == nil {
		_ = notifier.Add(filepath.Dir(path))
		context.AfterFunc(ctx, func() { _ = notifier.Close() })
	} else {
		notifier = &fsnotify.Watcher{}
	}
	go w.follow(ctx, path, notifier, stampOf(path))
}

func (w *watcher) follow(ctx context.Context, path string, notifier *fsnotify.Watcher, seen stamp) {
	timer, touched := time.NewTimer(patrol), false
	defer timer.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-notifier.Errors:
		case event := <-notifier.Events:
			if filepath.Base(event.Name) == filepath.Base(path) {
				touched = true
				timer.Reset(settle)
			}
		case <-timer.C:
			if now := stampOf(path); touched || now != seen {
				seen, touched = now, false
				w.announce()
			}
			timer.Reset(patrol)
		}
	}
}

type stamp struct{ size, modified int64 }

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}
