package validate

import (
	"fmt"
	"math"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/chart"
)

var stillTank = Experiment{
	Name: "still-tank", Title: "A still tank", Dims: both,
	About: "Water 100 particles deep stands for 10 s in a tank 100 wide, or 8 × 8 in 3D. " +
		"Each particle starts up to a tenth of a spacing off its lattice site, so that no symmetry holds it.",
	run: func(t *trial) {
		const depth = 100
		width := byDims(t, sized(t, 40.0, 100), 8)
		size := t.vec(width, depth, width)
		l := t.tank(size.Add(vec{Y: depth}))
		water, d := l.water(), t.dice()
		for _, site := range sites(size) {
			l.add(water, site.Add(d.jitter(0.1)).Scale(pitch), vec{})
		}
		var change, speed float64
		l.watch(sized(t, 5.0, 10), 10, func() {
			s := l.sample(water)
			change, speed = max(change, math.Abs(s.level(0, size.X, size.Z)/depth-1)), max(speed, s.rmsSpeed())
		})
		t.atMost("Volume: worst change, %", 100*change, 3)
		t.atMost("Highest rms speed, % of √(g × depth)", 100*speed/math.Sqrt(fall*depth), 1)
	},
}

var joinedVessels = Experiment{
	Name: "vessels", Title: "Joined vessels", Dims: flat,
	About: "Two vessels, 40 and 20 spacings wide, are joined under a wall by a channel 6 high. They start 50 and 20 deep.",
	run: func(t *trial) {
		const left, right, width, channel = 40, 44, 64, 6
		l := t.tank(vec{X: width, Y: 100})
		l.wall(mote.Box{Min: vec{X: left, Y: channel}.Scale(pitch), Max: vec{X: right, Y: 100}.Scale(pitch)})
		water := l.water()
		l.fill(water, vec{X: width, Y: 50}, func(site vec) bool { return site.X < left || site.Y < channel || site.X > right && site.Y < 20 })
		const shared = (left*50 + (width-right)*20) / float64(left+width-right)
		wide, narrow := []point{{Y: 50}}, []point{{Y: 20}}
		var apart, off float64
		l.watch(15, 6, func() {
			s := l.sample(water)
			a, b := s.level(0, left, 0), s.level(right, width, 0)
			if wide, narrow = append(wide, point{X: l.Time(), Y: a}), append(narrow, point{X: l.Time(), Y: b}); l.Time() > 12 {
				apart, off = max(apart, math.Abs(a-b)), max(off, math.Abs(a-shared))
			}
		})
		t.atMost("Levels from 12 s to 15 s: farthest apart, in spacings", apart, 2)
		t.atMost("Farthest from the level that keeps the volume", off, 2)
		t.plot(chart.Panel{Title: "The two levels", X: "seconds", Y: "height, in spacings", Series: []chart.Series{
			{Name: "wide vessel", Points: wide}, {Name: "narrow vessel", Color: 1, Points: narrow},
		}})
	},
}

