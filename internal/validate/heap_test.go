package validate

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mote-engine/mote"
)

var withLAMMPS = flag.Bool("lammps", false, "pour the heap in LAMMPS too, which takes a minute")

// TestHeapInLAMMPS gives the figures that the heap's description quotes.
func TestHeapInLAMMPS(t *testing.T) {
	if !*withLAMMPS {
		t.Skip("needs -lammps")
	}
	for dims, p := range pours {
		t.Run(fmt.Sprintf("%dD", dims), func(t *testing.T) {
			t.Parallel()
			gradient, _ := fitLine(flankOf(surfaceOf(pourInLAMMPS(t, dims, p), p.reach)))
			angle := degreesOf(-gradient)
			t.Logf("%.1f degrees", angle)
			if !(angle >= 20 && angle <= 35) {
				t.Error("this pour is no fair test of a range of 20 to 35 degrees")
			}
		})
	}
}

func pourInLAMMPS(t *testing.T, dims int, p pour) (balls []mote.Particle) {
	script, err := filepath.Abs("testdata/heap.lammps")
	if err != nil {
		t.Fatal(err)
	}
	lammps := exec.CommandContext(t.Context(), "lmp", "-log", "none", "-in", script)
	lammps.Dir = t.TempDir()
	for name, value := range map[string]any{
		"dims": dims, "layers": p.layers, "across": p.across, "reach": p.reach, "friction": sand.Friction, "rolling": heapRolling,
		"spacing": spoutSpacing, "height": spoutHeight, "speed": spoutSpeed, "ticks": spoutTicks,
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
