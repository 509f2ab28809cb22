package kernel

// AdvanceJob asks for bodies to move through a substep, and to get the first
// guess at their velocities in the next. It treats every float alike.
//
// What contacts did to a velocity is its difference from Free. The guess is that
// they do the same again, which saves a pass over the contacts to warm them.
type AdvanceJob struct {
	Velocity, Free, Place []float32
	// Place += Velocity × Time. Then, without contacts, Velocity = Velocity × Keep + Gain.
	// Time repeats. So do Keep and Gain, unless Keeps and Gains give each float its own.
	Time, Keep, Gain Lane
	Keeps, Gains     []float32
}

// Advance does an AdvanceJob.
func (s Set) Advance(j *AdvanceJob) {
	done, n := s.vectored(len(j.Velocity)), len(j.Velocity)
	if done > 0 && j.Keeps == nil {
		advanceAlike(j, done)
	} else if done > 0 {
		advance(j, done)
	}
	for ; done+4 <= n; done += 4 {
		v, free, place := quad(j.Velocity, done), quad(j.Free, done), quad(j.Place, done)
		time, keep, gain := quad(j.Time[:], done&4), quad(j.Keep[:], done&4), quad(j.Gain[:], done&4)
		if j.Keeps != nil {
			keep, gain = quad(j.Keeps, done), quad(j.Gains, done)
		}
		advanceFloat := func(k int) {
			place[k] += float32(v[k] * time[k])
			next := float32(v[k]*keep[k]) + gain[k]
			v[k], free[k] = next+(v[k]-free[k]), next
		}
		advanceFloat(0)
		advanceFloat(1)
		advanceFloat(2)
		advanceFloat(3)
	}
}
