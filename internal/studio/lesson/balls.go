package lesson

import "github.com/mote-engine/mote"

type ballsInput struct {
	Balls       [2]ball `json:"balls"`
	Restitution float64 `json:"restitution"`
	// Bounce sets them moving. Without it they are sensors that stand still.
	Bounce bool `json:"bounce"`
}

type ball struct {
	Position xy      `json:"position"`
	Velocity xy      `json:"velocity"`
	Radius   float64 `json:"radius"`
	Mass     float64 `json:"mass"`
}

type ballsFigure struct {
	Touching bool `json:"touching"`
	// Frames holds both centres at every step.
	Frames [][2]xy `json:"frames"`
	Step   float64 `json:"step"`
	// Impact is nil if they miss.
	Impact *impact `json:"impact"`
}

type impact struct {
	Time    float64 `json:"time"`
	Centers [2]xy   `json:"centers"`
	// Normal points from the first ball to the second.
	Normal xy    `json:"normal"`
	Before state `json:"before"`
	After  state `json:"after"`
}

type state struct {
	Velocities [2]xy   `json:"velocities"`
	Momentum   xy      `json:"momentum"`
	Energy     float64 `json:"energy"`
}

const ballsStep, ballsSteps = 1.0 / 60, 240

func balls(in ballsInput) (ballsFigure, error) {
	f := ballsFigure{Step: ballsStep}
	world, handles, err := in.build()
	if err != nil {
		return f, err
	}
	if !in.Bounce {
		err = world.Step()
		for batch := range world.Particles() {
			f.Touching = batch.Touching(0)
		}
		return f, err
	}
	centers, before := observe(world, handles)
	for range ballsSteps {
		f.Frames = append(f.Frames, centers)
		if err := world.Step(); err != nil {
			return f, err
		}
		var after state
		if centers, after = observe(world, handles); f.Impact == nil && len(world.Hits()) > 0 {
			hit := world.Hits()[0]
			f.Impact = &impact{Time: hit.Time, Normal: flat(hit.Normal.Scale(-1)), Before: before, After: after}
			for i, b := range in.Balls {
				f.Impact.Centers[i] = flat(b.Position.vec().Add(b.Velocity.vec().Scale(hit.Time)))
			}
		}
	}
	return f, nil
}

func (in *ballsInput) build() (world *mote.World, handles [2]mote.ParticleHandle, err error) {
	world, err = newWorld(mote.Config{Step: ballsStep}, mote.Material{Radius: mote.Fixed(1), Restitution: in.Restitution, Sensor: !in.Bounce})
	for i, b := range in.Balls {
		p := mote.Particle{Material: it, Position: b.Position.vec(), Radius: b.Radius, Mass: b.Mass}
		if in.Bounce {
			p.Velocity = b.Velocity.vec()
		}
		if err == nil {
			handles[i], err = world.AddParticle(p)
		}
	}
	return world, handles, err
}

func observe(world *mote.World, handles [2]mote.ParticleHandle) (centers [2]xy, s state) {
	for i, h := range handles {
		p, _ := world.Particle(h) // nothing removes them
		centers[i], s.Velocities[i] = flat(p.Position), flat(p.Velocity)
	}
	stats := world.Stats()
	s.Momentum, s.Energy = flat(stats.Momentum), stats.KineticEnergy
	return centers, s
}
