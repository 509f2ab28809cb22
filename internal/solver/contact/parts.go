package contact

import (
	"sort"

	"github.com/mote-engine/mote/internal/parallel"
	"github.com/mote-engine/mote/internal/particles"
)

// A part is a solver for some islands. Its first round starts from the whole's State, and writes its own. The whole then joins those.
type part struct {
	Solver
	joined bool           // whether it has the bonds and the rigid bodies
	alone  *parallel.Pool // of one thread
	shares []int32        // how many of its balls were in each part of the last step
	held   int
}

func newPart() *part { return &part{Solver: Solver{isPart: true}, alone: parallel.NewPool(1)} }

// sharesThreads reports whether a part has work for several threads. The others run side by side.
func (p *part) sharesThreads() bool { return p.joined || len(p.rows) >= 2*blockBodies }

// stepParts takes each part through the step, and returns how many balls they still hold.
func (s *Solver) stepParts() (held int) {
	parts := s.division.parts[:s.division.inUse]
	s.dealBalls(parts)
	for _, p := range parts {
		if len(p.rows)+len(p.handovers) == 0 {
			continue
		}
		s.lend(p)
		if p.sharesThreads() {
			p.Pool = s.Pool
			s.stepPart(p)
		}
	}
	s.run(func(s *Solver, _, piece int) { // A part has its own State again once it has stepped.
		if p := s.division.parts[piece]; p.borrowed {
			p.Pool = p.alone
			s.stepPart(p)
		}
	}, len(parts))

	s.CopyFrom(&State{})
	for _, p := range parts {
		if len(p.rows) == 0 {
			continue
		}
		first := int32(len(s.Owners))
		for _, row := range p.rows {
			s.ownerIndex.ofRow[row] += first
		}
		s.Append(&p.State)
		s.Logs = append(s.Logs, p.Logs...)
		s.Diverged = append(s.Diverged, p.Diverged...)
		held += p.held
	}
	if len(s.Parts) == 0 {
		s.Parts = s.appendParts(s.Parts)
	}
	return held
}

// stepPart lends a part the bonds and the rigid bodies if they are its own, and takes it through the step.
func (s *Solver) stepPart(p *part) {
	in := s.in
	if !p.joined {
		in.Bonds = nil
		in.Rigid = nil
		p.held = p.Step(&in)
		return
	}
	p.bonds, s.bonds = s.bonds, p.bonds
	p.held = p.Step(&in)
	p.bonds, s.bonds = s.bonds, p.bonds
	s.Breaks = append(s.Breaks, p.Breaks...)
	s.PinLoads = append(s.PinLoads, p.PinLoads...)
}

// dealBalls gives each part its balls, as Collect and Transfer would.
func (s *Solver) dealBalls(parts []*part) {
	s.findOwners()
	last := s.appendParts(s.lastParts[:0])
	s.lastParts = last
	for _, p := range parts {
		p.dims = s.dims
		p.rows = p.rows[:0]
		p.handovers = p.handovers[:0]
		p.anyStuck = false
		p.shares = particles.Resize(p.shares, len(last))
		clear(p.shares)
	}
	for ball, row := range s.rows {
		p := s.division.partOf(ball)
		if late := ball - s.firstLate(); late >= 0 {
			handover := s.handovers[uint32(s.lateOrder[late])]
			handover.Time = max(handover.Time, 0) // It may have been marked as entered.
			p.handovers = append(p.handovers, handover)
			continue
		}
		p.rows = append(p.rows, row)
		p.anyStuck = p.anyStuck || s.anyStuck && s.isStuck(ball)
		for axis := range s.dims {
			p.paths.Pos[axis] = append(p.paths.Pos[axis][:len(p.rows)-1], s.paths.Pos[axis][ball])
			p.paths.Vel[axis] = append(p.paths.Vel[axis][:len(p.rows)-1], s.paths.Vel[axis][ball])
		}
		if owner := s.ownerIndex.ofRow[row]; s.isOwner(owner, s.in.Balls.ID[row]) {
			p.shares[sort.Search(len(last), func(i int) bool { return last[i].End > owner })]++
		}
	}
}

// lend starts a part from the whole's State. It takes the tuning of the last step's parts
// that it has most of, or that most of it comes from. A few balls that stray from another change nothing.
func (s *Solver) lend(p *part) {
	p.Kernels = s.Kernels
	p.ownerIndex.ofRow = s.ownerIndex.ofRow
	p.ownState = p.State
	p.State = s.State
	p.borrowed = true
	p.Parts = p.ownState.Parts[:0]
	first := int32(0)
	for i, last := range s.lastParts {
		if share := p.shares[i]; share > 0 && 2*share >= min(last.End-first, int32(len(p.rows))) {
			p.Parts = append(p.Parts, last)
		}
		first = last.End
	}
	p.ownState.Parts = p.Parts
	p.takeTuning()
}

// returnState gives a part its own columns again, to write to. It keeps its tuning.
func (s *Solver) returnState() {
	if !s.borrowed {
		return
	}
	s.borrowed = false
	s.ownState.Stiffness = s.Stiffness
	s.ownState.Softened = s.Softened
	s.State = s.ownState
}
