package liquid

import (
	"github.com/mote-engine/mote/internal/liquid/stokes"
	"github.com/mote-engine/mote/internal/particles"
)

// viscousStep is the memory of thicken.
type viscousStep struct {
	problem stokes.Problem
	solver  stokes.Solver
	// numbers holds the number in the problem of each of a cell's faces, or noFace.
	numbers [][3][2]int32
	// These have an entry for each face of the problem.
	faces []viscousFace
	// pressure is what viscosity adds to each row's.
	pressure []float32
	// terms is scratch.
	terms []term
}

// A viscousFace is where a face of the problem is on the grid.
type viscousFace struct {
	cell int32
	side uint8
	// volume is the liquid that it stands for, and grip the drag of all solids on it.
	volume, grip float32
}

const noFace = -1

// These bound kinematic viscosities, in cells² a substep.
const (
	// Below splitViscosity, viscosity may follow the pressure as a step of its own. A body's grip must be below it too. Otherwise a support
	// could pump liquid by moving a body in the one step, while the grip of that flow moved it back in the other.
	splitViscosity = 0.1
	// Above stiffViscosity, its solve uses multigrid.
	stiffViscosity = 2
	// Above mostViscosity, float32 would lose the liquid's inertia beside its stresses. One that thick is all but solid.
	mostViscosity = 1e5
)

// viscosityOf returns the dynamic viscosity of a chunk's drops, in grid units.
func (s *Solver) viscosityOf(c *chunk) float32 {
	return s.kinematicViscosity(c.liquid) * float32(min(c.densest/s.density, mostDensity))
}

func (s *Solver) kinematicViscosity(l *Liquid) float32 {
	return float32(min(l.Viscosity*s.h/(s.grid.Side*s.grid.Side), mostViscosity))
}

// thicken changes the faces and the bodies by viscosity. It starts from velocities that the pressure
// has already balanced against gravity, so it leaves a liquid at rest exactly as it is.
func (s *Solver) thicken() {
	if !s.viscous {
		return
	}
	v := &s.viscousStep
	v.problem.Reset(s.dims)
	s.listViscousFaces()
	s.listStrains()
	s.listGrips()
	thickest := float32(0)
	for i := range s.in.Liquids {
		thickest = max(thickest, s.kinematicViscosity(&s.in.Liquids[i]))
	}
	v.problem.Stiff = thickest > stiffViscosity
	if thickest > splitViscosity || s.bodies.push() && thickest > splitViscosity/slotDrag {
		s.listConstraints()
	}
	const weightShare, speedShare = 1e-4, 1e-5
	v.solver.Solve(&v.problem, s.Kernels, float64(max(weightShare*s.weight, speedShare*s.rmsSpeed)))
	s.applyViscosity()
}

// listViscousFaces numbers the faces that are wet, or that the pressure acts on.
func (s *Solver) listViscousFaces() {
	g, v := &s.grid, &s.viscousStep
	v.numbers = resize(v.numbers, len(g.cells))
	v.faces = v.faces[:0]
	for i := range v.numbers {
		v.numbers[i] = [3][2]int32{{noFace, noFace}, {noFace, noFace}, {noFace, noFace}}
	}
	for k := range g.tiles {
		t := &g.tiles[k]
		for spot := range spotsIn(t.cells) {
			s.addViscousFaces(t.first+int32(t.ranks[spot]), g.coordOf(t, spot))
		}
		for i := t.firstVirtual(); i < t.end; i++ {
			s.addViscousFaces(i, g.openings[g.cells[i].opening].at)
		}
	}
}

// addViscousFaces numbers a cell's upper faces, and those lower ones that are no other cell's.
func (s *Solver) addViscousFaces(i int32, at coord) {
	v, c := &s.viscousStep, &s.grid.cells[i]
	for axis := range s.dims {
		for side, j := range c.next[axis] {
			shared := s.twin(i, axis, side) != nil
			if shared && side == 0 || s.faces[axis][i][side].mass == 0 && c.solved&faceBit(axis, side) == 0 {
				continue
			}
			number := int32(len(v.faces))
			v.numbers[i][axis][side] = number
			if shared {
				v.numbers[j][axis][0] = number
			}
			s.describeFace(particles.Grow(&v.problem.Faces), particles.Grow(&v.faces), i, at, axis, side)
		}
	}
}

