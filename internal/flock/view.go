package flock

import "math"

// A view is the boids shown in and round one cell.
type view struct {
	count     int
	positions [27 * mostShown]Vec
	boids     [27 * mostShown]*boid
	inSight   [27 * mostShown]uint16
}

func (v *view) gather(c *cells, index int32) {
	v.count = 0
	depth := int32(c.dims - 2)
	for z := -depth; z <= depth; z++ {
		for y := int32(-1); y <= 1; y++ {
			for x := int32(-1); x <= 1; x++ {
				at, shift := c.beside(c.list[index].place, place{x, y, z})
				if entry := *c.find(at); entry != 0 {
					near := &c.list[entry-1]
					v.add(c.shown[near.firstShown:][:min(near.count, mostShown)], shift)
				}
			}
		}
	}
}

func (v *view) add(shown []boid, shift Vec) {
	for i := range shown {
		v.positions[v.count], v.boids[v.count] = shown[i].position.Add(shift), &shown[i]
		v.count++
	}
}

// company is what a boid sees of the others. Each counts for less with distance, so none comes into sight with a jolt.
type company struct {
	weight           float64
	offset, velocity Vec // sums, by weight
	// crowding points away from those that are too close.
	crowding Vec
	// coincident counts those at the very same place, which have no direction.
	coincident float64
}

func (v *view) survey(rules *Rules, row int32, p Vec) (seen company) {
	sight, spacing := float64(rules.Sight*rules.Sight), float64(rules.Spacing*rules.Spacing)
	// Sifting first leaves this loop without a branch to guess.
	n := 0
	for i := range v.positions[:v.count] {
		d, hit := v.positions[i].Sub(p), 0
		if d.Dot(d) < sight {
			hit = 1
		}
		v.inSight[n] = uint16(i)
		n += hit
	}
	perSight, perSpacing := 1/sight, 1/rules.Spacing
	for _, i := range v.inSight[:n] {
		other, d := v.boids[i], v.positions[i].Sub(p)
		if other.row == row {
			continue
		}
		square := d.Dot(d)
		weight := float64(other.weight * (1 - float64(square*perSight)))
		seen.weight += weight
		seen.offset, seen.velocity = seen.offset.AddScaled(d, weight), seen.velocity.AddScaled(other.velocity, weight)
		if square == 0 {
			seen.coincident += other.weight
		} else if square < spacing {
			seen.crowding = seen.crowding.AddScaled(d, other.weight*(perSpacing-1/math.Sqrt(square)))
		}
	}
	return seen
}
