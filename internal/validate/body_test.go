package validate

import "testing"

func TestBodies(t *testing.T) { testAll(t, Bodies()) }
