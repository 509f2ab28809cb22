// Package audit checks the laws that hold in every scene, over scenes that it draws at random.
//
// A seed gives a scene file, and what the laws need to know of it. The audit runs that file through the
// public API, so a failure can be repeated with the mote command.
package audit

import (
	"fmt"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/scene"
)

type vec = mote.Vec

// A Case is a generated scene.
type Case struct {
	Seed uint64
	// Text is the scene file.
	Text string
	facts
}

// facts are what the generator knows about a scene, in the scene's own units.
type facts struct {
	vessel vessel
	frame  frame
	motion motion

	liquid, balls, sparks, boids, bonds bool
	bodies                              []placedBody
	// pinned are the materials whose balls hang from pins.
	pinned []mote.MaterialName
	// driven is whether anything does work that the audit cannot measure.
	driven bool
	// surfaceEnergy is what the liquids' surfaces hold at the start.
	surfaceEnergy float64
	// elastic is whether nothing in the scene can lose energy.
	elastic bool
	// settles is whether all motion in the scene loses energy.
	settles bool
	// seconds is how long the scene runs, unless it comes to rest sooner.
	seconds float64
	// swing is the time that a fall across the scene takes.
	swing float64
}

// HasLiquid reports whether the scene holds any liquid.
func (c *Case) HasLiquid() bool { return c.liquid }

// A Report is what one run found.
type Report struct {
	// Findings has one entry for each law that applies to the scene.
	Findings []Finding
	// Steps is how many steps the run took.
	Steps int64
}

// A Finding is how near a run came to breaking a law.
type Finding struct {
	Law string
	// Share is the worst measurement over its limit, so a share above 1 breaks the law.
	Share float64
	// Detail describes that measurement.
	Detail string
}

// Broken reports whether the law was broken. A measurement of NaN breaks it.
func (f Finding) Broken() bool { return !(f.Share <= 1) }

func (f Finding) String() string { return f.Law + ": " + f.Detail }

// Broken returns the findings that break their laws.
func (r Report) Broken() (broken []Finding) {
	for _, f := range r.Findings {
		if f.Broken() {
			broken = append(broken, f)
		}
	}
	return broken
}

// Run steps the scene, and measures it against every law that applies.
func (c *Case) Run() (Report, error) {
	world, err := c.build()
	if err != nil {
		return Report{}, err
	}
	if c.settles && c.hasPendulum(world) {
		c.settles = false
		c.seconds = drivenSwings * c.swing
	}
	now := measure(world, &c.facts)
	laws := lawsFor(&c.facts, &now)
	for world.Time() < c.seconds && !decided(laws) {
		if err := world.Step(); err != nil {
			return Report{}, fmt.Errorf("at %.3g s: %w", world.Time(), err)
		}
		before := now
		now = measure(world, &c.facts)
		for _, l := range laws {
			l.observe(&before, &now)
		}
	}
	report := Report{Steps: world.Steps()}
	for _, l := range laws {
		report.Findings = append(report.Findings, l.finding())
	}
	if c.settles && len(report.Broken()) == 0 {
		found, err := c.checkSleep(world)
		report.Findings = append(report.Findings, found...)
		return report, err
	}
	return report, nil
}

func (c *Case) build() (*mote.World, error) {
	s, err := scene.Parse(fmt.Sprintf("audit-%d.yaml", c.Seed), []byte(c.Text), nil)
	if err != nil {
		return nil, err
	}
	s.Threads = 1
	return s.Build()
}

// decided reports whether running on could teach nothing more: the scene has come to rest, or has already broken a law.
func decided(laws []law) bool {
	for _, l := range laws {
		if l.decided() {
			return true
		}
	}
	return false
}
