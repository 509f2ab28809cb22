package csvout

import (
	"io"

	"github.com/mote-engine/mote"
)

// Stats writes one row of a world's totals for each recorded step.
type Stats struct {
	table
	world  *mote.World
	config mote.Config
	zones  []mote.ZoneHandle       // those with names
	gauges [][]mote.ColliderHandle // the colliders of each name
	bodies []mote.BodyHandle
}

// gaugeColumns is the columns of a named collider, in each number of dimensions.
var gaugeColumns = [...][]string{
	2: {".force_x", ".force_y", ".torque"},
	3: {".force_x", ".force_y", ".force_z", ".torque_x", ".torque_y", ".torque_z"},
}

// NewStats returns a writer of world's statistics, with those of some bodies: see [NamedBodies].
func NewStats(out io.Writer, world *mote.World, bodies []string) *Stats {
	s := &Stats{table: table{out: out}, world: world, config: world.Config()}
	s.buffer = []byte("step,time,particles,kinetic_energy,potential_energy,collisions,wall_hits,momentum_x,momentum_y")
	if s.config.Dimensions == 3 {
		s.buffer = append(s.buffer, ",momentum_z"...)
	}
	s.buffer = append(s.buffer, ",temperature,pressure"...)
	named := map[string]int{}
	for h, collider := range world.Colliders() {
		if i, ok := named[collider.Name]; ok {
			s.gauges[i] = append(s.gauges[i], h)
		} else if collider.Name != "" {
			named[collider.Name], s.gauges = len(s.gauges), append(s.gauges, []mote.ColliderHandle{h})
			for _, measure := range gaugeColumns[s.config.Dimensions] {
				s.buffer = append(append(s.buffer, ','), Cell(collider.Name+measure)...)
			}
		}
	}
	for h, zone := range world.Zones() {
		if zone.Name == "" {
			continue
		}
		s.zones = append(s.zones, h)
		for _, measure := range []string{".count", ".temperature", ".removed"} {
			s.buffer = append(append(s.buffer, ','), Cell(zone.Name+measure)...)
		}
	}
	s.addBodies(bodies)
	s.header = string(s.buffer)
	s.buffer = append(s.buffer, '\n')
	return s
}

// Record adds the world's present step.
func (s *Stats) Record() error {
	stats := s.world.Stats()
	row := appendCount(appendInstant(s.buffer, s.world), int64(stats.Particles))
	row = appendNumber(row, stats.KineticEnergy)
	row = appendNumber(row, stats.PotentialEnergy)
	row = appendCount(row, stats.Collisions)
	row = appendCount(row, stats.WallHits)
	row = appendNumber(row, stats.Momentum.X)
	row = appendNumber(row, stats.Momentum.Y)
	if s.config.Dimensions == 3 {
		row = appendNumber(row, stats.Momentum.Z)
	}
	row = appendNumber(row, stats.Temperature)
	if s.config.Bounds == nil {
		row = append(row, ',') // open space has no volume
	} else {
		row = appendNumber(row, stats.Pressure)
	}
	for _, gauge := range s.gauges {
		var force, torque mote.Vec
		for _, h := range gauge {
			measured, err := s.world.ColliderStats(h)
			if err != nil {
				return err
			}
			force = force.Add(measured.Force)
			torque = torque.Add(measured.Torque)
		}
		parts := []float64{force.X, force.Y, torque.Z}
		if s.config.Dimensions == 3 {
			parts = []float64{force.X, force.Y, force.Z, torque.X, torque.Y, torque.Z}
		}
		for _, part := range parts {
			row = appendNumber(row, part)
		}
	}
	for _, h := range s.zones {
		zone, err := s.world.ZoneStats(h)
		if err != nil {
			return err
		}
		row = appendCount(appendNumber(appendCount(row, int64(zone.Count)), zone.Temperature), zone.Removed)
	}
	s.buffer = s.appendBodies(row)
	return s.endRow()
}
