package kernel

// WeighJob asks what the contacts of some batches come to, for each body and in all.
type WeighJob struct {
	*ContactJob
	// Tallies is laid out as the velocities are. Each contact adds to the first three floats of both its
	// bodies: its Normal; 1 if they touch; and 1 if it holds them.
	Tallies []float32
	// Bodies touch when nearer than Touch × the sum of their radii. They are held when
	// nearer than the greater of their holds × that sum.
	Touch float32
	// Each lane keeps the deepest of its contacts' overlaps, over the smaller radius,
	// and the sum of their Normal × the distance between centres.
	Overlap Lane
	Virial  [Lanes]float64
}

// Weigh does a WeighJob.
func (s Set) Weigh(j *WeighJob) {
	switch {
	case len(j.Batches) == 0:
	case s == Go:
		for first := 0; first < len(j.Batches); first += j.BatchFloats {
			j.weighBatch(first)
		}
	case j.Dims == 2:
		weigh2(j)
	default:
		weigh3(j)
	}
}

// CurvatureFloat returns where 1/radius is among the floats of a place.
func CurvatureFloat(dims int) int { return 2 * (dims - 1) }

func (j *WeighJob) weighBatch(first int) {
	place, curvature := j.Place, CurvatureFloat(j.Dims)
	for lane := range BatchLanes {
		c := (*contact)(j.Batches[first+lane:])
		a, b := c.bodies()
		if a == b {
			return
		}
		pa, pb := quad(place, a), quad(place, b)
		x, y := (pa[0]-pb[0])+c[OffsetX], (pa[1]-pb[1])+c[OffsetY]
		square := float32(x*x) + float32(y*y)
		if j.Dims == 3 {
			z := (pa[2] - pb[2]) + j.Batches[first+lane+OffsetZ]
			square += float32(z * z)
		}
		ta, tb := (*[2]float32)(place[a+curvature:]), (*[2]float32)(place[b+curvature:])
		distance, sum := sqrt(square+Still), 1/ta[0]+1/tb[0]
		if depth := sum - distance; depth*ta[0] > j.Overlap[lane%Lanes] || depth*tb[0] > j.Overlap[lane%Lanes] {
			j.Overlap[lane%Lanes] = depth * greater(ta[0], tb[0])
		}
		j.Virial[lane%Lanes] += float64(float64(c[Normal]) * float64(distance))
		touch, hold := oneIf(distance < sum*j.Touch), oneIf(distance < sum*greater(ta[1], tb[1]))
		ofA, ofB := quad(j.Tallies, a), quad(j.Tallies, b)
		ofA[0], ofA[1], ofA[2] = ofA[0]+c[Normal], ofA[1]+touch, ofA[2]+hold
		ofB[0], ofB[1], ofB[2] = ofB[0]+c[Normal], ofB[1]+touch, ofB[2]+hold
	}
}

func oneIf(condition bool) float32 {
	var one int32
	if condition {
		one = 1
	}
	return float32(one)
}
