package frame

import (
	"encoding/binary"

	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/raster"
)

const (
	// A stroke is two centres with radii; its colour; and as float16, the opacity
	// at each end, 1 if it is additive, and a gap.
	strokeBytes = 48
	// maxStrokes bounds a frame. Trails past it are left out.
	maxStrokes = 400_000
)

// A tracer turns the renderer's sprites and lines back from pixels into the world,
// so that the page can move its camera without waiting for a frame.
type tracer struct {
	cam     *camera.Camera
	styles  *styles
	wires   bool // the lines are edges of the scenery
	glows   bool
	out     []byte // The frame, which the sprites go straight into.
	sprites int
	back    []byte
	front   []byte
	drops   [raster.Phases][]byte
	// coverage adds up the parts of the picture that the particles cover.
	coverage float64
}

func (t *tracer) begin(out []byte, cam *camera.Camera) {
	t.cam = cam
	t.wires = false
	t.glows = false
	t.out, t.sprites = out, 0
	t.back, t.front = t.back[:0], t.front[:0]
	t.coverage = 0
}

// covered returns the part of the picture that a rectangle of so many pixels can cover.
func covered(cam *camera.Camera, length, width float32) float64 {
	return min(float64(length*width)/float64(cam.Width*cam.Height), 1)
}

// near reports whether a point is in the picture, or could be after a quick pan.
func (t *tracer) near(x, y, radius float32) bool {
	width, height := float32(t.cam.Width), float32(t.cam.Height)
	return x+radius > -width/2 && x-radius < 1.5*width && y+radius > -height/2 && y-radius < 1.5*height
}

// unproject returns the place in the world of a point of the picture, and the length of a pixel there.
func unproject(c *camera.Camera, x, y, depth float32) (at fmath.Vec, perPixel float64) {
	at, perPixel = c.Center, 1/c.Scale
	if c.Distance > 0 {
		at = at.AddScaled(c.Forward, float64(depth)-c.Distance)
		perPixel = perPixel * float64(depth) / c.Distance
	}
	return at.AddScaled(c.Right, (float64(x)-float64(c.Width)/2)*perPixel).AddScaled(c.Up, (float64(c.Height)/2-float64(y))*perPixel), perPixel
}

func (t *tracer) appendBall(out []byte, x, y, depth, radius float32) []byte {
	at, perPixel := unproject(t.cam, x, y, depth)
	out = appendFloat(appendFloat(out, float32(at.X)), float32(at.Y))
	return appendFloat(appendFloat(out, float32(at.Z)), radius*float32(perPixel))
}

// Sprites appends a record of 32 bytes for each: its centre and radius in the world as four float32; its linear
// colour as four float16; its heading as two int16; its opacity as a float16; and its style.
func (t *tracer) Sprites(sprites []raster.Sprite) {
	out := t.out
	for n := range sprites {
		s := &sprites[n]
		if !t.near(s.X, s.Y, s.Radius) {
			continue
		}
		t.sprites++
		t.glows = t.glows || s.Style.Additive
		t.coverage += covered(t.cam, 2*s.Radius, 2*s.Radius)
		out = binary.LittleEndian.AppendUint64(t.appendBall(out, s.X, s.Y, s.Depth, s.Radius), halves(s.Color))
		out = binary.LittleEndian.AppendUint64(out, signed(s.Cos)|signed(s.Sin)<<16|half(s.Opacity)<<32|uint64(t.styles.index(s.Style))<<48)
	}
	t.out = out
}

func (t *tracer) Line(points []raster.Point, c raster.Color, additive bool) {
	var flag uint64
	if additive {
		flag, t.glows = half(1), true
	}
	for i := 1; i < len(points); i++ {
		from, to, list := &points[i-1], &points[i], &t.back
		if t.wires && float64(from.Depth) < t.cam.Distance {
			list = &t.front
		}
		if !t.wires && (len(t.back) >= maxStrokes*strokeBytes || !t.near(from.X, from.Y, 0) && !t.near(to.X, to.Y, 0)) {
			continue
		}
		width := from.Radius + to.Radius
		t.coverage += covered(t.cam, max(to.X-from.X, from.X-to.X, to.Y-from.Y, from.Y-to.Y)+width, width)
		out := t.appendBall(t.appendBall(*list, from.X, from.Y, from.Depth, from.Radius), to.X, to.Y, to.Depth, to.Radius)
		out = binary.LittleEndian.AppendUint64(out, halves(c))
		*list = binary.LittleEndian.AppendUint64(out, half(from.Opacity)|half(to.Opacity)<<16|flag<<32)
	}
}

func (t *tracer) finish(c *Contents) []byte {
	c.Sprites, c.Glows = t.sprites, t.glows
	c.Strokes, c.Front = (len(t.back)+len(t.front))/strokeBytes, len(t.front)/strokeBytes
	out := t.out
	t.out = nil
	return append(append(out, t.back...), t.front...)
}
