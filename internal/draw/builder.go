// Package draw decides how a world looks: its framing, its scenery, and the colour, form and place of every
// particle.
//
// A [Builder] writes that into a draw list of sprites, lines and drops, and a mesh of triangles for its bodies and bonds.
// Package software rasterizes the list for
// files. The studio and ebitenmote receive it through a [raster.Sink], and hand it to a graphics card. The package
// reads particles through the public API, and the compiled shapes of colliders from package sim.
package draw

import (
	"fmt"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/raster"
	"github.com/mote-engine/mote/internal/tessellate"
	"github.com/mote-engine/mote/render/view"
)

// Options is what a picture shows besides the world.
type Options struct {
	View view.View
	// Width and Height are in pixels. A caller that frames with [Builder.Home] leaves them out.
	Width, Height int
	Transparent   bool // leaves out the background
	ShowDrops     bool // draws liquids as their particles, whatever the view says
	LightOnTop    bool // has Trace put additive particles after all others
}

const (
	defaultYaw, defaultPitch = 30, 18
	defaultFOV               = 35
	maxLength                = 1e15              // as in the engine
	maxScale                 = maxLength * 16384 // pixels in a world unit
)

// Builder makes the draw lists of one world. Like its world, it must not be used from two goroutines at once.
type Builder struct {
	options Options
	config  mote.Config
	// The first holds what the latest camera saw.
	scenery, wholeScenery sceneryCache
	looks                 looks
	bodies                bodyLooks
	bonds                 bondIndex
	// framing is the camera before any orbit, and camera is the camera of the latest frame.
	framing, camera camera.Camera
	main            trackedWorld
	loop            *loop // nil unless CloseLoop made one
	chunks          chunkList
	projectors      []projector // One for each thread.
	liquidProjector liquidProjector
	mesher          mesher
	bonded          []ballPlace
	bondedBlock     block
	points          []tessellate.Point // Those of one mesh of bonds.

	traced    raster.List // Trace fills this list.
	queue     spriteQueue
	flattener flattener
	survey    survey // Survey fills it, and Home reads it.
	// followed is the world's time at the last call of Follow, and recent is the survey that the call took.
	followed *float64
	recent   survey
}

// New returns a builder that has not framed the world yet. A bad view or texture is returned as [mote.FieldError].
func New(world *mote.World, options Options) (*Builder, error) {
	r := &Builder{options: options, config: world.Config(), main: trackedWorld{world: world}}
	if err := options.View.Check(r.config.Dimensions); err != nil {
		return nil, err
	}
	return r, r.updateLooks()
}

// Options returns the builder's options, with the present size of its picture.
func (r *Builder) Options() Options { return r.options }

// Camera returns the camera of the latest frame, or of the first if none has been drawn.
func (r *Builder) Camera() *camera.Camera { return &r.camera }

// Track notes where the particles with trails are, and how far balls have turned. It is called after every step.
func (r *Builder) Track() {
	for _, l := range r.worlds() {
		l.track(r.looks.all)
	}
}

// SavePositions keeps the positions from before a step, so that a frame can be interpolated within it.
func (r *Builder) SavePositions() {
	for _, l := range r.worlds() {
		l.previous.take(l, everyMaterial)
	}
}

// ClearHistory drops the trails and orientations. Call it when the world has jumped in time.
func (r *Builder) ClearHistory() {
	r.main = trackedWorld{world: r.main.world, interpolated: r.main.interpolated}
	r.Track()
}

// Fill adds the world as it was lag seconds ago, which is less than a step, to a list for each thread.
// It fails only if a material or a body that was added since has a bad texture.
func (r *Builder) Fill(lists []raster.List, lag float64) error {
	if err := r.updateLooks(); err != nil {
		return err
	}
	now := r.main.world.Time() - lag
	r.aim(now)
	r.VisibleScenery(&r.camera)
	lists[0].Mesh = r.Mesh(&r.camera, lag, AllLayers, false)
	lists[0].Unordered = r.loop != nil // Each list has a share of two worlds.
	r.addParticles(lists, &r.main, lag, r.loop.fading(false, now, lag))
	if r.loop != nil && !r.loop.exhausted {
		r.loop.exhausted = r.addParticles(lists, &r.loop.ahead, lag, r.loop.fading(true, now, lag)) == 0
	}
	if r.config.Dimensions == 3 {
		r.scenery.AddWires(&lists[0], &r.camera, wireKey)
	}
	return nil
}

func badValue(key, format string, args ...any) error {
	return &mote.FieldError{Key: key, Problem: fmt.Sprintf(format, args...)}
}

func valueOr[T any](optional *T, fallback T) T {
	if optional == nil {
		return fallback
	}
	return *optional
}
