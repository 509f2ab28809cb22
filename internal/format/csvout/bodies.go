package csvout

import "github.com/mote-engine/mote"

// bodyColumns is the columns of a named body, in each number of dimensions.
var bodyColumns = [...][]string{
	2: {".x", ".y", ".vx", ".vy", ".angle", ".spin"},
	3: {".x", ".y", ".z", ".vx", ".vy", ".vz", ".angle", ".spin_x", ".spin_y", ".spin_z", ".qw", ".qx", ".qy", ".qz"},
}

// NamedBodies returns the names of a world's bodies that have one, in order.
func NamedBodies(world *mote.World) (names []string) {
	for _, body := range world.Bodies() {
		if body.Name != "" {
			names = append(names, body.Name)
		}
	}
	return names
}

// addBodies adds the columns of the bodies with some names. A body that has been removed keeps its columns, which are empty.
func (s *Stats) addBodies(names []string) {
	handles := map[string]mote.BodyHandle{}
	for h, body := range s.world.Bodies() {
		handles[body.Name] = h
	}
	for _, name := range names {
		s.bodies = append(s.bodies, handles[name])
		for _, measure := range bodyColumns[s.config.Dimensions] {
			s.buffer = append(append(s.buffer, ','), Cell(name+measure)...)
		}
	}
}

func (s *Stats) appendBodies(row []byte) []byte {
	for _, h := range s.bodies {
		b, err := s.world.BodyState(h)
		p, v, q := b.Position, b.Velocity, b.Quaternion
		values := []float64{p.X, p.Y, v.X, v.Y, b.Angle, b.Spin.Z}
		if s.config.Dimensions == 3 {
			values = []float64{p.X, p.Y, p.Z, v.X, v.Y, v.Z, b.Angle, b.Spin.X, b.Spin.Y, b.Spin.Z, q[0], q[1], q[2], q[3]}
		}
		for _, value := range values {
			if err != nil {
				row = append(row, ',')
			} else {
				row = appendNumber(row, value+0) // Adding 0 makes -0 into 0.
			}
		}
	}
	return row
}
