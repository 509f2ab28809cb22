package mote_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mote-engine/mote"
)

// crowdedRig has balls of very different sizes, points, and one particle far away.
func crowdedRig(t testing.TB, dims, count int) *mote.World {
	w := sure(mote.NewWorld(mote.Config{Dimensions: dims, Threads: 1}))
	sure(w.AddMaterial(mote.Material{Name: "ball", Radius: mote.Range{Min: 0.001, Max: 0.03 * float64(dims*dims)}, Sensor: true}))
	sure(w.AddMaterial(mote.Material{Name: "boulder", Radius: mote.Fixed(1)}))
	sure(w.AddMaterial(mote.Material{Name: "point", Kind: mote.Spark}))
	box := cube(dims, 10)
	for _, p := range []mote.Placement{{Material: "boulder", Count: new(3)}, {Material: "ball", Count: &count}, {Material: "point", Count: &count}} {
		p.In, p.Speed = mote.Box{Min: box.Min, Max: box.Max}, mote.Fixed(20)
		if err := w.Place(p); err != nil {
			t.Fatal(err)
		}
	}
	sure(w.AddParticle(mote.Particle{Material: "ball", Position: vec{X: 1e9}}))
	return w
}

// enter returns where a ray enters a sphere that it starts outside, or +Inf.
func enter(r mote.Ray, center vec, radius float64) float64 {
	d, o, reach := r.To.Sub(r.From), r.From.Sub(center), radius+r.Radius
	t := (-o.Dot(d) - math.Sqrt(o.Dot(d)*o.Dot(d)-d.Dot(d)*(o.Dot(o)-reach*reach))) / d.Dot(d)
	if reach > 0 && t >= 0 && t <= 1 {
		return t
	}
	return math.Inf(1)
}

// Each round starts by scanning and goes on with the index, after another way of changing the world.
func TestQueriesOfParticlesAgreeWithBruteForce(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		w, random := rig{crowdedRig(t, dims, 600), t}, rand.New(rand.NewPCG(3, 4))
		var start mote.Snapshot
		w.Save(&start)
		hits := 0
		for _, change := range []func(){
			func() { w.step(1) },
			func() { w.must(w.RemoveParticle(w.ParticleHandle(7))) },
			func() { w.must(w.SetParticle(w.ParticleHandle(9), mote.Particle{Material: "ball", Radius: 3})) },
			func() { w.add("boulder", vec{X: 5}, vec{}) },
			func() { w.must(w.Restore(&start)) },
		} {
			change()
			all := see(w.Particles())
			for i := range 60 {
				ray := mote.Ray{From: randomVec(random, dims, 12), To: randomVec(random, dims, 12), Radius: 0.1 * float64(i%2)}
				if i%3 == 0 {
					ray.Materials = names("boulder", "point")
				}
				center, radius := randomVec(random, dims, 10), 5*random.Float64()
				first, firstID, inside := math.Inf(1), uint64(0), []mote.ParticleHandle{}
				for id := range uint64(w.Stats().Emitted) {
					p, alive := all[id]
					if !alive || ray.Materials != nil && p.material == 0 {
						continue
					}
					if t := enter(ray, p.at, p.radius); t < first {
						first, firstID = t, id
					}
					if p.at.Sub(center).Len() <= radius {
						inside = append(inside, w.ParticleHandle(id))
					}
				}
				hit, found, err := w.CastRay(ray)
				if w.must(err); found != (first <= 1) || found && (hit.Particle.ID() != firstID || math.Abs(hit.Fraction-first) > 1e-9) {
					t.Fatalf("%+v gives %+v, want particle %d at %v", ray, hit, firstID, first)
				} else if found {
					hits++
					w.near("the point", hit.Point, w.get(hit.Particle).Position.Add(hit.Normal.Scale(all[firstID].radius)))
				}
				if got := sure(w.ParticlesIn(round(dims, center, radius), ray.Materials...)); !slices.Equal(got, inside) {
					t.Fatalf("%d are found within %v of %v, want %d", len(got), radius, center, len(inside))
				}
			}
		}
		if hits < 40 {
			t.Errorf("only %d rays hit", hits)
		}
	})
}

