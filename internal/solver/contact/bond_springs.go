package contact

import (
	"math"

	"github.com/mote-engine/mote/internal/bond"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
)

const (
	// rigidStiffness × its reduced mass / step² is the stiffness of a bond that does not stretch, and the most that any has. Being finite,
	// it keeps the equations of a taut rope between two pins from being singular. If loadShare of the heaviest mass on its strand is more,
	// that counts instead, so that a load neither stretches a rope nor bounces on it.
	rigidStiffness, loadShare = 1e6, 0.1
	// A spring of stiffness k is taken explicitly, which keeps its energy, while k h² is below explicitShare of the mass that
	// it has to itself. Beyond that it gets the damper that an implicit step amounts to, and is stable at any stiffness.
	explicitShare = 1
	// coreLengths of a close bond's length is how far it can be squeezed, which keeps a lattice from turning inside out.
	coreLengths = 0.6
	// swayRate × π/2 is the damping ratio of a taut strand's slowest wave, if its bonds have a damping of 1.
	swayRate = 0.04
	// softCorrection slows the correction of soft bodies and of bending, which damps them. Their strands all cross, so they would ring.
	softCorrection = 0.25
	// mostDamper, in masses of a ball, keeps the pivots of the strands well above the rounding of float32.
	mostDamper = 2e5
	// The tuning may rise in a step by a factor from loadedTuning to slackTuning: the less, the more the bonds are loaded.
	loadedTuning, slackTuning = 1.02, 1.5
)

// tuneBonds sets the correction. Where a strand meets a contact or another strand, it is in effect a spring of stiffness
// correction × m / h². If that rose with the substeps, so would the energy in it, and a hard landing would feed itself.
// So it is tuned to a number of substeps that rises only slowly under load, and any further ones go to damp it.
func (s *Solver) tuneBonds() {
	list := s.bonds.graph.List
	tuning := float64(max(s.Stiffness, s.bonds.forSpeeds))
	if list.Tuning > 0 {
		// The square of the factor multiplies the energy that is stored, which should stay within that of a bondLoad.
		h := s.in.Rules.Step / list.Tuning
		factor := math.Sqrt(bondLoad/s.bonds.tensionRate) / h
		tuning = min(tuning, fmath.Clamp(factor, loadedTuning, slackTuning)*list.Tuning)
	}
	list.Tuning = tuning
	share := tuning / float64(s.substeps)
	s.bonds.correction = share * share

	now := discretization{s.bonds.described, s.h, s.bonds.correction}
	s.bonds.fits = now == s.bonds.discretized && len(s.bonds.bodyPins) == 0
	s.bonds.discretized = now
}

// A discretization is all that the numbers of the bonds depend on, but for the bodies that they are pinned to.
type discretization struct {
	nodes         nodesVersion
	h, correction float64
}

// restart clears the sums of a batch whose numbers still hold.
func (b *strandBatch) restart() {
	for i := range b.rows {
		b.rows[i].Impulse = kernel.StrandLane{}
	}
	for i := range b.pins {
		b.pins[i].Impulse = Vec{}
	}
}

// discretizeStrands sets the numbers of a batch's bonds for substeps of h seconds.
func (s *Solver) discretizeStrands(batch *strandBatch) {
	g := s.bonds.graph
	batch.bends = false
	batch.sways = false
	batch.pins = batch.pins[:0]
	batch.reels = batch.reels[:0]
	for lane, strand := range batch.strands {
		var before *nodeTraits
		heaviest := 0.0
		for _, step := range strand.Steps {
			heaviest = max(heaviest, s.bonds.traits[step.Node].load)
		}
		for i, step := range strand.Steps {
			node := &s.bonds.traits[step.Node]
			if row := g.Rows[step.Node]; node.stuck && s.in.Balls.Carrier != nil && s.in.Balls.Carrier[row] != 0 {
				batch.pins = append(batch.pins, strandPin{PinLoad{Row: row}, strandPlace{i, lane}})
			}
			if i > 0 {
				s.discretizeBond(batch, i-1, lane, before, node, heaviest)
				s.discretizeBend(batch, i, lane, node.mass)
			}
			before = node
		}
	}
}

