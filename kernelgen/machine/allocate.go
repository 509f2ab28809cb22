package machine

import (
	"fmt"
	"math"
	"slices"
)

// An interval is the life of a register, in code where instruction i reads at time 2i and writes at 2i + 1.
type interval struct {
	start, end int
	writes     int
	cost       float64 // of keeping it on the stack
	stacked    bool    // some instruction wants it on the stack
	temporary  bool    // it only carries a value to or from the stack
}

// loopWeight is how many times a loop is taken to go round.
const loopWeight = 6

// measure sets the interval of every register, and returns them in order of start.
func measure(code []*instruction) (regs []*Reg) {
	for _, in := range code {
		if r := in.result; r != nil {
			r.interval = interval{start: -1, temporary: r.temporary}
		}
	}
	var loops []int
	weight := 1.0
	for i, in := range code {
		late := 0
		for _, p := range in.pieces {
			switch {
			case p.result:
				late = 1
			case p.reg != nil:
				p.reg.end = max(p.reg.end, 2*i+late)
				p.reg.stacked = p.reg.stacked || p.allows("s")
				p.reg.cost += weight
				if p.allows("m") || in.commutes {
					p.reg.cost -= weight / 2
				}
			}
		}
		if r := in.result; r != nil {
			if r.start < 0 {
				r.start = 2*i + 1
				regs = append(regs, r)
			}
			r.end = 2*i + 1
			r.writes++
			if r.operand == "" {
				r.cost += 2 * weight
			}
		}
		switch in.kind {
		case loopStart:
			loops = append(loops, 2*i)
			weight *= loopWeight
		case loopEnd:
			// What a loop inherits must last until its final round.
			top := loops[len(loops)-1]
			loops = loops[:len(loops)-1]
			weight /= loopWeight
			for _, r := range regs {
				if r.start < top && r.end > top {
					r.end = 2 * i
				}
			}
		}
	}
	return regs
}

// allocate gives each virtual register a real one, by linear scan (Poletto and Sarkar, ACM TOPLAS 21, 1999).
// First it spills until no more are alive at once than there are, so that the scan cannot fail.
func (f *Func) allocate(code []*instruction) []*instruction {
	frame := 0
	for victim := f.chooseSpill(code); victim != nil; victim = f.chooseSpill(code) {
		if victim.operand == "" {
			frame = (frame+victim.bytes-1)&^(victim.bytes-1) + victim.bytes
		}
		code = f.spill(code, victim, frame-victim.bytes)
	}
	f.frame = max(f.frame, frame)

	var active []*Reg
	for _, r := range measure(code) {
		class := f.class(r.Type)
		active = slices.DeleteFunc(active, func(other *Reg) bool { return other.end < r.start })
		// An operand's register comes first, since that saves a move where instructions overwrite an operand.
		var choices []string
		for _, p := range code[r.start/2].operands() {
			if f.class(p.reg.Type) == class {
				choices = append(choices, p.reg.name)
			}
		}
		choices = append(choices, f.registers[class]...)
		r.name = choices[slices.IndexFunc(choices, func(name string) bool {
			return !slices.ContainsFunc(active, func(other *Reg) bool { return other.name == name && f.class(other.Type) == class })
		})]
		active = append(active, r)
	}
	return code
}

// chooseSpill returns the register that relieves the most shortage for its cost, or nil if there is no shortage.
func (f *Func) chooseSpill(code []*instruction) *Reg {
	regs := measure(code)
	if i := slices.IndexFunc(regs, func(r *Reg) bool { return r.stacked }); i >= 0 {
		return regs[i]
	}
	for _, class := range []class{vector, opmask, general} {
		rivals := slices.DeleteFunc(slices.Clone(regs), func(r *Reg) bool { return f.class(r.Type) != class })
		change := make([]int, 2*len(code)+1)
		for _, r := range rivals {
			change[r.start]++
			change[r.end+1]--
		}
		// short[t] counts the times before t at which too many are alive.
		short, alive := make([]int, len(change)+1), 0
		for t, more := range change {
			alive += more
			short[t+1] = short[t]
			if alive > len(f.registers[class]) {
				short[t+1]++
			}
		}
		if short[len(change)] == 0 {
			continue
		}
		var victim *Reg
		best := math.Inf(1)
		for _, r := range rivals {
			// A long life is the better victim, since nothing waits for its way through memory.
			relief := float64(short[r.end+1]-short[r.start+1]) * math.Sqrt(float64(r.end-r.start))
			if price := r.cost / relief; price < best && !r.temporary {
				victim, best = r, price
			}
		}
		if victim == nil {
			panic(fmt.Sprintf("%s has too few registers", f.Name))
		}
		return victim
	}
	return nil
}

// spill rewrites code to keep a register at an offset on the stack, or nowhere if it is a constant.
func (f *Func) spill(code []*instruction, r *Reg, offset int) (rewritten []*instruction) {
	place := r.operand
	if place == "" {
		place = fmt.Sprintf(f.template("slot", r.Type), offset)
	}
	transfer := func(op string, result *Reg, args ...any) {
		in := f.newInstruction(write, f.template(op, r.Type), Scalar, result, args...)
		in.bytes = r.bytes
		rewritten = append(rewritten, in)
	}
	temporary := func() *Reg {
		t := f.newReg(r.Type, r.bytes)
		t.temporary = true
		return t
	}
	// The temporary of one instruction serves the next too.
	var latest *Reg
	for _, in := range code {
		held := latest
		latest = nil
		if in.reads(r) && (held != nil && !r.stacked || !in.readFromMemory(r, []piece{{text: place}})) {
			if held == nil {
				held = temporary()
				transfer("reload", held, place)
				latest = held
			}
			in.rename(r, held, false)
		}
		if in.kind >= control {
			latest = nil
		}
		if in.result != r {
			rewritten = append(rewritten, in)
		} else if r.operand == "" {
			latest = temporary()
			in.rename(r, latest, true)
			rewritten = append(rewritten, in)
			transfer("spill", nil, latest, place, fmt.Sprint(offset))
		}
	}
	return rewritten
}
