package liquid

// A support that is a step old acts as a spring. With the force S, the mass m and the step h, it holds the energy (S h)² / 2m,
// which it gives to the liquid if the pressure against it fails. For a cork that is jammed in a stream, that can be more
// than the whole scene has. So both solvers give such a body ballast: mass without weight, which changes nothing at rest.
// This is the penalty of the alternating direction method of multipliers, chosen to suit the force.

// mostGive, in cells, is how far a support alone may move a body in a step, unless its weight would move it further.
const mostGive = 0.1

// Ballast returns the mass to add to a body that has a support of some size, among some liquids. Gravity is its acceleration in free fall.
func Ballast(mass, support, gravity, step float64, liquids []Liquid) float64 {
	most := max(gravity, mostGive*cellSide(liquids)/(step*step))
	return max(support/most-mass, 0)
}

// cellSide returns about the side of the cells that some liquids share.
func cellSide(liquids []Liquid) float64 {
	widest := 0.0
	for i := range liquids {
		widest = max(widest, liquids[i].Radius)
	}
	return cellRadii * widest
}
