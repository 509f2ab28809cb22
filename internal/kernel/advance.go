package kernel

// AdvanceJob asks for bodies to move through a substep, and to get the first
// guess at their velocities in the next. It treats every float alike.
//
// What contacts did to a velocity is its difference from Free. The guess is that
// they do the same again, which saves a pass over the contacts to warm them.
type AdvanceJob struct {
	Velocity, Free, Place []float32
	// Place += Velocity × Time. Then, without contacts, Velocity = Velocity × Keep + Gain.
	Time, Keep, Gain []float32
}

// Advance does an AdvanceJob.
func (s Set) Advance(j *AdvanceJob) {
	done := s.vectored(len(j.Velocity))
	if done > 0 {
		advance(j, done)
	}
	velocity := j.Velocity[done:]
	n := len(velocity)
	free, place, time, keep, gain := j.Free[done:][:n], j.Place[done:][:n], j.Time[done:][:n], j.Keep[done:][:n], j.Gain[done:][:n]
	for i, v := range velocity {
		place[i] += float32(v * time[i])
		next := float32(v*keep[i]) + gain[i]
		velocity[i], free[i] = next+(v-free[i]), next
	}
}
