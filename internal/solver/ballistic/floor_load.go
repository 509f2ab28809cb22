package ballistic

// A floorLoad is the momentum that some sparks give a floor, against its normal, and the moments of that about the origin.
type floorLoad struct{ momentum, momentX, momentZ float64 }

// addLoad counts the speed that the floor has given a row of the job.
func (w *worker) addLoad(row int, speed float32) {
	load, job := &w.floor.load, &w.drift
	momentum := float64(float64(speed) * float64(w.chunk.Store.Mass[w.first+row]))
	load.momentum += momentum
	load.momentX += float64(momentum * float64(job.Pos[0][row]))
	if job.Pos[2] != nil {
		load.momentZ += float64(momentum * float64(job.Pos[2][row]))
	}
}

// weighResting counts the weight of the rows that the kernel has just slid along the floor.
func (w *worker) weighResting() {
	f, job := &w.floor, &w.drift
	rest := job.Rest
	vs := job.Vel[1][:len(job.Pos[1])]
	for row, y := range job.Pos[1] {
		if y == rest && vs[row] == 0 && (job.Stopped[row/8]|job.Dying[row/8])>>(row%8)&1 == 0 {
			w.addLoad(row, -f.press*f.step)
		}
	}
}

// logLoad gives the block's load to the floor, at its centre.
func (w *worker) logLoad() {
	f := &w.floor
	if load := f.load; load.momentum > 0 {
		center := Vec{X: load.momentX / load.momentum, Y: float64(f.up) * f.level, Z: load.momentZ / load.momentum}
		f.piece.LogImpulse(&w.chunk.Log, Vec{Y: -float64(f.up)}, load.momentum, center, 0)
	}
	f.load = floorLoad{}
}
