// Package statsplot draws a run's statistics against time, and its final speeds.
package statsplot

import (
	"fmt"
	"io"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/chart"
)

// mostNamed is how many named zones, colliders and bodies each get lines.
const mostNamed = 6

var axisNames = [...]string{"x", "y", "z"}

// Plot gathers a world's statistics at each recorded step, and draws them at the end.
type Plot struct {
	out    io.Writer
	format chart.Format
	title  string
	world  *mote.World

	last                                   mote.Stats
	lastTime                               float64
	kinetic, potential, total, temperature history
	pressure, collisions, wallHits, alive  history
	momentum                               [3]history
	zones                                  []*zone
	gauges                                 []*colliderGroup
	bodies                                 []*body
}

// A body's lines end if it is removed.
type body struct {
	name     string
	handle   mote.BodyHandle
	position [3]history
	angle    history
}

type zone struct {
	name                        string
	handle                      mote.ZoneHandle
	count, temperature, removed history
}

// A colliderGroup is the colliders that share a name.
type colliderGroup struct {
	name    string
	handles []mote.ColliderHandle
	force   history
}

// New returns a plot of world that will be written to out.
func New(out io.Writer, format chart.Format, title string, world *mote.World) *Plot {
	p := &Plot{out: out, format: format, title: title, world: world, last: world.Stats(), lastTime: world.Time()}
	for h, z := range world.Zones() {
		if z.Name != "" && len(p.zones) < mostNamed {
			p.zones = append(p.zones, &zone{name: z.Name, handle: h})
		}
	}
	for h, c := range world.Colliders() {
		if at := slices.IndexFunc(p.gauges, func(g *colliderGroup) bool { return g.name == c.Name }); at >= 0 {
			p.gauges[at].handles = append(p.gauges[at].handles, h)
		} else if c.Name != "" && len(p.gauges) < mostNamed {
			p.gauges = append(p.gauges, &colliderGroup{name: c.Name, handles: []mote.ColliderHandle{h}})
		}
	}
	for h, b := range world.Bodies() {
		if b.Name != "" && len(p.bodies) < mostNamed {
			p.bodies = append(p.bodies, &body{name: b.Name, handle: h})
		}
	}
	return p
}

// Record adds the world's present step.
func (p *Plot) Record() error {
	s, now := p.world.Stats(), p.world.Time()
	p.kinetic.add(now, s.KineticEnergy)
	p.potential.add(now, s.PotentialEnergy)
	p.total.add(now, s.KineticEnergy+s.PotentialEnergy)
	p.temperature.add(now, s.Temperature)
	p.alive.add(now, float64(s.Particles))
	for axis, value := range [...]float64{s.Momentum.X, s.Momentum.Y, s.Momentum.Z} {
		p.momentum[axis].add(now, value)
	}
	for _, z := range p.zones {
		measured, err := p.world.ZoneStats(z.handle)
		if err != nil {
			return err
		}
		z.count.add(now, float64(measured.Count))
		z.temperature.add(now, measured.Temperature)
		z.removed.add(now, float64(measured.Removed))
	}
	for _, b := range p.bodies {
		state, err := p.world.BodyState(b.handle)
		if err != nil {
			continue
		}
		for axis, value := range [...]float64{state.Position.X, state.Position.Y, state.Position.Z} {
			b.position[axis].add(now, value)
		}
		b.angle.add(now, state.Angle)
	}
	if now == p.lastTime { // the rest describe a step
		return nil
	}
	p.pressure.add(now, s.Pressure)
	p.collisions.add(now, float64(s.Collisions-p.last.Collisions)/(now-p.lastTime))
	p.wallHits.add(now, float64(s.WallHits-p.last.WallHits)/(now-p.lastTime))
	p.last, p.lastTime = s, now
	for _, g := range p.gauges {
		var sum mote.Vec
		for _, h := range g.handles {
			measured, err := p.world.ColliderStats(h)
			if err != nil {
				return err
			}
			sum = sum.Add(measured.Force)
		}
		g.force.add(now, sum.Len())
	}
	return nil
}

// A line is a history with its name in a legend.
type line struct {
	name string
	*history
}

// Flush draws the page. Quantities that were always 0 are left out.
func (p *Plot) Flush() error {
	var panels []chart.Panel
	add := func(title string, fromZero bool, points func(*history) []chart.Point, lines ...line) {
		panel := chart.Panel{Title: title, X: "time, s", FromZero: fromZero}
		for _, l := range lines {
			if !l.isZero() {
				panel.Series = append(panel.Series, chart.Series{Name: l.name, Color: len(panel.Series), Points: points(l.history)})
			}
		}
		if len(panel.Series) > 0 {
			panels = append(panels, panel)
		}
	}
	extremes, means := (*history).extremes, (*history).means
	energies := []line{{"kinetic", &p.kinetic}, {"potential", &p.potential}, {"total", &p.total}}
	if p.potential.isZero() {
		energies = energies[:1]
	}
	temperatures, counts := []line{{"all balls", &p.temperature}}, []line{}
	var forces []line
	for _, z := range p.zones {
		temperatures = append(temperatures, line{z.name, &z.temperature})
		counts = append(counts, line{z.name, &z.count}, line{z.name + ", removed", &z.removed})
	}
	for _, g := range p.gauges {
		forces = append(forces, line{g.name, &g.force})
	}
	add("Energy", false, extremes, energies...)
	add("Temperature, kT", true, extremes, temperatures...)
	add("Pressure", true, means, line{"", &p.pressure})
	add("Impacts a second", true, means, line{"between particles", &p.collisions}, line{"on walls", &p.wallHits})
	add("Momentum", true, extremes, line{"x", &p.momentum[0]}, line{"y", &p.momentum[1]}, line{"z", &p.momentum[2]})
	if s := p.world.Stats(); s.Removed > 0 || len(p.alive.Spans) > 0 && p.alive.Spans[0].Low.Y != float64(s.Particles) {
		add("Particles alive", true, extremes, line{"", &p.alive})
	}
	add("Particles in zones", true, extremes, counts...)
	add("Size of the force on colliders", true, means, forces...)
	var positions [3][]line
	var angles []line
	for _, b := range p.bodies {
		for axis := range positions {
			positions[axis] = append(positions[axis], line{b.name, &b.position[axis]})
		}
		angles = append(angles, line{b.name, &b.angle})
	}
	for axis, lines := range positions {
		add("Bodies' "+axisNames[axis], false, extremes, lines...)
	}
	add("Bodies' angle, degrees", false, extremes, angles...)
	if p.world.Len() > 0 || len(p.bodies) == 0 {
		panels = append(panels, speeds(p.world))
	}

	page := chart.Page{Title: p.title, Columns: 3, Panels: panels}
	if len(panels) == 4 {
		page.Columns = 2
	}
	page.Subtitle = fmt.Sprintf("%s after %s, %.6g s, in %dD",
		counted(int64(p.world.Len()), "particle"), counted(p.world.Steps(), "step"), p.world.Time(), p.world.Config().Dimensions)
	return page.Write(p.out, p.format)
}

func counted(n int64, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
