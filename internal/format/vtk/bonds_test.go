package vtk

import (
	"encoding/base64"
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/mote-engine/mote"
)

func TestASeriesHasTheBondsOfEachStepThatHasAny(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	world, err := mote.NewWorld(mote.Config{Gravity: mote.Vec{Y: -10}, Bounds: &mote.Bounds{Min: mote.Vec{X: -2, Y: -2}, Max: mote.Vec{X: 2, Y: 2}}})
	must(err)
	bead, err := world.AddMaterial(mote.Material{Radius: mote.Fixed(0.1), Mass: mote.Fixed(1)})
	must(err)
	must(world.Place(mote.Placement{Material: bead, In: mote.Segment{To: mote.Vec{Y: -0.8}}, Bond: &mote.Bond{Pins: []mote.Pin{{}}}}))
	path := filepath.Join(t.TempDir(), "rope.pvd")
	series, err := Create(path, world, nil)
	must(err)
	must(series.Record())
	must(world.Step())
	must(series.Record())
	must(series.Publish())

	// A later run finds the files in the order that they were written, or its digest would differ.
	series, err = Continue(path, world, nil, series.Sync())
	must(err)
	must(world.RemoveParticle(world.ParticleHandle(1)))
	must(world.RemoveParticle(world.ParticleHandle(2)))
	must(world.Step())
	must(series.Record())
	must(series.Commit())

	index, err := os.ReadFile(path)
	must(err)
	listed := regexp.MustCompile(`name="bonds" file="(.*?)"`).FindAllSubmatch(index, -1)
	if len(listed) != 2 {
		t.Fatalf("the index is\n%s", index)
	}
	file, err := os.ReadFile(filepath.Join(filepath.Dir(path), string(listed[1][1])))
	must(err)
	array, err := base64.StdEncoding.DecodeString(string(regexp.MustCompile(`Name="tension".*\n(.*)`).FindSubmatch(file)[1]))
	must(err)
	tensions := make([]float32, 3)
	_, err = binary.Decode(array[8:], binary.LittleEndian, tensions)
	must(err)
	if !slices.EqualFunc(tensions, []float64{30, 20, 10}, func(got float32, want float64) bool { return math.Abs(float64(got)-want) < 0.1 }) {
		t.Errorf("the tensions are %v", tensions)
	}
}
