package mote

import "errors"

// checkSpawnings makes sure that the emitters of each spawning are all there, in order.
func (w *World) checkSpawnings() error {
	all := w.emitters.entries
	for i := range all {
		e := &all[i].value
		follows := func(k, part int) bool {
			return k >= 0 && k < len(all) && all[k].value.effect == e.effect && all[k].value.part == part
		}
		if e.effect != nil && (!e.drive.on || e.part > 0 && !follows(i-1, e.part-1) || e.part+1 < len(e.effect.emitters) && !follows(i+1, e.part+1)) {
			return faultIn("emitters", i, errors.New("it is not a whole part of a spawned effect"))
		}
	}
	return nil
}

// begin returns the emitter as it was when it was added.
func (s *savedEmitter) begin(w *World, added float64) (emitter, error) {
	if s.Effect == "" {
		e, err := w.compileEmitter(s.Given, added, s.Drive != nil)
		if e.carries() {
			e.own = w.newStore()
		}
		return e, err
	}
	f := w.effect(s.Effect)
	if f == nil || s.Part < 0 || s.Part >= len(f.emitters) {
		return emitter{}, errors.New("its effect is missing")
	}
	e := w.spawned(f, s.Part, added)
	if s.Stopped {
		e.stop(w)
	}
	return e, nil
}

func (w *World) loadEmitter(saved *savedEntry[savedEmitter]) (emitter, error) {
	s := &saved.Part
	e, err := s.begin(w, saved.Added)
	if err != nil {
		return emitter{}, err
	}
	check := w.checker()
	check.between("since", s.Since, -maxMagnitude, w.Time())
	check.between("credit", s.Credit, -1, 2)
	check.between("trail_credit", s.TrailCredit, -1, 2)
	const farthest = 4 // times the range of positions
	check.vec("lag", s.Lag.Scale(1.0/farthest))
	e.flow.Since, e.flow.Credit, e.trail.Credit, e.random.State, e.lag = s.Since, s.Credit, s.TrailCredit, s.Random, s.Lag.inner()
	if e.drive = s.Drive.load(check); e.drive.on && check.err() == nil {
		e.repose(w)
	}
	return e, check.err()
}
