package validate

import (
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mote-engine/mote"
)

var withLAMMPS = flag.Bool("lammps", false, "pour the heap in LAMMPS too, which takes some minutes")

// These damp the rolling spring in LAMMPS. Two spheres of mass 1 roll on each other as
// a mass of 0.8 would, so on a spring of 2/7 × 400,000 the critical damping is 2 sqrt(k m).
const rockingDamping, criticalDamping = 100, 600

// TestHeapInLAMMPS gives the figures that the heaps' descriptions quote.
func TestHeapInLAMMPS(t *testing.T) {
	if !*withLAMMPS {
		t.Skip("needs -lammps")
	}
	for dims, p := range pours {
		t.Run(fmt.Sprintf("%dD", dims), func(t *testing.T) {
			t.Parallel()
			angle := p.angleOf(pourInLAMMPS(t, dims, p, rockingDamping))
			t.Logf("%.1f degrees", angle)
			if !(angle >= 20 && angle <= 35) {
				t.Error("this pour is no fair test of a range of 20 to 35 degrees")
			}
		})
	}
	for damping, want := range map[float64]float64{rockingDamping: 41, criticalDamping: gentleAngle} {
		t.Run(fmt.Sprint("gentle_", damping), func(t *testing.T) {
			t.Parallel()
			angle := gentlePour.angleOf(pourInLAMMPS(t, 3, gentlePour, damping))
			t.Logf("%.1f degrees", angle)
			if !(math.Abs(angle-want) <= 1.5) {
				t.Errorf("the description says %g", want)
			}
		})
	}
}

func pourInLAMMPS(t *testing.T, dims int, p pour, damping float64) (balls []mote.Particle) {
	script, err := filepath.Abs("testdata/heap.lammps")
	if err != nil {
		t.Fatal(err)
	}
	lammps := exec.CommandContext(t.Context(), "lmp", "-log", "none", "-in", script)
	lammps.Dir = t.TempDir()
	for name, value := range map[string]any{
		"dims": dims, "layers": p.layers, "across": p.across, "reach": p.reach, "friction": sand.Friction, "rolling": heapRolling,
		"damping": damping, "spacing": spoutSpacing, "height": p.height, "rise": p.rise, "speed": p.speed, "ticks": p.ticks,
	} {
		lammps.Args = append(lammps.Args, "-var", name, fmt.Sprint(value))
	}
	if said, err := lammps.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, said[max(len(said)-1000, 0):])
	}
	dump, err := os.ReadFile(filepath.Join(lammps.Dir, "heap.dump"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(dump)) {
		var b mote.Particle
		if _, err := fmt.Sscan(line, &b.Position.X, &b.Position.Y, &b.Position.Z, &b.Radius); err == nil { // or it is the header
			balls = append(balls, b)
		}
	}
	return balls
}
