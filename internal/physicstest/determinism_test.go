package physicstest

import (
	"flag"
	"fmt"
	"hash/fnv"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/mote-engine/mote"
)

var update = flag.Bool("update", false, "rewrite "+hashFile)

const hashFile = "testdata/hashes.txt"

// A record is all that can be seen of a world after a step.
type record struct {
	hash, hits uint64
	stats      mote.Stats
}

func observe(w *mote.World) record {
	var digest uint64
	mix := func(x uint64) { digest = (digest<<5 | digest>>59 ^ x) * 0x9e3779b97f4a7c15 }
	for _, h := range w.Hits() {
		mix(h.Particle.ID())
		mix(h.Other.ID())
		for _, x := range [...]float64{h.Time, h.Point.X, h.Point.Y, h.Point.Z, h.Normal.X, h.Normal.Y, h.Normal.Z, h.Speed, h.Impulse} {
			mix(math.Float64bits(x))
		}
	}
	for _, h := range w.BodyHits() {
		mix(math.Float64bits(h.Time + h.Impulse))
	}
	for batch := range w.Particles() {
		for i, id := range batch.ID {
			if batch.Touching(i) {
				digest += id*id + 1 // in any order
			}
		}
	}
	return record{w.Hash(), digest, w.Stats()}
}

func film(l *lab, steps int) (records []record) {
	l.t.Helper()
	for range steps {
		l.step(1)
		records = append(records, observe(l.World))
	}
	return records
}

func TestResultsDoNotDependOnHowTheyAreComputed(t *testing.T) {
	t.Parallel()
	variants := map[string]func(*mote.Config){
		"2 threads":            func(c *mote.Config) { c.Threads = 2 },
		"7 threads":            func(c *mote.Config) { c.Threads = 7 },
		"the Go kernel":        func(c *mote.Config) { c.Kernel = mote.KernelGo },
		"a hash and 3 threads": func(c *mote.Config) { c.Broadphase, c.Threads = mote.BroadphaseHash, 3 },
		"brute force":          func(c *mote.Config) { c.Broadphase = mote.BroadphaseBrute },
	}
	if _, err := mote.NewWorld(mote.Config{Kernel: mote.KernelAVX512}); err == nil {
		variants["AVX2 in place of AVX-512"] = func(c *mote.Config) { c.Kernel = mote.KernelAVX2 }
	}
	for _, s := range scenes {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			if testing.Short() {
				s.steps = min(s.steps, 6)
			}
			l, half := s.start(t, nil), s.steps/2
			want := film(l, half)
			clone := &lab{l.Clone(), l.setting, t}
			want = append(want, film(l, s.steps-half)...)
			compare := func(variant string, got []record, from int) {
				for i := range got {
					if got[i] != want[from+i] {
						t.Errorf("with %s, step %d gives\n%+v, not\n%+v", variant, from+i+1, got[i], want[from+i])
						return
					}
				}
			}
			compare("a clone", film(clone, s.steps-half), half)
			for name, vary := range variants {
				other, steps := s.start(t, vary), s.steps
				if other.Config().Broadphase == mote.BroadphaseBrute && other.Len() > 5000 {
					if steps = 1; testing.Short() {
						continue
					}
				}
				compare(name, film(other, steps), 0)
			}
		})
	}
}

// TestRecordedHashes is what .ci/run repeats in every build, so it starts no other program.
func TestRecordedHashes(t *testing.T) {
	t.Parallel()
	lines := make([]string, len(scenes))
	for i, s := range scenes {
		l, totals := s.start(t, nil), fnv.New64a()
		l.step(s.steps)
		last := observe(l.World)
		_, _ = io.WriteString(totals, fmt.Sprint(last.hits, last.stats))
		lines[i] = fmt.Sprintf("%s %016x %016x", s.name, last.hash, totals.Sum64())
	}
	slices.Sort(lines)
	if *update {
		if err := os.WriteFile(hashFile, []byte(strings.Join(lines, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	text, err := os.ReadFile(hashFile)
	if err != nil {
		t.Fatal(err)
	}
	recorded := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(text), "\r", "")), "\n")
	for _, line := range lines {
		if !slices.Contains(recorded, line) {
			t.Errorf("%s lacks %q (scene, state, totals and hits); if the change is meant, run with -update", hashFile, line)
		}
	}
	if len(recorded) != len(lines) {
		t.Errorf("%s has %d scenes, want %d", hashFile, len(recorded), len(lines))
	}
}
