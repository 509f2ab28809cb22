package main

import (
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/mote-engine/mote/internal/kernel"
)

// A batch is the code that walks the batches of a kernel.ContactJob, a vector of contacts at a time.
type batch struct {
	job      record
	contacts reg.GPVirtual // the first of the vector
	place    reg.Register
}

func newBatch(job record) batch { return batch{job, job.pointer("Batches"), job.pointer("Place")} }

// each emits the loop. AVX2 takes a batch in halves, and leaves out a second half that is unused.
func (c *batch) each(body func()) {
	end, size := b.GP64(), b.GP64()
	b.MOVQ(c.job.length("Batches"), end)
	b.LEAQ(row(c.contacts, end), end)
	b.MOVQ(c.job.field("BatchFloats"), size)
	if wide {
		b.Label("batch")
		body()
	} else {
		start, first := b.GP64(), b.GP32()
		b.Label("batch")
		b.MOVQ(c.contacts, start)
		b.Label("half")
		body()
		b.CMPQ(c.contacts, start)
		b.JNE(op.LabelRef("whole"))
		b.ADDQ(op.U8(4*kernel.Lanes), c.contacts)
		b.MOVL(c.field(kernel.BodyA), first)
		b.CMPL(first, c.field(kernel.BodyB))
		b.JNE(op.LabelRef("half"))
		b.Label("whole")
		b.MOVQ(start, c.contacts)
	}
	b.LEAQ(row(c.contacts, size), c.contacts)
	b.CMPQ(c.contacts, end)
	b.JCS(op.LabelRef("batch"))
}

// field returns the address of a field such as kernel.Mass.
func (c *batch) field(field int) op.Mem { return op.Mem{Base: c.contacts, Disp: 4 * field} }

// body returns the address of a float of one lane's body, on side kernel.BodyA or kernel.BodyB.
func (c *batch) body(array reg.Register, side, lane, float int) op.Mem {
	index := b.GP64()
	b.MOVL(c.field(side+lane), index.As32())
	return row(array, index).Offset(4 * float)
}

// rows loads four floats of each lane's body: lanes k, k + 4 and so on into row k.
func (c *batch) rows(array reg.Register, side, float int) (rows [4]vector) {
	at := func(lane int) op.Mem { return c.body(array, side, lane, float) }
	for k := range rows {
		v := newVector()
		if rows[k] = v; !wide {
			b.VBROADCASTF128(at(k), v)
			b.VINSERTF128(op.U8(1), at(k+4), v, v)
			continue
		}
		// Halves are built apart, since some processors take twice as long over a whole register.
		upper := b.YMM()
		for half, to := range []vector{v, upper} {
			b.VBROADCASTF32X4(at(k+8*half), to)
			b.VINSERTF32X4(op.U8(1), at(k+8*half+4), to.AsY(), to.AsY())
		}
		b.VINSERTF32X8(op.U8(1), upper, v, v)
	}
	return rows
}

// gather returns the first of four floats of each lane's body, a vector for each float.
func (c *batch) gather(array reg.Register, side, float, count int) [4]vector {
	return transpose(c.rows(array, side, float), count)
}

// storeRow undoes rows for row k.
func (c *batch) storeRow(array reg.Register, side, float, k int, r vector) {
	b.VMOVUPS(r.AsX(), c.body(array, side, k, float))
	if !wide {
		b.VEXTRACTF128(op.U8(1), r, c.body(array, side, k+4, float))
		return
	}
	for quarter := 1; quarter < 4; quarter++ {
		b.VEXTRACTF32X4(op.U8(quarter), r, c.body(array, side, k+4*quarter, float))
	}
}

// scatter undoes gather.
func (c *batch) scatter(array reg.Register, side, float int, columns [4]vector) {
	for k, r := range transpose(columns, 4) {
		c.storeRow(array, side, float, k, r)
	}
}

// transpose turns the 4 × 4 matrix in each 128 bits of the vectors, and returns its first rows.
func transpose(m [4]vector, rows int) (out [4]vector) {
	shuffle := func(x, y vector, order op.U8) vector {
		v := newVector()
		b.VSHUFPS(order, y, x, v)
		return v
	}
	for k, unpack := range []func(vector, op.Op) vector{binary(b.VUNPCKLPS), binary(b.VUNPCKHPS)} {
		if 2*k >= rows {
			break
		}
		upper, lower := unpack(m[0], m[1]), unpack(m[2], m[3])
		out[2*k] = shuffle(upper, lower, 0x44)
		if 2*k+1 < rows {
			out[2*k+1] = shuffle(upper, lower, 0xee)
		}
	}
	return out
}

func root(x vector) vector {
	v := newVector()
	b.VSQRTPS(x, v)
	return v
}

// offset returns the vector from each contact's second body to its first, and its length.
func (c *batch) offset(dims int) (offset []vector, distance vector) {
	rows := c.rows(c.place, kernel.BodyA, 0)
	for k, other := range c.rows(c.place, kernel.BodyB, 0) {
		rows[k] = sub(rows[k], other)
	}
	moved := transpose(rows, dims)
	var square vector
	for axis := range dims {
		offset = append(offset, add(moved[axis], c.field(kernel.Offset[axis])))
		square = fold(add, square, mul(offset[axis], offset[axis]))
	}
	return offset, root(add(square, constant(kernel.Still)))
}