func (s *Solver) describeFace(f *stokes.Face, place *viscousFace, i int32, at coord, axis, side int) {
	// A face that the pressure moves needs some mass, even if no drop is near.
	const leastMassShare, leastMass = 0.02, 1e-9
	g := &s.grid
	c, own := &g.cells[i], &s.faces[axis][i][side]
	j, o := c.next[axis][side], &g.openings[c.opening]
	open, density := o.open[axis][side], s.densityBetween(i, j)
	*f = stokes.Face{At: at.Moved(axis, int32(side-1)), Axis: uint8(axis), Velocity: own.velocity + own.change, Mass: max(own.mass, leastMass)}
	*place = viscousFace{cell: i, side: uint8(side), volume: min(own.mass/density, 1)}
	if c.liquid || g.cells[j].liquid {
		f.Mass = max(f.Mass, leastMassShare*open*density)
		f.Flow = open * g.Aspect[axis]
		f.Lower, f.Upper = c.row, g.cells[j].row
		if side == 0 {
			f.Lower, f.Upper = f.Upper, f.Lower
		}
	}
	wet := place.volume
	if c.liquid && g.cells[j].liquid {
		place.volume = open
	}
	if open == 1 {
		return
	}
	place.grip = s.viscosityAt(i, j) * gripAt(open, wet, place.volume)
	if wall := 1 - open - o.covered[axis][side]; o.region != nil && wall > 0 {
		f.Drag = place.grip * wall / (1 - open)
		patch := o.mainWall()
		if patch.Owner.IsBody() {
			s.gripFace(patch.Owner.Body-1, at, axis, f.Drag)
			f.Drag = 0
			return
		}
		f.WallVelocity = s.surfaceVelocityAt(&patch, at)[axis]
	}
}

// gripFace holds the problem's last face, which is one of the cell at some place, to a body that cuts it.
func (s *Solver) gripFace(body int32, at coord, axis int, drag float32) {
	p := &s.viscousStep.problem
	lever := s.armTo(&s.bodies.all[body], at).vec().Cross(Vec{}.WithAxis(axis, 1))
	p.Grips = append(p.Grips, stokes.Grip{Face: int32(len(p.Faces) - 1), Body: body, Drag: drag, Lever: lever.Floats()})
}

// slotDrag is the greatest grip of a solid on a face, for each unit of viscosity.
const slotDrag = 30

// gripAt returns the drag that makes liquid stick to a solid, for each unit of viscosity. It is for a face that is open by
// some share, on which drops have put the volume wet, and which stands for some volume of liquid.
//
// Beside a flat solid, the share gives the face's distance d from it. The shear there is u / d. The strain between
// this face and the next one, which is in the solid, already gives d × u, so the drag must give the rest.
// A face in the solid is held as the liquid is in a slot of that width, which has the drag 12 / width².
func gripAt(open, wet, volume float32) float32 {
	inSolid := slotDrag * max(wet, volume)
	if open <= 0.5 {
		return inSolid
	}
	d := 1 - sqrt(2*(1-open))
	return min((1/d-d)*min(volume/open, 1), inSolid)
}

// viscosityAt returns the mean dynamic viscosity of two cells.
func (s *Solver) viscosityAt(i, j int32) float32 {
	a, b := &s.deposits[i], &s.deposits[j]
	return (a.Viscosity + b.Viscosity) / (a.Volume + b.Volume + leastVolume)
}

// strainViscosity returns what strain must add between two cells. Blending the drops' velocities with the
// grid's already diffuses them, as a viscosity of a sixth of the blend would.
func (s *Solver) strainViscosity(i, j int32) float32 {
	viscosity := s.viscosityAt(i, j)
	return max(viscosity-float32(s.densityBetween(i, j)*s.blend/6), viscosity/4)
}

