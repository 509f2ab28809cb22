package draw

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/paint"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/raster"
)

const (
	pointRadius = 1 // pixels
	// faintest is the opacity below which a particle changes no pixel.
	faintest = 1e-5
)

// A projector turns chunks into the sprites and lines of one list. It keeps its memory from frame to frame.
type projector struct {
	shot
	list    *raster.List
	shaders ShaderSink // nil unless a game draws
	// shown counts the particles that the fading lets show.
	shown int

	block block
	// These are further columns of the block: where each particle is, and how much of it the fading lets show.
	at     []fmath.Vec
	weight []float32

	sprites []raster.Sprite
	points  []raster.Point
}

func (p *projector) begin(s shot, list *raster.List) {
	p.shot, p.list = s, list
	p.shaders, _ = list.Sink.(ShaderSink)
	p.shown = 0
}

// beginParticles lists the chunks of a world that the picture may show.
func (r *Builder) beginParticles(l *trackedWorld, lag float64, f fading) shot {
	var view viewport
	// A loop counts the particles that are left, and a frame between steps shows them where they no longer are.
	if r.loop == nil && lag == 0 {
		view = l.newViewport(&r.camera, r.looks.all)
	}
	r.listChunks(l, &view)
	s := r.newShot(l, lag)
	s.fading = f
	return s
}

// addParticles lists a world's particles, with a thread for each list, and returns how many the fading lets show.
// Taken list by list, they are in the same order for any number of lists.
func (r *Builder) addParticles(lists []raster.List, l *trackedWorld, lag float64, f fading) (shown int) {
	s := r.beginParticles(l, lag, f)
	r.projectors = particles.Resize(r.projectors, len(lists))
	for n := range lists {
		r.projectors[n].begin(s, &lists[n])
	}
	r.addLiquids(&r.projectors[0])
	chunks := r.chunks.sprites
	shares := min(len(lists), len(chunks))
	raster.Parallel(shares, shares, func(_, n int) {
		r.projectors[n].addChunks(chunks[n*len(chunks)/shares : (n+1)*len(chunks)/shares])
	})
	for n := range lists {
		shown += r.projectors[n].shown
	}
	return shown
}

// addChunks adds the particles that show, in the order of their rows.
func (p *projector) addChunks(chunks []chunk) {
	for _, c := range chunks {
		p.sprites = particles.Resize(p.sprites, len(c.rows))
		sprites, singly := p.sprites, c.look.drawnSingly()
		p.project(c, sprites)
		if p.list.Sink == nil { // A sink takes them in the order that they come.
			p.setKeys(sprites)
		}
		first := 0
		for n := range sprites {
			if shows(&sprites[n]) && !singly {
				continue
			}
			p.list.AddSprites(sprites[first:n])
			first = n + 1
			if shows(&sprites[n]) {
				p.addSingly(&c, n, sprites[n:first])
			}
		}
		p.list.AddSprites(sprites[first:])
	}
}

func shows(s *raster.Sprite) bool {
	return s.Radius != 0 && (s.Color.A >= faintest || s.Style.Outline.A > 0)
}

// addSingly adds the one sprite of a chunk's nth particle, with its trail, or through its shader.
func (p *projector) addSingly(c *chunk, n int, sprite []raster.Sprite) {
	b, i, look := c.batch, int(c.rows[n]), c.look
	at := position(b, i)
	if p.lag > 0 {
		at, _, _ = p.rewind(b, i)
	}
	head := &sprite[0]
	p.points = p.points[:0]
	if look.Trail > 0 {
		p.traceTrail(b, i, at, head)
	}
	if look.shaded { // Only a game has shaders, and its pictures have no lag.
		p.shaders.ShadedSprite(look.material.Name, head, p.points, b.Life(i), float32(paint.Vary(look.seed, b.ID[i], paint.Variant)))
		return
	}
	p.addTrail(b.ID[i], head)
	p.list.AddSprites(sprite)
}

// load makes a chunk the block, and finds its particles' places, lives and weights at the picture's time.
func (p *projector) load(c chunk) {
	p.block.load(c)
	p.at, p.weight = particles.Resize(p.at, len(c.rows)), particles.Resize(p.weight, len(c.rows))
	at, x, y, z := p.at, c.batch.X, c.batch.Y, c.batch.Z
	for n, i := range c.rows {
		at[n] = rowOf(x, y, z, int(i))
	}
	if p.fading == (fading{}) && p.lag == 0 {
		fill(p.weight, 1)
		p.shown += len(c.rows)
		return
	}
	for n, i := range c.rows {
		weight := float32(p.fading.weight(c.batch, int(i), c.look))
		if weight > 0 {
			p.shown++
		}
		if p.lag > 0 {
			var born bool
			if at[n], p.block.life[n], born = p.rewind(c.batch, int(i)); !born {
				weight = 0
			}
		}
		p.weight[n] = weight
	}
}

