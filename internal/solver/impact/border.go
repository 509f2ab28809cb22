package impact

// A border is what a subdomain knows of the balls near one of its cuts.
//
// Suppose that no ball which comes within half a halo of the cut reaches further than E from its start, and that E is under half a halo.
// Then only balls that start within 2E of the cut can touch across it. If both subdomains gave all
// of those the same history, each has swept its own balls among exactly the partners that one queue would have given them.
type border struct {
	reach   float64 // E, but for outliers
	crossed bool    // An outlier came that near.
	balls   []borderBall
}

// A borderBall is the history of a ball that started near a cut.
type borderBall struct {
	distance float64
	history  uint64
}

// addReach notes how far a ball of some radius has got from its start, along the axis.
func (t *decomposition) addReach(each *subdomain, start, radius, travel float64) {
	reach := radius + travel
	isOutlier := !(reach < t.halo)
	if isOutlier {
		each.outliers = append(each.outliers, outlier{start, radius, travel})
	}
	for side, cut := range [...]float64{each.lo, each.hi} {
		switch b := &each.borders[side]; {
		case t.distance(start, cut) >= reach+float64(t.halo/2):
		case isOutlier:
			b.crossed = true
		default:
			b.reach = max(b.reach, reach)
		}
	}
}

// addHistory notes the history of a ball, if it starts near one of the subdomain's cuts.
func (t *decomposition) addHistory(each *subdomain, start float64, history uint64) {
	for side, cut := range [...]float64{each.lo, each.hi} {
		if distance := t.distance(start, cut); distance < t.halo {
			each.borders[side].balls = append(each.borders[side].balls, borderBall{distance, history})
		}
	}
}

// agree reports whether the subdomains together gave the result of one queue, given that the balls
// which none loaded reach no further than some distance. If not, it prepares for a better cut.
func (t *decomposition) agree(leastReach float64) bool {
	if len(t.subdomains) == 1 {
		return true
	}
	crossed, widening := false, 1.0
	for k, each := range t.subdomains {
		lower, upper := &each.borders[1], &t.subdomains[(k+1)%len(t.subdomains)].borders[0]
		band := 2 * max(lower.reach, upper.reach, leastReach)
		if lower.crossed || upper.crossed {
			crossed = true
		} else if !(band < t.halo*0.999) || lower.digest(band) != upper.digest(band) {
			widening = max(widening, 1.5, 1.5*band/t.halo)
		}
	}
	if crossed {
		t.collectOutliers()
	}
	if crossed && len(t.outliers) > mostOutliers {
		widening = max(widening, 3*t.meanOutlierReach()/t.halo, 1.5)
		t.outliers = t.outliers[:0]
	}
	t.haloCells *= min(widening, 1e3)
	return !crossed && widening == 1
}

// digest sums the histories of the balls that started within some distance of the cut.
func (b *border) digest(band float64) (sum uint64) {
	for _, ball := range b.balls {
		if ball.distance <= band {
			sum += ball.history
		}
	}
	return sum
}