func TestQueriesOfCollidersAgreeWithBruteForce(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		w, random := newRig(t, mote.Config{Dimensions: dims}), rand.New(rand.NewPCG(5, 6))
		var centers []vec
		var handles []mote.ColliderHandle
		for i := range 40 {
			center, move := randomVec(random, dims, 6), randomVec(random, dims, float64(i%2))
			h := sure(w.AddCollider(mote.Collider{Shape: round(dims, center, 1), Materials: names("clay", "steel")[:i%3]}))
			if i%2 == 1 {
				w.must(w.MoveCollider(h, mote.Pose{Offset: move, Rotate: vec{Z: 70}}))
			}
			centers, handles = append(centers, center.Add(move)), append(handles, h)
		}
		sure(w.AddCollider(mote.Collider{Shape: round(dims, vec{}, 3), Start: 5}))
		w.step(1)
		for range 500 {
			ray := mote.Ray{From: randomVec(random, dims, 8), To: randomVec(random, dims, 8)}
			first, firstAt, radius := math.Inf(1), 0, max(0, 2*random.Float64()-1)
			var near []mote.ColliderHandle
			for i, center := range centers {
				if t := enter(ray, center, 1); t < first {
					first, firstAt = t, i
				}
				if center.Sub(ray.From).Len() < 1+radius {
					near = append(near, handles[i])
				}
			}
			hit, found, err := w.CastRay(ray)
			if w.must(err); found != (first <= 1) || found && (hit.Collider != handles[firstAt] || math.Abs(hit.Fraction-first) > 1e-4) {
				t.Fatalf("%+v gives %+v, want collider %d at %v", ray, hit, firstAt, first)
			} else if found {
				w.near("the point", hit.Point, centers[firstAt].Add(hit.Normal))
			}
			if got := sure(w.CollidersAt(ray.From, radius)); !slices.Equal(got, near) {
				t.Fatalf("%d colliders are within %v of %v, want %d", len(got), radius, ray.From, len(near))
			}
		}
	})
}

func TestRaysAtTheEdgesOfThings(t *testing.T) {
	w := newRig(t, mote.Config{Bounds: cube(2, 10, mote.EdgeWall, mote.EdgeWrap)})
	level := w.wall(mote.Grid{Rows: []string{"0001", "1111"}})
	fence := w.wall(mote.Segment{From: vec{X: -2, Y: -1}, To: vec{X: -2, Y: 1}})
	ball := w.add("steel", vec{X: -5}, vec{})
	type want struct {
		point, normal vec
		collider      mote.ColliderHandle
	}
	for name, c := range map[string]struct {
		ray  mote.Ray
		want *want
	}{
		"from the floor to a tile":    {mote.Ray{From: vec{X: 0.5, Y: 1}, To: vec{X: 5.5, Y: 2}}, &want{vec{X: 3, Y: 1.5}, vec{X: -1}, level}},
		"a ball's way onto the floor": {mote.Ray{From: vec{X: 1, Y: 5}, To: vec{X: 1}, Radius: 0.5}, &want{vec{X: 1, Y: 1}, vec{Y: 1}, level}},
		"out of a solid":              {mote.Ray{From: vec{X: 0.5, Y: 0.5}, To: vec{X: -9, Y: 0.5}}, &want{vec{X: -2, Y: 0.5}, vec{X: 1}, fence}},
		"out of a ball":               {mote.Ray{From: vec{X: -5}, To: vec{X: -99}}, &want{point: vec{X: -10}, normal: vec{X: 1}}},
		"off a segment, to the right": {mote.Ray{From: vec{X: -2}, To: vec{X: -1}}, nil},
		"off a segment, to the left":  {mote.Ray{From: vec{X: -2}, To: vec{X: -3}}, nil},
		"past a ball":                 {mote.Ray{From: vec{X: -9}, To: vec{}, SkipParticles: true}, &want{vec{X: -2}, vec{X: -1}, fence}},
		"through an edge that wraps":  {mote.Ray{From: vec{X: 1, Y: 5}, To: vec{X: 1, Y: 99}}, &want{vec{X: 1}, vec{Y: -1}, level}},
		"outside the bounds":          {mote.Ray{From: vec{X: 20}, To: vec{X: 30}}, nil},
		"of no length":                {mote.Ray{From: vec{X: -2}, To: vec{X: -2}, Radius: 1}, nil},
	} {
		hit, found, err := w.CastRay(c.ray)
		if w.must(err); found != (c.want != nil) || found && hit.Collider != c.want.collider {
			t.Errorf("a ray %s gives %+v", name, hit)
		} else if found {
			w.near(name+": the point", hit.Point, c.want.point)
			w.near(name+": the normal", hit.Normal, c.want.normal)
		}
	}
	if hit, _, _ := w.CastRay(mote.Ray{From: vec{X: -1}, To: vec{X: -9}, SkipWalls: true}); hit.Particle != ball {
		t.Errorf("a ray that skips walls gives %+v", hit)
	}

	nan := vec{X: math.NaN()}
	_, _, err := w.CastRay(mote.Ray{From: nan, To: vec{Z: 1}, Radius: -1, Materials: names("gold")})
	blames(t, err, "from", "to", "radius", "materials.0")
	_, err = w.CollidersAt(nan, math.Inf(1))
	blames(t, err, "center", "radius")
	for _, shape := range []mote.Shape{nil, mote.Circle{Center: nan, Radius: 1}, mote.Segment{To: vec{X: 1}}} {
		if _, err = w.ParticlesIn(shape); err == nil {
			t.Errorf("%v is taken for a region", shape)
		}
	}
}

