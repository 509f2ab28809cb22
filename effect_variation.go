package mote

import (
	"image/color"
	"slices"

	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/sim"
)

// Variation is how one spawning differs from its effect. It lasts through changes of material, and is handed
// to the particles that actions spawn. The zero value changes nothing.
type Variation struct {
	_ struct{}

	// Tint multiplies its particles' colours, and their opacity. The zero value stands for white.
	Tint color.NRGBA
	// Scale multiplies its lengths and speeds, and the sizes of its particles but for those of liquids. Times stay,
	// and so do gravity and the forces that all spawnings share. It is from 1/1000 to 1000, and 0 means 1.
	Scale float64
}

const maxVariationScale = 1000

// variedEffect returns the effect that spawnings at a scale are instances of. It is nil if the checker has complained.
func (w *World) variedEffect(check checker, f *sim.Effect, scale float32) *sim.Effect {
	if scale == 0 || scale == 1 {
		return f
	}
	if !(scale >= 1.0/maxVariationScale && scale <= maxVariationScale) {
		check.fail("scale", "%v is out of range; use from 1/%d to %[2]d", scale, maxVariationScale)
		return nil
	}
	s := newScaler(float64(scale), w.config.Dimensions)
	saved := *givenEffect(f)
	saved.Emitters = mapped(saved.Emitters, s.emitter)
	saved.Forces = mapped(saved.Forces, s.force)
	saved.Origin = s.vec(saved.Origin)
	varied := w.compileEffect(check, saved, nil, slices.Index(w.sim.Effects, f))
	if check.err() != nil {
		return nil
	}
	return varied
}

// points returns about how many points the shapes of an effect have.
func (e *savedEffect) points() (n int) {
	count := func(shape Shape) {
		switch s := shape.(type) {
		case Polyline:
			n += len(s)
		case Polygon:
			n += len(s)
		case Mesh:
			n += len(s.Vertices) + len(s.Indices)
		case Grid:
			for _, row := range s.Rows {
				n += len(row)
			}
		}
	}
	for i := range e.Emitters {
		count(e.Emitters[i].In)
	}
	for i := range e.Forces {
		count(e.Forces[i].In)
		if follow := e.Forces[i].Follow; follow != nil {
			count(follow.Grid)
		}
	}
	return n
}

// Varied reports whether any of the batch may have a tint or a scale, from a [Variation].
func (b *Batch) Varied() bool { return b.tint != nil }

// Tint returns the colour that multiplies that of row i. It is white for most.
func (b *Batch) Tint(i int) color.NRGBA {
	if b.tint == nil {
		return particles.UnpackTint(0)
	}
	return particles.UnpackTint(b.tint[i])
}

// Scale returns the number that multiplies the Size of row i's [Look]. Its Radius has been multiplied already.
func (b *Batch) Scale(i int) float32 {
	if b.scale == nil || b.scale[i] == 0 {
		return 1
	}
	return b.scale[i]
}
