package mote

func (pl *placer) checkWhat() {
	switch {
	case pl.Material != "":
		pl.material = pl.world.checkMaterial(pl.check, "material", pl.Material)
	case pl.File == "":
		pl.check.fail("material", "is missing; name the material to place")
	}
	if pl.File != "" {
		if pl.Count != nil {
			pl.check.fail("count", "cannot be given together with file, which has a particle in each row; remove it")
		}
		return
	}
	if pl.material != nil {
		pl.world.checkFit(pl.check, "material", pl.material.Radius.Max)
	}
	switch count := valueOr(pl.Count, 1); {
	case count < 0:
		pl.check.fail("count", "%d is negative; use 0 or more", count)
	case count > pl.vacancies():
		key := "count"
		if pl.Count == nil {
			key = ""
		}
		pl.check.fail(key, "%d more would pass the capacity of %d particles, which leaves room for %d; place fewer, or raise capacity (at most %d)",
			count, pl.world.config.Capacity, pl.vacancies(), maxCapacity)
	case count > 1 && pl.In == nil && pl.material != nil && pl.material.Kind == Ball:
		pl.check.fail("count", "%d balls cannot share one point; use in with a shape, or a material of kind spark", count)
	}
}

func (pl *placer) checkWhere() {
	hasPoint := pl.At != Vec{}
	switch {
	case pl.File != "" && (hasPoint || pl.In != nil):
		pl.check.fail("file", "cannot be given together with at or in; keep one")
	case pl.In != nil && hasPoint:
		pl.check.fail("in", "cannot be given together with at; keep one")
	case pl.In != nil:
		pl.shape = compileShape(pl.check.under("in"), pl.In)
	default:
		pl.check.vec("at", pl.At)
	}
}

// isLattice reports whether a shape is to be filled with a lattice.
func (pl *placer) isLattice() bool {
	return pl.In != nil && (pl.Layout == LayoutLattice || pl.Layout == "" && pl.Count == nil)
}

// collides reports whether the new particles must keep clear of balls.
func (pl *placer) collides() bool { return pl.material.Kind == Ball && !pl.material.Sensor }

func (pl *placer) checkLayout() {
	check := pl.check
	oneOf(check, "layout", pl.Layout, LayoutRandom, LayoutLattice)
	if pl.isLattice() {
		pl.checkLattice()
		return
	}
	advice := "add layout: lattice, or remove it"
	if pl.In == nil {
		advice = "give a shape with in, or remove it"
		if pl.Layout != "" {
			check.fail("layout", "applies to a shape only; %s", advice)
		}
	} else if pl.Layout == LayoutRandom && pl.Count == nil {
		check.fail("layout", "random needs a count; give one, or use layout: lattice to fill the shape")
	}
	if pl.Spacing != 0 {
		check.fail("spacing", "applies to a lattice only; %s", advice)
	}
	if pl.Jitter != 0 {
		check.fail("jitter", "applies to a lattice only; %s", advice)
	}
}

func (pl *placer) checkLattice() {
	check := pl.check
	check.nonNegative("jitter", pl.Jitter)
	if pl.Spacing != 0 && !check.positive("spacing", pl.Spacing) || pl.material == nil {
		return
	}
	const roundoff = 1e-7 // lets a spacing be worked out in other ways than doubling the radius
	switch diameter := 2 * pl.material.Radius.Max; {
	case pl.Spacing == 0 && diameter == 0:
		check.fail("spacing", "is needed for a lattice of points, which have no diameter; give one, or give a count to place them at random")
	case pl.Spacing != 0 && pl.collides() && pl.Spacing < diameter*(1-roundoff):
		check.fail("spacing", "%v is less than the largest diameter, so balls would overlap; use %v or more", pl.Spacing, diameter)
	}
}
