package study

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// ErrTakenOver means that another process was given the same run, and has finished it or is continuing it.
var ErrTakenOver = errors.New("another process has taken the run over")

// The runs that are under way lie in DIR/unfinished/RUN/ATTEMPT, with these inside.
const (
	unfinishedFolder = "unfinished"
	inputsFile       = "inputs.json"
	checkpointFile   = "checkpoint.mote"
	outputsFolder    = "outputs"
)

// An Attempt is one process's work on one run. It lies in a folder with a random name, and another process
// takes it over by renaming that. So no two processes write under one path, though there are no locks.
type Attempt struct {
	store *Store
	run   int
	path  string
}

func (s *Store) attemptsOf(run int) string {
	return filepath.Join(s.Dir, unfinishedFolder, s.Plan.Name(run))
}

// Begin takes over an attempt that has a checkpoint and the same inputs, or else starts one.
func (s *Store) Begin(run int, inputs Inputs) (*Attempt, error) {
	attempts := s.attemptsOf(run)
	a := &Attempt{store: s, run: run, path: filepath.Join(attempts, rand.Text()[:10])}
	entries, _ := os.ReadDir(attempts)
	for _, entry := range entries {
		earlier := Attempt{path: filepath.Join(attempts, entry.Name())}
		var was Inputs
		usable := earlier.HasCheckpoint() && readJSON(filepath.Join(earlier.path, inputsFile), &was) == nil && was.equal(inputs)
		if usable && os.Rename(earlier.path, a.path) == nil {
			return a, nil
		}
	}
	// Another process may remove the empty folders above, between the making of one and of the next.
	const tries = 10
	err := fs.ErrNotExist
	for i := 0; i < tries && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrExist)); i++ {
		err = os.MkdirAll(a.path, 0o777)
	}
	if err != nil {
		return nil, err
	}
	return a, a.explain(writeJSON(filepath.Join(a.path, inputsFile), inputs))
}

// Folder returns where the outputs go. It becomes the run's folder.
func (a *Attempt) Folder() string { return filepath.Join(a.path, outputsFolder) }

// Checkpoint returns the path of the snapshot to carry on from.
func (a *Attempt) Checkpoint() string { return filepath.Join(a.path, checkpointFile) }

// HasCheckpoint reports whether there is a file at that path.
func (a *Attempt) HasCheckpoint() bool {
	_, err := os.Stat(a.Checkpoint())
	return err == nil
}

// Restart leaves the attempt with no checkpoint, and an empty Folder.
func (a *Attempt) Restart() error {
	if err := errors.Join(os.RemoveAll(a.Checkpoint()), os.RemoveAll(a.Folder())); err != nil {
		return err
	}
	return os.Mkdir(a.Folder(), 0o777)
}

// Finish adds the result to the outputs, and makes them the run's folder.
func (a *Attempt) Finish(result Result) error {
	result.Varied = a.store.Plan.Overrides(a.run)
	_ = os.Mkdir(a.Folder(), 0o777) // for a run that could not start
	if err := writeJSON(filepath.Join(a.Folder(), resultFile), result); err != nil {
		return a.explain(err)
	}
	target := filepath.Join(a.store.Dir, a.store.Plan.Name(a.run))
	replaced := a.store.clearReplaced(a.run)
	movedAside := os.Rename(target, replaced) == nil
	err := os.Rename(a.Folder(), target)
	if err == nil {
		a.store.Tidy(a.run)
		return nil
	}
	if movedAside {
		_ = os.Rename(replaced, target)
	}
	if other, _ := a.store.Read(a.run); other.Status == result.Status {
		_ = os.RemoveAll(a.path)
	}
	return a.explain(err)
}

// explain returns ErrTakenOver in place of an error that came of losing the attempt's folder.
func (a *Attempt) explain(err error) error {
	if _, missing := os.Stat(a.path); err != nil && errors.Is(missing, fs.ErrNotExist) {
		return ErrTakenOver
	}
	return err
}

// Abandon removes the attempt, unless it has a checkpoint to carry on from. After Finish it does nothing.
func (a *Attempt) Abandon() {
	if !a.HasCheckpoint() {
		_ = os.RemoveAll(a.path)
		_ = os.Remove(filepath.Dir(a.path))
	}
}

// Tidy removes every attempt at a run that has ended.
func (s *Store) Tidy(run int) {
	// They go all at once, so that a process which is still alive never installs half a folder.
	attempts := s.attemptsOf(run)
	litter := attempts + "+litter"
	_ = os.RemoveAll(litter)
	if os.Rename(attempts, litter) == nil {
		_ = os.RemoveAll(litter)
	}
	s.clearReplaced(run)
}

// clearReplaced returns where a run's folder waits while another takes its place, and empties that once one has.
// It is outside the attempts, which a process with the same run may remove at any time.
func (s *Store) clearReplaced(run int) (path string) {
	path = s.attemptsOf(run) + "+replaced"
	_, noneWaits := os.Stat(path)
	_, noneInPlace := os.Stat(filepath.Join(s.Dir, s.Plan.Name(run)))
	if noneWaits == nil && noneInPlace == nil {
		_ = os.RemoveAll(path)
	}
	return path
}

// Close removes the folder of unfinished runs, if there are none.
func (s *Store) Close() { _ = os.Remove(filepath.Join(s.Dir, unfinishedFolder)) }
