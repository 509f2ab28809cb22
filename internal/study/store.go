package study

import (
	"context"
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
	err := readJSON(filepath.Join(s.Dir, s.Plan.Name(run), resultFile), &result)
	if whole := result.Status == Failed || result.Status == OK && len(result.Summary) > 0; err != nil || !whole {
		return Result{Status: Pending}, ""
	}
	changed = s.Source.change(result.Inputs)
	if changed != "" {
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

// FolderHolding returns the folder of the run that path lies in, which the sweep may replace, or "".
func (s *Store) FolderHolding(path string) string {
	dir, err := os.Stat(s.Dir)
	for err == nil && path != filepath.Dir(path) {
		name := filepath.Base(path)
		path = filepath.Dir(path)
		if parent, _ := os.Stat(path); !os.SameFile(parent, dir) {
			continue
		}
		for run := range s.Plan.Runs {
			if s.Plan.Name(run) == name {
				return filepath.Join(s.Dir, name)
			}
		}
	}
	return ""
}

func readJSON(path string, value any) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // it was only read
	return json.NewDecoder(io.LimitReader(file, maxResultSize)).Decode(value)
}

func writeJSON(path string, value any) error {
	text, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return writeFile(path, append(text, '\n'))
}

func writeFile(path string, content []byte) error {
	return atomicfile.WriteFile(context.Background(), path, content)
}
