package main

import (
	"fmt"
	"os"
	"strconv"

	"github.com/mote-engine/mote/internal/audit"
	"github.com/mote-engine/mote/internal/sim"
	"github.com/mote-engine/mote/scene"
)

func main() {
	var text []byte
	if seed, err := strconv.Atoi(os.Args[1]); err == nil {
		text = []byte(audit.Generate(uint64(seed)).Text)
	} else {
		text, _ = os.ReadFile(os.Args[1])
	}
	from, _ := strconv.ParseFloat(os.Args[2], 64)
	to, _ := strconv.ParseFloat(os.Args[3], 64)
	every, _ := strconv.Atoi(os.Args[4])
	s, err := scene.Parse("a.yaml", text, nil)
	if err != nil { panic(err) }
	s.Threads = 1
	w, err := s.Build()
	if err != nil { panic(err) }
	e := sim.Of(w)
	woke := false
	for w.Time() < to {
		if os.Getenv("WAKE") != "" && w.Time() >= from && !woke { woke = true
			for h, c := range w.Colliders() { w.SetCollider(h, c) }
			g := w.Config().Gravity; z := g; z.X, z.Y, z.Z = 0,0,0; w.SetGravity(z); w.SetGravity(g) }
		if os.Getenv("FAST") != "" && w.Time() >= from { for b := range w.Particles() { for i := range b.ID { if b.VX[i]*b.VX[i]+b.VY[i]*b.VY[i] >= 0 { fmt.Println("  fast", b.ID[i], b.X[i], b.Y[i], b.VX[i], b.VY[i]) } } } }
		if err := w.Step(); err != nil { panic(err) }
		if w.Time() < from || w.Steps()%int64(every) != 0 { continue }
		if len(os.Args) > 5 {
			for b := range e.Bodies.All() { x := &b.Value; fmt.Printf("%.3f %s p=%.4g a=%.3g v=%.3g w=%.3g N=%.0f press=%.3g F=%.3g S=%.3g m=%.3g | ", w.Time(), x.Name, x.P, x.Turned, x.V, x.Spin, w.Config().Step/x.Substep, x.Pressing, x.Buoyancy, x.Support, x.Mass) }
			fmt.Println(); continue
		}
		st := w.Stats()
		ke, top, who := 0.0, 0.0, (*sim.Body)(nil)
		for b := range e.Bodies.All() {
			ke += b.Value.KineticEnergy()
			if b.Value.Speed() >= top { top, who = b.Value.Speed(), &b.Value }
		}
		fmt.Printf("t=%.3f E=%.5g KEb=%.4g KEp=%.4g mom=%.5g ov=%.2f stiff=%d | %s v=%.3g w=%.3g p=%.4g N=%.0f m=%.3g\n", w.Time(), st.KineticEnergy+st.PotentialEnergy, ke, st.KineticEnergy-ke, st.Momentum.X, w.Overlap(), e.Contacts.Stiffness, who.Name, who.V, who.Spin, who.P, w.Config().Step/who.Substep, who.Mass)
	}
}
