package scene

import (
	"reflect"

	"github.com/mote-engine/mote/scene/internal/keys"
)

// Schema returns the JSON Schema (draft 2020-12) of scene files, with a description of every key.
// It checks how a scene is written; only [Scene.Build] can tell whether it is possible.
func Schema() []byte { return keys.Schema(reflect.TypeFor[Scene]()) }
