package liquid

import (
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/liquid/lattice"
)

// A wallFilter serves scenes in which a collider acts on some of the liquids and not on others.
//
// All liquids share one pressure, so such a wall must close the grid where a liquid that it holds lies against
// it, and leave the grid open elsewhere. Each element is cut by the walls of one of the liquids round it.
type wallFilter struct {
	// groups are the liquids' different sets of walls.
	groups []*collide.Walls
	// volumes holds the volume of each group's drops in each of some elements.
	index   lattice.Index
	volumes []float32
	choose  func(coord) *collide.Walls
}

// chooseWalls returns the walls that all the liquids meet. If they differ, it returns those of
// any material, and a function that gives the walls for each element.
func (s *Solver) chooseWalls() (*collide.Walls, func(coord) *collide.Walls) {
	f := &s.walls.filter
	f.groups = f.groups[:0]
	for i := range s.in.Liquids {
		if walls := s.in.Walls.Of(s.in.Liquids[i].Material); !slices.Contains(f.groups, walls) {
			f.groups = append(f.groups, walls)
		}
	}
	if len(f.groups) == 1 {
		return f.groups[0], nil
	}
	s.tallyGroups()
	if f.choose == nil {
		f.choose = s.wallsOfElement
	}
	return s.in.Walls, f.choose
}

func (s *Solver) elementAt(p Vec) coord {
	at := s.grid.Locate(p)
	return s.grid.Wrapped(coord{X: int32(math.Floor(at.X)), Y: int32(math.Floor(at.Y)), Z: int32(math.Floor(at.Z))})
}

func (s *Solver) tallyGroups() {
	f := &s.walls.filter
	groups := len(f.groups)
	f.index.Reset(s.drops)
	f.volumes = resize(f.volumes, (s.drops+1)*groups)
	clear(f.volumes)
	for _, c := range s.chunks {
		group := slices.Index(f.groups, s.in.Walls.Of(c.liquid.Material))
		for i := range c.id {
			if c.Home[i] != 0 {
				number, _ := f.index.Add(s.elementAt(c.positions().At(i)))
				f.volumes[int(number)*groups+group] += c.Volume[i]
			}
		}
	}
}

// holdingShare is the share of the liquid round an element from which a group's walls may cut it.
const holdingShare = 0.25

// wallsOfElement returns, among the groups that make up enough of the liquid round an element, the walls of the one that meets most there.
func (s *Solver) wallsOfElement(at coord) *collide.Walls {
	g, f := &s.grid, &s.walls.filter
	var numbers [27]int32
	count := 9
	if s.dims == 3 {
		count = 27
	}
	total := float32(0)
	for k := range count {
		offset := coord{X: int32(k%3 - 1), Y: int32(k/3%3 - 1)}
		if s.dims == 3 {
			offset.Z = int32(k/9 - 1)
		}
		numbers[k] = f.index.Find(g.Wrapped(at.Add(offset)))
		for _, volume := range f.volumes[int(numbers[k])*len(f.groups):][:len(f.groups)] {
			total += volume
		}
	}

	center := g.Point(at.Vec().Add(Vec{X: 0.5, Y: 0.5, Z: 0.5}))
	var best *collide.Walls
	mostPieces := -1
	for group, walls := range f.groups {
		volume := float32(0)
		for _, number := range numbers[:count] {
			volume += f.volumes[int(number)*len(f.groups)+group]
		}
		if volume < min(holdingShare, 0.9/float32(len(f.groups)))*total {
			continue
		}
		pieces := 0
		s.view(walls).Within(center, g.Size.Len(), func(*collide.Piece, float64, Vec) bool {
			pieces++
			return true
		})
		if pieces > mostPieces {
			best = walls
			mostPieces = pieces
		}
	}
	return best
}

// seep moves a drop through a wall that closes the grid for another liquid, but that it does not meet itself.
// It passes at the speed that the pressure on its side would give a jet, which is Torricelli's sqrt(2 p / ρ).
func (s *Solver) seep(d *drop) {
	own := s.wallsOf(d.liquid)
	reach := seepReach * s.grid.Side
	s.view(s.in.Walls).Within(d.p, reach, func(piece *collide.Piece, gap float64, normal Vec) bool {
		foot := d.p.AddScaled(normal, -max(gap, 0))
		cutting := s.view(s.wallsOfElement(s.elementAt(foot)))
		if hasPiece(own, piece, d.p, reach) || !hasPiece(cutting, piece, d.p, reach) {
			return true
		}
		s.seepThrough(d, foot, normal)
		return false
	})
}

// seepThrough moves a drop toward its foot on a wall, if the pressure is lower beyond that.
func (s *Solver) seepThrough(d *drop, foot, normal Vec) {
	difference := float64(d.pressure)/s.pressure - float64(s.pressureBeyond(d, foot.AddScaled(normal, -d.size)))
	if difference > 0 {
		density := float64(d.Mass[d.row] / d.Volume[d.row])
		d.move = d.move.AddScaled(normal, -min(math.Sqrt(2*difference/density), 0.5)*s.grid.Side)
	}
}

// seepReach is how far from such a wall a drop seeps, in cells. A film of the other liquid is too thin for the
// grid to lift off the wall, so the reach goes past the thickest of those.
const seepReach = 1.5

// hasPiece reports whether some walls have a piece that is within reach of p.
func hasPiece(walls collide.View, piece *collide.Piece, p Vec, reach float64) (found bool) {
	walls.Within(p, reach, func(other *collide.Piece, _ float64, _ Vec) bool {
		found = other.Key == piece.Key
		return !found
	})
	return found
}

// pressureBeyond returns the greatest pressure near a drop at a point on the far side of a wall.
func (s *Solver) pressureBeyond(d *drop, p Vec) (pressure float32) {
	for _, i := range d.corners {
		pressure = max(pressure, s.pressureAcross(i, p))
		for _, pair := range s.grid.cells[i].next[:s.dims] {
			pressure = max(pressure, s.pressureAcross(pair[0], p), s.pressureAcross(pair[1], p))
		}
	}
	return pressure
}

// pressureAcross returns the pressure round a cell's centre toward a point, if a wall parts that from the cell, and otherwise 0.
func (s *Solver) pressureAcross(i int32, p Vec) float32 {
	g := &s.grid
	o := &g.openings[g.cells[i].opening]
	if o.cut == nil {
		return 0
	}
	j := g.cellOfRegion(o, o.cut.RegionAt(s.offsetFrom(o.at, p), s.dims))
	if j == i {
		return 0
	}
	return s.projection.pressure.X[g.cells[j].row]
}
