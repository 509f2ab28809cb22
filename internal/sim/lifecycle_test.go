package sim

import (
	"strings"
	"testing"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

func TestEveryKindDiesAtTheEndOfItsLifetimeAndHasChildren(t *testing.T) {
	const lifetime, children = 2.25, 3
	for name, kind := range map[string]Kind{"ball": Ball, "spark": Spark, "liquid": Liquid, "stuck ball": Ball, "stuck spark": Spark} {
		w := newTestWorld()
		addTestMaterial(w, Material{Name: "ash", Kind: Spark})
		m := addTestMaterial(w, Material{
			Name: name, Kind: kind, Lifetime: Range{lifetime, lifetime}, Report: true, OnDeath: []Action{{Material: "ash", Count: children}},
		})
		parent := addTestParticle(w, m, fmath.Vec{X: 5})
		if strings.HasPrefix(name, "stuck") {
			at, _ := w.Locate(parent)
			row := at.Store.Row(at.Row)
			row.Flags |= particles.Stuck
			w.RemoveParticle(at)
			w.storeFor(&row).Append(&row)
			w.anyStuck = true
		}
		for step := 1; step <= 3; step++ {
			if err := w.Step(); err != nil {
				t.Fatal(err)
			}
			if _, alive := w.Locate(parent); alive != (float64(step) < lifetime) {
				t.Errorf("%s: alive is %v after step %d", name, alive, step)
			}
		}
		deaths := w.Events.Deaths
		if len(deaths) != 1 || deaths[0].Time != lifetime || deaths[0].Cause != ByLifetime || deaths[0].Pos != [3]float32{5} {
			t.Errorf("%s: the deaths are %+v", name, deaths)
		}
		if w.Len() != children || w.Material("ash").Store.Len() != children {
			t.Errorf("%s: %d particles are left, not its %d children", name, w.Len(), children)
		}
	}
}
