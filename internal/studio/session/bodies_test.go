package session

import (
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/draw"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/scene"
)

const playground = `gravity: [0, -10]
bounds: {min: [-5, 0], max: [5, 6]}
materials: {bead: {radius: 0.05}}
bodies:
  - {name: crate, box: {min: [-4, 2], max: [-3, 3]}, color: red}
  - {name: bob, circle: {center: [2, 4], radius: 0.3}}
joints:
  - {link: {from: [0, 5], to: [2, 4]}, bodies: [bob], strength: 1e6}
`

func (sim *simulation) stateOf(t *testing.T, name string) mote.BodyState {
	t.Helper()
	h, _ := sim.world.FindBody(name)
	state, err := sim.world.BodyState(h)
	if err != nil {
		t.Fatal(err)
	}
	return state
}

func (sim *simulation) mustPoint(t *testing.T, kind string, framing *draw.Framing, at mote.Vec) {
	t.Helper()
	x, y, _, _ := new(framing.Camera()).Project(fmath.Vec(at))
	if err := sim.hold(brush{Kind: kind, Pixel: [2]float64{x, y}}, framing); err != nil {
		t.Fatal(err)
	}
}

func TestBodiesAreEditedAsTheyRun(t *testing.T) {
	sim, take := simulationOf(t, playground)
	take(20)
	crate, bob := sim.stateOf(t, "crate"), sim.stateOf(t, "bob")
	text := strings.NewReplacer("red", "blue", "1e6", "2e6").Replace(playground)
	if sim.mustBecome(t, text); sim.stateOf(t, "crate").Position != crate.Position {
		t.Error("a new colour has moved the crate")
	}
	text = strings.Replace(text, "[-4, 2], max: [-3, 3]", "[-2, 2], max: [-1, 3]", 1)
	sim.mustBecome(t, text)
	if now := sim.stateOf(t, "crate"); now.Position != (mote.Vec{X: -1.5, Y: 2.5}) || now.Velocity != (mote.Vec{}) {
		t.Errorf("the crate was moved to %v, at %v", now.Position, now.Velocity)
	}
	text += "particles: [{material: bead, in: {segment: {from: [3, 5], to: [4, 5]}}, bond: {}}]\n"
	sim.mustBecome(t, text)
	balls := sim.world.Len()
	if sim.stateOf(t, "bob").Position != bob.Position || balls < 10 {
		t.Errorf("the bob has moved, or the rope has only %d balls", balls)
	}
	if err := sim.seek(0); err != nil || sim.world.Len() != balls || sim.stateOf(t, "crate").Position.X != -1.5 {
		t.Errorf("the past has %d balls, and the crate at %v: %v", sim.world.Len(), sim.stateOf(t, "crate").Position, err)
	}
	for old, changed := range map[string]string{"center: [2, 4]": "center: [2, 3.9]", "from: [0, 5]": "from: [1, 5]", "[3, 5]": "[2, 5]"} {
		next, err := scene.Parse("", []byte(strings.Replace(text, old, changed, 1)), nil)
		if err != nil || sim.applyLive(t.Context(), next) {
			t.Errorf("%s did not start the scene again: %v", changed, err)
		}
	}
}

func TestACheckpointBringsBackNoBrokenJointAndNoLostBody(t *testing.T) {
	text := strings.Replace(playground, "1e6", "100", 1) + "zones: [{in: {box: {min: [-5, 0], max: [-2, 2]}}, remove: true}]\n" +
		"particles: [{material: bead, in: {segment: {from: [3, 5], to: [4, 5]}}, bond: {}}]\n"
	sim, take := simulationOf(t, text)
	take(40)
	if _, err := sim.world.FindBody("crate"); err == nil || sim.world.Stats().Broken != 1 {
		t.Fatal("the crate is there, or the link is whole")
	}
	saved, err := sim.checkpoint()
	again, _ := simulationOf(t, text)
	if err != nil || again.resume(saved.World) != nil || again.world.Hash() != sim.world.Hash() {
		t.Errorf("the world differs after a reload: %v", err)
	}
}

