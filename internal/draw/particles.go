package draw

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/paint"
	"github.com/mote-engine/mote/internal/raster"
)

// A chunk is some rows of a batch: one thread's share of a small piece of the work.
type chunk struct {
	batch      *mote.Batch
	first, end int
}

const (
	chunkRows   = 2048
	pointRadius = 1 // pixels
	// faintest is the opacity below which a particle changes no pixel.
	faintest = 1e-5
)

// A projector turns particles into the sprites and lines of one list.
type projector struct {
	*trackedWorld
	list    *raster.List
	camera  *camera.Camera
	looks   []look
	view    viewport
	shaders ShaderSink // nil unless a game draws
	fading  fading
	// The picture shows the time now, which is lag seconds before the world's.
	now, lag float64
	step     float64
	// jump is the least move along each axis that can only be a wrap round the bounds.
	jump   fmath.Vec
	points []raster.Point
}

func (r *Builder) newProjector(l *trackedWorld, lag float64) projector {
	return projector{
		trackedWorld: l, camera: &r.camera, looks: r.looks.all,
		now: l.time() - lag, lag: lag, step: r.config.Step, jump: wrapJump(r.config.Bounds),
	}
}

// addParticles lists a world's particles, with a thread for each list, and returns how many the fading lets show.
func (r *Builder) addParticles(lists []raster.List, l *trackedWorld, lag float64, f fading) int64 {
	first := r.newProjector(l, lag)
	first.list = &lists[0]
	first.fading = f
	first.shaders, _ = lists[0].Sink.(ShaderSink)
	// A loop counts the particles that are left, and a frame between steps shows them where they no longer are.
	if r.loop == nil && lag == 0 {
		first.view = l.newViewport(&r.camera, r.looks.all)
	}
	r.listRows(&first)
	var total atomic.Int64
	if len(r.drops) > 0 {
		total.Add(r.addLiquids(first))
	}
	// Shares are fixed, so that each list's memory settles at its part of the whole.
	raster.Parallel(len(lists), min(len(lists), len(r.chunks)), func(_, share int) {
		p := first
		p.list = &lists[share]
		var shown int64
		for n := share; n < len(r.chunks); n += len(lists) {
			c := r.chunks[n]
			for i := c.first; i < c.end; i++ {
				look := &p.looks[c.batch.Material[i]]
				if r.merges(look) || !p.view.shows(c.batch, i, look) || r.covered(c.batch.ID[i], look) {
					continue
				}
				if weight := p.fading.weight(c.batch, i, look); weight > 0 {
					p.add(c.batch, i, weight)
					shown++
				}
			}
		}
		total.Add(shown)
	})
	return total.Load()
}

// listRows lists the rows that may show: the drops of liquids one by one, and the others in chunks.
func (r *Builder) listRows(p *projector) {
	r.chunks = r.chunks[:0]
	r.drops = r.drops[:0]
	r.dropRadius = 0
	anyMerge := slices.ContainsFunc(p.looks, func(l look) bool { return r.merges(&l) })
	for batch := range p.particles() {
		if r.merges(&p.looks[batch.Material[0]]) {
			r.dropRadius = max(r.dropRadius, batch.Radius[0])
		}
		for first, end := range p.view.blocks(&batch) {
			if !anyMerge || r.listDrops(p, chunk{&batch, first, end}) {
				r.listChunk(chunk{&batch, first, end})
			}
		}
	}
}

// listChunk adds some rows to the last chunk, if they follow it, and to further ones.
func (r *Builder) listChunk(c chunk) {
	if n := len(r.chunks) - 1; n >= 0 && r.chunks[n].batch == c.batch && r.chunks[n].end == c.first {
		c.first = r.chunks[n].first
		r.chunks = r.chunks[:n]
	}
	for first := c.first; first < c.end; first += chunkRows {
		r.chunks = append(r.chunks, chunk{c.batch, first, min(first+chunkRows, c.end)})
	}
}

