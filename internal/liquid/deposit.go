package liquid

import (
	"math"
	"math/bits"

	"github.com/mote-engine/mote/internal/kernel"
)

// A face is a cell's side of one. The two sides of an open face are alike.
type face struct {
	mass     float32 // that drops have put on it; 0 if it is dry
	velocity float32 // as they gave it
	change   float32 // by pressure, viscosity and balls
	shift    float32 // the movement that evens out crowding
}

// Traits are what is usually the same for all drops. If not, each cell has the mean of those round it.
type traits struct {
	volume  float32
	gain    [3]float32 // of velocity, from forces in this substep
	tension float32
}

const (
	// surface is the fill at which the liquid ends.
	surface = 0.5
	// leastVolume, in cells, is the least that makes a face wet.
	leastVolume = 1e-12
)

// deposit spreads the drops over the grid, and tells liquid from air.
func (s *Solver) deposit() {
	count, parts := len(s.grid.cells), s.spreaders()
	s.deposits, s.faces, s.traits = resize(s.deposits, count+spareStride*(parts+1)), resize(s.faces, count), s.traits[:0]
	for _, c := range s.chunks {
		if first := s.chunks[0]; !c.uniform || c.gain != first.gain || c.liquid.SurfaceTension != first.liquid.SurfaceTension {
			s.traits = resize(s.traits, count)
		}
	}
	s.run((*Solver).spread, parts)
	s.run((*Solver).merge, len(s.bands))
	s.wetBalls()
	if s.tense {
		s.measureCurvature()
	}
}

// spreaders returns how many pieces spread has. Each sum is in the drops' order however
// many there are, so this one number may follow the threads; more pieces would only repeat work.
func (s *Solver) spreaders() int { return max(min(s.Pool.Threads(), s.drops/leastShared), 1) }

// spareStride keeps the spare cells of two threads out of each other's cache lines.
const spareStride = 4

// spread adds up what the drops put in one share of the cells.
func (s *Solver) spread(_ *worker, piece int) {
	g := &s.grid
	from, to := cellsOf(g.share(piece, s.spreaders()))
	clear(s.deposits[from:to])
	if len(s.traits) > 0 {
		clear(s.traits[from:to])
	}
	job := kernel.SpreadJob{
		Corners: g.corners, Deposits: s.deposits, Dims: s.dims,
		First: uint32(from), Count: uint32(to - from), Spare: uint32(len(g.cells) + spareStride*(piece+1)),
	}
	if s.mixed || s.viscous {
		job.Mixed = 1
	}
	for _, c := range s.chunks {
		if !g.touches(c, from, to) {
			continue
		}
		job.Drops, job.Pressure, job.Viscosity = &c.Drops, c.pressure, float32(min(c.liquid.Viscosity*s.h/(g.cell*g.cell), mostViscosity))
		if s.Kernels.Spread(&job); len(s.traits) > 0 {
			s.spreadTraits(c, from, to)
		}
	}
}

// touches reports whether any of a chunk's drops may share with some cells.
func (g *grid) touches(c *chunk, from, to int32) bool {
	for i := range c.visits {
		if t := &g.tiles[c.visits[i].tile]; t.least < to && t.most >= from {
			return true
		}
	}
	return false
}

func (s *Solver) spreadTraits(c *chunk, from, to int32) {
	g, perSpeed, tension := &s.grid, float32(1/s.speed), s.tensionOf(c.liquid)
	for i, home := range c.Home[:len(c.id)] {
		if !s.tense && g.cells[g.corners[home]].outline == nil {
			continue // the gain matters only at walls
		}
		gain := c.gain
		for axis := 0; axis < s.dims && !c.uniform; axis++ {
			gain[axis] = (c.Velocity[axis][i] - c.Vel[axis][i]) * perSpeed
		}
		weights := c.weights(i, s.dims)
		for steps, weight := range weights[:1<<s.dims] {
			if cell := g.corners[home^int32(steps)]; cell >= from && cell < to {
				t, volume := &s.traits[cell], float32(weight*c.Volume[i])
				t.volume, t.tension = t.volume+volume, t.tension+float32(volume*tension)
				t.gain[0], t.gain[1], t.gain[2] = t.gain[0]+float32(volume*gain[0]), t.gain[1]+float32(volume*gain[1]), t.gain[2]+float32(volume*gain[2])
			}
		}
	}
}

