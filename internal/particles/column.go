package particles

import "slices"

// A column is an entry in the table of columns. It does the same work for every type of element.
type column interface {
	// create adds the column to a new store, if every store of that kind has it.
	create(s *Store, balls bool)
	apply(s *Store, op operation)
	// copy gives to the contents of from, in the memory that it has where that is large enough.
	copy(to, from *Store)
	permute(p *Permuter, s *Store)
	// repeat copies the first of some rows to the others, unless the column is unique.
	repeat(s *Store, rows []int32)
	// check refuses a column from a file if it is missing, has the wrong length or holds an impossible value.
	check(s *Store, balls bool) error
}

// A use tells which stores have a column.
type use uint8

const (
	always use = iota
	ballsOnly
	optional // The column is nil until a particle needs it.
)

// required reports whether every store of a kind has the column.
func (u use) required(balls bool) bool { return u == always || u == ballsOnly && balls }

// A scalar is a column of one element for each particle.
type scalar[T any] struct {
	name   string
	in     func(*Store) *[]T
	use    use
	unique bool         // Particles that are otherwise alike differ in it.
	valid  func(T) bool // Nil allows every value.
}

func (c *scalar[T]) create(s *Store, balls bool) {
	if c.use.required(balls) {
		*c.in(s) = []T{}
	}
}

func (c *scalar[T]) apply(s *Store, op operation) { applyTo(c.in(s), op) }

func (c *scalar[T]) copy(to, from *Store) { copyInto(c.in(to), *c.in(from)) }

func (c *scalar[T]) permute(p *Permuter, s *Store) { permute(p, c.in(s)) }

func (c *scalar[T]) repeat(s *Store, rows []int32) {
	if !c.unique {
		repeat(*c.in(s), rows)
	}
}

func (c *scalar[T]) check(s *Store, balls bool) error {
	values := *c.in(s)
	wanted := c.use.required(balls) || c.use == optional && values != nil
	return checkValues(c.name, values, s.Len(), wanted, c.valid)
}

// A vector is a float32 column for each axis.
type vector struct {
	name   string
	in     func(*Store) *Vectors
	use    use
	unique bool    // Particles that are otherwise alike differ in it.
	axial  bool    // It has three axes even in two dimensions.
	limit  float32 // No value is farther from 0.
}

func (c *vector) axes(s *Store) int {
	if c.axial {
		return 3
	}
	return s.Dims
}

func (c *vector) create(s *Store, balls bool) {
	if !c.use.required(balls) {
		return
	}
	for axis := range c.axes(s) {
		c.in(s)[axis] = []float32{}
	}
}

func (c *vector) apply(s *Store, op operation) {
	v := c.in(s)
	for axis := 0; axis < len(v) && v[axis] != nil; axis++ {
		applyTo(&v[axis], op)
		op.skew += skewRows
	}
}

func (c *vector) copy(to, from *Store) {
	for axis, values := range c.in(from) {
		copyInto(&c.in(to)[axis], values)
	}
}

func (c *vector) permute(p *Permuter, s *Store) {
	for axis := range 3 {
		permute(p, &c.in(s)[axis])
	}
}

func (c *vector) repeat(s *Store, rows []int32) {
	if c.unique {
		return
	}
	for _, values := range c.in(s) {
		repeat(values, rows)
	}
}

func (c *vector) check(s *Store, balls bool) error {
	v := c.in(s)
	wanted := c.use.required(balls) || c.use == optional && v[0] != nil
	for axis, values := range v {
		if err := checkValues(c.name, values, s.Len(), wanted && axis < c.axes(s), between(-c.limit, c.limit)); err != nil {
			return err
		}
	}
	return nil
}

// copyInto makes a column equal to from. An absent column stays absent.
func copyInto[T any](column *[]T, from []T) {
	if from == nil {
		*column = nil
		return
	}
	*column = Resize(*column, len(from))
	copy(*column, from)
}

func repeat[T any](column []T, rows []int32) {
	if column == nil {
		return
	}
	value := column[rows[0]]
	for _, row := range rows[1:] {
		column[row] = value
	}
}

// checkValues makes sure that a column has n valid rows if it is wanted, and is absent if not.
func checkValues[T any](name string, values []T, n int, wanted bool, valid func(T) bool) error {
	if (values != nil) != wanted || wanted && len(values) != n {
		return errColumn
	}
	if valid != nil && slices.ContainsFunc(values, func(x T) bool { return !valid(x) }) {
		return ImpossibleValue(name)
	}
	return nil
}