func (p *projector) add(b *mote.Batch, i int, weight float64) {
	look := &p.looks[b.Material[i]]
	life := float64(b.Life(i))
	at := position(b, i)
	if p.lag > 0 {
		var born bool
		at, life, born = p.rewind(b, i)
		if !born {
			return
		}
	}
	x, y, depth, scale := p.camera.Project(at)
	if scale == 0 {
		return
	}
	radius := look.radius(b, i, life)
	var s raster.Sprite // filled field by field, since copying a literal stalls the processor
	s.Style = look.style(b.ID[i])
	if look.animated {
		s.Style = look.frame(b, i, life, p.now, p.lag)
	}
	s.X = float32(x)
	s.Y = float32(y)
	s.Radius = float32(radius * scale)
	s.Opacity = float32(weight * look.opacity(life) * p.nearFade(depth))
	if radius == 0 && len(look.Size) == 0 {
		s.Radius = pointRadius
		if !look.shaded {
			s.Style = &look.point
		}
	}
	s.Color = look.color(b, i, life).Fade(s.Opacity).Shade(float32(look.Brightness * p.fog(look, depth)))
	if s.Radius == 0 || s.Color.A < faintest && s.Style.Outline.A == 0 {
		return
	}
	if s.Style.Form == raster.Textured {
		s.Cos, s.Sin = p.heading(b, i, look, at, life)
	} else if look.marked.Marked && s.Radius > raster.SmallestMarked && hasOrientations(b) {
		p.mark(b, i, look, &s)
	}
	s.Key = p.fading.key2D(b.Material[i], b.ID[i])
	if p.camera.Distance > 0 {
		// Of two balls that do not overlap, the one with the shorter tangent from the eye is in front.
		eye := at.Sub(p.camera.Eye())
		s.Key = p.fading.key3D(math.Sqrt(max(eye.Dot(eye)-radius*radius, 0)), b.ID[i])
		s.Depth, s.DepthRadius = float32(depth), float32(max(radius, 2*pointRadius/scale))
	}
	if look.Trail > 0 {
		p.addTrail(b, i, at, &s)
	}
	if look.shaded {
		p.shaders.ShadedSprite(look.material.Name, s, float32(life), float32(paint.Vary(look.seed, b.ID[i], paint.Variant)))
		return
	}
	p.list.AddSprite(&s)
}

// rewind returns where row i was, and how far through its life, at the picture's time.
func (p *projector) rewind(b *mote.Batch, i int) (at fmath.Vec, life float64, born bool) {
	at, life = position(b, i), float64(b.Life(i))
	age := float64(b.Age(i))
	before, existed := p.previous.find(b.ID[i])
	const rounding = 1e-4 // of an age
	if !existed && p.looks[b.Material[i]].hasLifetime && age < p.lag*(1-rounding) {
		return at, 0, false
	}
	life *= max(1-p.lag/age, 0)
	if existed && !p.wrapped(before, at) {
		return at.AddScaled(before.Sub(at), p.lag/p.step), life, true
	}
	return at.AddScaled(velocity(b, i), -p.lag), life, true
}

// nearFade lets particles fade away as they reach the eye, instead of vanishing at once.
func (p *projector) nearFade(depth float64) float64 {
	if near := p.camera.Near(); depth < 4*near {
		return (depth - near) / (3 * near)
	}
	return 1
}

// fog dims solid particles with distance, which is what makes a cloud of them look deep.
func (p *projector) fog(look *look, depth float64) float64 {
	if !look.fogged {
		return 1
	}
	return fmath.Clamp(0.8-0.55*(depth-p.camera.Distance)/p.camera.Reach(), 0.25, 1)
}

// heading returns the direction, in the picture, of the right side of a sprite.
func (p *projector) heading(b *mote.Batch, i int, look *look, at fmath.Vec, life float64) (cos, sin float32) {
	angle := look.rotation(b.ID[i], life)
	if look.ball && hasOrientations(b) {
		angle += p.orientations.at(b, i, p.now).aboutZ()
	} else if b.SpinZ != nil {
		age := float64(b.Age(i)) - p.lag
		if !look.hasLifetime {
			age = p.now
		}
		angle += float64(b.SpinZ[i]) * age
	}
	if p.camera.WorldUp.Y > 0 { // angles turn +x toward +y, and rows count downward
		angle = -angle
	}
	if v := velocity(b, i); look.Align && v != (fmath.Vec{}) {
		if p.camera.Distance > 0 { // motion along the line of sight does not show
			sight := at.Sub(p.camera.Eye())
			v = v.AddScaled(sight, -v.Dot(p.camera.Forward)/sight.Dot(p.camera.Forward))
		}
		angle += math.Atan2(-v.Dot(p.camera.Up), v.Dot(p.camera.Right))
	}
	s, c := math.Sincos(angle)
	return float32(c), float32(s)
}

// wireKey sorts the edges of the scenery among particles.
func wireKey(distance float32) uint64 { return uint64(^math.Float32bits(distance)) << 32 }

func position(b *mote.Batch, i int) fmath.Vec { return rowOf(b.X, b.Y, b.Z, i) }

func velocity(b *mote.Batch, i int) fmath.Vec { return rowOf(b.VX, b.VY, b.VZ, i) }

func rowOf(x, y, z []float32, i int) fmath.Vec {
	v := fmath.Vec{X: float64(x[i]), Y: float64(y[i])}
	if z != nil {
		v.Z = float64(z[i])
	}
	return v
}

func wrapJump(bounds *mote.Bounds) fmath.Vec {
	jump := fmath.Splat(math.Inf(1))
	for axis := 0; bounds != nil && axis < len(bounds.Edge); axis++ {
		if bounds.Edge[axis] == mote.EdgeWrap {
			jump = jump.WithAxis(axis, boxOf(bounds).Size().Axis(axis)/2)
		}
	}
	return jump
}

func (p *projector) wrapped(from, to fmath.Vec) bool {
	d := to.Sub(from).Abs()
	return d.X > p.jump.X || d.Y > p.jump.Y || d.Z > p.jump.Z
}
