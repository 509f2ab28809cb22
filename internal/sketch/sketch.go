// Package sketch lets the studio and ebitenmote use a renderer's choices of framing, colour and
// form while a graphics card draws the pixels, without making them part of the public API.
package sketch

import (
	"context"
	"image"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/raster"
	"github.com/mote-engine/mote/internal/scenery"
)

// Of returns the Artist of a *render.Renderer, which must not be used otherwise afterwards.
// An earlier Artist, if not nil, hands on its survey, and if the world is the same, its trails.
// Package render sets this as it starts, since it cannot be imported from here.
var Of func(renderer any, earlier Artist) Artist

// Artist decides how one world looks.
type Artist interface {
	// Survey steps a copy of the world to frame it, for so many steps or until ctx ends.
	Survey(ctx context.Context, steps int64)
	// Home returns the framing of a picture of that size.
	Home(width, height int) Framing
	// Track is called after every step, for trails.
	Track()
	// Remember is called before a step that will be shown part of the way.
	Remember()
	// Forget is called when the world has jumped in time.
	Forget()
	// Follow stands in for the last three, in a game that steps the world as it likes. It is called before each Trace, which then
	// shows only the materials named, or all if none is. Its error is a name that is unknown, or a texture that had to be left out.
	Follow(only []mote.MaterialName) error
	// Stage returns the scenery as it stands.
	Stage() scenery.Stage
	// Swatches returns one for each material if the world is flat, and every
	// particle a ball that is drawn as a plain disc of its own radius. Otherwise it is nil.
	Swatches() []Swatch
	// Trace hands tap the particles and their trails as they were lag seconds ago.
	Trace(cam *camera.Camera, lag float64, tap raster.Tap)
	// Picture draws the world in software.
	Picture(f Framing) (*image.NRGBA, error)
}

// Swatch is how a material of plain discs looks.
type Swatch struct {
	Style           *raster.Style
	Color, HitColor raster.Color
}
