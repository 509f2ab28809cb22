package contact

import (
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/particles"
)

// A drive is what acts on a body from outside, all through a step.
type drive struct {
	press    Vec // the acceleration that forces give it
	drag     float64
	strength float32 // the sum of press's magnitudes
	quiet    float32 // the speed that it gathers in a step, if resting
	haste    float32 // the most speed of the walls near it
	// Without contacts, a substep makes its velocity v × keep + gain.
	keep float32
	gain [3]float32
}

// drives lets the bodies of a material share one drive, where they can.
type drives struct {
	// all has one for each material, then one for each material's stuck balls,
	// and then room for one for each body, if any may need its own.
	all      []drive
	shared   int  // how many are not bodies' own
	personal bool // whether some body may need its own
	alike    bool // whether all bodies have the same press and drag as the first
	first    drive
}

func (s *Solver) findDrives() {
	d, materials := &s.drives, len(s.in.Surfaces)
	d.shared, d.personal = 2*materials, s.in.Buoyancy != nil || s.in.Walls.Moves()
	for material := range materials {
		d.personal = d.personal || !s.in.Field.Uniform(uint16(material))
	}
	if d.personal {
		d.all = particles.Resize(d.all, d.shared+len(s.rows))
	} else {
		d.all = particles.Resize(d.all, d.shared)
	}
	for material := range materials {
		s.setDrive(&d.all[material], &motion.Particle{Material: uint16(material), Mass: 1}, Vec{})
		s.setDrive(&d.all[materials+material], &motion.Particle{Material: uint16(material), Mass: 1, Stuck: true}, Vec{})
	}
}

func (s *Solver) setDrive(d *drive, particle *motion.Particle, buoyancy Vec) {
	field, step := s.in.Field, s.in.Rules.Step
	press := field.Acceleration(particle, particle.P).Add(buoyancy)
	drag := field.LinearDrag(particle, press, step)
	d.press, d.drag, d.haste = press.Add(drag.Pull), drag.Rate, 0
	d.strength, d.quiet = float32(d.press.Abs().Sum()), float32(d.press.Len()*step)
}

// driveBodies gives some bodies their drives.
func (s *Solver) driveBodies(from, to int) {
	materials, drives := s.in.Balls.Material, s.drive[from:to]
	for i, row := range s.rows[from:to] {
		if drives[i] = int32(materials[row]); s.anyStuck && s.isStuck(from+i) {
			drives[i] += int32(len(s.in.Surfaces))
		}
	}
	for i := from; i < to && s.drives.personal; i++ {
		s.personalize(i)
	}
}

// personalize gives a body its own drive, if its material's will not do.
func (s *Solver) personalize(i int) {
	row := s.rows[i]
	particle := motion.Particle{P: s.positions().At(i), V: s.velocities().At(i), Mass: float64(s.mass[i]), Material: s.in.Balls.Material[row], Stuck: s.isStuck(i)}
	var buoyancy Vec
	if s.in.Buoyancy != nil && !particle.Stuck {
		buoyancy = s.in.Buoyancy[row]
	}
	haste := 0.0
	if s.in.Walls.Moves() {
		haste = s.in.Walls.Of(particle.Material).MaxSpeed(particle.P, float64(2*float64(s.radius[i]))+float64(particle.V.Len()*s.in.Rules.Step))
	}
	own := &s.drives.all[s.drives.shared+i]
	switch {
	case buoyancy != Vec{} || !s.in.Field.Uniform(particle.Material):
		if a := s.awaited(i); a != nil {
			particle.Time = a.Time
		}
		s.setDrive(own, &particle, buoyancy)
	case haste > 0:
		*own = s.drives.all[s.drive[i]]
	default:
		return
	}
	own.haste, s.drive[i] = float32(haste), int32(s.drives.shared+i)
}

// tune fits the drive to substeps of h seconds.
func (d *drive) tune(h float64) {
	decay := motion.Decay{Keep: 1, Speed: 1}
	if d.drag != 0 {
		decay = motion.NewDecay(d.drag * h)
	}
	d.keep, d.gain = float32(decay.Keep), d.press.Scale(decay.Speed*h).Floats()
}

func (b *bodies) driveOf(body int32) *drive { return &b.drives.all[b.drive[body]] }
