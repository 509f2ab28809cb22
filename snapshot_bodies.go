package mote

import (
	"cmp"
	"fmt"

	"github.com/mote-engine/mote/internal/sim"
)

type savedBody struct {
	Given Body `key:"given"`
	sim.SavedBody
}

type savedJoint struct {
	Given Joint `key:"given"`
	sim.SavedJoint
}

func (f *savedWorld) saveBodies(s *sim.State) {
	f.Bodies = saveRegistry(&s.Bodies, func(b *sim.Body) (float64, savedBody) { return 0, savedBody{*givenBody(b), b.Save()} })
	f.Joints = saveRegistry(&s.Joints, func(j *sim.Joint) (float64, savedJoint) { return 0, savedJoint{*givenJoint(j), j.Save()} })
}

func (f *savedWorld) loadBodies(l *partLoader) error {
	w := l.world
	if len(f.Bodies.Entries) > maxBodies || len(f.Joints.Entries) > maxJoints {
		return fmt.Errorf("it has more than %d bodies or %d joints", maxBodies, maxJoints)
	}
	err := loadRegistry(l, "bodies", &w.sim.Bodies, &f.Bodies, func(saved *savedEntry[savedBody]) (sim.Body, error) {
		check := w.checker()
		b := w.compileBody(check, saved.Part.Given)
		l.size.addSet(b.Only)
		loaded := w.sim.LoadBody(&b, saved.Serial, &saved.Part.SavedBody)
		return b, cmp.Or(check.err(), loaded)
	})
	if err != nil {
		return err
	}
	return loadRegistry(l, "joints", &w.sim.Joints, &f.Joints, func(saved *savedEntry[savedJoint]) (sim.Joint, error) {
		check := w.checker()
		j := compileJoint(check, saved.Part.Given)
		loaded := w.sim.LoadJoint(&j, &saved.Part.SavedJoint)
		return j, cmp.Or(check.err(), loaded)
	})
}
