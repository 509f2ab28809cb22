package simd

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/mote-engine/mote/kernelgen/machine"
)

var kinds = map[machine.Type][]reflect.Kind{
	machine.Float:  {reflect.Float32},
	machine.Double: {reflect.Float64},
	machine.Int:    {reflect.Int32, reflect.Uint32, reflect.Uint8},
	machine.Index:  {reflect.Int, reflect.Int32, reflect.Uint32, reflect.Uint8, reflect.Bool, reflect.Float32},
}

func (r Ref) mustHold(typ machine.Type) {
	if !slices.Contains(kinds[typ], r.at.Type.Kind()) {
		panic(fmt.Sprintf("memory of type %v holds no %s", r.at.Type, typ))
	}
}

// Float loads a float32 for each lane.
func (r Ref) Float() Float { return Float{r.load(machine.Float)} }

// Double loads a float64 for each lane. They cannot be scattered.
func (r Ref) Double() Double { return Double{r.load(machine.Double)} }

// Int loads an int32, a uint32 or a uint8 for each lane.
func (r Ref) Int() Int { return Int{r.load(machine.Int)} }

// Index loads one integer, a bool as 0 or 1, or the bits of a float32.
func (r Ref) Index() Index {
	if r.lanes > 1 {
		panic("an Index has one lane")
	}
	r.mustHold(machine.Index)
	return Index{k: r.k, reg: r.k.f.Load(machine.Scalar, r.at, r.readOnly())}
}

// Indices loads an Index for each lane.
func (r Ref) Indices() (indices []Index) {
	for lane := range r.lanes {
		indices = append(indices, r.Lane(lane).Index())
	}
	return indices
}

func (r Ref) load(typ machine.Type) value {
	r.mustHold(typ)
	bytes := r.at.Type.Size() == 1
	return r.k.build(typ, r.lanes, func(s machine.Shape, first int) *machine.Reg {
		if bytes && s.Lanes == 1 {
			return r.Lane(first).Index().Int().regs[0]
		}
		if s.Lanes == 1 || r.scattered == nil && !bytes {
			place := r.Lane(first)
			return r.k.f.Load(s, place.at, place.readOnly())
		}
		var quads []Float
		for ; len(quads) < s.Lanes/4; first += 4 {
			quads = append(quads, r.gatherFour(typ, first))
		}
		return Join(quads...).regs[0]
	})
}

// gatherFour loads four lanes one by one. Many processors' own gather instructions are slower than that.
func (r Ref) gatherFour(typ machine.Type, first int) Float {
	if typ == machine.Double {
		panic("Doubles cannot be gathered")
	}
	s := machine.Shape{Type: typ, Lanes: 4}
	var four *machine.Reg
	for lane := range 4 {
		switch place := r.Lane(first + lane); {
		case place.at.Type.Size() > 1 && lane == 0:
			four = r.k.f.Read("loadFirst", s, false, place.at)
		case place.at.Type.Size() > 1:
			four = r.k.f.Read("loadLane", s, false, place.at, four, fmt.Sprint(lane))
		case lane == 0:
			four = place.Int().regs[0]
		default:
			four = r.k.f.Op("setLane", s, typ, four, place.Index().register(), fmt.Sprint(lane))
		}
	}
	return Float{value{r.k, typ, 4, []*machine.Reg{four}}}
}

