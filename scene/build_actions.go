package scene

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/mote-engine/mote"
)

// addEmitter is World.AddEmitter, without a prewarm if the scene has failed already.
func (b *builder) addEmitter(e mote.Emitter) (mote.EmitterHandle, error) {
	if len(b.errors) > 0 && e.Start == 0 {
		e.Prewarm = min(e.Prewarm, 0)
	}
	h, err := b.world.AddEmitter(e)
	// A world accepts an emitter at the origin wherever that is, since a program may move it. In a scene it is a slip, unless it has a name to be found by.
	still := e.Motion.Velocity == mote.Vec{} && e.Motion.Spin == mote.Vec{} && e.Motion.Oscillate == mote.Oscillation{}
	if err == nil && e.Name == "" && e.In == nil && e.At == (mote.Vec{}) && still && (e.Rate > 0 || len(e.Bursts) > 0) {
		err = b.world.Place(mote.Placement{Material: e.Material, Count: new(0)})
	}
	return h, err
}

// checkPartners checks the names that hit actions give under with. A world
// accepts any, since its colliders come and go; in a scene, an unknown one is a slip.
func (b *builder) checkPartners() {
	known := []string{"bounds"}
	for i := range b.scene.Materials {
		known = append(known, string(b.scene.Materials[i].Name))
	}
	for _, c := range b.scene.Colliders {
		if c.Name != "" {
			known = append(known, c.Name)
		}
	}
	for i := range b.scene.Bodies {
		if name := b.scene.Bodies[i].Name; name != "" {
			known = append(known, name)
		}
	}
	slices.Sort(known)
	known = slices.Compact(known)
	check := func(actions []mote.Action, list, entry string) {
		for i := range actions {
			with := actions[i].With
			if _, found := slices.BinarySearch(known, with); !found && with != "" && !b.overflow {
				problem := fmt.Sprintf("no material, collider or body is named %.40q; %s", with, advise(with, known))
				b.blame(&mote.FieldError{Key: "with", Problem: problem}, list, entry, "on_hit", strconv.Itoa(i))
			}
		}
	}
	for i := range b.scene.Materials {
		check(b.scene.Materials[i].OnHit, "materials", string(b.scene.Materials[i].Name))
	}
	for i, c := range b.scene.Colliders {
		check(c.OnHit, "colliders", strconv.Itoa(i))
	}
	for i := range b.scene.Bodies {
		check(b.scene.Bodies[i].OnHit, "bodies", strconv.Itoa(i))
	}
}
