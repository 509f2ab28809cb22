package contender

import (
	"bytes"
	"io"
	"runtime/pprof"

	"github.com/google/pprof/profile"
)

// Profile is a CPU profile gathered in pieces, which leaves out the harness's work between them.
type Profile struct{ pieces []*profile.Profile }

// during runs work, and profiles it unless p is nil.
func (p *Profile) during(work func() error) error {
	if p == nil {
		return work()
	}
	var encoded bytes.Buffer
	if err := pprof.StartCPUProfile(&encoded); err != nil {
		return err
	}
	err := work()
	pprof.StopCPUProfile()
	if err != nil {
		return err
	}
	piece, err := profile.Parse(&encoded)
	if err == nil {
		p.pieces = append(p.pieces, piece)
	}
	return err
}

// Write writes the pieces as one profile, for go tool pprof.
func (p *Profile) Write(w io.Writer) error {
	merged, err := profile.Merge(p.pieces)
	if err != nil {
		return err
	}
	return merged.Write(w)
}