// listStrains lists the normal strains at each cell's centre, and the shear strains between it and its upper neighbours.
func (s *Solver) listStrains() {
	const fullFill = 0.9
	g, v := &s.grid, &s.viscousStep
	for i := int32(1); i < int32(len(g.cells)); i++ {
		c := &g.cells[i]
		volume := s.deposits[i].Volume
		if c.liquid && c.fill > fullFill {
			volume = g.openings[c.opening].room
		}
		weight := 2 * volume * s.strainViscosity(i, i)
		for axis, aspect := range g.Aspect[:s.dims] {
			if pair := v.numbers[i][axis]; pair[0] != noFace && pair[1] != noFace && pair[0] != pair[1] && weight > 0 {
				v.problem.Normal = append(v.problem.Normal, stokes.NormalStrain{A: pair[0], B: pair[1], Weight: weight * aspect * aspect})
			}
			for across := range axis {
				s.addShear(i, axis, across)
			}
		}
	}
}

// addShear adds the shear in the square of centres that begins at a cell and lies along two axes.
func (s *Solver) addShear(i int32, first, second int) {
	g, v := &s.grid, &s.viscousStep
	j, k := g.cells[i].next[first][1], g.cells[i].next[second][1]
	far := g.cells[j].next[second][1]
	if far == 0 || far != g.cells[k].next[first][1] {
		return
	}
	faces := [4]int32{v.numbers[i][first][1], v.numbers[k][first][1], v.numbers[i][second][1], v.numbers[j][second][1]}
	var volumes [4]float32
	for n, face := range faces {
		if face == noFace {
			return
		}
		volumes[n] = v.faces[face].volume
	}
	// Where a surface cuts the square, the pair of faces that cross it are alike, and have the square's own share of liquid.
	const alike = 1e-3
	firstTrust, secondTrust := abs(volumes[2]-volumes[3])+alike, abs(volumes[0]-volumes[1])+alike
	volume := (float32(firstTrust*(volumes[0]+volumes[1])) + float32(secondTrust*(volumes[2]+volumes[3]))) / (2 * (firstTrust + secondTrust))
	viscosity := (s.strainViscosity(i, far) + s.strainViscosity(j, k)) / 2
	if root := sqrt(volume * viscosity); root > 0 {
		v.problem.Shear = append(v.problem.Shear, stokes.ShearStrain{
			A: faces[0], B: faces[1], C: faces[2], D: faces[3], First: root * g.Aspect[second], Second: root * g.Aspect[first],
		})
	}
}

// listGrips lists the bodies, and their drags on the faces that they cover.
func (s *Solver) listGrips() {
	g, v := &s.grid, &s.viscousStep
	for i := range s.bodies.all {
		b := &s.bodies.all[i]
		v.problem.Bodies = append(v.problem.Bodies, stokes.Body{Mass: b.mass, Inertia: b.inertia, Velocity: b.v, Spin: b.spin})
		for k := range b.patches {
			p := &b.patches[k]
			o := &g.openings[g.cells[p.cell].opening]
			for axis, cover := range p.upper[:s.dims] {
				face := v.numbers[p.cell][axis][1]
				if face == noFace || !(cover > 0 && o.open[axis][1] < 1) {
					continue
				}
				drag := max(v.faces[face].grip*cover/(1-o.open[axis][1]), s.smallBodyDrag(b, p, axis, v.faces[face].volume))
				lever := p.arm.vec().Cross(Vec{}.WithAxis(axis, 1))
				v.problem.Grips = append(v.problem.Grips, stokes.Grip{Face: face, Body: int32(i), Drag: drag, Lever: lever.Floats()})
			}
		}
	}
}

// smallBodyDrag returns the drag on a face of a body that is too small for the grid to flow round. Alone, it is
// Stokes's 4.5 μ / r² for each unit of volume, and a third more for the liquid that it takes along.
// Among others it is the law of Kozeny and Carman, 45 μ (1 - ε)² / (ε r²) for the porosity ε.
func (s *Solver) smallBodyDrag(b *body, p *patch, axis int, volume float32) float32 {
	const alone, crowded, leastPorosity = 6, 45, 0.1
	unresolved := clamp(2*(1-b.radius), 0, 1)
	c := &s.grid.cells[p.cell]
	o := &s.grid.openings[c.opening]
	open := max(o.open[axis][1], leastPorosity)
	others := max(o.covered[axis][1]-p.upper[axis], 0)
	resistance := float32(alone*unresolved*open) + crowded*others/open
	wet := min(volume/(o.open[axis][1]+leastVolume), 1)
	return s.viscosityAt(p.cell, c.next[axis][1]) * p.upper[axis] * wet * resistance / (b.radius * b.radius)
}