func TestImpulses(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		for name, c := range map[string]struct {
			blast             mote.RadialImpulse
			heavy, light, hid float64
		}{
			"an impulse": {mote.RadialImpulse{Impulse: 8}, 1.5, 4, 2},
			"a speed":    {mote.RadialImpulse{Speed: -8}, -6, -4, -2},
			"uniform":    {mote.RadialImpulse{Speed: 8, Uniform: true}, 8, 8, 8},
			"sheltered":  {mote.RadialImpulse{Speed: 8, Sheltered: true}, 6, 4, 0},
			"choosy":     {mote.RadialImpulse{Speed: 8, Materials: names("spark")}, 0, 4, 0},
		} {
			w := newRig(t, mote.Config{Dimensions: dims})
			w.wall(round(dims, vec{X: -2}, 0.5))
			w.wall(round(dims, vec{}, 0.5)) // the bomb itself
			heavy := sure(w.AddParticle(mote.Particle{Material: "steel", Position: vec{X: 1}, Mass: 4}))
			light, hid, far := w.add("spark", vec{Y: 2}, vec{X: 1}), w.add("clay", vec{X: -3}, vec{}), w.add("spark", vec{X: 3, Y: 3}, vec{})
			c.blast.Radius = 4
			w.must(w.ApplyRadialImpulse(c.blast))
			for h, want := range map[mote.ParticleHandle]vec{heavy: {X: c.heavy}, light: {X: 1, Y: c.light}, hid: {X: -c.hid}, far: {}} {
				w.near(name, w.get(h).Velocity, want)
			}
			w.must(w.ApplyImpulse(heavy, vec{Y: 2}))
			w.near("after an impulse", w.get(heavy).Velocity, vec{X: c.heavy, Y: 0.5})
		}
	})
}

func TestAnImpulseLiftsARestingBallAndBadOnesDoNothing(t *testing.T) {
	w := newRig(t, mote.Config{Bounds: square(2), Gravity: vec{Y: -10}})
	ball := w.add("clay", vec{Y: -1.9}, vec{})
	sure(w.AddParticle(mote.Particle{Material: "spark", Position: vec{X: 1}, Mass: 1e-30}))
	w.step(60)
	hash := w.Hash()
	blames(t, w.ApplyRadialImpulse(mote.RadialImpulse{Radius: 9, Impulse: 1}), "")
	blames(t, w.ApplyRadialImpulse(mote.RadialImpulse{Center: vec{X: math.NaN()}, Impulse: 1, Speed: 1}), "center", "radius", "speed")
	blames(t, w.ApplyImpulse(ball, vec{X: math.NaN()}), "impulse")
	blames(t, w.ApplyImpulse(w.ParticleHandle(1), vec{X: 1}), "impulse")
	w.gone("another world's ball", w.ApplyImpulse(w.Clone().ParticleHandle(0), vec{X: 1}))
	if w.Hash() != hash {
		t.Error("a refused impulse moved something")
	}
	w.must(w.ApplyImpulse(ball, vec{Y: 5}))
	if w.step(30); math.Abs(w.get(ball).Position.Y+1.9-1.25) > 0.02 {
		t.Errorf("it rose to %v, want v²/2g = 1.25 higher", w.get(ball).Position.Y)
	}
}

// BenchmarkRays times a frame's rays among 100,000 particles, the index included.
func BenchmarkRays(b *testing.B) {
	w, random := crowdedRig(b, 2, 50_000), rand.New(rand.NewPCG(1, 2))
	for b.Loop() {
		sure(w.AddParticle(mote.Particle{Material: "point"}))
		for range 1000 {
			_, _, _ = w.CastRay(mote.Ray{From: randomVec(random, 2, 10), To: randomVec(random, 2, 10), Radius: 0.01})
		}
	}
}
