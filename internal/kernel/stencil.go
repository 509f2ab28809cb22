package kernel

// Stencil is a sparse matrix with a row for each of some cells, in strips of eight along x. Row i of its
// product with a vector is Diagonal × the vector at i, less the sum of each face's Weight × the vector across it.
// Strip 0 is all zeros, and stands in for those that are absent.
type Stencil struct {
	Strips []Strip
	Links  []Links
	Step   []float32 // of each row: what Smooth multiplies its residual by
	Dims   int
}

// Strip is eight rows of a Stencil. Faces are in order of axis, the lower first.
type Strip struct {
	Diagonal Lane
	Weight   [6]Lane
}

// Links is where a strip's neighbours are.
type Links struct {
	Next   [6]int32 // the first row of the strip across each face
	Parent int32    // the first of the four rows of a coarser matrix that stand for its pairs of rows
}

func stripAt(vector []float32, row int32) *Lane { return (*Lane)(vector[row : row+Lanes]) }

// residual sets out = from - the product of m and x, in one strip.
func (m *Stencil) residual(strip int, out *Lane, from, x []float32) {
	s, next, row := &m.Strips[strip], &m.Links[strip].Next, int32(strip*Lanes)
	own, wanted, below, above := stripAt(x, row), stripAt(from, row), stripAt(x, next[2]), stripAt(x, next[3])
	// Written out, since the compiler unrolls no loop.
	inPlane := func(i int, before, after float32) {
		sum := wanted[i] - float32(s.Diagonal[i]*own[i]) + (float32(s.Weight[0][i]*before) + float32(s.Weight[1][i]*after))
		out[i] = sum + (float32(s.Weight[2][i]*below[i]) + float32(s.Weight[3][i]*above[i]))
	}
	inPlane(0, x[next[0]+Lanes-1], own[1])
	inPlane(1, own[0], own[2])
	inPlane(2, own[1], own[3])
	inPlane(3, own[2], own[4])
	inPlane(4, own[3], own[5])
	inPlane(5, own[4], own[6])
	inPlane(6, own[5], own[7])
	inPlane(7, own[6], x[next[1]])
	if m.Dims == 3 {
		behind, ahead := stripAt(x, next[4]), stripAt(x, next[5])
		for i := range Lanes {
			out[i] += float32(s.Weight[4][i]*behind[i]) + float32(s.Weight[5][i]*ahead[i])
		}
	}
}

// stencilKernel is the assembly of one of the three passes below.
type stencilKernel func(m *Stencil, out, from, x *float32, n int)

// runStencil runs the assembly for m's dimensions, unless the set has none.
func (s Set) runStencil(flat, solid stencilKernel, m *Stencil, out, from, x []float32) bool {
	if s == Go {
		return false
	}
	if m.Dims == 3 {
		flat = solid
	}
	n := len(m.Strips) * Lanes
	flat(m, &out[0], &from[:n][0], &x[:n][0], n)
	return true
}

// Residual sets out = from - the product of m and x. Out may not be x.
func (s Set) Residual(m *Stencil, out, from, x []float32) {
	if s.runStencil(residual2, residual3, m, out[:len(x)], from, x) {
		return
	}
	for strip := range m.Strips {
		m.residual(strip, stripAt(out, int32(strip*Lanes)), from, x)
	}
}

// Smooth sets out = x + Step × the residual: one sweep of Jacobi's method. Out may not be x.
func (s Set) Smooth(m *Stencil, out, from, x []float32) {
	if s.runStencil(smooth2, smooth3, m, out[:len(x)], from, x) {
		return
	}
	for strip := range m.Strips {
		row := int32(strip * Lanes)
		to, own, step := stripAt(out, row), stripAt(x, row), stripAt(m.Step, row)
		m.residual(strip, to, from, x)
		for i := range Lanes {
			to[i] = own[i] + float32(to[i]*step[i])
		}
	}
}

// Restrict adds each row's residual to its parent in coarse.
func (s Set) Restrict(m *Stencil, coarse, from, x []float32) {
	if s.runStencil(restrict2, restrict3, m, coarse, from, x) {
		return
	}
	var r Lane
	for strip := range m.Strips {
		m.residual(strip, &r, from, x)
		to := (*[Lanes / 2]float32)(coarse[m.Links[strip].Parent:])
		to[0], to[1], to[2], to[3] = to[0]+(r[0]+r[1]), to[1]+(r[2]+r[3]), to[2]+(r[4]+r[5]), to[3]+(r[6]+r[7])
	}
}

// Prolong adds to each row of x its parent in coarse.
func (s Set) Prolong(m *Stencil, x, coarse []float32) {
	if n := len(m.Links) * Lanes; s != Go {
		prolong(&m.Links[0], &x[:n][0], &coarse[0], n)
		return
	}
	for strip := range m.Links {
		to, from := stripAt(x, int32(strip*Lanes)), (*[Lanes / 2]float32)(coarse[m.Links[strip].Parent:])
		a, b, c, d := from[0], from[1], from[2], from[3]
		to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7] = to[0]+a, to[1]+a, to[2]+b, to[3]+b, to[4]+c, to[5]+c, to[6]+d, to[7]+d
	}
}

// AddProduct sets to = a + b × c, row by row.
func (s Set) AddProduct(to, a, b, c []float32) {
	a, b, c = a[:len(to)], b[:len(to)], c[:len(to)]
	done := s.vectored(len(to))
	if done > 0 {
		addProduct(&to[0], &a[0], &b[0], &c[0], done)
	}
	for i := done; i < len(to); i++ {
		to[i] = a[i] + float32(b[i]*c[i])
	}
}

// Dot returns the sum of a × b. It adds up each lane apart, in float32, and then the lanes.
func (s Set) Dot(a, b []float32) (sum float64) {
	var lanes Lane
	b = b[:len(a)]
	done := s.vectored(len(a))
	if done > 0 {
		dot(&lanes, &a[0], &b[0], done)
	}
	if done == 0 {
		done = len(a) &^ (Lanes - 1)
		var s0, s1, s2, s3, s4, s5, s6, s7 float32
		for i := int32(0); int(i) < done; i += Lanes {
			p, q := stripAt(a, i), stripAt(b, i)
			s0, s1, s2, s3 = s0+float32(p[0]*q[0]), s1+float32(p[1]*q[1]), s2+float32(p[2]*q[2]), s3+float32(p[3]*q[3])
			s4, s5, s6, s7 = s4+float32(p[4]*q[4]), s5+float32(p[5]*q[5]), s6+float32(p[6]*q[6]), s7+float32(p[7]*q[7])
		}
		lanes = Lane{s0, s1, s2, s3, s4, s5, s6, s7}
	}
	for i := done; i < len(a); i++ {
		lanes[i%Lanes] += float32(a[i] * b[i])
	}
	for _, lane := range lanes {
		sum += float64(lane)
	}
	return sum
}
