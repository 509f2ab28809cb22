package audit

import (
	"fmt"
	"math"
)

// A law watches a run.
type law interface {
	// observe sees the totals before and after each step.
	observe(before, after *totals)
	// decided reports whether the run may stop.
	decided() bool
	finding() Finding
}

// lawsFor returns the laws that apply to a scene.
func lawsFor(f *facts, start *totals) []law {
	laws := []law{&containment{worst: worst{law: "containment"}, count: start.strays}}
	if f.boids || f.driven {
		return laws // Only containment holds whatever drives the particles.
	}
	energy := start.withoutFreeEnergy().energy()
	laws = append(laws, &noGain{worst: worst{law: "no energy from nothing"}, facts: f, start: energy, least: energy})
	// A surface stores energy and gives it back, and so does the overlap of balls. The totals show neither.
	if f.surfaceEnergy == 0 && !f.balls {
		laws = append(laws, &noGain{worst: worst{law: "no energy won back"}, facts: f, start: energy, least: energy, fromLeast: true})
	}
	if f.elastic {
		laws = append(laws, &noLoss{worst: worst{law: "none lost without cause"}, start: energy})
	}
	if f.settles {
		laws = append(laws, &rest{facts: f, least: math.Inf(1)})
	}
	if f.vessel.open && f.frame.gravity == 0 && !f.sparksMeetBodies() {
		tolerance := 1e-4
		if f.liquid {
			tolerance = 0.01
		}
		laws = append(laws, &momentum{worst: worst{law: "momentum"}, start: *start, tolerance: tolerance})
	}
	return laws
}

// worst keeps the measurement that came nearest to a limit.
type worst struct {
	law    string
	share  float64
	detail string
}

// note records a measurement, as a share of its limit. The format describes it.
func (w *worst) note(share, time float64, format string, values ...any) {
	if share > w.share || math.IsNaN(share) {
		w.share = share
		w.detail = fmt.Sprintf(format, values...) + fmt.Sprintf(", at %.3g s", time)
	}
}

func (w *worst) finding() Finding { return Finding{Law: w.law, Share: w.share, Detail: w.detail} }

// decided waits for a clear breach, so that the report says how bad a small one gets.
func (w *worst) decided() bool { return !(w.share < 10) }

// containment is the law that nothing leaves a closed vessel, or ends a step inside a solid.
type containment struct {
	worst
	count int
}

func (c *containment) observe(_, after *totals) {
	c.note(10*float64(after.strays+c.count), after.time, "%d particles or bodies are outside the vessel or inside a solid, one at %v", after.strays+c.count, after.stray)
}

// noGain is the law that energy, less the work of moving walls, never rises by more than 2% of its start.
type noGain struct {
	worst
	*facts
	// fromLeast counts a rise from the lowest value so far, so that an earlier loss cannot hide it.
	fromLeast    bool
	start, least float64
	work         float64
}

func (n *noGain) observe(before, after *totals) {
	const tolerance = 0.02
	before, after = before.withoutFreeEnergy(), after.withoutFreeEnergy()
	n.work += n.motion.work(before, after, n.frame.gravityVector())
	energy := after.energy() - n.work
	if n.fromLeast {
		n.least = min(n.least, energy)
	}
	// A moving vessel brings energy of its own, which is also part of the scene's scale.
	scale := n.start + n.surfaceEnergy + after.mass*n.motion.topSpeed*n.motion.topSpeed/2
	rise := (energy - n.least - n.surfaceEnergy) / scale
	n.note(rise/tolerance, after.time, "the energy rose by %.3g%% of its start", 100*rise)
}

// noLoss is the law that smooth, elastic balls keep their energy within 1%.
type noLoss struct {
	worst
	start float64
}

func (n *noLoss) observe(_, after *totals) {
	const tolerance = 0.01
	change := (after.kinetic+after.potential)/n.start - 1
	n.note(math.Abs(change)/tolerance, after.time, "the energy changed by %.3g%%", 100*change)
}

// momentum is the law that only an outside force changes the total momentum.
type momentum struct {
	worst
	start     totals
	tolerance float64
}

func (m *momentum) observe(_, after *totals) {
	change := after.momentum.Sub(m.start.momentum).Len() / m.start.agitation
	m.note(change/m.tolerance, after.time, "the momentum changed by %.3g%%", 100*change)
}

// rest is the law that a scene which loses energy comes to an rms speed under 1% of sqrt(g × depth).
// The speed must stay there for several swings, since every wave is still for a moment.
type rest struct {
	*facts
	// since is when the current window began, and peak is the highest speed in it, as a share of the limit.
	since, peak float64
	// least is the lowest peak of any window.
	least float64
}

// restWindow is how many swings the speed must stay low for.
const restWindow = 8

// unrest returns the rms speed over the greatest that counts as rest.
func (f *facts) unrest(t *totals) float64 {
	const tolerance = 0.01
	// The centre of mass of a level pool is at half its depth. Points that lie on a floor count as one spacing deep.
	gravityTimesDepth := max(2*t.potential/t.mass, f.frame.gravity*f.frame.spacing)
	return t.rmsSpeed / (tolerance * math.Sqrt(gravityTimesDepth))
}

func (r *rest) observe(_, after *totals) {
	r.peak = max(r.peak, r.unrest(after))
	if after.time-r.since >= restWindow*r.swing {
		r.least = min(r.least, r.peak)
		r.since = after.time
		r.peak = 0
	}
}

func (r *rest) decided() bool { return r.least <= 1 }

func (r *rest) finding() Finding {
	if !r.decided() && r.since+restWindow*r.swing < r.seconds*0.99 {
		return Finding{Law: "rest", Detail: "another law ended the run too soon to tell"}
	}
	return Finding{Law: "rest", Share: r.least, Detail: fmt.Sprintf("the rms speed stayed at %.3g%% of sqrt(g × depth), up to %.3g s", r.least, r.since)}
}
