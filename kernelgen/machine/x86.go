package machine

import (
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"slices"
	"strings"
)

// AMD64 returns the targets AVX2 and AVX-512, which share a file and its constants.
func AMD64() (avx2, avx512 *Target) {
	// Go aligns a frame to 8 bytes only, and a vector that straddles two cache lines is slow, so BP points to an aligned
	// place in it. The room after the last slot is for reading a narrow vector as a wide one.
	generals := append([]string{"AX", "BX", "CX", "DX", "SI", "DI"}, numbered("R", 8, 15)...)
	constants := x86Constants{}
	avx2 = &Target{
		Name: "AVX2", Bytes: 32, Transposes: true, templates: avx2Templates(), framePadding: 128,
		registers: map[class][]string{general: generals, vector: numbered("", 0, 15)},
		address:   x86Address, constant: constants.load, shuffle: x86Shuffle, expand: x86Expand, prefix: x86Prefix, Preamble: constants.data,
	}
	avx512 = new(*avx2)
	avx512.Name, avx512.Bytes, avx512.templates = "AVX512", 64, avx512Templates()
	avx512.registers = map[class][]string{general: generals, vector: numbered("", 0, 31), opmask: numbered("K", 1, 7)}
	return avx2, avx512
}

func avx2Templates() map[string]string {
	t := map[string]string{
		"sqrt float": "VSQRTPS {0m}, {d}", "sqrt double": "VSQRTPD {0m}, {d}", "floor float": "VROUNDPS $9, {0m}, {d}",
		"toInt float": "VCVTTPS2DQ {0m}, {d}", "toFloat int": "VCVTDQ2PS {0m}, {d}",
		"widen double": "VCVTPS2PD {0hm}, {d}", "narrow4 double": "VCVTPD2PSY {0m}, {dh}",
		"less int": "VPCMPGTD {0m}, {1}, {d}", "andNot vector": "VANDNPS {0m}, {1}, {d}",
		"select vector": "VBLENDVPS {0}, {1m}, {2}, {d}", "keep vector": "VANDPS {1m}, {0}, {d}", "drop vector": "VANDNPS {1m}, {0}, {d}",
		"bits mask": "VMOVMSKPS {0}, {d}", "bits mask64": "VMOVMSKPD {0}, {d}",
		"splat int": "VMOVD {0}, {dx}; VPBROADCASTD {dx}, {d}", "setLane int": "VPINSRD ${2}, {1}, {0}, {d}",
		// A store and a load for each lane cost less than extracting them.
		"stackedLane int": "MOVLQSX 4*{1}+{0s}, {d}", "firstLane int": "VMOVD {0x}, {d}; MOVLQSX {d}, {d}",
		"part4 vector": "VEXTRACTF128 ${1}, {0}, {dx}", "storePart vector": "VEXTRACTF128 ${1}, {0}, {a}",
		"join8 vector": "VINSERTF128 $1, {1hm}, {0}, {d}",

		"load vector": "VMOVUPS {a}, {d}", "loadInOperand": "", "store vector": "VMOVUPS {0}, {a}",
		"broadcast vector": "VBROADCASTSS {a}, {d}", "broadcast double": "VBROADCASTSD {a}, {d}",
		"loadFirst vector": "VMOVSS {a}, {d}", "loadLane vector": "VINSERTPS $({1}<<4), {a}, {0}, {d}",
		"storeFirst vector": "VMOVSS {0x}, {a}", "storeFirst double": "VMOVSD {0x}, {a}", "storeLane vector": "VEXTRACTPS ${1}, {0}, {a}",
		"move vector": "VMOVUPS {0m}, {d}", "spill vector": "VMOVUPS {0}, {1}", "reload vector": "VMOVUPS {0}, {d}",

		"slot": "%d(BP)", "prologue": "LEAQ 63(SP), BP\n\tANDQ $-64, BP",
		"immediate": "$%d", "move index": "MOVQ {0mi}, {d}", "spill index": "MOVQ {0}, {1}", "reload index": "MOVQ {0}, {d}",
		"add constant index": "LEAQ {1n}({0}), {d}", "increment": "INCL {a}", "pointer": "LEAQ {a}, {d}", "prefetch": "PREFETCHT0 {a}",
		"shiftLeft index": "SHLXQ {1}, {0m}, {d}", "shiftRight index": "SARXQ {1}, {0m}, {d}", "lowBits index": "BZHIQ {1}, {0m}, {d}",
		"trailingZeros index": "TZCNTQ {0m}, {d}", "onesCount index": "POPCNTQ {0m}, {d}",
		"min index": "MOVQ {1mi}, {d}; CMPQ {0m}, {d}; CMOVQLT {0m}, {d}", "max index": "MOVQ {1mi}, {d}; CMPQ {0m}, {d}; CMOVQGT {0m}, {d}",

		"arg index": "MOVQ {0}, {d}", "arg float": "VBROADCASTSS {0}, {d}",
		"result int": "MOVQ {0}, {1}", "result bool": "MOVB {0}, {1}", "result float32": "VMOVSS {0x}, {1}",
		"blockStart": "", "blockEnd": "{0}:", "loopStart": "{0}:", "loopEnd": "", "jump always": "JMP {0}", "return": "VZEROUPPER\n\tRET",
	}
	for op, name := range map[string]string{"add": "VADD", "sub": "VSUB", "mul": "VMUL", "div": "VDIV", "min": "VMIN", "max": "VMAX"} {
		define(t, "%s {1m}, {0}, {d}", map[string]string{op + " float": name + "PS", op + " double": name + "PD"})
	}
	for op, predicate := range map[string]string{"less": "0x11", "atMost": "0x12", "equal": "0x00", "atLeast": "0x1d", "greater": "0x1e"} {
		define(t, "%s $"+predicate+", {1m}, {0}, {d}", map[string]string{op + " float": "VCMPPS", op + " double": "VCMPPD"})
	}
	define(t, "%s {1m}, {0}, {d}", map[string]string{
		"add int": "VPADDD", "sub int": "VPSUBD", "mul int": "VPMULLD", "min int": "VPMINSD", "max int": "VPMAXSD", "dotHalves int": "VPMADDWD",
		"equal int": "VPCMPEQD", "greater int": "VPCMPGTD", "and vector": "VANDPS", "or vector": "VORPS", "xor vector": "VXORPS",
	})
	define(t, "%s ${1}, {0}, {d}", map[string]string{"shiftLeft int": "VPSLLD", "shiftRight int": "VPSRAD", "shiftRightUnsigned int": "VPSRLD"})
	define(t, "MOVQ {0m}, {d}; %s {1mi}, {d}", map[string]string{
		"add index": "ADDQ", "sub index": "SUBQ", "mul index": "IMULQ", "and index": "ANDQ", "or index": "ORQ", "xor index": "XORQ",
		"shiftLeft constant index": "SHLQ", "shiftRight constant index": "SARQ",
	})
	define(t, "%s {a}, {d}", map[string]string{
		"fetch int": "MOVQ", "fetch ptr": "MOVQ", "fetch slice": "MOVQ", "fetch int32": "MOVLQSX", "fetch uint32": "MOVL", "fetch float32": "MOVL",
		"fetch uint8": "MOVBLZX", "fetch bool": "MOVBLZX",
	})
	define(t, "%s {0i}, {a}", map[string]string{"store1": "MOVB", "store4": "MOVL", "store8": "MOVQ"})
	define(t, "CMPQ {1}, {2mi}; %s {0}", map[string]string{
		"jump less": "JLT", "jump atMost": "JLE", "jump equal": "JEQ", "jump notEqual": "JNE", "jump atLeast": "JGE", "jump greater": "JGT",
		"jump within": "JCS", "jump outside": "JCC",
	})
	return t
}

