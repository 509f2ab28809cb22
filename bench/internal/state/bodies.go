package state

import "math"

// Pyramid is boxes of side 1 and mass 1 in rows on a floor, each row one shorter than the last. They have the sand's weight and friction, and no bounce.
type Pyramid struct{ Base int }

// Start returns the boxes, each as the ball that fits in it. The walls are far off.
func (p Pyramid) Start() *State {
	const room = 10
	s := &State{Space: Space{Dimensions: 2, Size: Vec{float64(p.Base + 2*room), float64(p.Base + room)}, Sand: true}}
	for level := range p.Base {
		for i := range p.Base - level {
			s.Balls = append(s.Balls, Ball{Pos: Vec{room + float64(i) + float64(level+1)/2, float64(level) + 0.5}, Radius: 0.5, Mass: 1})
		}
	}
	return s
}

// Drift returns the furthest that any box is from its start, in sides.
func (p Pyramid) Drift(boxes []Ball) (furthest float64) {
	for i, start := range p.Start().Balls {
		furthest = max(furthest, math.Sqrt(boxes[i].Pos.minus(start.Pos).squared()))
	}
	return furthest
}

// Pond is still water in the dam's tank, Across particles wide and an eighth as deep, with crates let go just above it.
type Pond struct{ Across, Crates int }

// The crates' sides, and their density over the water's.
const (
	CrateWidth   = 0.5
	CrateHeight  = 0.2
	CrateDensity = 0.4
)

// Spacing is the distance between particles at the start.
func (p Pond) Spacing() float64 { return damStretch / float64(p.Across) }

// Size is the far corner of the tank.
func (Pond) Size() Vec { return Vec{damStretch, damHeadroom} }

// Start returns the particles, at rest.
func (p Pond) Start() (drops []Ball) {
	for i := range p.Across * (p.Across / 8) {
		x, y := (float64(i%p.Across)+0.5)*p.Spacing(), (float64(i/p.Across)+0.5)*p.Spacing()
		drops = append(drops, Ball{Pos: Vec{float64(float32(x)), float64(float32(y))}})
	}
	return drops
}

func (p Pond) depth() float64 { return float64(p.Across/8) * p.Spacing() }

// CrateCenters returns where the crates start.
func (p Pond) CrateCenters() (centers []Vec) {
	for i := range p.Crates {
		centers = append(centers, Vec{(float64(i) + 0.5) * damStretch / float64(p.Crates), p.depth() + CrateHeight})
	}
	return centers
}

// Drift returns how far the crates' mean height is from that which Archimedes' law and the water's volume give, in heights of a crate.
func (p Pond) Drift(crates []Ball) float64 {
	draught := CrateDensity * CrateHeight
	level := p.depth() + float64(p.Crates)*CrateWidth*draught/damStretch
	mean := 0.0
	for _, crate := range crates {
		mean += crate.Pos[1] / float64(len(crates))
	}
	return math.Abs(mean-(level-draught+CrateHeight/2)) / CrateHeight
}
