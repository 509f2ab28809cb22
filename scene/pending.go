package scene

import (
	"errors"

	"github.com/mote-engine/mote"
)

type node struct{}

// Error is one fault in a scene.
type Error struct{ error }

// Load reads a scene file or a built-in scene.
func Load(string, ...string) (*Scene, error) { return nil, errors.New("the parser is being written") }

// Build makes the world.
func (s *Scene) Build() (*mote.World, error) { return mote.NewWorld(s.Config) }