var thinWall = Experiment{
	Name: "thin-wall", Title: "A thin wall", Dims: flat,
	About: "A segment of no thickness parts a tank for 10 s, with water 40 spacings deep on one side and 10 on the other. " +
		"It stands upright, at two places a spacing apart, and leans toward each side. Every particle's side is checked at every step.",
	run: func(t *trial) {
		const width, height, deep, shallow = 100, 60, 40, 10
		var crossed int
		for _, c := range []struct {
			name       string
			foot, lean float64
		}{{"upright", 40, 0}, {"upright, a spacing on", 41, 0}, {"leaning 30° over the shallow side", 30.3, 30}, {"leaning 40° over the deep side", 65.7, -40}} {
			foot, normal, along := vec{X: c.foot}, polar(-c.lean), polar(90-c.lean)
			beyond := func(p vec) float64 { return p.Sub(foot).Dot(normal) }
			wallAt := func(y float64) float64 { return c.foot + y*along.X/along.Y }
			l := t.tank(vec{X: width, Y: height})
			l.wall(mote.Segment{From: foot.Scale(pitch), To: vec{X: wallAt(height), Y: height}.Scale(pitch)})
			water := l.water()
			var startedBeyond []bool
			for _, site := range sites(vec{X: width, Y: deep}) {
				if d := beyond(site); d < 0 || site.Y < shallow {
					// Sites that the wall cuts move clear of it, so that each side has its full volume.
					site.X += math.Copysign(max(0, 0.5-math.Abs(d)), d) / normal.X
					l.add(water, site.Scale(pitch), vec{})
					startedBeyond = append(startedBeyond, d >= 0)
				}
			}
			strays, worst := map[uint64]bool{}, 0.0
			l.watch(sized(t, 5.0, 10), 1, func() {
				s := l.sample(water)
				for _, d := range s {
					if beyond(d.at) >= 0 != startedBeyond[d.id] {
						strays[d.id] = true
					}
				}
				// Levels are read where the wall is neither under the water nor over it.
				high, low := s.level(0, min(c.foot, wallAt(deep)), 0), s.level(math.Ceil(max(c.foot, wallAt(deep))), width, 0)
				worst = max(worst, math.Abs(high-deep), math.Abs(low-shallow))
			})
			crossed += len(strays)
			t.atMost(fmt.Sprintf("Wall %s: worst change of a level, in spacings", c.name), worst, 1)
		}
		t.exactly("Particles that crossed", crossed, 0)
	},
}

var buoyancy = Experiment{
	Name: "buoyancy", Title: "Floating and sinking", Dims: both,
	About: "Two balls ten spacings across, of half and twice the density of water, are let go just above it. " +
		"By Archimedes' principle the light one floats with its centre at the surface. Heights are means over the last 2 s of 10.",
	run: func(t *trial) {
		const diameter = 10
		size := byDims(t, vec{X: 80, Y: 30}, vec{X: 32, Y: 16, Z: 16})
		l := t.tank(size.Add(vec{Y: 40}))
		water := l.water()
		l.fill(water, size, nil)
		release := func(density, x float64) mote.ParticleHandle {
			material, err := l.AddMaterial(mote.Material{Radius: mote.Fixed(diameter * pitch / 2), Density: density})
			t.must(err)
			return l.add(material, vec{X: x, Y: size.Y + diameter/2, Z: size.Z / 2}.Scale(pitch), vec{})
		}
		light, heavy := release(waterDensity/2, size.X/4), release(2*waterDensity, 3*size.X/4)
		// The surface rises by all of one ball and half of the other.
		surface := size.Y + 1.5*t.volume(diameter)/(size.X*max(1, size.Z))
		var floating, sinking []point
		height := func(h mote.ParticleHandle) point { return point{X: l.Time(), Y: l.get(h).Position.Y / pitch} }
		const every, lastLooks = 3, 40
		l.watch(sized(t, byDims(t, 10.0, 6), 10), every, func() { floating, sinking = append(floating, height(light)), append(sinking, height(heavy)) })
		settled := func(heights []point) (mean float64) {
			for _, p := range heights[len(heights)-lastLooks:] {
				mean += p.Y / lastLooks
			}
			return mean
		}
		t.near("Light ball: centre above the surface, % of its diameter", 100*(settled(floating)-surface)/diameter, 0, 10)
		t.atMost("Heavy ball: gap to the floor, % of its diameter", 100*(settled(sinking)/diameter-0.5), 15)
		t.plot(chart.Panel{Title: "Heights of two " + t.bodies(), X: "seconds", Y: "centre, in spacings", FromZero: true, Series: []chart.Series{
			{Name: "surface", Mark: chart.Dashes, Color: chart.Ink, Points: []point{{Y: surface}, {X: l.Time(), Y: surface}}},
			{Name: "half as dense", Points: floating}, {Name: "twice as dense", Color: 1, Points: sinking},
		}})
	},
}
