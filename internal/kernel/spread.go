package kernel

import "github.com/mote-engine/mote/internal/fmath"

// Deposit is what drops have put in a cell. Each share is linear in the drop's place.
type Deposit struct {
	Faces [3][2]FaceDeposit // for each axis, the inner sides of its lower and upper face
	// Pressure and Viscosity are weighted by the volume.
	Volume, Pressure, Mass, Viscosity float32
}

// FaceDeposit is what drops have put on one side of a face.
type FaceDeposit struct{ Mass, Momentum float32 }

// SpreadJob adds drops to the deposits of the cells from First to First + Count, in the order of the drops.
// So each sum is the same however the cells are divided among jobs.
type SpreadJob struct {
	Drops    *Drops
	Pressure []float32 // of each drop
	Corners  []int32
	Deposits []Deposit
	// Spare is a cell that takes the shares of all others.
	First, Count, Spare uint32
	// If Mixed is 1, the cells' Mass and Viscosity are summed too; if 0, not.
	Mixed, Viscosity float32
	Dims             int
}

// Spread does a SpreadJob.
func (s Set) Spread(j *SpreadJob) {
	switch n := len(j.Pressure); {
	case n == 0 || j.Count == 0:
	case s.vectored(Lanes) > 0 && j.Dims == 2:
		spread2(j, n)
	case s.vectored(Lanes) > 0:
		spread3(j, n)
	case j.Dims == 2:
		j.spread2()
	default:
		j.spread3()
	}
}

func (j *SpreadJob) cell(corner int32) *Deposit {
	i := uint32(j.Corners[corner])
	if i-j.First >= j.Count {
		i = j.Spare
	}
	return &j.Deposits[i]
}

// A share is four numbers of a drop, which go into one place together.
type share struct{ a, b, c, d float32 }

func (s share) times(weight float32) share {
	return share{float32(s.a * weight), float32(s.b * weight), float32(s.c * weight), float32(s.d * weight)}
}

// faceShare divides a drop's mass and momentum between the two faces of a cell.
func faceShare(mass, velocity, through float32) share {
	momentum := float32(velocity * mass)
	return share{float32(mass * (1 - through)), float32(momentum * (1 - through)), float32(mass * through), float32(momentum * through)}
}

func (s share) addToFaces(faces *[2]FaceDeposit, weight float32) {
	faces[0].Mass += float32(s.a * weight)
	faces[0].Momentum += float32(s.b * weight)
	faces[1].Mass += float32(s.c * weight)
	faces[1].Momentum += float32(s.d * weight)
}

// addPair adds to two sums.
func addPair(toA, toB *float32, a, b, weight float32) {
	*toA += float32(a * weight)
	*toB += float32(b * weight)
}

// weights returns the shares of a drop's home and of the next cell, along one axis.
func weights(through float32) (home, next float32) {
	next = fmath.Abs32(through - 0.5)
	return 1 - next, next
}

func (j *SpreadJob) spread2() {
	d, spare := j.Drops, &j.Deposits[j.Spare]
	for i, pressure := range j.Pressure[:min(len(j.Pressure), DropRows)] {
		home := d.Home[i]
		c0, c1, c2, c3 := j.cell(home), j.cell(home^1), j.cell(home^2), j.cell(home^3)
		if c0 == spare && c1 == spare && c2 == spare && c3 == spare {
			continue
		}
		x0, x1 := weights(d.Through[0][i])
		y0, y1 := weights(d.Through[1][i])
		along := faceShare(d.Mass[i], d.Velocity[0][i], d.Through[0][i])
		along.addToFaces(&c0.Faces[0], y0)
		along.addToFaces(&c2.Faces[0], y1)
		along = faceShare(d.Mass[i], d.Velocity[1][i], d.Through[1][i])
		along.addToFaces(&c0.Faces[1], x0)
		along.addToFaces(&c1.Faces[1], x1)

		volume := d.Volume[i]
		content := share{volume, float32(volume * pressure), d.Mass[i], float32(volume * j.Viscosity)}
		near, far := content.times(y0), content.times(y1)
		addPair(&c0.Volume, &c0.Pressure, near.a, near.b, x0)
		addPair(&c1.Volume, &c1.Pressure, near.a, near.b, x1)
		addPair(&c2.Volume, &c2.Pressure, far.a, far.b, x0)
		addPair(&c3.Volume, &c3.Pressure, far.a, far.b, x1)
		if j.Mixed != 0 {
			near, far = content.times(y0), content.times(y1)
			addPair(&c0.Mass, &c0.Viscosity, near.c, near.d, x0)
			addPair(&c1.Mass, &c1.Viscosity, near.c, near.d, x1)
			addPair(&c2.Mass, &c2.Viscosity, far.c, far.d, x0)
			addPair(&c3.Mass, &c3.Viscosity, far.c, far.d, x1)
		}
	}
}

func (j *SpreadJob) spread3() {
	d, spare := j.Drops, &j.Deposits[j.Spare]
	for i, pressure := range j.Pressure[:min(len(j.Pressure), DropRows)] {
		x0, x1 := weights(d.Through[0][i])
		y0, y1 := weights(d.Through[1][i])
		z0, z1 := weights(d.Through[2][i])
		mass, volume, home := d.Mass[i], d.Volume[i], d.Home[i]
		for layer, z := range [2]float32{z0, z1} {
			first := home ^ int32(layer)<<2
			c0, c1, c2, c3 := j.cell(first), j.cell(first^1), j.cell(first^2), j.cell(first^3)
			if c0 == spare && c1 == spare && c2 == spare && c3 == spare {
				continue
			}
			along := faceShare(mass, d.Velocity[0][i], d.Through[0][i]).times(z)
			along.addToFaces(&c0.Faces[0], y0)
			along.addToFaces(&c2.Faces[0], y1)
			along = faceShare(mass, d.Velocity[1][i], d.Through[1][i]).times(z)
			along.addToFaces(&c0.Faces[1], x0)
			along.addToFaces(&c1.Faces[1], x1)
			if layer == 0 {
				along = faceShare(mass, d.Velocity[2][i], d.Through[2][i])
				near, far := along.times(y0), along.times(y1)
				near.addToFaces(&c0.Faces[2], x0)
				near.addToFaces(&c1.Faces[2], x1)
				far.addToFaces(&c2.Faces[2], x0)
				far.addToFaces(&c3.Faces[2], x1)
			}

			content := share{volume, float32(volume * pressure), mass, float32(volume * j.Viscosity)}
			near, far := content.times(z).times(y0), content.times(z).times(y1)
			addPair(&c0.Volume, &c0.Pressure, near.a, near.b, x0)
			addPair(&c1.Volume, &c1.Pressure, near.a, near.b, x1)
			addPair(&c2.Volume, &c2.Pressure, far.a, far.b, x0)
			addPair(&c3.Volume, &c3.Pressure, far.a, far.b, x1)
			if j.Mixed != 0 {
				near, far = content.times(z).times(y0), content.times(z).times(y1)
				addPair(&c0.Mass, &c0.Viscosity, near.c, near.d, x0)
				addPair(&c1.Mass, &c1.Viscosity, near.c, near.d, x1)
				addPair(&c2.Mass, &c2.Viscosity, far.c, far.d, x0)
				addPair(&c3.Mass, &c3.Viscosity, far.c, far.d, x1)
			}
		}
	}
}
