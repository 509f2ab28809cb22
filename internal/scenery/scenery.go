// Package scenery draws what particles move among: the background, the bounds and the colliders.
package scenery

import (
	"image/color"
	"math"

	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/paint"
	"github.com/mote-engine/mote/internal/raster"
)

// Scenery is everything in a picture but the particles.
type Scenery struct {
	// Background runs from top to bottom. If it is empty, the picture is transparent.
	Background []color.NRGBA
	// Bounds is nil if there are none to draw.
	Bounds    *Bounds
	Colliders []Collider
}

// Bounds is the box that holds the world.
type Bounds struct {
	fmath.Box
	// Walls tells on which axes particles bounce.
	Walls [3]bool
	// Panel sets the inside off from the background, in two dimensions.
	Panel bool
}

// Collider is a shape where it stands now, and its colour.
type Collider struct {
	Shape collide.Shape
	// Color is nil for the default.
	Color *color.NRGBA
}

// The default colours: cool and dim, to leave the eye to the particles.
var (
	// Night is the background.
	Night      = color.NRGBA{0x0a, 0x0d, 0x16, 0xff}
	panelColor = raster.Linear(color.NRGBA{0x10, 0x15, 0x23, 0xff})
	wallColor  = raster.Linear(color.NRGBA{0x4a, 0x5a, 0x7d, 0xff})
	fillColor  = raster.Linear(color.NRGBA{0x25, 0x2f, 0x48, 0xff})
	lineColor  = raster.Linear(color.NRGBA{0x8d, 0xa2, 0xcc, 0xff})
	solidColor = raster.Linear(color.NRGBA{0x56, 0x65, 0x88, 0xff})
	floorColor = raster.Linear(color.NRGBA{0x1c, 0x24, 0x38, 0xff})
)

// colorOr returns the collider's own colour, or else fallback.
func (p *Collider) colorOr(fallback raster.Color) raster.Color {
	if p.Color == nil {
		return fallback
	}
	return raster.Linear(*p.Color)
}

// Hidden reports whether the collider's colour is wholly transparent.
func (p *Collider) Hidden() bool { return p.Color != nil && p.Color.A == 0 }

// Draw fills a backdrop with the scenery as the camera sees it.
func (s *Scenery) Draw(to *raster.Backdrop, cam *camera.Camera, threads int) {
	if to.Color == nil {
		to.Color = make([]raster.Color, cam.Width*cam.Height)
	}
	var drawBand func(rows *rows)
	if cam.Distance == 0 {
		drawBand = s.figures(cam).draw
	} else if space := s.newRayCaster(cam); len(space.bodies) > 0 {
		if to.Solid == nil {
			to.Solid = make([]raster.Solid, len(to.Color))
		}
		drawBand = space.draw
	} else {
		to.Solid = nil
	}
	workers := make([]rows, threads)
	raster.Parallel(threads, raster.Bands(cam.Height), func(worker, band int) {
		r := &workers[worker]
		r.width = cam.Width
		r.top = band * raster.BandRows
		r.bottom = min((band+1)*raster.BandRows, cam.Height)
		r.Backdrop = to
		for y := r.top; y < r.bottom; y++ {
			row, c := to.Color[y*r.width:][:r.width], s.backgroundAt(float64(y)/float64(max(cam.Height-1, 1)))
			for x := range row {
				row[x] = c
			}
		}
		if drawBand != nil {
			drawBand(r)
		}
	})
}

func (s *Scenery) backgroundAt(down float64) raster.Color {
	if len(s.Background) == 0 {
		return raster.Color{}
	}
	return raster.Linear(paint.Gradient(s.Background, down)).Over(raster.Linear(Night))
}

// rows is one worker's band of the backdrop, and its scratch space.
type rows struct {
	*raster.Backdrop
	width, top, bottom int

	distance  []float64
	crossings [raster.BandRows][]float64
	corners   []raySample
	bodies    []*body
}

func (r *rows) paint(x, y int, c raster.Color) {
	r.Color[y*r.width+x] = c.Over(r.Color[y*r.width+x])
}

// pixels returns the pixels that lo to hi touches, kept within first to end.
func pixels(lo, hi float64, first, end int) (int, int) {
	limit := func(v float64) int { return int(fmath.Clamp(v, float64(first), float64(end))) }
	return limit(math.Floor(lo)), limit(math.Ceil(hi))
}

func unit(v float64) float32 { return float32(fmath.Clamp(v, 0, 1)) }

// LineRadius returns half the width of a line, in pixels. It grows with the picture.
func LineRadius(cam *camera.Camera) float64 {
	return max(0.7, float64(min(cam.Width, cam.Height))/720)
}

// Corners returns the eight corners of a box. Bit 0 of the index picks the side along x, and so on.
func Corners(box fmath.Box) (corners [8]fmath.Vec) {
	sides := [2]fmath.Vec{box.Min, box.Max}
	for i := range corners {
		corners[i] = fmath.Vec{X: sides[i&1].X, Y: sides[i>>1&1].Y, Z: sides[i>>2].Z}
	}
	return corners
}

// boxCorners returns the corners of a shape that is a box.
func boxCorners(s *collide.Shape) [8]fmath.Vec {
	corners := Corners(fmath.Box{Min: s.Half.Neg(), Max: s.Half})
	for i, local := range corners {
		corners[i] = s.Center.Add(s.Direction(local))
	}
	return corners
}
