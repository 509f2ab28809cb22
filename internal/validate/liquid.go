package validate

import (
	"cmp"
	"math"
	"slices"

	"github.com/mote-engine/mote"
)

// Liquids returns the experiments on liquids.
func Liquids() []Experiment {
	return []Experiment{
		damBreak, stillTank, sloshing, joinedVessels, narrowPipe, thinWall, sieve,
		buoyancy, draughts, floatOrSink, archimedes, crowdedPond, overturning,
		viscosity, nusselt, faxen, spinningDrop, surfaceTension,
	}
}

const (
	// pitch is the spacing of a liquid's particles. Tanks and samples are measured in it.
	pitch        = 0.025
	waterDensity = 1000
	fall         = gravity / pitch // in spacings
)

// tank returns an empty world with walls, under gravity. Its size is in spacings.
func (t *trial) tank(size vec) lab {
	if t.Shift == 0 {
		return t.lab(mote.Config{Gravity: earth, Bounds: &mote.Bounds{Max: size.Scale(pitch)}})
	}
	// Cells are two spacings wide, and count from the bounds. So the tank is a collider, inside bounds that are off its own lattice.
	corner := t.vec(1, 0.7, 1.3).Scale(-t.Shift).Sub(t.vec(4, 4, 4))
	span := t.vec(math.Ceil(size.X/2+6), math.Ceil(size.Y/2+6), math.Ceil(size.Z/2+6)).Scale(2)
	l := t.lab(mote.Config{Gravity: earth, Bounds: &mote.Bounds{Min: corner.Scale(pitch), Max: corner.Add(span).Scale(pitch)}})
	l.wall(mote.Box{Max: size.Scale(pitch * t.Scale), Hollow: true})
	return l
}

// liquid adds a liquid that is water, except where m says otherwise.
func (l lab) liquid(m mote.Material) mote.MaterialName {
	k := l.t.Scale
	m.Kind, m.Radius, m.Density = mote.Liquid, mote.Fixed(pitch/2*k), cmp.Or(m.Density, waterDensity)
	m.Viscosity, m.SurfaceTension = m.Viscosity*k*k, m.SurfaceTension*k*k*k
	name, err := l.AddMaterial(m)
	l.t.must(err)
	return name
}

func (l lab) water() mote.MaterialName { return l.liquid(mote.Material{}) }

// sites returns the lattice that fills a box from the origin, in spacings.
func sites(size vec) (all []vec) {
	for y := 0.5; y < size.Y; y++ {
		for x := 0.5; x < size.X; x++ {
			if size.Z == 0 {
				all = append(all, vec{X: x, Y: y})
			}
			for z := 0.5; z < size.Z; z++ {
				all = append(all, vec{X: x, Y: y, Z: z})
			}
		}
	}
	return all
}

// fill puts a particle at rest on each site of a box that is wet. A nil wet takes them all.
func (l lab) fill(material mote.MaterialName, size vec, wet func(site vec) bool) {
	for _, site := range sites(size) {
		if wet == nil || wet(site) {
			l.add(material, site.Scale(pitch), vec{})
		}
	}
}

// A drop is a particle of liquid, with its lengths in spacings.
type drop struct {
	id           uint64
	at, velocity vec
}

// A sample is drops at one instant.
type sample []drop

// sample returns the particles of one material, in no order.
func (l lab) sample(material mote.MaterialName) (s sample) {
	index := slices.IndexFunc(l.Materials(), func(m mote.Material) bool { return m.Name == material })
	read := func(x, y, z []float32, i int) vec {
		v := vec{X: float64(x[i]), Y: float64(y[i])}
		if z != nil {
			v.Z = float64(z[i])
		}
		return v.Scale(1 / (pitch * l.t.Scale))
	}
	for b := range l.Particles() {
		s = slices.Grow(s, b.Len())
		for i, id := range b.ID {
			if int(b.Material[i]) == index {
				s = append(s, drop{id, read(b.X, b.Y, b.Z, i), read(b.VX, b.VY, b.VZ, i)})
			}
		}
	}
	return s
}

func (s sample) mean(of func(drop) float64) (mean float64) {
	for _, d := range s {
		mean += of(d)
	}
	return mean / float64(len(s))
}

func (s sample) most(of func(drop) float64) float64 {
	most := math.Inf(-1)
	for _, d := range s {
		most = max(most, of(d))
	}
	return most
}

func (s sample) count(is func(drop) bool) (count int) {
	for _, d := range s {
		if is(d) {
			count++
		}
	}
	return count
}

func (s sample) center() (center vec) {
	for _, d := range s {
		center = center.Add(d.at)
	}
	return center.Scale(1 / float64(len(s)))
}

func (s sample) rmsSpeed() float64 {
	return math.Sqrt(s.mean(func(d drop) float64 { return d.velocity.Dot(d.velocity) }))
}

// front is the 99.5th percentile of x.
func (s sample) front() float64 {
	xs := make([]float64, len(s))
	for i, d := range s {
		xs[i] = d.at.X
	}
	slices.Sort(xs)
	return xs[len(xs)*995/1000]
}

// level returns the mean height of the surface from one x to another, over a floor at y = 0 that is
// breadth deep in z, or 0 in 2D. The floor is cut into squares of two spacings. Over each, the surface
// is half a spacing above the top layer of particles. Spray, which a gap sets apart from
// most of its column, is left out.
func (s sample) level(from, to, breadth float64) float64 {
	const side, gap = 2, 4
	along, across, layer := int((to-from)/side), max(1, int(breadth/side)), side
	if breadth > 0 {
		layer *= side
	}
	columns := make([][]float64, along*across)
	for _, d := range s {
		if x, z := (d.at.X-from)/side, d.at.Z/side; x >= 0 && x < float64(along) && z >= 0 && z < float64(across) {
			at := int(x) + along*int(z)
			columns[at] = append(columns[at], d.at.Y)
		}
	}
	sum := 0.0
	for _, heights := range columns {
		slices.Sort(heights)
		joined := min(1, len(heights))
		for joined < len(heights) && (heights[joined]-heights[joined-1] < gap || 2*joined < len(heights)) {
			joined++
		}
		for _, y := range heights[max(0, joined-layer):joined] {
			sum += (y + 0.5) / float64(layer)
		}
	}
	return sum / float64(len(columns))
}

// watch runs for some seconds, and calls look about every so many sixtieths of a second.
func (l lab) watch(seconds float64, ticks int, look func()) {
	step := l.Config().Step
	every := max(int(math.Round(float64(ticks)*tick/step)), 1)
	for i := range int(math.Round(seconds / step)) {
		l.step()
		if (i+1)%every == 0 {
			look()
		}
	}
}
