package sim

import "fmt"

// A Problem is one bad value, under its key in the words of scene files. Several are joined by errors.Join.
type Problem struct{ Key, Text string }

func (p *Problem) Error() string { return p.Key + ": " + p.Text }

func problemf(key, format string, args ...any) error {
	return &Problem{Key: key, Text: fmt.Sprintf(format, args...)}
}

// A Divergence is a particle whose step left the range of the arithmetic. It keeps its last good state.
type Divergence struct {
	ID   uint64 `key:"id"`   // The lowest, if there are several.
	Step int64  `key:"step"` // Counted from 1.
	Body bool   // ID is the serial of a body instead. That is left at rest, and the world may go on.
}

func (d *Divergence) Error() string {
	return fmt.Sprintf("particle %d diverged in step %d", d.ID, d.Step)
}

// diverge stops the world after this step, on account of some particles.
func (w *World) diverge(ids ...uint64) {
	for _, id := range ids {
		if w.diverged == nil || id < w.diverged.ID {
			w.diverged = &Divergence{ID: id, Step: w.Steps + 1}
		}
	}
}
