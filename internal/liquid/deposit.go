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
	s.deposits, s.traits = resize(s.deposits, count+spareStride*(parts+1)), s.traits[:0]
	for axis := range s.dims {
		s.faces[axis] = resize(s.faces[axis], count)
	}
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

// spreaders returns how many pieces spread and coarsen have. Each sum is in the same order however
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
		prefetch(s, c, s.deposits)
		if s.Kernels.Spread(&job); len(s.traits) > 0 {
			s.spreadTraits(c, from, to)
		}
	}
}

// touches reports whether any of a chunk's drops may share with some cells.
func (g *grid) touches(c *chunk, from, to int32) bool {
	for _, v := range c.visited() {
		if t := &g.tiles[v.tile]; t.least < to && t.most >= from {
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
	tiles, cells, deposits := s.bands[piece].tiles, s.grid.cells, s.deposits
	perSpeed, perPressure := float32(1/s.speed), float32(1/s.pressure)
	for k := range tiles {
		t := &tiles[k]
		prefetchAhead(s, t, deposits)
		var liquid uint64
		for i, spots := t.first, t.cells; spots != 0; i, spots = i+1, spots&(spots-1) {
			c, own := &cells[i], &deposits[i]
			startFaces(&s.faces[0][i], &own.Faces[0], deposits[c.next[0][0]].Faces[0][1], deposits[c.next[0][1]].Faces[0][0], perSpeed)
			startFaces(&s.faces[1][i], &own.Faces[1], deposits[c.next[1][0]].Faces[1][1], deposits[c.next[1][1]].Faces[1][0], perSpeed)
			if s.dims == 3 {
				startFaces(&s.faces[2][i], &own.Faces[2], deposits[c.next[2][0]].Faces[2][1], deposits[c.next[2][1]].Faces[2][0], perSpeed)
			}
			if pressure := own.Pressure / own.Volume * perPressure; pressure > -mostDensity && pressure < mostDensity {
				c.pressure = pressure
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

// startFaces starts a cell's two faces along an axis, from their inner and outer sides.
func startFaces(faces *[2]face, inner *[2]kernel.FaceDeposit, below, above kernel.FaceDeposit, perSpeed float32) {
	faces[0] = newFace(inner[0].Mass+below.Mass, inner[0].Momentum+below.Momentum, perSpeed)
	faces[1] = newFace(inner[1].Mass+above.Mass, inner[1].Momentum+above.Momentum, perSpeed)
}

func newFace(mass, momentum, perSpeed float32) face {
	if mass > leastVolume {
		return face{mass: mass, velocity: momentum / mass * perSpeed}
	}
	return face{}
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

// densityBetween returns the density at the face between two cells.
func (s *Solver) densityBetween(i, j int32) float32 {
	if a, b := &s.deposits[i], &s.deposits[j]; s.mixed && a.Volume+b.Volume > leastVolume {
		return (a.Mass + b.Mass) / (a.Volume + b.Volume)
	}
	return 1
}