func TestAGrabbedBodyFollowsThePointerAndIsThrown(t *testing.T) {
	for _, c := range []struct {
		dims       int
		unit, step float64
	}{{2, 1, 1. / 60}, {2, 100, 1. / 240}, {2, 0.01, 1. / 30}, {3, 1, 1. / 60}} {
		vector := func(x, y, z float64) string {
			return strings.ReplaceAll(fmt.Sprint([]float64{x * c.unit, y * c.unit, z * c.unit}[:c.dims]), " ", ", ")
		}
		sim, take := simulationOf(t, fmt.Sprintf("dimensions: %d\nstep: %v\ngravity: %s\nbounds: {min: %s, max: %s}\nbodies: [{name: a, box: {min: %s, max: %s}}]",
			c.dims, c.step, vector(0, -10, 0), vector(-9, 0, -3), vector(9, 9, 3), vector(-5, 0, -0.5), vector(-4, 1, 0.5)))
		framing := sim.builder.Home(800, 500)
		framing.Yaw, framing.Pitch = 0, 0
		at := mote.Vec{X: -4.3, Y: 0.8, Z: 0.5 * float64(c.dims-2)}.Scale(c.unit)
		sim.mustPoint(t, "grab", &framing, at)
		at.Y = 5 * c.unit
		sim.mustPoint(t, "grab", &framing, at)
		take(int(3 / c.step))
		held := sim.tool.grip
		move, _ := sim.world.BodyTransform(held.body)
		if off := move.Apply(held.anchor).Sub(at).Len() / c.unit; off > 0.05 {
			t.Errorf("%+v: the body hangs %.3f from the pointer", c, off)
		}
		for range int(3 / c.step) { // That is long enough for it to stop swinging.
			at.X += 3 * c.unit * c.step
			sim.mustPoint(t, "grab", &framing, at)
			take(1)
		}
		_ = sim.hold(brush{}, nil)
		if take(2); math.Abs(sim.stateOf(t, "a").Velocity.X/c.unit-3) > 0.15 {
			t.Errorf("%+v: it was thrown at %v; want 3", c, sim.stateOf(t, "a").Velocity.X/c.unit)
		}
	}
}

func TestARopeIsGrabbedAndCutAndTheCutIsUndone(t *testing.T) {
	for dims, z := range map[int]string{2: "", 3: ", 0"} {
		sim, take := simulationOf(t, fmt.Sprintf("dimensions: %d\nview: {center: [0, 0%s], width: 10}\nmaterials: {a: {radius: 0.1}}\n"+
			"particles: [{material: a, in: {segment: {from: [-2, 0%[2]s], to: [2, 0%[2]s]}}, bond: {}}]", dims, z))
		framing := sim.builder.Home(800, 500)
		bonds := func() (count int) {
			for range sim.world.Bonds() {
				count++
			}
			return count
		}
		whole := bonds()
		sim.beginStroke(1)
		sim.mustPoint(t, "knife", &framing, mote.Vec{X: 0.1, Y: 1})
		if sim.mustPoint(t, "knife", &framing, mote.Vec{X: 0.1, Y: -1}); bonds() != whole-1 {
			t.Errorf("%dD: %d of %d bonds are left", dims, bonds(), whole)
		}
		if err := sim.swapStroke(1); err != nil || bonds() != whole {
			t.Errorf("%dD: undone, %d of %d bonds are left: %v", dims, bonds(), whole, err)
		}
		sim.mustPoint(t, "grab", &framing, mote.Vec{})
		sim.mustPoint(t, "grab", &framing, mote.Vec{Y: 2})
		take(60)
		if near, _ := sim.world.Particle(sim.tool.grip.balls[0].handle); math.Abs(near.Position.Y-2) > 0.5 {
			t.Errorf("%dD: the rope was lifted to %v", dims, near.Position)
		}
	}
}

func TestALinkCannotBringEndlessBodies(t *testing.T) {
	s, err := scene.Parse("", []byte("bodies:\n"+strings.Repeat("- shapes: [circle: {radius: 1}, circle: {radius: 2}]\n", guardedShapes/2+1)), nil)
	if err != nil || guardScene(s) != tooManyShapes {
		t.Errorf("the guard lets them through: %v", err)
	}
}

func TestTheTimelineAllowsForBodiesAndBonds(t *testing.T) {
	var stack strings.Builder
	stack.WriteString("dimensions: 3\ngravity: [0, -10, 0]\nbounds: {min: [0, 0, 0], max: [9, 9, 9]}\nbodies:\n")
	for i := range 125 {
		x, y, z := i%5, i/5%5, i/25
		fmt.Fprintf(&stack, "- box: {min: [%d, %d, %d], max: [%d, %d, %d]}\n", x, y, z, x+1, y+1, z+1)
	}
	jelly := "dimensions: 3\nmaterials: {a: {radius: 0.1}}\nparticles: [{material: a, bond: {}, in: {box: {min: [0, 0, 0], max: [2, 2, 2]}}}]"
	for _, text := range []string{stack.String(), jelly} {
		sim, take := simulationOf(t, text)
		take(3)
		const copies = 20
		var before, after runtime.MemStats
		kept := make([]mote.Snapshot, copies)
		runtime.GC()
		runtime.ReadMemStats(&before)
		for i := range kept {
			sim.world.Save(&kept[i])
		}
		runtime.GC()
		runtime.ReadMemStats(&after)
		runtime.KeepAlive(kept)
		if each := (int(after.HeapAlloc) - int(before.HeapAlloc)) / copies; each > sim.snapshotSize() {
			t.Errorf("a keyframe takes %d bytes, and %d are allowed for", each, sim.snapshotSize())
		}
	}
}
