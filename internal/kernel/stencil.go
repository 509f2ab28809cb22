package kernel

// Stencil is a sparse matrix whose rows each have a diagonal, and a neighbour at each of some faces.
// Row i of its product with x is Diagonal[i] x[i] - the sum of Weight[f][i] x[Next[f][i]].
type Stencil struct {
	Diagonal []float32
	Next     [6][]int32
	Weight   [6][]float32
	Faces    int // 4 or 6
}

// Residual sets out = from - the product of m and x. Out may not be x.
func (s Set) Residual(m *Stencil, out, from, x []float32) {
	n := len(m.Diagonal)
	out, from, x = out[:n], from[:n], x[:n]
	done := s.vectored(n)
	if done > 0 && m.Faces == 4 {
		residual2(m, &out[0], &from[0], &x[0], done)
	} else if done > 0 {
		residual3(m, &out[0], &from[0], &x[0], done)
	}
	for i := done; i < n; i++ {
		out[i] = from[i] - float32(m.Diagonal[i]*x[i])
	}
	out = out[done:]
	for face := range m.Faces {
		next, weight := m.Next[face][done:][:len(out)], m.Weight[face][done:][:len(out)]
		for i := range out {
			out[i] += float32(weight[i] * x[next[i]])
		}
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
	for i := done; i < len(a); i++ {
		lanes[i%Lanes] += float32(a[i] * b[i])
	}
	for _, lane := range lanes {
		sum += float64(lane)
	}
	return sum
}
