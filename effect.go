package mote

import (
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/pose"
)

// An effect is an Effect as a world holds it. It never changes, so copies of the world share it.
type effect struct {
	frame  pose.Pose        // takes its origin to the world's, and its y to the world's way up
	forces [][]motion.Force // that go with each emitter, as if spawned at time 0
}

// placed returns the pose of an effect's parts when the effect is at a pose. Without an effect, that is the same.
func (f *effect) placed(at pose.Pose) pose.Pose {
	if f == nil {
		return at
	}
	return at.After(&f.frame)
}
