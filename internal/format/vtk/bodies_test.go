package vtk

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/mote-engine/mote"
)

// arrayIn returns the numbers of one array of a .vtu file.
func arrayIn[T float32 | int64](t *testing.T, file []byte, name string) []T {
	t.Helper()
	data, err := base64.StdEncoding.DecodeString(string(regexp.MustCompile(`Name="` + name + `".*\n(.*)\n`).FindSubmatch(file)[1]))
	const header = 8
	values := make([]T, (len(data)-header)/binary.Size(T(0)))
	if _, decodeErr := binary.Decode(data[header:], binary.LittleEndian, values); errors.Join(err, decodeErr) != nil {
		t.Fatal(err, decodeErr)
	}
	return values
}

func TestASeriesHasItsBodiesWhereTheyAreAndAsTheyMove(t *testing.T) {
	for dims, cells := range map[int]int{2: 4, 3: 6} {
		world, _ := mote.NewWorld(mote.Config{Dimensions: dims, Step: 0.01})
		half := mote.Vec{X: 2, Y: 1, Z: float64(dims - 2)}
		first, _ := world.AddBody(mote.Body{Shape: mote.Capsule{From: mote.Vec{X: 9}, To: mote.Vec{X: 10}, Radius: 1}})
		box, err := world.AddBody(mote.Body{Shapes: []mote.Shape{mote.Box{Min: half.Scale(-1), Max: half}}, Velocity: mote.Vec{Y: 3}, Spin: mote.Vec{Z: 2}})
		path := filepath.Join(t.TempDir(), "box.pvd")
		series, createErr := Create(path, world, nil)
		turned := mote.Pose{Offset: mote.Vec{X: 5}, Rotate: mote.Vec{Z: 90}}
		if err := errors.Join(err, createErr, world.RemoveBody(first), world.MoveBody(box, turned), series.Record(), series.Commit()); err != nil {
			t.Fatal(err)
		}
		index, _ := os.ReadFile(path)
		file, err := os.ReadFile(filepath.Join(filepath.Dir(path), string(regexp.MustCompile(`name="bodies" file="(.*?)"`).FindSubmatch(index)[1])))
		if err != nil {
			t.Fatal(err)
		}
		if numbers := arrayIn[int64](t, file, "body"); !slices.Equal(numbers, slices.Repeat([]int64{1}, cells)) {
			t.Errorf("%dD: the cells are of the bodies %v", dims, numbers)
		}
		p, v := arrayIn[float32](t, file, "position"), arrayIn[float32](t, file, "velocity")
		for i := 0; i < len(p); i += 3 {
			x, y := float64(p[i]-5), float64(p[i+1])
			if off := math.Hypot(math.Abs(x)-1, math.Abs(y)-2) + math.Hypot(float64(v[i])+2*y, float64(v[i+1])-3-2*x); off > 1e-5 {
				t.Errorf("%dD: a corner is at %v, and moves at %v", dims, p[i:i+3], v[i:i+3])
			}
		}
	}
}
