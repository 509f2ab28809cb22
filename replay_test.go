package mote_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mote-engine/mote"
)

func arena(t *testing.T, dims int) rig {
	w, _ := busyRig(t, dims)
	w.material(mote.Material{Name: "ghost", Radius: mote.Fixed(0.05), PassThrough: names("ghost", "ball", "water"), Lifetime: mote.Fixed(0.5)})
	sure(w.AddCollider(mote.Collider{Name: "paddle", Shape: mote.Box{Min: cube(dims, 0.1).Min, Max: cube(dims, 0.1).Max}}))
	sure(w.AddCollider(mote.Collider{Shape: round(dims, vec{X: 0.5}, 0.2), Start: 0.3}))
	sure(w.AddEmitter(mote.Emitter{Name: "gun", Material: "ghost", In: round(dims, vec{}, 0.1), PerDistance: 3, InheritVelocity: 0.1}))
	sure(w.AddEmitter(mote.Emitter{Name: "halo", Material: "ember", Rate: 50, Space: mote.SpaceLocal, Launch: mote.Launch{Speed: mote.Fixed(1)}}))
	sure(w.AddForce(mote.Force{Name: "mine", Func: spring}))
	e := swirl()
	e.YAxis, e.Emitters[3].Prewarm, e.Emitters[1].Launch = mote.YDown, 0.05, mote.Launch{Speed: mote.Range{Max: 2}}
	e.Forces = append(e.Forces, mote.Force{Turbulence: &mote.Turbulence{Strength: 9}, Start: 0.1, Materials: names("flame")})
	sure(w.AddEffect(e))
	return w
}

// A player gives a world every kind of input, at random. One that looks also asks every kind of question.
type player struct {
	rig
	random  *rand.Rand
	looks   bool
	playing mote.EffectHandle
	events  []event
}

func (p *player) play(inputs int) {
	dims := p.Config().Dimensions
	for range inputs {
		at, n := randomVec(p.random, dims, 0.8), p.random.IntN(1000)
		pose := mote.Pose{Offset: at, Rotate: vec{Z: float64(n)}, Jump: n%5 == 0}
		emitter, particle := sure(p.FindEmitter([]string{"gun", "halo"}[n%2])), p.ParticleHandle(uint64(p.Stats().Emitted)-uint64(n%30))
		switch p.random.IntN(18) {
		case 0:
			p.must(p.MoveCollider(sure(p.FindCollider("paddle")), pose))
		case 1, 2:
			p.must(p.MoveEmitter(emitter, pose))
		case 3:
			p.must(p.Burst(emitter, n%7))
		case 4:
			e := sure(p.Emitter(emitter))
			e.Rate, e.Tag = float64(n%90), uint64(n)
			p.must(p.SetEmitter(emitter, e))
		case 5:
			p.playing = sure(p.Spawn("swirl", pose))
		case 6:
			_ = p.MoveEffect(p.playing, pose)
		case 7:
			_ = p.StopEffect(p.playing)
		case 8:
			p.must(p.ApplyRadialImpulse(mote.RadialImpulse{Center: at, Radius: 1, Speed: 3, Sheltered: n%2 == 0}))
		case 9:
			_ = p.ApplyImpulse(particle, at)
		case 10:
			_ = p.SetParticle(particle, mote.Particle{Material: "ball", Position: at, Tag: uint64(n)})
		case 11:
			_ = p.RemoveParticle(particle)
		case 12:
			p.must(p.SetZone(sure(p.FindZone("gauge")), mote.Zone{Name: "gauge", In: round(dims, at, 0.5)}))
		case 13:
			p.step(1)
			p.events = append(p.events, describe(p.Hits(), p.Deaths(), p.Crossings())...)
		default:
			p.advance(float64(n) / 400)
			p.events = append(p.events, describe(p.Hits(), p.Deaths(), p.Crossings())...)
		}
		if p.looks {
			_, _, err := p.CastRay(mote.Ray{From: at, Radius: 0.1})
			p.must(err)
			sure(p.ParticlesIn(round(dims, at, 0.5)))
			sure(p.CollidersAt(at, 0.3))
			see(p.InterpolatedParticles())
		}
	}
}

func TestReplayingTheSameInputsGivesTheSameHash(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		w := arena(t, dims)
		for seed := range uint64(12) {
			(&player{rig: w, random: rand.New(rand.NewPCG(seed, 0))}).play(12)
			var saved mote.Snapshot
			w.Save(&saved)
			clone, loaded := rig{w.Clone(), t}, throughAFile(w)
			loaded.must(loaded.SetForce(sure(loaded.FindForce("mine")), mote.Force{Name: "mine", Func: spring}))
			replay := func(w rig, looks bool) (uint64, []event) {
				p := player{rig: w, random: rand.New(rand.NewPCG(seed, 1)), looks: looks}
				p.play(20)
				return w.Hash(), p.events
			}
			hash, events := replay(w, false)
			w.must(w.Restore(&saved))
			for name, again := range map[string]rig{"a restored world": w, "a clone": clone, "a file": loaded} {
				if got, gotEvents := replay(again, name == "a clone"); got != hash || !slices.Equal(gotEvents, events) {
					t.Fatalf("seed %d: %s gives the hash %x and %d events, want %x and %d", seed, name, got, len(gotEvents), hash, len(events))
				}
			}
		}
	})
}

// Each call may fail, and the world may diverge, but it must stay fit to be drawn and saved.
func TestExtremeInputsDoNoHarm(t *testing.T) {
	extremes := []float64{0, 0.3, -1, 1e-30, 1e-12, 1e6, -1e15, 1e15, 1e300, math.NaN(), math.Inf(1)}
	inBothDimensions(t, func(t *testing.T, dims int) {
		start := arena(t, dims)
		start.step(8)
		for seed := range uint64(25) {
			w, random := rig{start.Clone(), t}, rand.New(rand.NewPCG(seed, 2))
			number := func() float64 { return extremes[random.IntN(len(extremes))] }
			point := func() vec { return vec{X: number(), Y: random.Float64(), Z: random.Float64() * float64(dims-2)} }
			pose := func() mote.Pose {
				return mote.Pose{Offset: point(), Rotate: vec{Z: number()}, Pivot: new(point()), Jump: random.IntN(2) == 0}
			}
			for range 3 {
				emitter := sure(w.FindEmitter([]string{"gun", "halo"}[random.IntN(2)]))
				e := swirl()
				e.Name, e.Scale, e.Origin = "", number(), point()
				name, _ := w.AddEffect(e)
				h, _ := w.Spawn(cmp.Or(name, "swirl"), pose())
				_, _, _ = w.MoveEffect(h, pose()), w.MoveEmitter(emitter, pose()), w.Burst(emitter, 2)
				_ = w.ApplyRadialImpulse(mote.RadialImpulse{Center: point(), Radius: number(), Speed: min(number(), 99), Sheltered: true})
				if hit, _, _ := w.CastRay(mote.Ray{From: point(), To: point(), Radius: number()}); math.IsNaN(hit.Point.Len() + hit.Normal.Len() + hit.Fraction) {
					t.Fatalf("seed %d: a ray gives %+v", seed, hit)
				}
				_, _ = w.CollidersAt(point(), number())
				_, _ = w.ParticlesIn(round(dims, point(), number()))
				_, _ = w.Advance(0.04)
				for id, p := range see(w.InterpolatedParticles()) {
					if size := p.at.Len() + p.velocity.Len(); math.IsNaN(size - size) {
						t.Fatalf("seed %d: particle %d is %+v", seed, id, p)
					}
				}
			}
			throughAFile(w)
		}
	})
}
