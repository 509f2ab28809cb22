package machine

import "slices"

// operands returns the pieces that an instruction reads.
func (in *instruction) operands() (operands []*piece) {
	for i := range in.pieces {
		if p := &in.pieces[i]; p.reg != nil && !p.result {
			operands = append(operands, p)
		}
	}
	return operands
}

func (in *instruction) reads(r *Reg) bool {
	return slices.ContainsFunc(in.pieces, func(p piece) bool { return p.reg == r && !p.result })
}

// rename puts one register in place of another, where it is read or where it is written.
func (in *instruction) rename(from, to *Reg, result bool) {
	for i := range in.pieces {
		if p := &in.pieces[i]; p.reg == from && p.result == result {
			p.reg = to
		}
	}
	if result && in.result == from {
		in.result = to
	}
}

// readFromMemory puts an operand in memory in place of a register, wherever the instruction allows it.
// It reports whether that was everywhere.
func (in *instruction) readFromMemory(r *Reg, memory []piece) bool {
	if both := in.operands(); in.commutes && len(both) == 2 && both[0].allows("m") && both[1].reg == r {
		both[0].reg, both[1].reg = r, both[0].reg
	}
	for i := len(in.pieces) - 1; i >= 0; i-- {
		if p := in.pieces[i]; p.reg == r && !p.result && (p.allows("m") || p.allows("s")) {
			in.pieces, in.commutes = slices.Replace(in.pieces, i, i+1, memory...), false
		}
	}
	return !in.reads(r)
}

func countReads(code []*instruction) map[*Reg]int {
	reads := map[*Reg]int{}
	for _, in := range code {
		for _, p := range in.operands() {
			reads[p.reg]++
		}
	}
	return reads
}

// removeUnused leaves out the instructions whose results nothing reads.
func removeUnused(code []*instruction) []*instruction {
	for {
		reads, before := countReads(code), len(code)
		code = slices.DeleteFunc(code, func(in *instruction) bool { return in.result != nil && reads[in.result] == 0 })
		if len(code) == before {
			return code
		}
	}
}

// sinkLoads delays each load until its result is needed, which frees a register meanwhile.
// A load with one user becomes an operand of that, if it can.
func sinkLoads(code []*instruction) []*instruction {
	reads := countReads(code)
	for i := len(code) - 1; i >= 0; i-- {
		load := code[i]
		if !load.isLoad {
			continue
		}
		at := i + 1
		for !code[at].reads(load.result) && code[at].kind < control && (code[at].kind != write || load.kind == pure) {
			at++
		}
		user := code[at]
		copy(code[i:], code[i+1:at])
		code[at-1] = load
		if load.source != nil && reads[load.result] == 1 && user.takesWhole(load) && user.readFromMemory(load.result, load.source) {
			code = slices.Delete(code, at-1, at)
		}
	}
	return code
}

// takesWhole reports whether an instruction reads exactly the bytes of a load.
func (in *instruction) takesWhole(load *instruction) bool {
	return slices.ContainsFunc(in.operands(), func(p *piece) bool {
		return p.reg == load.result && p.width(in.bytes) == load.bytes && !p.allows("s")
	})
}

// width returns the bytes of a vector operand, in an instruction of some width.
func (p piece) width(bytes int) int {
	switch {
	case p.allows("x"):
		return 16
	case p.allows("h"):
		return bytes / 2
	}
	return bytes
}

// coalesce removes the moves to and from variables that change nothing.
func coalesce(code []*instruction) []*instruction {
	for i := 0; i < len(code); i++ {
		if code[i].kind != move || len(code[i].operands()) == 0 {
			continue
		}
		measure(code)
		if from, to := code[i].operands()[0], code[i].result; !from.reg.stacked && !to.stacked &&
			(readInPlace(code, i, from.reg, to) || writeInPlace(code, i, from.reg, to)) {
			code = slices.Delete(code, i, i+1)
			i--
		}
	}
	return code
}

// readInPlace lets the readers of a copy read the original, if that stays the same for as long.
func readInPlace(code []*instruction, at int, original, duplicate *Reg) bool {
	life := code[at+1 : max(duplicate.end+1, 2*at+2)/2]
	if duplicate.writes > 1 || slices.ContainsFunc(life, func(in *instruction) bool { return in.result == original }) {
		return false
	}
	for _, in := range code[at+1:] {
		in.rename(duplicate, original, false)
	}
	return true
}

// writeInPlace lets the instruction that makes a variable's new value write the variable itself.
func writeInPlace(code []*instruction, at int, value, variable *Reg) bool {
	maker := code[value.start/2]
	if value.writes > 1 || value.end != 2*at || value.bytes != variable.bytes || maker.readsLate(variable) {
		return false
	}
	between := code[value.start/2+1 : at]
	if slices.ContainsFunc(between, func(in *instruction) bool { return in.kind >= control || in.reads(variable) || in.result == variable }) {
		return false
	}
	maker.rename(value, variable, true)
	for _, in := range between {
		in.rename(value, variable, false)
	}
	return true
}

// readsLate reports whether an instruction reads a register after it has begun to write its result.
func (in *instruction) readsLate(r *Reg) bool {
	first := slices.IndexFunc(in.pieces, func(p piece) bool { return p.result })
	return first >= 0 && slices.ContainsFunc(in.pieces[first:], func(p piece) bool { return p.reg == r && !p.result })
}