// listConstraints makes the problem keep the volume of each cell of liquid.
func (s *Solver) listConstraints() {
	g, p := &s.grid, &s.viscousStep.problem
	p.Pressure = &s.projection.crowding
	p.Stiffness = resize(p.Stiffness, len(p.Pressure.X))
	clear(p.Stiffness)
	for i := range g.cells {
		if c := &g.cells[i]; c.liquid {
			const leastRoom = 0.1
			p.Stiffness[c.row] = 2 * s.viscosityAt(int32(i), int32(i)) / max(g.openings[c.opening].room, leastRoom)
		}
	}
	p.Inflow = resize(p.Inflow, len(p.Stiffness))
	clear(p.Inflow)
	s.findAreas()
	for i := range s.bodies.all {
		b := &s.bodies.all[i]
		s.viscousStep.terms = s.appendTerms(s.viscousStep.terms[:0], b)
		for _, t := range s.viscousStep.terms {
			p.Areas = append(p.Areas, stokes.Area{Row: t.row, Body: int32(i), Area: t.area, Lever: t.lever})
			p.Inflow[t.row] -= t.carried
		}
	}
	s.measureInflow()
}

// measureInflow adds up the volume that the problem's velocities still bring into each cell. The residual of the pressure's
// solve would not do: it is off by roundings of the whole weight of the liquid, which outrun the creep of a thick one.
func (s *Solver) measureInflow() {
	g, p := &s.grid, &s.viscousStep.problem
	for i := range p.Faces {
		f, place := &p.Faces[i], &s.viscousStep.faces[i]
		axis := int(f.Axis)
		lower, upper := place.cell, g.cells[place.cell].next[axis][place.side]
		if place.side == 0 {
			lower, upper = upper, lower
		}
		p.Inflow[f.Lower] -= float32(f.Flow * (f.Velocity - s.frameVelocity(lower, axis)))
		p.Inflow[f.Upper] += float32(f.Flow * (f.Velocity - s.frameVelocity(upper, axis)))
	}
	for i := range p.Areas {
		a := &p.Areas[i]
		b := &p.Bodies[a.Body]
		p.Inflow[a.Row] += triple(a.Area).dot(b.Velocity.Floats()) + triple(a.Lever).dot(b.Spin.Floats())
	}
	for k := 1; k < len(g.openings); k++ {
		if o := &g.openings[k]; g.cells[o.cell].liquid {
			p.Inflow[g.cells[o.cell].row] += s.wallInflow(o)
		}
	}
	p.Inflow[0] = 0
	for _, rows := range s.projection.sealed {
		removeMean(p.Inflow, rows, s.projection.rooms)
	}
	for _, rows := range s.projection.vented {
		for _, row := range rows {
			p.Inflow[row] = 0
		}
	}
}

// applyViscosity gives the solve's results to the faces, the bodies and the walls.
func (s *Solver) applyViscosity() {
	g, v := &s.grid, &s.viscousStep
	for number := range v.problem.Faces {
		f, place := &v.problem.Faces[number], &v.faces[number]
		axis, side := int(f.Axis), int(place.side)
		own := &s.faces[axis][place.cell][side]
		own.change += f.Change
		if twin := s.twin(place.cell, axis, side); twin != nil {
			twin.change = own.velocity + own.change - twin.velocity
		}
		if o := &g.openings[g.cells[place.cell].opening]; f.Drag > 0 && o.hasOwner() {
			var impulse triple
			impulse[axis] = f.Drag * (f.Velocity + f.Change - f.WallVelocity)
			wall := o.mainWall()
			s.pushWall(&wall, o.at, impulse)
		}
	}
	for i := range s.bodies.all {
		b, result := &s.bodies.all[i], &v.problem.Bodies[i]
		b.push(result.Change.Scale(b.mass), b.inertia.Apply(result.SpinChange))
	}
	if v.problem.Pressure == nil {
		return
	}
	pressure := s.projection.pressure.X
	v.pressure = resize(v.pressure, len(pressure))
	for row := range pressure {
		v.pressure[row] = v.solver.Pressure(row)
		pressure[row] += v.pressure[row]
	}
	s.pushWalls(v.pressure)
}