func avx512Templates() map[string]string {
	t := avx2Templates()
	delete(t, "drop vector")
	delete(t, "bits mask64")
	maps.Copy(t, map[string]string{
		"floor float": "VRNDSCALEPS $9, {0m}, {d}", "narrow8 double": "VCVTPD2PS {0m}, {dh}", "splat int": "VPBROADCASTD {0}, {d}",
		"select vector": "VBLENDMPS {1m}, {2}, {0}, {d}", "keep vector": "VMOVUPS.Z {1m}, {0}, {d}", "storeWhere vector": "VMOVUPS {0}, {1}, {a}",
		"select double": "VBLENDMPD {1m}, {2}, {0}, {d}", "keep double": "VMOVUPD.Z {1m}, {0}, {d}", "storeWhere double": "VMOVUPD {0}, {1}, {a}",
		"and mask": "KANDW {1}, {0}, {d}", "or mask": "KORW {1}, {0}, {d}", "andNot mask": "KANDNW {0}, {1}, {d}", "not mask": "KNOTW {0}, {d}",
		"bits mask": "KMOVW {0}, {d}", "move mask": "KMOVW {0m}, {d}", "spill mask": "KMOVW {0}, {1}", "reload mask": "KMOVW {0}, {d}",
		"part4 vector": "VEXTRACTF32X4 ${1}, {0}, {dx}", "part8 vector": "VEXTRACTF32X8 ${1}, {0}, {dh}", "storePart vector": "VEXTRACTF32X4 ${1}, {0}, {a}",
		"join8 vector": "VINSERTF32X4 $1, {1hm}, {0}, {d}", "join16 vector": "VINSERTF32X8 $1, {1hm}, {0}, {d}",
	})
	return t
}

