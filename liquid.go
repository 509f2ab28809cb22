package mote

func (m *Material) checkLiquid(check checker) {
	for _, property := range [...]struct {
		key   string
		value float64
	}{{"viscosity", m.Viscosity}, {"surface_tension", m.SurfaceTension}} {
		if check.nonNegative(property.key, property.value) && property.value > 0 && m.Kind != Liquid {
			check.fail(property.key, "only liquids have it; remove it, or use kind: liquid")
		}
	}
}
