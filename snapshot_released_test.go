package mote

import (
	"os"
	"testing"

	"github.com/mote-engine/mote/internal/format/snapfile"
)

// The files in testdata stand for what users have stored. Never write one again: add another beside it.

func TestAStoredExperimentStillOpens(t *testing.T) {
	w := sure(worldFrom(sure(os.ReadFile("testdata/snapshot-1.mote"))))
	if w.Steps() != 30 || w.Hash() != 0x281a56c9a02dcce3 || len(w.sim.Materials) != 4 || len(w.sim.Colliders.Entries) != 4 || len(w.sim.Emitters.Entries) != 2 {
		t.Errorf("step %d, hash %#x", w.Steps(), w.Hash())
	}
	stepOn(t, w, 10)
}

func TestAStoredGameStillOpens(t *testing.T) {
	w := sure(worldFrom(sure(os.ReadFile("testdata/game-1.mote"))))
	var tags, spawned uint64
	for batch := range w.Particles() {
		for _, tag := range batch.Tag {
			tags += tag
		}
	}
	for range w.Effects() {
		spawned++
	}
	if w.Steps() != 12 || w.Hash() != 0x7a0663cc48774b82 || tags != 29183 || spawned != 1 {
		t.Errorf("step %d, hash %#x, tags that add up to %d, %d spawnings", w.Steps(), w.Hash(), tags, spawned)
	}
	if saved := w.sim.Save(); len(saved.Bursts) == 0 || len(saved.Occupants) == 0 || saved.Remainder == 0 {
		t.Errorf("%d waiting bursts, %d occupants of zones, a remainder of %v", len(saved.Bursts), len(saved.Occupants), saved.Remainder)
	}
	stepOn(t, w, 10)
}

// The file has a value under every key, though it is no possible world.
func TestNoStoredKeyIsDropped(t *testing.T) {
	file := sure(os.ReadFile("testdata/every-key-1.mote"))
	var read savedWorld
	sure(0, snapfile.Read(file, read.section()))
	if again := snapfile.Append(nil, read.section()); len(again) != len(file) {
		t.Errorf("%d bytes came back as %d", len(file), len(again))
	}
}
