package session

import "github.com/mote-engine/mote/internal/draw"

// A viewer is what the page wants to see. It asks for each frame, so a slow page gets fewer.
type viewer struct {
	camera draw.Framing
	ratio  float64 // the screen's pixels in each of the camera's
	asked  int     // frames that the page is waiting for
	stale  bool    // the last frame is out of date
}

func (v *viewer) ask(camera draw.Framing, ratio float64) {
	const finest = 4
	v.ratio = min(max(ratio, 1), finest)
	camera.Width = min(max(camera.Width, 1), draw.MaxSide)
	camera.Height = min(max(camera.Height, 1), draw.MaxSide)
	v.stale = v.stale || camera != v.camera
	v.camera, v.asked = camera, min(v.asked+1, framesInFlight)
}

// readyForFrame yields a buffer if a frame is due.
func (s *session) readyForFrame() <-chan []byte {
	if s.sim == nil || s.viewer.asked == 0 || !s.viewer.stale {
		return nil
	}
	return s.out.spare
}

func (s *session) sendFrame(buffer []byte) {
	s.viewer.asked, s.viewer.stale = s.viewer.asked-1, false
	sim, framing := s.sim, s.viewer.camera
	m := frameReply{Run: s.runs, Fresh: sim.fresh, Steps: sim.world.Steps(), Time: sim.world.Time() - sim.lag, Particles: sim.world.Len()}
	if sim.home == nil || sim.home.Width != framing.Width || sim.home.Height != framing.Height {
		sim.home = new(sim.builder.Home(framing.Width, framing.Height))
		m.Home = sim.home
	} else if sim.fresh {
		sim.builder.Home(framing.Width, framing.Height) // This sets the ranges of colours. The camera stays where it is.
	}
	sim.fresh = false
	if !framing.Usable() || (framing.Distance > 0) != (sim.home.Distance > 0) {
		framing = *sim.home
	}
	buffer, m.Contents = sim.packer.Append(buffer, new(framing.Camera()), s.viewer.ratio, sim.lag)
	if s.document.guarded {
		if problem := guardFrame(&m.Contents, m.Particles, framing.Scale > 1.5*sim.home.Scale); problem != "" {
			s.out.spare <- buffer[:headroom]
			s.refuse(problem)
			return
		}
	}
	m.Measures = sim.meter.read(sim.world, s.speed == 0)
	m.Followed = sim.followed()
	m.Timeline = sim.position()
	s.out.sendFrame(reply{Type: "frame", Body: m}, buffer)
}
