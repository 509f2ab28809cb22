package session

import (
	"fmt"
	"time"
)

// status is the state of a world, in the terms of mote run's summary.
type status struct {
	Steps int64  `json:"steps"`
	Hash  string `json:"hash"`
	// Touched is set if edits or tools have changed it as it ran, so that no plain run gives its hash.
	Touched bool `json:"touched"`
}

func (sim *simulation) status() status {
	return status{Steps: sim.world.Steps(), Hash: fmt.Sprintf("%016x", sim.world.Hash()), Touched: sim.touched}
}

// reach steps an untouched run of the scene toward a step, for a short time. The page asks again until it is
// there.
func (s *session) reach(steps int64) (any, error) {
	const patience = 100 * time.Millisecond
	if s.sim.touched || s.sim.world.Steps() > steps {
		if err := s.restart(); err != nil {
			return nil, err
		}
	}
	for start := time.Now(); s.sim.world.Steps() < steps && time.Since(start) < patience; {
		if err := s.sim.stepOnce(); err != nil {
			return nil, err
		}
	}
	return s.sim.status(), nil
}
