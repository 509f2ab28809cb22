package contact

const (
	// The bodies are compared with their paths whenever the fastest may have gone
	// checkRadii of its radius, but at most every leastCheckSubsteps.
	checkRadii, leastCheckSubsteps = 0.3, 3
	// A round ends when offPathShare of the bodies are past their margins, or any is
	// usualFarRadii of its radius past, or a lively one is past at all.
	offPathShare, usualFarRadii = 1.0 / 8, 0.75
	// contrastFarRadii takes its place where a large ball may stray into a small one.
	contrastFarRadii = 0.1
)

// checkPaths counts the bodies that have left the paths that their contacts were listed for.
func (s *Solver) checkPaths(b *block, substep int) {
	elapsed := float32(float64(substep-s.first) * s.h)
	paths := s.index.Paths.Rows(int(b.from), int(b.to))
	bodies := s.bodies[b.from:b.to]
	reach := s.index.Paths.Reach[b.from:b.to]
	place := b.integration.Place
	vx := paths.Vel[0][:len(bodies)]
	vy := paths.Vel[1][:len(bodies)]
	vz := paths.Vel[2]
	floats := s.floats
	b.offPath = 0
	b.farOffPath = false
	for i := range bodies {
		body := &bodies[i]
		moved := place[i*floats : i*floats+3 : i*floats+3]
		x, y := moved[0]-float32(vx[i]*elapsed), moved[1]-float32(vy[i]*elapsed)
		square := float32(x*x) + float32(y*y)
		if vz != nil {
			z := moved[2] - float32(vz[i]*elapsed)
			square += float32(z * z)
		}
		if margin := reach[i] - body.radius; square > margin*margin && !body.is(pending) {
			far := margin + float32(s.farRadii*body.radius)
			b.offPath++
			b.farOffPath = b.farOffPath || square > far*far || isLively(s.in.Surfaces[body.material])
		}
	}
}

func (s *Solver) outOfDate() bool {
	offPath := 0
	for _, b := range s.blocks {
		offPath += b.offPath
		if b.farOffPath {
			return true
		}
	}
	return float64(offPath) > offPathShare*float64(len(s.bodies))
}
