// Package scene reads scene files, which describe a world in YAML or JSON.
//
//	s, err := scene.Load("gas.yaml")
//	...
//	world, err := s.Build()
package scene

import (
	"cmp"
	"math"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/format/yamltree"
	"github.com/mote-engine/mote/render/view"
)

//go:generate go run ./internal/gencomments internal/keys/comments.json .. ../render/view .
//go:generate go run ./internal/genreference ../docs/scenes.md

// Scene is the content of a scene file. Its fields may be changed before [Scene.Build].
// Its Files opens the files that it names, relative to the scene file.
type Scene struct {
	// Version is the version of the scene format.
	Version int `key:"version,positive" default:"1"`
	// Title is a name for people, in plain text.
	Title string `key:"title"`
	// Description is what the scene shows, in plain text.
	Description string `key:"description"`
	// Vars are named numbers, for use in arithmetic anywhere in the scene. They may use each other.
	Vars map[string]float64 `key:"vars"`
	// Duration is when a run or a render ends, in seconds, rounded to whole steps.
	Duration float64 `key:"duration" default:"10"`

	mote.Config

	// Materials are what particles are made of, each under its name.
	Materials []mote.Material `key:"materials,byName"`
	// Colliders are the obstacles.
	Colliders []mote.Collider `key:"colliders"`
	// Bodies are rigid solids that everything pushes. They exist before particles are placed.
	Bodies []mote.Body `key:"bodies"`
	// Joints tie bodies to each other, or to the world.
	Joints []mote.Joint `key:"joints"`
	// Forces are what acts on particles and bodies, besides gravity.
	Forces []mote.Force `key:"forces"`
	// Particles are what exists from time 0.
	Particles []mote.Placement `key:"particles"`
	// Emitters make particles as time passes.
	Emitters []mote.Emitter `key:"emitters"`
	// Zones are regions that remove particles, change their material or measure them.
	Zones []mote.Zone `key:"zones"`
	// View is how pictures show the scene. Without it, the camera frames the whole scene.
	View view.View `key:"view"`

	source   *yamltree.Node // the file as written, to place errors in
	warnings []string
	origin   *Conversion // if it came from another tool's file

	// What a snapshot holds, and for one that was loaded, its world and name.
	text      string
	overrides []string
	assets    assets
	state     *mote.Snapshot
	stateName string
}

const (
	formatVersion   = 1
	defaultDuration = 10
	defaultStep     = 1.0 / 60
	maxSteps        = 1 << 53 // step numbers stay exact as float64
)

// Steps returns the duration in whole steps.
func (s *Scene) Steps() int64 {
	if steps := s.exactSteps(); steps > 0 {
		return int64(min(steps, maxSteps))
	}
	return 0
}

func (s *Scene) exactSteps() float64 { return math.Round(s.Duration / cmp.Or(s.Step, defaultStep)) }
