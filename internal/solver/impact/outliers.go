package impact

import "slices"

// An outlier is a ball that is so large or so fast that it reaches further than the halo.
// While there are few, the cuts keep away from them, and the halo need not widen.
type outlier struct{ start, radius, travel float64 }

const (
	mostOutliers = 16
	// outlierTravels is how many times its last travel an outlier is given room for. One that bounces about may go much further.
	outlierTravels = 4
	// outlierSteps is how long outliers are remembered if they leave no room for a cut.
	outlierSteps = 16
)

// clearance returns how far a cut must stay from an outlier's start.
func (t *decomposition) clearance(o outlier) float64 {
	return o.radius + float64(outlierTravels*o.travel) + t.halo
}

// avoidOutliers moves each cut that is near an outlier to the nearer side of it, or drops the cut.
func (t *decomposition) avoidOutliers() {
	if len(t.outliers) == 0 || len(t.outliers) > mostOutliers {
		return
	}
	kept := t.cuts[:0]
	for _, cut := range t.cuts {
		near := func(o outlier) bool { return t.distance(cut, o.start) < 0.999*t.clearance(o) }
		if at := slices.IndexFunc(t.outliers, near); at >= 0 && cut < t.outliers[at].start {
			cut = t.outliers[at].start - t.clearance(t.outliers[at])
		} else if at >= 0 {
			cut = t.outliers[at].start + t.clearance(t.outliers[at])
		}
		inside := cut >= float64(t.sample[0]) && cut <= float64(t.sample[len(t.sample)-1])
		if inside && !slices.ContainsFunc(t.outliers, near) && t.hasRoom(kept, cut) {
			kept = append(kept, cut)
		}
	}
	t.cuts = kept
}

// collectOutliers adds the subdomains' outliers to those that are known.
func (t *decomposition) collectOutliers() {
	for _, each := range t.subdomains {
		t.outliers = append(t.outliers, each.outliers...)
	}
}

// rememberOutliers keeps those of a sweep that has succeeded, for the next.
func (t *decomposition) rememberOutliers() {
	t.age++
	if len(t.subdomains) > 1 || t.age >= outlierSteps {
		t.age = 0
		t.outliers = t.outliers[:0]
		t.collectOutliers()
	}
}

func (t *decomposition) meanOutlierReach() (mean float64) {
	for _, o := range t.outliers {
		mean += (o.radius + o.travel) / float64(len(t.outliers))
	}
	return mean
}