// Store stores a Float, a Double or an Int in each lane's place, the last lane's last. A uniform one goes to all.
// It also stores an Index or an int in one place.
func (r Ref) Store(x any) {
	r.k.written[r.Lane(0).origin] = true
	number, ok := x.(valuer)
	if _, isIndex := x.(Index); isIndex || !ok {
		if r.lanes > 1 || r.at.Type.Kind() == reflect.Float32 || r.at.Type.Kind() == reflect.Float64 {
			panic("an integer goes to one place for an integer")
		}
		r.k.f.Store(machine.Scalar, r.at, r.k.Index(x).operand())
		return
	}
	v := number.asValue().spread(r.lanes)
	r.mustHold(v.typ)
	s := v.shape()
	if r.at.Type.Size() == 1 || r.scattered != nil && v.typ == machine.Double {
		panic(fmt.Sprintf("vectors cannot be stored that way as %v", r.at.Type))
	}
	if r.scattered == nil || s.Lanes == 1 {
		for part, reg := range v.regs {
			r.k.f.Store(s, r.Lane(part*s.Lanes).at, reg)
		}
		return
	}
	for lane := range r.lanes {
		four := Float{v}.Slice(lane&^3, 4)
		r.k.f.Write("storeLane", four.shape(), r.Lane(lane).at, four.regs[0], fmt.Sprint(lane%4))
	}
}

// StoreWhere stores the lanes where a mask is true. It may read the others, and write them again as they were.
func (r Ref) StoreWhere(m Mask, x valuer) {
	v := x.asValue().spread(r.lanes)
	switch {
	case r.lanes == 1:
		r.k.If(m.Any(), func() { r.Store(x) })
	case r.scattered == nil && r.k.f.Has("storeWhere", v.typ):
		r.k.written[r.origin] = true
		s, masks := v.shape(), m.matching(v).spread(r.lanes)
		for part, reg := range v.regs {
			r.k.f.Write("storeWhere", s, r.Lane(part*s.Lanes).at, reg, masks.regs[part])
		}
	default:
		// This way round, x86 loads the old lanes as it selects.
		r.Store(v.apply("select", v.typ, m.matching(v).Not(), r.load(v.typ), v))
	}
}

// Floats loads the four floats of each lane's [Ref.Quad], and transposes them: it returns
// the first of every lane, then the second, and so on. One that is not used costs little or nothing.
func (r Ref) Floats() (columns [4]Float) {
	if r.lanes > 1 && r.k.f.Transposes {
		quads := make([]Float, r.lanes)
		for lane := range quads {
			quads[lane] = r.Lane(lane).Quad().Float()
		}
		return FromQuads(quads...)
	}
	for i, column := range r.columns() {
		columns[i] = column.Float()
	}
	return columns
}

// Ints is Floats for four int32 or uint32.
func (r Ref) Ints() (columns [4]Int) {
	if r.lanes > 1 && r.k.f.Transposes {
		for i, column := range r.Floats() {
			columns[i] = Int{value{r.k, machine.Int, r.lanes, column.regs}}
		}
		return columns
	}
	for i := range columns {
		columns[i] = r.Ahead(i).Int()
	}
	return columns
}

// columns returns the places of the first float of each lane's quad, those of the second, and so on.
func (r Ref) columns() (columns [4]Ref) {
	quads := make([]Ref, r.lanes)
	for lane := range quads {
		quads[lane] = r.Lane(lane).Quad()
	}
	for i := range columns {
		columns[i] = r.k.scatter(r.lanes, func(lane int) Ref { return quads[lane].Lane(i) })
	}
	return columns
}

// StoreFloats undoes Floats. The caller vouches that only the first few, as many as changed,
// differ from what is in memory, so that a target that stores them one by one may leave out the rest.
func (r Ref) StoreFloats(changed int, columns [4]Float) {
	if r.lanes > 1 && r.k.f.Transposes {
		for lane, quad := range Quads(columns[0].Spread(r.lanes), columns[1], columns[2], columns[3]) {
			r.Lane(lane).Quad().Store(quad)
		}
		return
	}
	places := r.columns()
	for i, column := range columns[:changed] {
		places[i].Store(column)
	}
}

// Add adds a Float to what is in memory. Lanes may not share a place: see [Quads] for that.
func (r Ref) Add(x Float) { r.Store(r.Float().Add(x)) }

// Increment adds one to an int32.
func (r Ref) Increment() {
	if r.fixed || !r.k.f.Has("increment", machine.Index) {
		r.Store(r.Index().Add(1))
	} else {
		r.k.f.Write("increment", machine.Scalar, r.at)
	}
}
