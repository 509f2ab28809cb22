package audit

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

// This is a quick slice. The command in cmd runs as many as you like.
func TestGeneratedScenesKeepTheLaws(t *testing.T) {
	seeds := []uint64{
		21623,   // An elastic ball bounces in a vessel that swings.
		42098,   // Bodies press a thin one against a one-way wall.
		1101649, // A solid appears over bodies that lie in a corner.
	}
	for seed := range uint64(25) {
		seeds = append(seeds, seed)
	}
	for _, seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			c := Generate(seed)
			report, err := c.Run()
			if broken := report.Broken(); err != nil || len(broken) > 0 {
				t.Errorf("%v %v\n%s", err, broken, c.Text)
			}
		})
	}
}

// Each scene is changed behind the audit's back, in a way that must break one law.
func TestEachLawCanBeBroken(t *testing.T) {
	inBounds := func(c *Case) bool { return c.vessel.bounds != "" && c.settles && c.liquid && !c.balls }
	elastic := func(c *Case) bool { return c.elastic && c.frame.gravity > 0 }
	weightless := func(c *Case) bool { return c.vessel.open && !c.boids }
	sideways := func(c *Case) string {
		push := c.frame.vector(vec{X: 20 * c.frame.spacing / (c.swing * c.swing)})
		return c.Text + "forces:\n  - {acceleration: " + push + "}\n"
	}
	for _, test := range []struct {
		law    string
		fits   func(*Case) bool
		change func(*Case) string
	}{
		{"no energy from nothing", inBounds, sideways},
		{"no energy won back", inBounds, sideways},
		{"momentum", weightless, sideways},
		{"none lost without cause", elastic, func(c *Case) string { return strings.Replace(c.Text, "restitution: 1", "restitution: 0.9", 1) }},
		{"containment", inBounds, func(c *Case) string { return strings.Replace(c.Text, "bounds:", "#", 1) }},
	} {
		c := firstCase(test.fits)
		c.Text = test.change(&c)
		report, err := c.Run()
		if err != nil || !strings.Contains(fmt.Sprint(report.Broken()), test.law) {
			t.Errorf("%s: the audit found %v (%v) in\n%s", test.law, report.Broken(), err, c.Text)
		}
	}
}

func TestAGasIsNotAtRest(t *testing.T) {
	c := firstCase(func(c *Case) bool { return c.elastic && c.frame.gravity > 0 })
	c.settles = true
	c.seconds = 4 * restWindow * c.swing
	report, err := c.Run()
	if err != nil || !strings.Contains(fmt.Sprint(report.Broken()), "rest") {
		t.Errorf("the audit found %v (%v)", report.Broken(), err)
	}
}

func TestNaNBreaksALaw(t *testing.T) {
	var w worst
	w.note(math.NaN(), 0, "first")
	w.note(0.5, 1, "second")
	if !w.finding().Broken() {
		t.Errorf("the finding is %+v", w.finding())
	}
}

func firstCase(fits func(*Case) bool) Case {
	for seed := uint64(0); ; seed++ {
		if c := Generate(seed); fits(&c) {
			return c
		}
	}
}
