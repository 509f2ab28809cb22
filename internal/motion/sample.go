package motion

import (
	"math"

	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/pose"
)

// VerletStep is a Verlet step as column operations. With a₀ and a₁ the accelerations that a Sampler
// gives at its ends: v += a₀ Before; Glide; v += a₀ Between + a₁ After.
type VerletStep struct {
	UniformPlan            // the uniform part of the field
	Before, Between, After float32
}

// VerletStep returns a material's step. It stands for the Verlet integrator only.
func (f *Field) VerletStep(material uint16) VerletStep {
	base, rate := f.uniformPart(material)
	decay := NewDecay(rate * f.Step)
	half := float64(f.Step / 2)
	before := decay.Fall * half / decay.Speed
	kick := float64(decay.Speed * half)
	verlet := VerletStep{Before: float32(before), Between: float32(kick - float64(decay.Keep*before)), After: float32(kick)}
	verlet.LinearDrag = LinearDrag{rate, base}
	verlet.Plan = Plan{A: base.Scale(decay.Fall), Keep: decay.Keep / decay.Speed}
	verlet.Kick = base.Scale(2*kick).AddScaled(verlet.A, -verlet.Keep*f.Step)
	verlet.Speed = decay.Speed
	verlet.Glide = kernel.Glide{
		Travel: float32(decay.Speed * f.Step), Keep: float32(decay.Keep),
		Fall: verlet.A.Scale(half * f.Step).Floats(), Gain: base.Scale(2 * kick).Floats(),
	}
	return verlet
}

// uniformPart returns the acceleration at rest and the rate of drag that all particles of a material share.
func (f *Field) uniformPart(material uint16) (a Vec, rate float64) {
	a = f.Gravity.Scale(f.Materials[material].GravityScale)
	rate = f.Materials[material].Drag
	for _, force := range f.acting {
		switch {
		case !force.Only.Has(material) || !force.uniform():
		case force.Kind == Drag:
			own := float64(force.Strength * force.share)
			a = a.AddScaled(force.Vector, own)
			rate += own
		default:
			a = a.AddScaled(force.Vector, force.share)
		}
	}
	return a, rate
}

// Stage is an end of a step.
type Stage int

// The stages.
const (
	Start Stage = iota
	End
)

// Sampler gives the part of a material's acceleration that is not uniform, for columns of particles.
type Sampler struct {
	kernels       kernel.Set
	step          float64
	stages, drags [2][]placed
	ones, weight  []float32
}

// A placed force is one as its motion has it at one stage.
type placed struct {
	*Force
	at  *pose.Pose
	job kernel.FieldJob
}

// Prepare readies the sampler for a material in the field's present step.
func (s *Sampler) Prepare(f *Field, kernels kernel.Set, material uint16) {
	s.kernels = kernels
	s.step = f.Step
	for stage := range s.stages {
		s.stages[stage] = s.stages[stage][:0]
		s.drags[stage] = s.drags[stage][:0]
		for _, force := range f.acting {
			if !force.Only.Has(material) || force.uniform() {
				continue
			}
			list := &s.stages[stage]
			if force.Kind == Drag {
				list = &s.drags[stage]
			}
			*list = append(*list, force.place(&force.poses[2*stage], f.Time+float64(float64(stage)*f.Step)))
		}
	}
}

func (f *Force) place(at *pose.Pose, time float64) placed {
	job := kernel.FieldJob{
		Center: at.Apply(f.Center).Floats(), Axis: at.Turn(f.Vector).Floats(), Strength: float32(f.Strength * f.share),
		Radius: float32(f.Radius), Flare: float32(f.Flare), Pull: float32(2 * f.Pull * f.share), Lift: float32(f.Lift * f.share),
	}
	if f.Kind == Vortex {
		job.Strength *= 2
	} else {
		job.Strength = -job.Strength // kernels measure from the centre, and these pull toward it
	}
	for i := range f.Waves {
		w := &f.Waves[i]
		across := at.Turn(w.Across).Floats()
		push := at.Turn(w.Push).Scale(2 * f.share).Floats()
		phase := w.phaseAt(time)
		copy(job.Across[3*i:], across[:])
		copy(job.Push[3*i:], push[:])
		job.Phase[i] = float32(phase - math.Floor(phase))
	}
	return placed{f, at, job}
}

// Sample sets sum to the accelerations of particles at pos.
func (s *Sampler) Sample(stage Stage, pos *[3][]float32, mass []float32, ids []uint64, sum *[3][]float32) {
	for _, column := range sum {
		clear(column)
	}
	for i := range s.stages[stage] {
		p := &s.stages[stage][i]
		job := &p.job
		job.Pos, job.Sum = *pos, *sum
		job.Weight = s.weights(p, pos, mass)
		if job.Weight == nil {
			continue
		}
		switch p.Kind {
		case Attractor:
			s.kernels.Attractor(job)
		case Vortex:
			s.kernels.Vortex(job)
		case Turbulence:
			s.kernels.Turbulence(job)
		case Radial:
			p.addRadial(ids)
		case Spring:
			for axis, column := range pos {
				for row, x := range column {
					sum[axis][row] += float32(float32((x-job.Center[axis])*job.Strength) * job.Weight[row])
				}
			}
		default:
			for axis, column := range sum {
				s.kernels.AddScaled(column, column, job.Weight, job.Axis[axis]*float32(p.share))
			}
		}
	}
}

// weights returns how much each particle feels a force, or nil if none does.
func (s *Sampler) weights(p *placed, pos *[3][]float32, mass []float32) []float32 {
	for len(s.ones) < len(mass) {
		s.ones = append(s.ones, 1)
	}
	weight := s.ones
	s.weight = particles.Resize(s.weight, len(mass))
	if p.Region != nil {
		clear(s.weight)
		columns := (*particles.Vectors)(pos)
		felt := false
		for row := range columns.Within(p.at.Around(p.Region.Bounds())) {
			if p.Region.Contains(p.at.Undo(columns.At(row))) {
				s.weight[row] = 1
				felt = true
			}
		}
		weight = s.weight
		if !felt {
			return nil
		}
	}
	if p.Kind != Push && p.Kind != Spring {
		return weight
	}
	for row, m := range mass {
		s.weight[row] = weight[row] / m
	}
	return s.weight
}
