package physicstest

import (
	"testing"

	"github.com/mote-engine/mote/internal/parallel"
)

func TestMain(m *testing.M) {
	parallel.AlwaysShare = true
	m.Run()
}