// project fills in a sprite for each row of a chunk, but for its key. One that is not to be drawn gets no radius.
// Sprites are filled field by field, since copying a literal stalls the processor.
func (p *projector) project(c chunk, sprites []raster.Sprite) {
	p.load(c)
	sprites = sprites[:len(c.rows)]
	radii := p.block.radii()
	p.paint(sprites)
	if p.camera.Distance > 0 {
		p.placeDeep(sprites, radii)
	} else {
		p.placeFlat(sprites, radii)
	}
	look := c.look
	for n, weight := range p.weight {
		switch s := &sprites[n]; {
		case weight == 0:
			s.Radius = 0
		case radii[n] == 0 && len(look.Size) == 0:
			s.Radius = pointRadius
			if !look.shaded {
				s.Style = &look.point
			}
		}
	}
	p.turn(sprites)
}

// paint gives the block's sprites their styles and their colours.
func (p *projector) paint(sprites []raster.Sprite) {
	k, count := &p.block, len(sprites)
	opacities, colors, variants := k.opacities()[:count], k.colors()[:count], k.variants(p.now, p.lag)[:count]
	styles, brightness := k.look.styles, float32(k.look.Brightness)
	for n, weight := range p.weight[:count] {
		s := &sprites[n]
		s.Style = &styles[variants[n]]
		s.Opacity = opacities[n] * weight
		s.Color = colors[n].Fade(s.Opacity).Shade(brightness)
		s.Cos, s.Sin = 1, 0
	}
}

// placeFlat places the block's sprites in a 2D picture. It is [camera.Camera.Project] with all that they share worked out once.
func (p *projector) placeFlat(sprites []raster.Sprite, radii []float32) {
	cam := p.camera
	right, down := cam.Right.Scale(cam.Scale), cam.Up.Scale(-cam.Scale)
	center, middleX, middleY := cam.Center, float64(cam.Width)/2, float64(cam.Height)/2
	for n, at := range p.at[:len(sprites)] {
		s, x, y := &sprites[n], at.X-center.X, at.Y-center.Y
		s.X = float32(middleX + x*right.X + y*right.Y)
		s.Y = float32(middleY + x*down.X + y*down.Y)
		s.Radius = float32(float64(radii[n]) * cam.Scale)
		s.Depth, s.DepthRadius = 0, 0
	}
}

// placeDeep places the block's sprites in a 3D picture, and dims them by their depth. Those behind the eye lose their weight.
func (p *projector) placeDeep(sprites []raster.Sprite, radii []float32) {
	cam, k := p.camera, &p.block
	leastPerDepth, perReach := 2*pointRadius/(cam.Scale*cam.Distance), 1/cam.Reach()
	for n, at := range p.at[:len(sprites)] {
		s, radius := &sprites[n], float64(radii[n])
		x, y, depth, scale := cam.Project(at)
		if scale == 0 {
			p.weight[n] = 0
			continue
		}
		s.X = float32(x)
		s.Y = float32(y)
		s.Radius = float32(radius * scale)
		s.Depth, s.DepthRadius = float32(depth), radii[n]
		if least := leastPerDepth * depth; radius < least {
			s.DepthRadius = float32(least)
		}
		if fade := float32(p.nearFade(depth)); fade < 1 {
			s.Opacity *= fade
			s.Color = s.Color.Fade(fade)
		}
		if k.look.fogged {
			s.Color = s.Color.Shade(float32(fog((depth - cam.Distance) * perReach)))
		}
	}
}

// setKeys gives the block's sprites their places in the drawing order. It follows project.
func (p *projector) setKeys(sprites []raster.Sprite) {
	k, ids, eye := &p.block, p.block.batch.ID, p.camera.Eye()
	for n, i := range k.rows {
		if p.camera.Distance == 0 {
			sprites[n].Key = p.fading.key2D(k.look.index, ids[i])
			continue
		}
		// Of two balls that do not overlap, the one with the shorter tangent from the eye is in front.
		sight, radius, tangent := p.at[n].Sub(eye), float64(k.radius[n]), 0.0
		if square := sight.Dot(sight) - radius*radius; square > 0 {
			tangent = math.Sqrt(square)
		}
		sprites[n].Key = p.fading.key3D(tangent, ids[i])
	}
}

// turn gives the block's sprites their headings, or their marks.
func (p *projector) turn(sprites []raster.Sprite) {
	c := &p.block.chunk
	switch {
	case c.turns():
		for n := range c.rows {
			sprites[n].Cos, sprites[n].Sin = p.heading(n)
		}
	case c.marked():
		for n, i := range c.rows {
			if sprites[n].Radius > raster.SmallestMarked {
				p.mark(c.batch, int(i), c.look, &sprites[n])
			}
		}
	}
}
