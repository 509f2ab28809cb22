package session

import (
	"strings"
	"testing"

	"github.com/mote-engine/mote/scene"
)

func (sim *simulation) mustBecome(t *testing.T, text string) {
	t.Helper()
	next, err := scene.Parse("", []byte(text), nil)
	if err != nil {
		t.Fatal(err)
	}
	if !sim.applyLive(t.Context(), next) {
		t.Fatalf("it had to start again for\n%s", text)
	}
}

const busy = `bounds: {min: [-3, -3], max: [3, 3]}
materials:
  a: {kind: spark, restitution: 1, color: red}
emitters:
  - {material: a, at: [0, 1], rate: 50, speed: 4, stop: 0.2}
  - {material: a, at: [1, 0], speed: 3, bursts: {count: 9, every: 0.4}}
  - {material: a, at: [0, 0], rate: 20, speed: 2}
colliders:
  - {segment: {from: [-2, -1], to: [-1, -1]}, motion: {spin: 2}}
  - {circle: {center: [2, 2], radius: 0.5}}
forces:
  - {acceleration: [0, -5], start: 0.6}
  - {turbulence: {strength: 3}}
zones:
  - {name: drain, in: {box: {min: [-3, 2], max: [0, 3]}}, remove: true, start: 0.7}
`

func TestARemovalThatIsUndoneLeavesNoTrace(t *testing.T) {
	plain, take := simulationOf(t, busy)
	take(90)
	for line := range strings.Lines(busy) {
		if !strings.HasPrefix(line, "  - ") {
			continue
		}
		sim, take := simulationOf(t, busy)
		take(30)
		sim.mustBecome(t, strings.TrimSuffix(strings.Replace(busy, line, "", 1), "zones:\n"))
		sim.mustBecome(t, busy)
		take(60)
		if sim.world.Hash() != plain.world.Hash() {
			t.Errorf("the world differs after removing and restoring %s", line)
		}
	}
}

func TestARemovedPartDoesNothing(t *testing.T) {
	const bare = "bounds: {min: [-3, -3], max: [3, 3]}\nmaterials:\n  a: {kind: spark, restitution: 1, color: red}\nparticles: [{material: a, at: [0, 0], count: 50, speed: 4}]\n"
	_, parts, _ := strings.Cut(busy, "color: red}\n")
	sim, take := simulationOf(t, bare+parts)
	sim.mustBecome(t, bare)
	plain, takePlain := simulationOf(t, bare)
	take(90)
	takePlain(90)
	if sim.world.Hash() != plain.world.Hash() {
		t.Errorf("there are %d particles, and should be the same %d", sim.world.Len(), plain.world.Len())
	}
}

func TestThePastAndACheckpointShowTheSceneAsEdited(t *testing.T) {
	sim, take := simulationOf(t, busy)
	take(30)
	sim.mustBecome(t, strings.Replace(busy, "red", "blue", 1))
	if sim.touched {
		t.Error("a colour counts as a change to the physics")
	}
	edited := "gravity: [1, 0]\n" + strings.NewReplacer("restitution: 1", "restitution: 0.5", "  - {circle: {center: [2, 2], radius: 0.5}}\n", "").Replace(busy)
	sim.mustBecome(t, edited)
	if err := sim.seek(2); err != nil {
		t.Fatal(err)
	}
	colliders := 0
	for range sim.world.Colliders() {
		colliders++
	}
	if w := sim.world; w.Steps() != 12 || w.Config().Gravity.X != 1 || w.Materials()[0].Restitution != 0.5 || colliders != 1 || !sim.touched {
		t.Errorf("step %d has %d colliders, and %+v", w.Steps(), colliders, w.Config())
	}

	kept, err := sim.checkpoint()
	resumed, takeResumed := simulationOf(t, edited)
	if err != nil || resumed.resume(kept.World) != nil {
		t.Fatal("the checkpoint failed", err)
	}
	take(40)
	takeResumed(40)
	if resumed.status() != sim.status() {
		t.Errorf("resumed, it is %+v, and not %+v", resumed.status(), sim.status())
	}
}

func TestTheChartsOfAPausedWorldShowAnEdit(t *testing.T) {
	const ball = "materials: {a: {radius: 0.1, mass: 2}}\nparticles: [{material: a, at: [0, 3]}]\n"
	sim, _ := simulationOf(t, ball)
	sim.meter.read(sim.world, true)
	sim.mustBecome(t, ball+"gravity: [0, -10]\n")
	if reading := sim.meter.read(sim.world, true); reading == nil || reading.Potential != 60 {
		t.Errorf("the reading is %+v; want a potential energy of 60", reading)
	}
}
