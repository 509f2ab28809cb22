// Package study plans the runs of a parameter sweep, and keeps their results in a folder that several machines may share.
package study

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	// MaxRuns keeps a slip such as seed=1..1000000000 from filling a disk with folders.
	MaxRuns = 100_000
	maxKeys = 64
)

// A Plan is every combination of some keys' values. The last key changes fastest.
type Plan struct {
	Keys   []string
	values [][]string
	Runs   int
}

// NewPlan reads arguments of the form PATH=A,B,C.
func NewPlan(varied []string) (*Plan, error) {
	if len(varied) > maxKeys {
		return nil, fmt.Errorf("--vary is given %d times; vary at most %d keys", len(varied), maxKeys)
	}
	p := &Plan{Runs: 1}
	for _, argument := range varied {
		if err := p.add(argument); err != nil {
			return nil, fmt.Errorf("--vary %.80s: %w", argument, err)
		}
	}
	return p, nil
}

func (p *Plan) add(argument string) error {
	key, list, ok := strings.Cut(argument, "=")
	key = strings.TrimSpace(key)
	if !ok || key == "" {
		return errors.New("this is not PATH=A,B,C; write it like seed=1..20 or materials.gas.radius=0.01,0.02")
	}
	for _, earlier := range p.Keys {
		if Covers(key, earlier) {
			return fmt.Errorf("this replaces %s, which is varied already; give each key one --vary, with all its values", earlier)
		}
	}
	values, err := parseValues(list)
	if err != nil {
		return err
	}
	if len(values) > MaxRuns/p.Runs {
		return fmt.Errorf("this makes %d runs, and a sweep has at most %d; use fewer values, or several sweeps", int64(len(values))*int64(p.Runs), MaxRuns)
	}
	p.Keys = append(p.Keys, key)
	p.values = append(p.values, values)
	p.Runs *= len(values)
	return nil
}

var indexBrackets = strings.NewReplacer("[", ".", "]", "")

// Covers reports whether setting the path outer replaces the path inner.
func Covers(outer, inner string) bool {
	return strings.HasPrefix(indexBrackets.Replace(inner)+".", indexBrackets.Replace(outer)+".")
}

// Values returns each key's value in a run.
func (p *Plan) Values(run int) []string {
	values := make([]string, len(p.Keys))
	for i, choices := range slices.Backward(p.values) {
		values[i], run = choices[run%len(choices)], run/len(choices)
	}
	return values
}

// Overrides returns a run's values as PATH=VALUE.
func (p *Plan) Overrides(run int) []string {
	overrides := p.Values(run)
	for i, key := range p.Keys {
		overrides[i] = key + "=" + overrides[i]
	}
	return overrides
}

// Name returns the name of a run's folder. It depends on the values alone, so a sweep can grow and keep its results.
// Where a file system could not keep the values apart, a digest does.
func (p *Plan) Name(run int) string {
	const longest = 100
	overrides := p.Overrides(run)
	exact := strings.Join(overrides, "_")
	name := strings.Map(func(r rune) rune {
		switch {
		case r >= 'a' && r <= 'z', r >= 'A' && r <= 'Z', r >= '0' && r <= '9', strings.ContainsRune("=._-", r):
			return r
		case strings.ContainsRune(" []{}\"'", r):
			return -1
		}
		return '_'
	}, exact)
	name = strings.TrimRight(strings.TrimLeft(name[:min(len(name), longest)], ".-="), ".")
	if strings.ToLower(name) == exact && name == exact && strings.Count(name, "=") == len(overrides) {
		return name
	}
	digest := sha256.Sum256(fmt.Appendf(nil, "%q", overrides))
	return fmt.Sprintf("%s~%x", name, digest[:6])
}
