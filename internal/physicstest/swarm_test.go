package physicstest

import (
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

// A swarm this large is moved by a map of the walls, and a ring of so many segments has a directory and a sieve.
func TestLargeSwarmStaysOnItsSideOfManySegments(t *testing.T) {
	const sparks, segments = 5000, 5000
	ring := make(mote.Polyline, segments+1)
	radius := func(degrees float64) float64 { return 1 + 0.3*math.Sin(7*degrees*math.Pi/180) }
	for k := range ring {
		degrees := float64(k%segments) * 360 / segments
		ring[k] = polar(radius(degrees), degrees)
	}
	inside := func(p vec) bool {
		k := int((math.Atan2(p.Y, p.X)/(2*math.Pi)+1)*segments) % segments
		along, off := ring[k+1].Sub(ring[k]), p.Sub(ring[k])
		return along.X*off.Y-along.Y*off.X > 0
	}
	hashes := map[any]bool{}
	for _, config := range []mote.Config{{}, {Kernel: mote.KernelGo, Threads: 1}} {
		s := setting{2, 1}
		config.Gravity, config.Bounds = earth, s.cube(1.5, mote.EdgeWall)
		l := s.lab(t, config)
		l.wall(ring)
		spark := l.material(mote.Material{Kind: mote.Spark, Restitution: 0.8})
		l.scatter(spark, sparks-200, s.round(vec{}, 1.4, false), 2)
		l.scatter(spark, 200, s.round(vec{}, 1.4, false), 100)
		before := l.all()
		l.step(20)
		for i, p := range l.all() {
			if inside(p.Position) != inside(before[i].Position) {
				t.Fatalf("a spark has crossed from %v to %v", before[i].Position, p.Position)
			}
		}
		if hashes[l.Hash()] = true; l.Stats().WallHits < sparks/2 {
			t.Errorf("only %d hits", l.Stats().WallHits)
		}
	}
	if len(hashes) != 1 {
		t.Errorf("the kernels disagree: %v", hashes)
	}
}

// Under a spring, each is at sin(ω t) v / ω and moves at cos(ω t) v, whenever in a step it was born.
func TestNewbornsFeelAFieldForTheirPartOfTheStep(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		const omega, rate = 3, 6000
		l := s.lab(t, mote.Config{})
		_, err := l.AddForce(mote.Force{Spring: &mote.Spring{Stiffness: omega * omega}})
		l.must(err)
		spark := l.material(mote.Material{Kind: mote.Spark})
		_, err = l.AddEmitter(mote.Emitter{Material: spark, Rate: rate, Launch: mote.Launch{Speed: mote.Fixed(2)}})
		l.must(err)
		l.step(1)
		for i, p := range l.all() {
			sin, cos := math.Sincos(omega * (l.Time() - float64(i+1)/rate))
			// Verlet's error over one step is (ω t)³ / 6 of the amplitude; a missing kick would be (ω t)² / 2.
			if distance, speed := p.Position.Len(), p.Velocity.Len(); math.Abs(distance-2*sin/omega) > 2e-5 || math.Abs(speed-2*cos) > 2e-5 {
				t.Errorf("spark %d is %v out at %v, not %v at %v", i, distance, speed, 2*sin/omega, 2*cos)
			}
		}
		if l.Len() != rate/60 {
			t.Errorf("%d were born", l.Len())
		}
	})
}

func TestLargeFlockPartsFromTheOrigin(t *testing.T) {
	l := setting{2, 1}.lab(t, mote.Config{})
	l.place(mote.Placement{Material: l.material(mote.Material{Kind: mote.Boid}), Count: new(5000)})
	l.step(2)
	for _, p := range l.all() {
		if p.Velocity.Len() < 1.99 {
			t.Fatalf("a boid flies at %v, under its least speed of 2", p.Velocity)
		}
	}
}

// So many parents are moved in more than one wave, and the later waves only count their children.
func TestChildrenPastTheCapacityAreCountedAsDropped(t *testing.T) {
	const parents, each = 540_000, 3
	l := setting{2, 1}.lab(t, mote.Config{Capacity: parents})
	child := l.material(mote.Material{Kind: mote.Spark})
	parent := l.material(mote.Material{Kind: mote.Spark, Lifetime: mote.Fixed(0.01), OnDeath: []mote.Action{{Material: child, Count: new(each)}}})
	l.place(mote.Placement{Material: parent, Count: new(parents)})
	l.step(1)
	if stats := l.Stats(); stats.Particles != parents || stats.Dropped != (each-1)*parents {
		t.Errorf("%d are alive and %d were dropped", stats.Particles, stats.Dropped)
	}
}