// reducedMass returns that of a bond between two balls. If both are stuck, it is the first one's.
func reducedMass(a, b *nodeTraits) float64 {
	if a.stuck && b.stuck {
		return a.mass
	}
	return 1 / (a.inverseMass + b.inverseMass)
}

// crowding returns the inverse of the mass that a bond has to itself, when each ball is shared among its bonds. By Gershgorin's
// theorem, k × crowding bounds the square of the highest frequency of a network of springs of stiffness k.
func crowding(a, b *nodeTraits) float64 {
	return float64(a.bonds*a.inverseMass) + float64(b.bonds*b.inverseMass)
}

func (s *Solver) discretizeBond(batch *strandBatch, i, lane int, a, b *nodeTraits, heaviest float64) {
	steps := batch.strands[lane].Steps
	each := &s.bonds.graph.List.Bonds[steps[i].Bond]
	row := &batch.rows[i]
	h, step := s.h, s.in.Rules.Step
	mass := reducedMass(a, b)
	stiffness := rigidStiffness * max(mass, loadShare*heaviest) / (step * step)
	stiffness = min(stiffness, mostDamper*mass*s.bonds.correction/(h*h))
	correction := s.bonds.correction
	if each.Kind == bond.SoftBody {
		correction *= softCorrection
	}
	damper := h * h * stiffness / correction
	row.Core[lane] = 0
	if each.Stiffness > 0 {
		stiffness = min(stiffness, float64(each.Stiffness))
		implicit := h*h*stiffness/correction - explicitShare/crowding(a, b)
		damper = max(h*2*float64(each.Damping)*math.Sqrt(stiffness*mass), implicit)
		if isClose(each, a.radius+b.radius) {
			row.Core[lane] = coreLengths * each.Length
		}
	}
	row.Length[lane] = each.Length + each.Excess
	if each.Excess != 0 {
		batch.reels = append(batch.reels, strandPlace{i, lane})
	}
	row.Mass[lane] = float32(mass)
	row.Spring[lane] = float32(h * stiffness)
	row.Damper[lane] = float32(damper)
	row.Impulse[lane] = 0
	row.Limit[lane] = float32(math.Inf(1))
	if each.Strength > 0 { // It breaks once its mean tension over the step must exceed its strength.
		row.Limit[lane] = float32(float64(each.Strength) * step)
	}
	row.Sway[lane] = 0
	if each.Kind != bond.SoftBody && each.Kind != bond.Brace {
		row.Sway[lane] = swayRate * math.Sqrt2 * min(each.Damping, 1) * float32(len(steps)-1)
		batch.sways = true
	}
}

// reelSeconds is the time constant with which an excess goes, and then the time in which the last of it does, if that is as long as the bond.
const reelSeconds = 0.1

// reelIn takes a substep's worth from the excesses of a batch's bonds.
func (s *Solver) reelIn(batch *strandBatch) {
	for _, at := range batch.reels {
		each := &s.bonds.graph.List.Bonds[batch.strands[at.lane].Steps[at.row].Bond]
		size := fmath.Abs32(each.Excess)
		left := max(size-float32(max(size, each.Length)*float32(s.h/reelSeconds)), 0)
		if each.Excess < 0 {
			left = 0 - left
		}
		each.Excess = left
		batch.rows[at.row].Length[at.lane] = each.Length + left
	}
}

// discretizeBend sets the bending about a row's body, which belongs to the later in the list of its two bonds.
func (s *Solver) discretizeBend(batch *strandBatch, i, lane int, mass float64) {
	steps := batch.strands[lane].Steps
	in, out := steps[i-1].Bond, steps[i].Bond
	stiffness := 0.0
	if out != bond.None && max(in, out) == min(in, out)+1 {
		stiffness = float64(s.bonds.graph.List.Bonds[max(in, out)].Bend)
	}
	batch.rows[i].Bend[lane] = float32(min(s.h*s.h*stiffness/(softCorrection*s.bonds.correction), mostDamper*mass))
	batch.bends = batch.bends || stiffness > 0
}
