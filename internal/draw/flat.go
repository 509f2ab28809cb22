package draw

import (
	"slices"

	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/raster"
)

// FlatBalls is the short form of a draw list, for a 2D world of balls: a few columns, in drawing order and in world units.
type FlatBalls struct {
	X, Y, Radius []float32
	// Cos and Sin are as in [raster.Sprite]. They are empty if all are upright.
	Cos, Sin []float32
	// Swatch holds places in Swatches.
	Swatch   []uint16
	Swatches []Swatch
}

// A Swatch is a style and a colour, as in [raster.Sprite].
type Swatch struct {
	Style   *raster.Style
	Color   raster.Color
	Opacity float32
}

// maxSwatches keeps the table small beside the columns of a crowd.
const maxSwatches = 1 << 14

// OneRadius reports whether all have the same radius. There must be some.
func (f *FlatBalls) OneRadius() bool { return allEqual(f.Radius) }

// A flattener makes FlatBalls. It keeps its memory from frame to frame.
type flattener struct {
	FlatBalls
	firstSwatch []int // of each material
	order       sorter
	rows        []int32
	spare       []float32
	spareSwatch []uint16
}

// Flatten can stand in for [Builder.Trace] with no lag. It returns nil if the world has more to show than FlatBalls can
// hold: other particles, trails, marks, or colours that no table has. The next call overwrites the result.
func (r *Builder) Flatten(cam *camera.Camera) *FlatBalls {
	tabled := func(l look) bool { return l.ball && l.Trail == 0 && !l.fades() }
	if r.config.Dimensions != 2 || slices.ContainsFunc(r.looks.all, func(l look) bool { return !tabled(l) }) {
		return nil
	}
	r.camera = *cam
	r.listChunks(&r.main, &viewport{})
	chunks, f := r.chunks.sprites, &r.flattener
	if len(chunks) == 0 || slices.ContainsFunc(chunks, func(c chunk) bool { return !c.keepsToPalette() || c.marked() }) || !f.listSwatches(r.looks.all) {
		return nil
	}
	f.fill(r.soleProjector(r.newShot(&r.main, 0)), chunks)
	// Balls do not overlap, unless they pass through each other or are drawn as more than they are.
	overlaps := func(l look) bool { return l.sensor || len(l.Size) > 0 || l.textured() }
	if slices.ContainsFunc(r.looks.all, overlaps) && orderShows(chunks) {
		f.sort(chunks)
	}
	return &f.FlatBalls
}

// listSwatches lists each style of each look in each of its colours, and reports whether they are few enough.
func (f *flattener) listSwatches(looks []look) bool {
	f.Swatches, f.firstSwatch = f.Swatches[:0], f.firstSwatch[:0]
	for i := range looks {
		look, opacity := &looks[i], looks[i].steadyOpacity()
		if len(f.Swatches)+len(look.styles)*len(look.palette) > maxSwatches {
			return false
		}
		f.firstSwatch = append(f.firstSwatch, len(f.Swatches))
		for variant := range look.styles {
			for _, c := range look.palette {
				f.Swatches = append(f.Swatches, Swatch{&look.styles[variant], c.Fade(opacity).Shade(float32(look.Brightness)), opacity})
			}
		}
	}
	return true
}

func (f *flattener) fill(p *projector, chunks []chunk) {
	f.X, f.Y, f.Radius = f.X[:0], f.Y[:0], f.Radius[:0]
	f.Cos, f.Sin = f.Cos[:0], f.Sin[:0]
	f.Swatch = f.Swatch[:0]
	anyTurns := slices.ContainsFunc(chunks, func(c chunk) bool { return c.turns() })
	for _, c := range chunks {
		k := &p.block
		k.load(c)
		f.X, f.Y = c.appendRows(f.X, c.batch.X), c.appendRows(f.Y, c.batch.Y)
		f.Radius = append(f.Radius, k.radii()...)
		picks := k.picks()
		if len(c.look.styles) > 1 {
			for n, variant := range k.variants(p.now, 0) {
				picks[n] += variant * int32(len(c.look.palette))
			}
		}
		f.Swatch = appendSwatches(f.Swatch, picks, f.firstSwatch[c.look.index])
		for n := 0; anyTurns && n < len(c.rows); n++ {
			cos, sin := p.heading(n)
			f.Cos, f.Sin = append(f.Cos, cos), append(f.Sin, sin)
		}
	}
}

// appendSwatches appends some places that count from the swatch first.
func appendSwatches(swatches []uint16, places []int32, first int) []uint16 {
	swatches = slices.Grow(swatches, len(places))
	added := swatches[len(swatches):cap(swatches)][:len(places)]
	for n, place := range places {
		added[n] = uint16(first + int(place))
	}
	return swatches[:len(swatches)+len(places)]
}

// sort puts the columns in the order that Trace has.
func (f *flattener) sort(chunks []chunk) {
	f.order.reset()
	var all fading
	for _, c := range chunks {
		for _, i := range c.rows {
			f.order.add(all.key2D(c.look.index, c.batch.ID[i]), int32(len(f.order.items)))
		}
	}
	f.rows = particles.Resize(f.rows, len(f.X))
	f.spareSwatch = particles.Resize(f.spareSwatch, len(f.X))
	for n, item := range f.order.sorted() {
		f.rows[n] = item.index
		f.spareSwatch[n] = f.Swatch[item.index]
	}
	f.Swatch, f.spareSwatch = f.spareSwatch, f.Swatch
	for _, column := range [...]*[]float32{&f.X, &f.Y, &f.Radius, &f.Cos, &f.Sin} {
		if len(*column) > 0 {
			f.spare = particles.Resize(f.spare, len(f.rows))
			kernels.Gather(f.spare, *column, f.rows)
			*column, f.spare = f.spare, *column
		}
	}
}
