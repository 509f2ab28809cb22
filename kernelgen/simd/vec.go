package simd

// Vector is a point or a direction in each lane: a number for each axis.
type Vector[T Element] []Number[T]

// Vec is a Vector of Floats.
type Vec = Vector[float32]

// Map returns what a function makes of each axis.
func Map[T, U Element](v Vector[T], f func(Number[T]) Number[U]) Vector[U] {
	return PerAxis(len(v), func(axis int) Number[U] { return f(v[axis]) })
}

// PerAxis returns a vector from a function of the axis.
func PerAxis[T Element](dims int, f func(axis int) Number[T]) Vector[T] {
	v := make(Vector[T], dims)
	for axis := range v {
		v[axis] = f(axis)
	}
	return v
}

// Add returns v + w.
func (v Vector[T]) Add(w Vector[T]) Vector[T] {
	return PerAxis(len(v), func(axis int) Number[T] { return v[axis].Add(w[axis]) })
}

// Sub returns v - w.
func (v Vector[T]) Sub(w Vector[T]) Vector[T] {
	return PerAxis(len(v), func(axis int) Number[T] { return v[axis].Sub(w[axis]) })
}

// Scale returns v × s.
func (v Vector[T]) Scale(s any) Vector[T] {
	return Map(v, func(x Number[T]) Number[T] { return x.Mul(s) })
}

// AddScaled returns v + w × s.
func (v Vector[T]) AddScaled(w Vector[T], s any) Vector[T] {
	return PerAxis(len(v), func(axis int) Number[T] { return v[axis].Add(w[axis].Mul(s)) })
}

// Dot returns v · w, added up from the first axis on.
func (v Vector[T]) Dot(w Vector[T]) (sum Number[T]) {
	for axis, x := range v {
		sum = sum.Add(x.Mul(w[axis]))
	}
	return sum
}

// Cross returns v × w, in three dimensions.
func (v Vector[T]) Cross(w Vector[T]) Vector[T] {
	return PerAxis(3, func(axis int) Number[T] {
		next, last := (axis+1)%3, (axis+2)%3
		return v[next].Mul(w[last]).Sub(v[last].Mul(w[next]))
	})
}

// Axes is a place in memory for each axis.
type Axes []Ref

// Axes returns the first elements of an array, such as a [3]float32 or a [3][]float32.
func (r Ref) Axes(dims int) (axes Axes) {
	for axis := range dims {
		axes = append(axes, r.At(axis))
	}
	return axes
}

// At is Ref.At for each axis.
func (a Axes) At(index any) (elements Axes) {
	for _, r := range a {
		elements = append(elements, r.At(index))
	}
	return elements
}

// Vec loads a Float from each.
func (a Axes) Vec() Vec { return PerAxis(len(a), func(axis int) Float { return a[axis].Float() }) }

// Store stores a Vector.
func (a Axes) Store(v any) {
	for axis, r := range a {
		if floats, ok := v.(Vec); ok {
			r.Store(floats[axis])
		} else {
			r.Store(v.(Vector[float64])[axis])
		}
	}
}

// StoreWhere is Ref.StoreWhere for each axis.
func (a Axes) StoreWhere(m Mask, v Vec) {
	for axis, r := range a {
		r.StoreWhere(m, v[axis])
	}
}
