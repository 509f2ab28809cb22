//go:build mote_noimport

package scene_test

import (
	"strings"
	"testing"

	"github.com/mote-engine/mote/scene"
)

func TestWithoutImportersScenesLoadAndEffectsSayWhyNot(t *testing.T) {
	if _, err := scene.Load("fire"); err != nil {
		t.Error(err)
	}
	if _, err := scene.Parse("a.pex", []byte("<particleEmitterConfig/>"), nil); err == nil || !strings.Contains(err.Error(), "mote_noimport") {
		t.Errorf("an effect gives the error %v", err)
	}
}
