package ebitenmote

import (
	"errors"
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/draw"
	"github.com/mote-engine/mote/render/view"
)

// Options says how to draw a world. The zero value is useful.
type Options struct {
	_ struct{}

	// View is a scene's view. Drawing follows its Background, Bloom, HideBounds
	// and ShowParticles; [Renderer.Frame] follows the rest, but for Orbit.
	View view.View
}

// Renderer draws one world. It only reads the world, and notices by itself when that is
// stepped, changed or restored. Like its world, it must not be used from two goroutines at once.
type Renderer struct {
	// Camera may be set or changed at any time. While it is nil, a world unit is a
	// pixel, and the origin is the top left corner if y is down, or else the bottom
	// left. A world of three dimensions has no such default, and starts with [Renderer.Frame]'s.
	Camera *Camera

	world      *mote.World
	config     mote.Config
	bloom      float32
	builder    *draw.Builder
	compositor *compositor
	backdrop   backdrop
	// unread is the textures that have been set since the last frame.
	unread map[mote.MaterialName]image.Image
	// bounds is the rectangle of the latest image.
	bounds image.Rectangle
	err    error
}

// New returns a renderer of a world. It may be called before the game starts.
// Bad options and textures are returned as [mote.FieldError].
func New(world *mote.World, options Options) (*Renderer, error) {
	if world == nil {
		return nil, errors.New("ebitenmote: the world is nil")
	}
	r := &Renderer{world: world, config: world.Config(), bloom: 1, unread: map[mote.MaterialName]image.Image{}}
	if bloom := options.View.Bloom; bloom != nil {
		r.bloom = float32(*bloom)
	}
	builder, err := draw.New(world, draw.Options{View: options.View, ShowDrops: r.config.Dimensions == 3, LightOnTop: true})
	if err != nil {
		return nil, err
	}
	shaders, err := compiled()
	if err != nil {
		return nil, err
	}
	r.builder, r.compositor = builder, newCompositor(shaders)
	r.note(r.builder.Follow(nil, nil))
	return r, nil
}

// Draw draws the particles, the bonds, the bodies and the joints over what an image holds. After [mote.World.Advance],
// it shows them between two steps, so that they move evenly at any frame rate.
//
// If materials are named, it draws their particles and bonds alone: one call can go behind a game's sprites, and another in front.
//
// In three dimensions, bodies and bonds are drawn on the CPU, and hide the particles of the same call whose centres are behind them.
func (r *Renderer) Draw(screen *ebiten.Image, only ...mote.MaterialName) {
	layers := draw.AllLayers
	if len(only) > 0 {
		layers = draw.BondLayer
	}
	r.drawLayers(screen, layers, only)
}

// DrawBodies draws the bodies and the joints alone, for a game that names the materials in its calls of Draw.
func (r *Renderer) DrawBodies(screen *ebiten.Image) { r.drawLayers(screen, draw.BodyLayer, nil) }

func (r *Renderer) drawLayers(screen *ebiten.Image, layers draw.Layers, only []mote.MaterialName) {
	cam, ok := r.begin(screen)
	if !ok {
		return
	}
	r.readTextures()
	r.note(r.builder.Follow(&cam, only))
	r.compositor.reset(&cam, r.bounds.Size(), r.backdrop.solid(&cam))
	r.compositor.addMesh(r.builder.Mesh(&cam, 0, layers, false))
	if layers != draw.BodyLayer {
		r.builder.Trace(&cam, 0, r.compositor)
	}
	r.compositor.composite(screen, r.bloom)
}

// DrawScenery fills an image with the background, and draws the bounds and the colliders.
// Call it before Draw. A game that has art for its level has no need of it.
//
// In three dimensions it works on the CPU, whenever the camera or a collider has
// moved, and Draw then leaves out the particles whose centres the scenery hides.
func (r *Renderer) DrawScenery(screen *ebiten.Image) { r.drawScenery(screen, true) }

// DrawColliders is DrawScenery without the background: it draws over a game's own, to show where the walls really are.
func (r *Renderer) DrawColliders(screen *ebiten.Image) { r.drawScenery(screen, false) }

// Err returns the first thing that went wrong in drawing, or nil. Drawing carries on as well as it can: a material or a body that
// was added with an unreadable texture is drawn without it, and a camera that is not finite shows nothing.
func (r *Renderer) Err() error { return r.err }

func (r *Renderer) note(err error) {
	if r.err == nil && err != nil {
		r.err = fmt.Errorf("ebitenmote: %w", err)
	}
}
