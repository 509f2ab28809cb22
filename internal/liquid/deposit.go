package liquid

import (
	"math/bits"

	"github.com/mote-engine/mote/internal/kernel"
)

// A face is a cell's side of one. The two sides of an open face are alike.
type face struct {
	// mass is what drops have put on it, and velocity what they gave it. The mass is 0 if it is dry.
	mass, velocity float32
	// change is what pressure, viscosity and bodies add to the velocity.
	change float32
	// shift is the movement that evens out crowding.
	shift float32
}

// Traits are what is usually the same for all drops. If not, each cell has the sums of those round it, weighted by volume.
type traits struct {
	volume float32
	// gain is what forces add to the velocity in this substep.
	gain    triple
	tension float32
}

const (
	// surfaceFill is the fill at which the liquid ends.
	surfaceFill = 0.5
	// leastVolume, in cells, is the least that makes a face wet.
	leastVolume = 1e-12
)

// deposit spreads the drops over the grid, and sums the two sides of each face.
func (s *Solver) deposit() {
	count, parts := len(s.grid.cells), s.spreaders()
	s.deposits = resize(s.deposits, count+spareStride*(parts+1))
	for axis := range s.dims {
		s.faces[axis] = resize(s.faces[axis], count)
	}
	s.traits = s.traits[:0]
	for _, c := range s.chunks {
		if first := s.chunks[0]; !c.uniform || c.gain != first.gain || c.liquid.SurfaceTension != first.liquid.SurfaceTension {
			s.traits = resize(s.traits, count)
		}
	}
	s.run((*Solver).spread, parts)
	s.run((*Solver).merge, len(s.bands))
}

// spreaders returns how many pieces the spreading has. Each sum is in the same order however
// many there are, so this one number may follow the threads. More pieces would only repeat work.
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
		job.Drops = &c.Drops
		job.Pressure = c.pressure
		job.Viscosity = s.viscosityOf(c)
		prefetch(s, c, s.deposits)
		s.Kernels.Spread(&job)
		if len(s.traits) > 0 {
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
	perSpeed, tension := float32(1/s.speed), s.tensionOf(c.liquid)
	for i, home := range c.Home[:len(c.id)] {
		gain := triple(c.gain)
		for axis := 0; axis < s.dims && !c.uniform; axis++ {
			gain[axis] = (c.Velocity[axis][i] - c.Vel[axis][i]) * perSpeed
		}
		weights := c.weights(i, s.dims)
		for steps, weight := range weights[:1<<s.dims] {
			if cell := s.grid.corners[home^int32(steps)]; cell >= from && cell < to {
				t, volume := &s.traits[cell], float32(weight*c.Volume[i])
				t.volume += volume
				t.tension += float32(volume * tension)
				t.gain = t.gain.plus(gain.times(volume))
			}
		}
	}
}

// gainAt returns what forces have added to a cell's velocity.
func (s *Solver) gainAt(i int32) triple {
	if len(s.traits) == 0 {
		return s.chunks[0].gain
	}
	return s.traits[i].gain.times(1 / (s.traits[i].volume + leastVolume))
}

// merge adds up the two sides of each face in a band, and finds its cells' fills.
func (s *Solver) merge(_ *worker, piece int) {
	tiles, cells, deposits := s.bands[piece].tiles, s.grid.cells, s.deposits
	perSpeed, perPressure := float32(1/s.speed), float32(1/s.pressure)
	for k := range tiles {
		t := &tiles[k]
		prefetchAhead(s, t, deposits)
		var liquid uint64
		for i, spots := t.first, t.cells; i < t.end; i, spots = i+1, spots&(spots-1) {
			c, own := &cells[i], &deposits[i]
			startFaces(&s.faces[0][i], &own.Faces[0], deposits[c.next[0][0]].Faces[0][1], deposits[c.next[0][1]].Faces[0][0], perSpeed)
			startFaces(&s.faces[1][i], &own.Faces[1], deposits[c.next[1][0]].Faces[1][1], deposits[c.next[1][1]].Faces[1][0], perSpeed)
			if s.dims == 3 {
				startFaces(&s.faces[2][i], &own.Faces[2], deposits[c.next[2][0]].Faces[2][1], deposits[c.next[2][1]].Faces[2][0], perSpeed)
			}
			if pressure := own.Pressure / own.Volume * perPressure; pressure > -mostDensity && pressure < mostDensity {
				c.pressure = pressure
			}
			c.fill = own.Volume
			if c.opening != 0 {
				s.allowForRoom(i)
			} else if c.fill > surfaceFill {
				c.liquid = true
				liquid |= 1 << (bits.TrailingZeros64(spots) & 63)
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

// densityBetween returns the density at the face between two cells.
func (s *Solver) densityBetween(i, j int32) float32 {
	if s.mixed {
		if a, b := &s.deposits[i], &s.deposits[j]; a.Volume+b.Volume > leastVolume {
			return (a.Mass + b.Mass) / (a.Volume + b.Volume)
		}
	}
	return 1
}

// meanVelocity returns the velocity that the drops gave a cell.
func (s *Solver) meanVelocity(i int32) (velocity triple) {
	for axis := range s.dims {
		if lo, hi := &s.faces[axis][i][0], &s.faces[axis][i][1]; lo.mass+hi.mass > 0 {
			velocity[axis] = (float32(lo.mass*lo.velocity) + float32(hi.mass*hi.velocity)) / (lo.mass + hi.mass)
		}
	}
	return velocity
}

// twin returns the other cell's side of a face, or nil if it has none.
func (s *Solver) twin(i int32, axis, side int) *face {
	c := &s.grid.cells[i]
	if j := c.next[axis][side]; j != 0 && s.grid.openings[c.opening].oneWay&faceBit(axis, side) == 0 {
		return &s.faces[axis][j][1-side]
	}
	return nil
}