// weights returns a drop's shares of its home, and of the cells at each step from that.
func (c *chunk) weights(i, dims int) (w [8]float32) {
	w[0] = 1
	for axis := range dims {
		far := float32(math.Abs(float64(c.Through[axis][i] - 0.5)))
		for steps := range 1 << axis {
			w[steps], w[steps|1<<axis] = w[steps]*(1-far), w[steps]*far
		}
	}
	return w
}

func (s *Solver) tensionOf(l *Liquid) float32 {
	return float32(min(l.SurfaceTension/(s.pressure*s.grid.cell), mostTension))
}

// gainAt returns what forces have added to a cell's velocity.
func (s *Solver) gainAt(i int32, axis int) float32 {
	if len(s.traits) == 0 {
		return s.chunks[0].gain[axis]
	}
	return s.traits[i].gain[axis] / (s.traits[i].volume + leastVolume)
}

func (s *Solver) tensionAt(i int32) float32 {
	if len(s.traits) == 0 {
		return s.tensionOf(s.chunks[0].liquid)
	}
	return s.traits[i].tension / (s.traits[i].volume + leastVolume)
}

// merge adds up the two sides of each face in a band, and finds its cells of liquid.
func (s *Solver) merge(_ *worker, piece int) {
	tiles, deposits, perSpeed := s.bands[piece].tiles, s.deposits, float32(1/s.speed)
	for k := range tiles {
		t := &tiles[k]
		var liquid uint64
		for i, spots := t.first, t.cells; spots != 0; i, spots = i+1, spots&(spots-1) {
			c, own, faces := &s.grid.cells[i], &deposits[i], &s.faces[i]
			for axis := range s.dims {
				faces[axis][0].start(own.Faces[axis][0], deposits[c.next[axis][0]].Faces[axis][1], perSpeed)
				faces[axis][1].start(own.Faces[axis][1], deposits[c.next[axis][1]].Faces[axis][0], perSpeed)
			}
			if c.fill = own.Volume; c.outline != nil || c.cover > 0 {
				c.allowForRoom()
			}
			if c.fill > surface {
				c.liquid, liquid = true, liquid|1<<(bits.TrailingZeros64(spots)&63)
			}
		}
		t.liquid = liquid
	}
}

func (f *face) start(own, other kernel.FaceDeposit, perSpeed float32) {
	if mass := own.Mass + other.Mass; mass > leastVolume {
		*f = face{mass: mass, velocity: (own.Momentum + other.Momentum) / mass * perSpeed}
	} else {
		*f = face{}
	}
}

// allowForRoom makes the fill a share of what walls and balls leave of the cell.
func (c *cell) allowForRoom() {
	room := 1 - c.cover
	if c.outline != nil {
		room *= c.outline.room
	}
	if c.fill /= room; room <= 0.01 || c.inside {
		c.fill = 0
	}
}

// lastPressure returns the pressure that the drops brought to a cell.
func (s *Solver) lastPressure(i int32, perPressure float32) float32 {
	d := &s.deposits[i]
	if pressure := d.Pressure / d.Volume * perPressure; pressure > -mostDensity && pressure < mostDensity {
		return pressure
	}
	return 0
}

// densityBetween returns the density at the face between two cells.
func (s *Solver) densityBetween(i, j int32) float32 {
	if a, b := &s.deposits[i], &s.deposits[j]; s.mixed && a.Volume+b.Volume > leastVolume {
		return (a.Mass + b.Mass) / (a.Volume + b.Volume)
	}
	return 1
}
