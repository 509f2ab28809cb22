//go:build !mote_noimport

package convert

import (
	"io/fs"

	"github.com/mote-engine/mote/internal/format/filekind"
	"github.com/mote-engine/mote/internal/format/ldtk"
	"github.com/mote-engine/mote/internal/format/level"
	"github.com/mote-engine/mote/internal/format/tiled"
)

const maxLDtkBytes = ldtk.MaxBytes

func (w *writer) effectOrLevel(kind filekind.Kind, data []byte, files fs.FS) (err error) {
	var content *level.Level
	switch kind {
	case filekind.TiledMap:
		content, err = tiled.Read(data, files, w.Layers)
	case filekind.LDtk:
		content, err = ldtk.Read(data, files, ldtk.Choice{Level: w.Level, Layers: w.Layers, Values: w.Values})
	default:
		return w.effect(data, files)
	}
	if err != nil {
		return err
	}
	return w.level(content)
}
