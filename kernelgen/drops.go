package main

import (
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/kernelgen/simd"
)

// Locate does a LocateJob.
func Locate(k *Kernel) {
	j := simd.Arg[*kernel.LocateJob](k, "j")
	dims := dimsOf(k, j.Field("Pos"))
	drops, bits := j.Field("Drops"), kernel.TileBits(dims)
	k.Each(j.Field("Pos").At(0).Len(), func(i Rows) {
		var home Int
		spotShift := dims // a corner's bits come first
		for axis := range dims {
			number := func(name string) Float { return j.Field(name).At(axis).Float() }
			v := j.Field("Vel").At(axis).At(i).Float().Mul(j.Field("Keep").Float()).Add(number("Gain"))
			drops.Field("Velocity").At(axis).At(i).Store(v)
			place := j.Field("Pos").At(axis).At(i).Float().Sub(number("Origin")).Mul(number("PerSize"))
			onGrid := place.AtLeast(number("Least")).And(place.AtMost(number("Most"))).And(v.Abs().AtMost(j.Field("Fastest").Float()))
			place = place.Where(onGrid)
			half := place.Add(place).FloorToInt(-1<<30, 1<<30)
			drops.Field("Through").At(axis).At(i).Store(place.Sub(half.ShiftRight(1).Float()))

			// From here on, half cells count from the centre of cell 0, and wrap round.
			round := j.Field("Halves").At(axis).Int()
			half = half.Sub(1)
			half = half.Add(round.And(half.ShiftRight(31)))
			half = half.Sub(round.Unless(half.Less(round)))
			corner, spot := half.And(1).ShiftLeft(axis), half.And(2<<bits[axis]-2).ShiftLeft(spotShift-1)
			home = home.Or(simd.Select(onGrid, corner.Or(spot), kernel.Adrift))
			spotShift += int(bits[axis])
			j.Field("Tiles").At(axis).At(i).Store(half.ShiftRight(1 + int(bits[axis])))
		}
		drops.Field("Home").At(i).Store(home)
	})
}

// linearWeights returns the shares of a drop's home and of the next cell, along one axis.
func linearWeights(through Float) [2]Float {
	next := through.Sub(0.5).Abs()
	return [2]Float{next.From(1), next}
}

// Spread does a SpreadJob. It takes one drop at a time, since drops share cells, and a vector is the four numbers that go into one place.
func Spread(k *Kernel) {
	j := simd.Arg[*kernel.SpreadJob](k, "j")
	dims, mixed := dimsIn(k, j), k.Case(j.Field("Mixed").Index().Greater(0))
	k.For(0, j.Field("Pressure").Len(), 1, func(i Index) {
		home := j.Field("Drops", "Home").At(i).Index()
		for layer := range dims - 1 {
			k.Block(func(skipIf func(Condition)) {
				// A corner that is another job's is the spare cell.
				var cells [4]Ref
				owned := simd.NewVar(k.Index(4))
				for corner := range cells {
					cell := simd.NewVar(j.Field("Corners").At(home.Xor(layer<<2 | corner)).Index())
					k.If(cell.Get().Sub(j.Field("First").Index()).Within(j.Field("Count").Index()).Not(), func() {
						cell.Set(j.Field("Spare").Index())
						owned.Set(owned.Get().Sub(1))
					})
					cells[corner] = j.Field("Deposits").At(cell.Get())
				}
				skipIf(owned.Get().Equal(0))
				spreadLayer(k, j, i, cells, dims, layer, mixed)
			})
		}
	})
}

