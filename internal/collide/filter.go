package collide

// Filter says which materials pass through each other.
type Filter struct {
	passes [][]bool // a row is only as long as it must be
}

// Exclude makes two materials, or one and itself, pass through each other.
func (f *Filter) Exclude(a, b uint16) {
	for _, pair := range [...][2]int{{int(a), int(b)}, {int(b), int(a)}} {
		f.passes = append(f.passes, make([][]bool, max(pair[0]+1-len(f.passes), 0))...)
		row := &f.passes[pair[0]]
		*row = append(*row, make([]bool, max(pair[1]+1-len(*row), 0))...)
		(*row)[pair[1]] = true
	}
}

// Collides reports whether particles of two materials can touch. With a nil filter, all can.
func (f *Filter) Collides(a, b uint16) bool {
	return f == nil || int(a) >= len(f.passes) || int(b) >= len(f.passes[a]) || !f.passes[a][b]
}

// Filtered reports whether a material passes through any.
func (f *Filter) Filtered(material uint16) bool {
	return f != nil && int(material) < len(f.passes) && len(f.passes[material]) > 0
}
