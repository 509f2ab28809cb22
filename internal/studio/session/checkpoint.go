package session

import (
	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/studio/bundle"
)

// A checkpoint is the world as the page keeps it while it is paused, so that a reload goes on from there.
type checkpoint struct {
	Steps int64 `json:"steps"`
	// World is a byte that tells whether it was touched, and a snapshot. It is nil if the world is too large to keep.
	World []byte `json:"world"`
}

func (sim *simulation) checkpoint() (checkpoint, error) {
	if sim.snapshotSize() > bundle.MaxBytes || sim.tool.Kind != "" {
		return checkpoint{}, nil
	}
	var state mote.Snapshot
	sim.world.Save(&state)
	data, err := state.MarshalBinary()
	var touched byte
	if sim.touched {
		touched = 1
	}
	return checkpoint{Steps: sim.world.Steps(), World: append([]byte{touched}, data...)}, err
}

// resume takes a world that was just built to a checkpoint of the same scene.
func (sim *simulation) resume(world []byte) error {
	var state mote.Snapshot
	if err := state.UnmarshalBinary(world[1:]); err != nil {
		return err
	}
	if err := sim.world.Restore(&state); err != nil {
		return err
	}
	sim.parts = partsOf(sim.world, nil)
	sim.parts.bodies = survivorsOf(sim.world.Bodies(), sim.scene.Bodies)
	sim.parts.joints = survivorsOf(sim.world.Joints(), sim.scene.Joints)
	sim.parts.placements = len(sim.scene.Particles)
	if err := sim.applyScene(sim.scene); err != nil {
		return err
	}
	sim.touched = world[0] != 0
	sim.builder.ClearHistory()
	return nil
}
