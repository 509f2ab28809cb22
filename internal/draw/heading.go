package draw

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/paint"
)

// turns reports whether the chunk's sprites have a texture that can be other than upright.
func (c *chunk) turns() bool {
	return c.look.textured() && (c.batch.SpinZ != nil || c.look.Align || len(c.look.Rotation) > 0 || c.look.turnsAtRandom)
}

// heading returns the direction, in the picture, of the right side of the block's nth sprite.
func (p *projector) heading(n int) (cos, sin float32) {
	b, i, look := p.block.batch, int(p.block.rows[n]), p.block.look
	angle := look.rotation(b.ID[i], float64(p.block.life[n]))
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
	way := complex(1, 0)
	if angle != 0 {
		way = direction(angle)
	}
	if look.Align {
		way *= p.course(velocity(b, i), n)
	}
	return float32(real(way)), float32(imag(way))
}

// course returns the direction, in the picture, of a velocity of the block's nth particle. It is to the right if none shows.
func (p *projector) course(v fmath.Vec, n int) complex128 {
	if p.camera.Distance > 0 { // motion along the line of sight does not show
		sight := p.at[n].Sub(p.camera.Eye())
		v = v.AddScaled(sight, -v.Dot(p.camera.Forward)/sight.Dot(p.camera.Forward))
	}
	x, y := v.Dot(p.camera.Right), -v.Dot(p.camera.Up)
	if speed := math.Sqrt(x*x + y*y); speed > 0 {
		return complex(x/speed, y/speed)
	}
	return 1
}

// rotation returns a particle's angle without its spin, in radians. It draws anew for each point of the curve.
func (l *look) rotation(id uint64, life float64) float64 {
	if l.turnsAtRandom {
		return 2 * math.Pi * paint.Vary(l.seed, id, paint.Rotation)
	}
	if len(l.Rotation) == 0 {
		return 0
	}
	at := func(i int) float64 {
		return lerp(l.Rotation[i].Min, l.Rotation[i].Max, paint.Vary(l.seed, id, paint.Rotation.At(i)))
	}
	first, second, part := paint.Locate(len(l.Rotation), life)
	return lerp(at(first), at(second), part) * math.Pi / 180
}

// directions is the unit circle in even steps.
var directions = func() (table [256]complex128) {
	for n := range table {
		sin, cos := fmath.SinCosDegrees(360 * float64(n) / float64(len(table)))
		table[n] = complex(cos, sin)
	}
	return table
}()

// direction returns the cosine and the sine of an angle, to within 4e-7: the nearest in a table, turned on by Taylor's series.
func direction(angle float64) complex128 {
	const step = 2 * math.Pi / float64(len(directions))
	nearest := math.Floor(angle*(1/step) + 0.5)
	rest := (angle*(1/step) - nearest) * step
	return directions[uint8(int64(nearest))] * complex(1-rest*rest/2, rest)
}