// spreadLayer adds drop i to four cells that have the same z.
func spreadLayer(k *Kernel, j Ref, i Index, cells [4]Ref, dims, layer int, mixed bool) {
	drops := j.Field("Drops")
	through, mass, volume := drops.Field("Through").Axes(dims).At(i).Vec(), drops.Field("Mass").At(i).Float(), drops.Field("Volume").At(i).Float()
	// faceShare divides the drop's mass and momentum between the two faces of a cell.
	faceShare := func(axis int) Float {
		momentum := drops.Field("Velocity").At(axis).At(i).Float().Mul(mass)
		return simd.Join(mass, momentum, mass, momentum).Mul(simd.Shuffle([]int{0, 0, 1, 1}, through[axis].From(1), through[axis]))
	}
	inLayer := func(share Float) Float {
		if dims == 2 {
			return share
		}
		return share.Mul(linearWeights(through[2])[layer])
	}
	// add divides a share between a corner and the next along an axis.
	add := func(share Float, corner, axis int, place func(cell Ref) Ref) {
		for side, weight := range linearWeights(through[axis]) {
			place(cells[corner|side<<axis]).Quad().Add(share.Mul(weight))
		}
	}
	addToAll := func(share Float, place func(cell Ref) Ref) {
		for side, weight := range linearWeights(through[1]) {
			add(share.Mul(weight), 2*side, 0, place)
		}
	}
	faces := func(axis int) func(Ref) Ref { return func(cell Ref) Ref { return cell.Field("Faces").At(axis) } }
	add(inLayer(faceShare(0)), 0, 1, faces(0))
	add(inLayer(faceShare(1)), 0, 0, faces(1))
	if dims == 3 && layer == 0 {
		addToAll(faceShare(2), faces(2))
	}
	content := Vec{volume, volume.Mul(j.Field("Pressure").At(i).Float()), k.Float(0), k.Float(0)}
	if mixed {
		content[2], content[3] = mass, volume.Mul(j.Field("Viscosity").Float())
	}
	addToAll(inLayer(simd.Join(content...)), func(cell Ref) Ref { return cell.Field("Volume") })
}

// carry does a CarryJob whose Stopped is clear.
func carry(k *Kernel) {
	j := simd.Arg[*kernel.CarryJob](k, "j")
	dims := dimsOf(k, j.Field("Pos"))
	eachSelection(k, j.Field("Pressure").Len(), func(s *selection) {
		i, drops := s.rows, j.Field("Drops")
		homes, through := drops.Field("Home").At(i).Indices(), drops.Field("Through").Axes(dims).At(i).Vec()
		var flows []Ref
		for corner := range 1 << dims {
			var cells []Index
			for _, home := range homes {
				cells = append(cells, j.Field("Corners").At(home.Xor(corner)).Index())
			}
			flows = append(flows, j.Field("Flows").At(cells))
		}
		// mix interpolates some numbers of the corners along some axes, the last of them outermost.
		var mix func(numbers func(corner int) Vec, corner int, axes ...int) Vec
		mix = func(numbers func(corner int) Vec, corner int, axes ...int) Vec {
			if len(axes) == 0 {
				return numbers(corner)
			}
			axis, inner := axes[len(axes)-1], axes[:len(axes)-1]
			weights := linearWeights(through[axis])
			return mix(numbers, corner, inner...).Scale(weights[0]).AddScaled(mix(numbers, corner|1<<axis, inner...), weights[1])
		}

		var pos, vel Vec
		var travel Float // squared
		var free Mask
		for axis := range dims {
			others := slices.Delete([]int{0, 1, 2}[:dims], axis, axis+1)
			// This is the kick and the travel.
			flow := mix(func(corner int) Vec {
				faces := mix(func(corner int) Vec { return new(flows[corner].Field("Faces").At(axis).Floats())[:] }, corner, others[0])
				return faces[:2].Scale(through[axis].From(1)).AddScaled(faces[2:], through[axis])
			}, 0, others[1:]...)
			x := j.Field("Pos").At(axis).At(i).Float().Add(flow[1])
			v := drops.Field("Velocity").At(axis).At(i).Float().Mul(j.Field("Keep").Float()).Add(flow[0])
			pos, vel, travel = append(pos, x), append(vel, v), travel.Add(flow[1].Square())
			free = free.And(safeOn(j.Field("Fence"), axis, x, x)).And(v.Abs().AtMost(fmath.Limit))
		}
		content := mix(func(corner int) Vec { return new(flows[corner].Field("Pressure").Floats())[:2] }, 0, []int{0, 1, 2}[:dims]...)
		pressure, reach := content[0], content[1]
		s.keep(free.And(travel.AtMost(reach.Mul(reach.Abs()))), j.Field("Stopped"))
		s.store(slices.Concat(j.Field("Pos").Axes(dims), j.Field("Vel").Axes(dims), Axes{j.Field("Pressure")}).At(s.rows), slices.Concat(pos, vel, Vec{pressure}))
	})
}
