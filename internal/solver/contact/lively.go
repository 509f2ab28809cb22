package contact

import "github.com/mote-engine/mote/internal/collide"

// A lively ball keeps nearly all its speed through an impact, so it may leave its path in any direction, and
// pass that speed on within the same substep. Missing the next impact would leave an overlap that counts as
// crushing, and limitSpeeds would then take energy that such balls should keep.
const (
	// livelyRestitution is the restitution above which a ball is lively.
	livelyRestitution = 0.9
	// A lively ball's speed counts livelyRate times when the substeps are chosen, and its margin is livelyMarginRadii.
	livelyRate, livelyMarginRadii = 3, 1
	// livelyPasses is the most passes over a group of contacts in one substep.
	livelyPasses = 8
)

func isLively(s collide.Surface) bool { return s.Restitution > livelyRestitution }

func (s *Solver) isLively(ball int) bool {
	return isLively(s.in.Surfaces[s.in.Balls.Material[s.rows[ball]]])
}
