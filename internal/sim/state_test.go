package sim

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mote-engine/mote/internal/bond"
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/emit"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/contact"
	"github.com/mote-engine/mote/internal/solver/rigid"
)

// newTestWorld returns a weightless plane of open space that takes steps of a second.
func newTestWorld() *World {
	space := collide.NewSpace(2, fmath.Box{}, [3]collide.Edge{})
	return New(Config{Dims: 2, Seed: 1, Step: 1, MaxCatchUp: 1, Capacity: 1000, Space: &space}, Options{Threads: 1})
}

func addTestMaterial(w *World, m Material) *Material {
	m.Density = 1
	m.Radius = Range{0.1, 0.1}
	w.AddMaterial(m)
	return w.Material(m.Name)
}

func addTestParticle(w *World, m *Material, at fmath.Vec) Ref {
	random := w.Random(ParticleStreams, w.NextID)
	row := m.NewRow(&random)
	row.Pos = at
	w.AddParticle(&row)
	return w.ParticleRef(w.NextID - 1)
}

// TestEveryFieldOfTheStateIsAccountedFor fails when the state gains a field. If a later step depends on it, copy it in
// State.CopyFrom, give it a key in a Saved struct, and list it before the bar. If it is compiled from a part's Source or
// from other fields, or lasts for one step, list it after the bar. Columns are checked in package particles.
func TestEveryFieldOfTheStateIsAccountedFor(t *testing.T) {
	for _, c := range []struct {
		value  any
		fields string
	}{
		{World{}, "State | options tables wallCache engine Events interpolation queries version busy neverSleeps"},
		{State{}, "Config Progress Materials Colliders Forces Emitters Zones Effects Stores Balls Stuck Bonds Contacts supports bodyState sleepState solidEdits queuedBursts occupants touching faceSkins | materialIndex generations cellsOwner"},
		{Config{}, "Source Gravity | Dims Seed Step MaxCatchUp Capacity Integrator Broadphase Space Bounded BoundsSurface"},
		{Progress{}, "Steps NextID Placements dropped buried broken collisions wallHits virial diverged held anyStuck remainder newSolids | Filtered"},
		{solidEdits{}, "arrived filled FormerSolids |"},
		{sleepState{}, "SleepingBalls SleepingDrops islands | sleeping"},
		{sleeper{}, "sleepingIsland disturbed |"},
		{sleepingIsland{}, "balls drops bodies bodyContacts boxes contacts supports loads virial | tree counts"},
		{Registry[int]{}, "Entries Last | removed vacant"},
		{Entry[int]{}, "Ref Value | vacant"},
		{Material{}, "Source | Name Kind Radius Mass Lifetime Density Sensor Surface Motion PassThrough Viscosity SurfaceTension Flock OnHit OnDeath Report InheritsColor ColorOf Index Store step"},
		{Collider{}, "Source Schedule present target force torque joined skin Shape cellsOwner | Name images period center Offsets Surface Traits Only OnHit"},
		{bodyState{}, "Bodies Joints bodyContacts |"},
		{Body{}, "Source Body Asleep peak zones | Name Shapes GravityScale OwnDrag OnHit before"},
		{rigid.Body{}, "Serial Progress | Shape Mass Locked Surface Only Forcing"},
		{rigid.Joint{}, "Attachment JointProgress | Kind Low High MotorSpeed MotorLimit Stiffness Damping Slack Strength"},
		{rigid.JointProgress{}, "Position Reaction Loads | BrokeAt"},
		{rigid.Cached{}, "Body Key Arm Force Friction |"},
		{Force{}, "Source Added Custom | Force"},
		{Zone{}, "Source Schedule Removed | Name Shape Only Remove Become"},
		{Emitter{}, "Source Schedule Stream Trail Effect Part variation random store target emitterMove stopped | Material Center Region Launcher Tag Bursts MaxAlive Prewarm InheritVelocity Local environment instance"},
		{emitterMove{}, "lag | base sweep"},
		{Effect{}, "Source | Name Frame Emitters Forces Heirs Duration"},
		{Schedule{}, "Added | Window Track"},
		{target{}, "set step from to frameStart | previous"},
		{occupant{}, "Observation zone |"},
		{Observation{}, "ID Tag Pos Vel Material | Body"},
		{emit.Stream{}, "Since Credit | Rate Window"},
		{emit.Trail{}, "Credit | PerDistance"},
		{fmath.Rand{}, "State |"},
		{particles.Store{}, "Scalars Pos Vel Spin Residual Color Narrowest Widest | Before Push Dims holes index"},
		{bond.List{}, "Bonds Groups Pins Jumped Tuning | edition"},
		{bond.Bond{}, "A B Via Length Stiffness Strength Damping Bend Excess Tension Kind |"},
		{contact.State{}, "Stiffness Softened Overlap Seconds Parts Owners Compressed First Other Normal Turn Roll InitialOverlap PlasticOverlap Walls |"},
		{contact.WallImpulse{}, "Key Owner Normal Turn Roll |"},
	} {
		for field := range reflect.TypeOf(c.value).Fields() {
			if !slices.Contains(strings.Fields(c.fields), field.Name) {
				t.Errorf("snapshots know nothing of %T.%s; see this test's comment", c.value, field.Name)
			}
		}
	}
}

func TestACopyHasStoresOfItsOwn(t *testing.T) {
	w := newTestWorld()
	for i, kind := range []Kind{Spark, Ball, Liquid, Boid, Ball} {
		addTestParticle(w, addTestMaterial(w, Material{Name: strconv.Itoa(i), Kind: kind}), fmath.Vec{X: float64(i)})
		if _, err := w.AddEmitter(Emitter{Local: i%2 == 0}); err != nil {
			t.Fatal(err)
		}
	}
	var saved State
	saved.CopyFrom(&w.State)
	for name, c := range map[string]*State{"CopyFrom": &saved, "Clone": &w.Clone(w.options).State, "EmptyCopy": &w.EmptyCopy().State} {
		for i, s := range c.Stores {
			if slices.Contains(w.Stores, s) || c.storeOwners()[s] != w.storeOwners()[w.Stores[i]] {
				t.Errorf("%s: store %d is shared, or has another owner", name, i)
			}
		}
		if want := map[bool]int{false: 5}[name == "EmptyCopy"]; c.Len() != want {
			t.Errorf("%s has %d particles, not %d", name, c.Len(), want)
		}
	}
}

func TestEndlessRollbackTakesBoundedMemory(t *testing.T) {
	w := newTestWorld()
	dot := addTestMaterial(w, Material{Name: "dot", Kind: Spark})
	var saved State
	for range 1000 {
		at, _ := w.Locate(addTestParticle(w, dot, fmath.Vec{}))
		w.RemoveParticle(at)
		saved.CopyFrom(&w.State)
		w.Restore(&saved)
	}
	if n := len(w.generations.runs); n > 100 {
		t.Errorf("%d runs of ids are remembered", n)
	}
}
