package csvout

import (
	"encoding/csv"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/mote-engine/mote"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func recordOnce(t *testing.T, writer interface {
	Record() error
	Flush() error
}) {
	t.Helper()
	if err := writer.Record(); err != nil {
		t.Fatal(err)
	}
	if err := writer.Flush(); err != nil {
		t.Fatal(err)
	}
}

func TestColumnsIn3D(t *testing.T) {
	world := must(mote.NewWorld(mote.Config{Dimensions: 3}))
	name := must(world.AddMaterial(mote.Material{Name: `=a,"b"`, Radius: mote.Fixed(0.1), Mass: mote.Fixed(2)}))
	must(world.AddParticle(mote.Particle{
		Material: name, Position: mote.Vec{X: 1e-7, Y: 1234567, Z: 3}, Velocity: mote.Vec{X: 4, Y: 5, Z: 6}, Spin: mote.Vec{X: 7, Y: 8, Z: 9},
	}))
	var out strings.Builder
	recordOnce(t, NewParticles(&out, world, nil))
	want := "step,time,id,material,x,y,z,vx,vy,vz,spin_x,spin_y,spin_z,radius,mass\n" +
		`0,0,0,"'=a,""b""",1e-07,1234567,3,4,5,6,7,8,9,0.1,2` + "\n"
	if out.String() != want {
		t.Errorf("got\n%swant\n%s", out.String(), want)
	}
}

func TestRowsFollowIDs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, kept := range []float64{1, 0.6, 0.05, 0} {
		world := must(mote.NewWorld(mote.Config{}))
		names := []mote.MaterialName{"a", "b", "hidden"}
		for _, name := range names {
			must(world.AddMaterial(mote.Material{Name: name, Kind: mote.Spark}))
		}
		const count = 4000
		for id := range count {
			must(world.AddParticle(mote.Particle{Material: names[id%3], Position: mote.Vec{X: float64(id)}}))
		}
		want := 0
		for _, id := range random.Perm(count) {
			if random.Float64() >= kept {
				_ = world.RemoveParticle(world.ParticleHandle(uint64(id)))
			} else if id%3 != 2 {
				want++
			}
		}
		var out strings.Builder
		recordOnce(t, NewParticles(&out, world, names[:2]))
		rows, last := must(csv.NewReader(strings.NewReader(out.String())).ReadAll())[1:], -1
		for _, row := range rows {
			id := must(strconv.Atoi(row[2]))
			if id <= last || row[3] != string(names[id%3]) || row[4] != row[2] {
				t.Fatalf("after id %d comes %v", last, row)
			}
			last = id
		}
		if len(rows) != want {
			t.Errorf("%d rows; want %d", len(rows), want)
		}
	}
}

func TestNumbersReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 20000 {
		value := math.Float32frombits(random.Uint32() &^ (1 << 23)) // an even exponent is finite
		if text := string(appendSingle(nil, value)[1:]); float32(must(strconv.ParseFloat(text, 32))) != value || len(text) > 15 {
			t.Fatalf("%v is written %s", value, text)
		}
	}
}

func TestStats(t *testing.T) {
	world := must(mote.NewWorld(mote.Config{Gravity: mote.Vec{Y: -10}}))
	name := must(world.AddMaterial(mote.Material{Radius: mote.Fixed(1), Mass: mote.Fixed(2)}))
	must(world.AddParticle(mote.Particle{Material: name, Position: mote.Vec{Y: 5}, Velocity: mote.Vec{X: 3, Y: 4}}))
	var out strings.Builder
	recordOnce(t, NewStats(&out, world, nil))
	want := "step,time,particles,kinetic_energy,potential_energy,collisions,wall_hits,momentum_x,momentum_y,temperature,pressure\n" +
		"0,0,1,25,100,0,0,6,8,0,\n"
	if out.String() != want {
		t.Errorf("got\n%swant\n%s", out.String(), want)
	}
}

func TestStatsSumTheForceOnCollidersOfOneName(t *testing.T) {
	world := must(mote.NewWorld(mote.Config{Step: 0.5}))
	name := must(world.AddMaterial(mote.Material{Kind: mote.Spark, Restitution: 1}))
	for _, x := range []float64{0, 5} {
		must(world.AddCollider(mote.Collider{Name: "=floor", Shape: mote.Segment{From: mote.Vec{X: x - 1}, To: mote.Vec{X: x + 1}}}))
		must(world.AddParticle(mote.Particle{Material: name, Position: mote.Vec{X: x, Y: 1}, Velocity: mote.Vec{Y: -4}}))
	}
	if err := world.Step(); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	recordOnce(t, NewStats(&out, world, nil))
	if got := out.String(); !strings.Contains(got, "pressure,'=floor.force_x,'=floor.force_y,'=floor.torque\n") || !strings.HasSuffix(got, ",0,-32,0\n") {
		t.Errorf("got\n%s", got)
	}
}

func TestStatsFollowANamedBodyUntilItGoes(t *testing.T) {
	for dims, want := range map[int][2]string{
		2: {"pressure,a.x,a.y,a.vx,a.vy,a.angle,a.spin\n", ",,1,2,3,4,450,0\n"},
		3: {"pressure,a.x,a.y,a.z,a.vx,a.vy,a.vz,a.angle,a.spin_x,a.spin_y,a.spin_z,a.qw,a.qx,a.qy,a.qz\n", ",,1,2,0,3,4,0,0,0,0,5,1,0,0,0\n"},
	} {
		world := must(mote.NewWorld(mote.Config{Dimensions: dims}))
		must(world.AddBody(mote.Body{Shape: mote.Capsule{From: mote.Vec{X: 9}, To: mote.Vec{X: 10}, Radius: 1}}))
		body := mote.Body{Name: "a", Shape: mote.Sphere{Center: mote.Vec{X: 1, Y: 2}, Radius: 1}, Velocity: mote.Vec{X: 3, Y: 4}, Spin: mote.Vec{Z: 5}}
		if dims == 2 {
			body.Shape, body.Spin = mote.Circle{Center: mote.Vec{X: 1, Y: 2}, Radius: 1}, mote.Vec{}
		}
		h := must(world.AddBody(body))
		if dims == 2 && world.MoveBody(h, mote.Pose{Rotate: mote.Vec{Z: 450}}) != nil {
			t.Fatal("the body cannot be turned")
		}
		var out strings.Builder
		stats := NewStats(&out, world, NamedBodies(world))
		if recordOnce(t, stats); !strings.Contains(out.String(), want[0]) || !strings.HasSuffix(out.String(), want[1]) {
			t.Errorf("got\n%s", out.String())
		}
		if err := world.RemoveBody(h); err != nil {
			t.Fatal(err)
		}
		if recordOnce(t, stats); !strings.HasSuffix(out.String(), "0"+strings.Repeat(",", strings.Count(want[1], ","))+"\n") {
			t.Errorf("without the body, got\n%s", out.String())
		}
	}
}
