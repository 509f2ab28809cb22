package sweep

import (
	"crypto/rand"
	"encoding/json"
	"io"
	"os"
	"path/filepath"

	"github.com/mote-engine/mote/internal/atomicfile"
)

// The statuses of a run.
const (
	OK      = "ok"
	Failed  = "failed"
	Pending = "pending"
)

const (
	resultFile    = "result.json"
	maxResultSize = 16 << 20
)

// Result is how a run ended.
type Result struct {
	Status   string                     `json:"status"`
	Varied   []string                   `json:"varied"`
	Summary  map[string]json.RawMessage `json:"summary,omitempty"`
	Error    string                     `json:"error,omitempty"`
	Warnings string                     `json:"warnings,omitempty"`
	// Outputs are the files beside it.
	Outputs []string `json:"outputs,omitempty"`
	Inputs  Inputs   `json:"inputs"`
}

// Store is a sweep's folder, with a folder for each run. It takes no locks, since shared disks often lack them.
type Store struct {
	Dir    string
	Plan   *Plan
	Source *Source
}

// Read returns a run's result. One that is missing or damaged is Pending; so is one that is out of date, and changed says what made it so.
func (s *Store) Read(run int) (result Result, changed string) {
	folder := filepath.Join(s.Dir, s.Plan.Name(run))
	file, err := os.Open(filepath.Join(folder, resultFile))
	if err != nil {
		return Result{Status: Pending}, ""
	}
	defer file.Close() //nolint:errcheck // it was only read
	err = json.NewDecoder(io.LimitReader(file, maxResultSize)).Decode(&result)
	if whole := result.Status == Failed || result.Status == OK && len(result.Summary) > 0; err != nil || !whole {
		return Result{Status: Pending}, ""
	}
	if changed = s.Source.change(result.Inputs); changed != "" {
		return Result{Status: Pending}, changed
	}
	return result, ""
}

// Finished reports whether a run with this result need not be run again.
func (s *Store) Finished(run int, result Result) bool {
	for _, name := range result.Outputs {
		if _, err := os.Stat(filepath.Join(s.Dir, s.Plan.Name(run), name)); err != nil {
			return false
		}
	}
	return result.Status == OK
}

// Write calls work with an empty, hidden folder. Unless work returns an error, that folder, with the result, then becomes the run's.
func (s *Store) Write(run int, work func(folder string) (Result, error)) error {
	name := s.Plan.Name(run)
	attempts := filepath.Join(s.Dir, "."+name+".tmp")
	folder := filepath.Join(attempts, rand.Text()[:10])
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	defer func() { _, _ = os.RemoveAll(folder), os.Remove(attempts) }()
	result, err := work(folder)
	if err != nil {
		return err
	}
	result.Varied = s.Plan.Overrides(run)
	if err = writeResult(filepath.Join(folder, resultFile), result); err == nil {
		// The old result waits outside attempts, which a process with the same run may remove at any time.
		target, aside := filepath.Join(s.Dir, name), attempts+"."+filepath.Base(folder)
		movedAside := os.Rename(target, aside) == nil
		if err = os.Rename(folder, target); err != nil && movedAside {
			_ = os.Rename(aside, target)
		}
		_ = os.RemoveAll(aside)
	}
	if err == nil {
		// With what killed processes left. It goes all at once, so that a live one never installs half a folder.
		litter := attempts + "." + filepath.Base(folder)
		_, _ = os.Rename(attempts, litter), os.RemoveAll(litter)
	} else if other, _ := s.Read(run); other.Status == result.Status {
		return nil // another process was given the same run, and was quicker
	}
	return err
}

func writeResult(path string, result Result) error {
	text, err := json.MarshalIndent(result, "", "  ")
	if err != nil {
		return err
	}
	return writeFile(path, append(text, '\n'))
}

func writeFile(path string, content []byte) error {
	file, err := atomicfile.Create(path)
	if err != nil {
		return err
	}
	defer file.Discard()
	if _, err := file.Write(content); err != nil {
		return err
	}
	return file.Commit()
}
