package kernel

// SecludeJob asks which of some Duets meet no other ball after their impacts. Those get
// their chords for paths, so that whatever may meet them later finds them.
type SecludeJob struct {
	Duets []Duets
	Turn  *TurnJob // for its paths and cells
	// Chosen numbers pairs, eight to a Duets, that share no ball and are not Awkward.
	Chosen []int32
}

// DuetMeetings is how many paths two balls that are alone meet: as they part, each touches the old paths of both.
const DuetMeetings = 4

// Seclude does a SecludeJob. It moves the pairs that are alone to the front of Chosen, and returns their number.
func (s Set) Seclude(j *SecludeJob) (alone int) {
	dims := j.Turn.Paths.Dims()
	switch {
	case len(j.Chosen) == 0:
		return 0
	case s != Go && dims == 2:
		return seclude2(j)
	case s != Go:
		return seclude3(j)
	}
	paths := j.Turn.Paths
	for _, pair := range j.Chosen {
		d, lane := &j.Duets[pair/Lanes], int(pair%Lanes)
		if j.meetings(d, 0, lane, dims)+j.meetings(d, 1, lane, dims) != DuetMeetings {
			continue
		}
		for side := range d.Balls {
			slot, chord := d.Balls[side].Slot[lane], &d.Balls[side].Chord
			paths.Reach[slot] = chord.Reach[lane]
			for axis := range dims {
				paths.Vel[axis][slot] = chord.Vel[axis][lane]
			}
		}
		j.Chosen[alone] = pair
		alone++
	}
	return alone
}

// meetings counts the paths that one ball meets after its impact. It is too many if its key is awkward.
func (j *SecludeJob) meetings(d *Duets, side, lane, dims int) (count int) {
	slot, after := d.Balls[side].Slot[lane], &d.Balls[side].After
	probe := Probe{Reach: after.Reach[lane], From: float32(d.Time[lane]), To: j.Turn.Probe.To}
	for axis := range dims {
		probe.Pos[axis], probe.Vel[axis] = after.Pos[axis][lane], after.Vel[axis][lane]
	}
	found := j.Turn.scanRound(&probe, slot, [2]int32{-1, -1}, dims)
	if found == Unscanned {
		return DuetMeetings + 1
	}
	for range Rows(j.Turn.Found[:found]) {
		count++
	}
	return count
}
