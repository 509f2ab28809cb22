package kernel

import "math"

// Boid is one as others see it.
type Boid struct {
	Pos, Vel [3]float32
	Weight   float32 // how many it stands for
	Row      int32
}

// SurveyJob asks what each of eight boids sees in some runs of others.
// One that is out of sight adds exactly nothing, so the runs may hold any number of those.
type SurveyJob struct {
	Dims   int
	Pos    [3]Lane
	Row    [Lanes]int32
	Others []Boid
	Runs   []Run // of Others; at least one, and none empty

	PerSight   float32 // 1 over the square of the sight
	PerSpacing float32 // 1 over the distance at which they push apart

	// Each counts for less with distance, so none comes into sight with a jolt. Offset and Velocity are sums by that Weight.
	Weight           Lane
	Offset, Velocity [3]Lane
	// Crowding points away from those that are too close. Coincident counts those at the very same place, which have no direction.
	Crowding   [3]Lane
	Coincident Lane
}

// Survey does a SurveyJob, for at least its first few boids.
func (s Set) Survey(j *SurveyJob, boids int) {
	switch {
	case s == Go:
		for lane := range boids {
			j.survey(lane)
		}
	case j.Dims == 2:
		survey2(j)
	default:
		survey3(j)
	}
}

func (j *SurveyJob) survey(lane int) {
	type sum struct{ x, y, z float32 }
	add := func(s sum, x, y, z, scale float32) sum {
		return sum{s.x + float32(x*scale), s.y + float32(y*scale), s.z + float32(z*scale)}
	}
	var total, coincident float32
	var offset, velocity, crowding sum
	for _, run := range j.Runs {
		others := j.Others[run.From:run.To]
		for i := range others {
			other := &others[i]
			x, y, z := other.Pos[0]-j.Pos[0][lane], other.Pos[1]-j.Pos[1][lane], other.Pos[2]-j.Pos[2][lane]
			square := float32(x*x) + float32(y*y) + float32(z*z)
			closeness := 1 - float32(square*j.PerSight)
			if !(closeness > 0) || other.Row == j.Row[lane] {
				continue
			}
			weight := float32(closeness * other.Weight)
			total, offset, velocity = total+weight, add(offset, x, y, z, weight), add(velocity, other.Vel[0], other.Vel[1], other.Vel[2], weight)
			if square == 0 {
				coincident += other.Weight
			} else if push := j.PerSpacing - 1/float32(math.Sqrt(float64(square))); push < 0 {
				crowding = add(crowding, x, y, z, float32(push*other.Weight))
			}
		}
	}
	set := func(to *[3]Lane, s sum) { to[0][lane], to[1][lane], to[2][lane] = s.x, s.y, s.z }
	j.Weight[lane], j.Coincident[lane] = total, coincident
	set(&j.Offset, offset)
	set(&j.Velocity, velocity)
	set(&j.Crowding, crowding)
}
