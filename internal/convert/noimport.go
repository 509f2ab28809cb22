//go:build mote_noimport

package convert

import (
	"errors"
	"io/fs"

	"github.com/mote-engine/mote/internal/format/filekind"
)

// The tag mote_noimport leaves out the readers of effects and levels, and their libraries, to make a game smaller.

const maxLDtkBytes = MaxBytes

func (*writer) effectOrLevel(filekind.Kind, []byte, fs.FS) error {
	return errors.New("is an effect or a level, and this program was built with the tag mote_noimport; make a scene of the file with 'mote convert', or build without the tag")
}
