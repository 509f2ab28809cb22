package study

import (
	"bytes"
	"encoding/json"
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mote-engine/mote/internal/atomicfile"
	"github.com/mote-engine/mote/internal/format/csvout"
)

// SummaryPath returns where Gather writes.
func (s *Store) SummaryPath() string { return filepath.Join(s.Dir, "summary.csv") }

// Gather writes a row for every run of the plan, with these fields of its summary, and returns how many have each status.
func (s *Store) Gather(fields []string) (map[string]int, error) {
	// Shards that end together may write in either order, so each looks again after writing. While results
	// keep coming and some are still pending, the shard that brings them will write later anyway.
	const patience = 4
	var written []byte
	for pass := 0; ; pass++ {
		table, counts := s.table(fields)
		if bytes.Equal(table, written) {
			return counts, nil
		}
		err := writeFile(s.SummaryPath(), table)
		if errors.Is(err, atomicfile.ErrReplaced) && pass < patience {
			continue
		}
		if errors.Is(err, atomicfile.ErrReplaced) {
			return counts, nil // the shard that began to write after this one looks again too
		}
		if err != nil || pass >= patience && counts[Pending] > 0 {
			return counts, err
		}
		written = table
	}
}

func (s *Store) table(fields []string) (table []byte, counts map[string]int) {
	header := []string{"run", "status"}
	for _, key := range s.Plan.Keys {
		if slices.Contains(fields, key) {
			key = "scene." + key
		}
		header = append(header, key)
	}
	table, counts = appendRow(nil, slices.Concat(header, fields, []string{"error"})), map[string]int{}
	for run := range s.Plan.Runs {
		result, _ := s.Read(run)
		counts[result.Status]++
		row := append([]string{s.Plan.Name(run), result.Status}, s.Plan.Values(run)...)
		for _, field := range fields {
			text := string(result.Summary[field])
			_ = json.Unmarshal(result.Summary[field], &text) // which unquotes a string, and leaves a number
			row = append(row, text)
		}
		table = appendRow(table, append(row, strings.ReplaceAll(result.Error, "\n", " | ")))
	}
	return table, counts
}

var negativeNumber = regexp.MustCompile(`^-(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

func appendRow(table []byte, cells []string) []byte {
	for i, text := range cells {
		if !negativeNumber.MatchString(text) {
			cells[i] = csvout.Cell(text)
		}
	}
	return append(append(table, strings.Join(cells, ",")...), '\n')
}
