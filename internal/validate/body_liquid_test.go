package validate

import "testing"

func TestBodiesInLiquid(t *testing.T) {
	experiments := BodiesInLiquid()
	for i, e := range experiments {
		if e.Name == loadedRaft.Name {
			experiments[i].Dims = flat // In 3D it rolls for too long. The validation page has it.
		}
	}
	testLiquids(t, experiments)
}