func x86Expand(f *Func, op string, s Shape, args []any) *Reg {
	sign := uint64(1) << (8*s.Type.Size() - 1)
	switch {
	case op == "abs":
		return f.Op("and", s, s.Type, args[0], f.Constant(s.Type, sign-1))
	case op == "neg":
		return f.Op("xor", s, s.Type, args[0], f.Constant(s.Type, sign))
	case op == "not" && !f.Has(op, s.Type):
		return f.Op("xor", s, s.Type, args[0], f.Constant(Int, math.MaxUint32))
	case op == "narrow":
		return f.Op(fmt.Sprint(op, f.width(s)/8), s, Float, args...)
	case op == "lane" && args[1] == "0":
		return f.Op("firstLane", s, Index, args[0])
	case op == "lane":
		return f.Op("stackedLane", s, Index, f.Op("move", s, Int, args[0]), args[1])
	case op == "bits" && f.class(s.Type) == opmask && s.Lanes > 1 && s.Lanes < 16:
		return f.Op("and", Scalar, Index, f.Raw(f.template(op, s.Type), s, Index, args...), 1<<s.Lanes-1)
	}
	return nil
}

func x86Address(f *Func, at Address) (operand []piece, offset int) {
	operand = []piece{{text: fmt.Sprint(at.Offset+at.Inner, "(")}, {reg: at.Base}, {text: ")"}}
	if at.Index != nil {
		index, shift := f.scaledIndex(at, 3)
		operand = append(operand, piece{text: "("}, piece{reg: index}, piece{text: fmt.Sprintf("*%d)", 1<<shift)})
	}
	return operand, 0
}

// x86Constants has the words of each constant, by its name.
type x86Constants map[string][]uint32

func (c x86Constants) load(f *Func, s Shape, words []uint32) *Reg {
	// The name depends on the content alone, so that a change to one kernel leaves the text of the others alone.
	name := fmt.Sprintf("c%08x_%08x<>", words[0], crc32.ChecksumIEEE(fmt.Append(nil, words)))
	if known, ok := c[name]; ok && !slices.Equal(known, words) {
		panic("two constants are named " + name)
	}
	c[name] = words
	in := f.newInstruction(pure, "VMOVUPS {0}(SB), {d}", s, f.newReg(s.Type, f.width(s)), name)
	in.isLoad, in.result.operand = true, name+"(SB)"
	return f.emit(in)
}

func x86Shuffle(f *Func, s Shape, a, b *Reg, order []int) *Reg {
	n := len(order)
	raw := func(template string, args ...any) *Reg { return f.Raw(template, s, s.Type, args...) }
	// follows reports whether a rule gives the source of every lane.
	follows := func(rule func(lane int) int) bool {
		for lane, from := range order {
			if from != rule(lane) {
				return false
			}
		}
		return true
	}
	inQuads := follows(func(lane int) int { return order[lane%4] + lane&^3 })
	quad := [4]int(order)
	table, within := make([]uint64, n), make([]int, n)
	var fromB int     // a bit for each lane that comes from b
	var wanted [2]int // a bit for each lane of a, and of b, that goes anywhere
	for lane, from := range order {
		table[lane], within[lane] = uint64(from), from%n
		fromB |= from / n << lane
		wanted[from/n] |= 1 << (from % n)
	}
	immediate := fmt.Sprint(quad[0]%4 | quad[1]%4<<2 | quad[2]%4<<4 | quad[3]%4<<6)
	switch {
	case n > 4 && follows(func(lane int) int { return lane + lane/(n/2)*(n/2) }):
		return f.Op(fmt.Sprint("join", n), s, s.Type, a, b)
	case inQuads && quad == [4]int{0, n, 1, n + 1}:
		return raw("VUNPCKLPS {1m}, {0}, {d}", a, b)
	case inQuads && quad == [4]int{2, n + 2, 3, n + 3}:
		return raw("VUNPCKHPS {1m}, {0}, {d}", a, b)
	case inQuads && fromB == 0:
		return raw("VPERMILPS ${1}, {0m}, {d}", a, immediate)
	case inQuads && fromB&15 == 0b1100:
		return raw("VSHUFPS ${2}, {1m}, {0}, {d}", a, b, immediate)
	case fromB == 0:
		return raw("VPERMPS {0m}, {1}, {d}", a, f.Constant(Int, table...))
	case f.Bytes == 64:
		return raw("VMOVUPS {0m}, {d}; VPERMT2PS {1m}, {2}, {d}", a, b, f.Constant(Int, table...))
	case wanted[0]&wanted[1] == 0:
		both := raw("VBLENDPS ${2}, {1m}, {0}, {d}", a, b, fmt.Sprint(wanted[1]))
		return f.Shuffle(both, both, within)
	}
	return raw("VBLENDPS ${2}, {1m}, {0}, {d}", f.Shuffle(a, a, within), f.Shuffle(b, b, within), fmt.Sprint(fromB))
}

func x86Prefix(p piece, bytes int) string {
	if p.reg.Type == Index || strings.HasPrefix(p.reg.name, "K") {
		return ""
	}
	return map[int]string{16: "X", 32: "Y", 64: "Z"}[p.width(bytes)]
}

func (c x86Constants) data() string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(c)) {
		words := c[name]
		for i := 0; i < len(words); i += 2 {
			fmt.Fprintf(&text, "DATA %s+%d(SB)/8, $0x%08x%08x\n", name, 4*i, words[i+1], words[i])
		}
		fmt.Fprintf(&text, "GLOBL %s(SB), RODATA|NOPTR, $%d\n\n", name, 4*len(words))
	}
	return text.String()
}
