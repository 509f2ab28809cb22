package machine

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// NEON returns the target for arm64. Its vector registers are bare numbers.
func NEON() *Target {
	return &Target{
		Name: "NEON", Bytes: 16, Transposes: true, templates: neonTemplates(), framePadding: 16,
		address: neonAddress, constant: neonConstant, shuffle: neonShuffle, expand: neonExpand, Preamble: neonMacros,
		// R18 belongs to the system, those from R27 on to Go, and V31 to the templates.
		registers: map[class][]string{general: append(numbered("R", 0, 17), numbered("R", 19, 26)...), vector: numbered("", 0, 30)},
	}
}

// neonWords are the encodings of the instructions that Go 1.26 cannot name, from the Arm Architecture Reference Manual.
// The operands are m in bits 16 to 20, n in bits 5 to 9, and d in bits 0 to 4. Those on 4S have a twin on 2D, with bit 22 set.
var neonWords = map[string]uint32{
	"FADD_4S": 0x4e20d400, "FSUB_4S": 0x4ea0d400, "FMUL_4S": 0x6e20dc00, "FDIV_4S": 0x6e20fc00,
	"FCMEQ_4S": 0x4e20e400, "FCMGE_4S": 0x6e20e400, "FCMGT_4S": 0x6ea0e400,
	"FABS_4S": 0x4ea0f800, "FNEG_4S": 0x6ea0f800, "FSQRT_4S": 0x6ea1f800, "FRINTM_4S": 0x4e219800,
	"FCVTZS_S": 0x4ea1b800, "SCVTF_S": 0x4e21d800, "FCVTL_D": 0x0e617800, "FCVTN_S": 0x0e616800,
	"MUL_S": 0x4ea09c00, "SMIN_S": 0x4ea06c00, "SMAX_S": 0x4ea06400, "CMGT_S": 0x4ea03400, "SSHR_S": 0x4f200400,
	"SMULL_H": 0x0e60c000, "SMULL2_H": 0x4e60c000, "BIC_B": 0x4e601c00, "MVN_B": 0x6e205800, "TBX_B": 0x4e001000,
}

func neonTemplates() map[string]string {
	const move = "VMOV V{0}.B16, V{d}.B16"
	t := map[string]string{
		"toInt float": "FCVTZS_S(0, {0}, {d})", "toFloat int": "SCVTF_S(0, {0}, {d})", "floor float": "FRINTM_4S(0, {0}, {d})",
		"widen double": "FCVTL_D(0, {0}, {d})", "narrow double": "FCVTN_S(0, {0}, {d})",
		"less int": "CMGT_S({0}, {1}, {d})", "not mask": "MVN_B(0, {0}, {d})", "drop vector": "BIC_B({0}, {1}, {d})",
		"shiftLeft int": "VSHL ${1}, V{0}.S4, V{d}.S4", "shiftRight int": "SSHR_S(32-{1}, {0}, {d})", "shiftRightUnsigned int": "VUSHR ${1}, V{0}.S4, V{d}.S4",
		"select vector": move + "; VBSL V{2}.B16, V{1}.B16, V{d}.B16",
		"splat int":     "VDUP {0}, V{d}.S4", "setLane int": move + "; VMOV {1}, V{d}.S[{2}]", "lane int": "VMOV V{0}.S[{1}], {d}; MOVW {d}, {d}",
		"dotHalves int": "SMULL2_H({1}, {0}, 31); SMULL_H({1}, {0}, {d}); VADDP V31.S4, V{d}.S4, V{d}.S4",
		"sumOfLanes":    "VADDV V{0}.S4, V31; VMOV V31.S[0], {d}",

		"load vector": "FMOVQ {a}, F{d}", "store vector": "FMOVQ F{0}, {a}",
		"broadcast vector": "FMOVS {a}, F{d}; VDUP V{d}.S[0], V{d}.S4", "broadcast double": "FMOVD {a}, F{d}; VDUP V{d}.D[0], V{d}.D2",
		"loadFirst vector": "FMOVS {a}, F{d}", "loadLane vector": "FMOVS {a}, F31; " + move + "; VMOV V31.S[0], V{d}.S[{1}]",
		"storeFirst vector": "FMOVS F{0}, {a}", "storeFirst double": "FMOVD F{0}, {a}", "storeLane vector": "VDUP V{0}.S[{1}], V31.S4; FMOVS F31, {a}",
		"move vector": move, "spill vector": "FMOVQ F{0}, {1}", "reload vector": "FMOVQ {0}, F{d}",

		"slot":      "16+%d(RSP)", // past the link register
		"immediate": "$%d", "move index": "MOVD {0i}, {d}", "spill index": "MOVD {0}, {1}", "reload index": "MOVD {0}, {d}",
		"mul index": "MUL {1}, {0}, {d}", "addShifted": "ADD {1}<<{2}, {0}, {d}", "pointer": "MOVD ${a}, {d}",
		"prefetch": "MOVD ${a}, R27; PRFM (R27), PLDL1KEEP", "lowBits index": "MOVD $-1, R27; LSL {1i}, R27, R27; BIC R27, {0}, {d}",
		"min index": "CMP {1}, {0}; CSEL LT, {0}, {1}, {d}", "max index": "CMP {1}, {0}; CSEL GT, {0}, {1}, {d}",
		"trailingZeros index": "RBIT {0}, {d}; CLZ {d}, {d}",
		"onesCount index":     "FMOVD {0}, F31; VCNT V31.B8, V31.B8; VUADDLV V31.B8, V31; FMOVD F31, {d}",

		"arg index": "MOVD {0}, {d}", "arg float": "FMOVS {0}, F{d}; VDUP V{d}.S[0], V{d}.S4",
		"result int": "MOVD {0}, {1}", "result bool": "MOVB {0}, {1}", "result float32": "FMOVS F{0}, {1}",
		"blockStart": "", "blockEnd": "{0}:", "loopStart": "{0}:", "loopEnd": "", "jump always": "B {0}", "return": "RET",
	}
	for typ, lanes := range map[string]string{" float": "_4S", " double": "_2D"} {
		define(t, "%s"+lanes+"({1}, {0}, {d})", map[string]string{
			"add" + typ: "FADD", "sub" + typ: "FSUB", "mul" + typ: "FMUL", "div" + typ: "FDIV",
			"equal" + typ: "FCMEQ", "atLeast" + typ: "FCMGE", "greater" + typ: "FCMGT",
		})
		define(t, "%s"+lanes+"({0}, {1}, {d})", map[string]string{"atMost" + typ: "FCMGE", "less" + typ: "FCMGT"})
		define(t, "%s"+lanes+"(0, {0}, {d})", map[string]string{"abs" + typ: "FABS", "neg" + typ: "FNEG", "sqrt" + typ: "FSQRT"})
		// FMIN and FMAX have other rules for NaN and zeros.
		define(t, "FCMGT"+lanes+"(%s, {d}); VBSL V{1}.B16, V{0}.B16, V{d}.B16", map[string]string{"min" + typ: "{0}, {1}", "max" + typ: "{1}, {0}"})
	}
	define(t, "%s({1}, {0}, {d})", map[string]string{"mul int": "MUL_S", "min int": "SMIN_S", "max int": "SMAX_S", "greater int": "CMGT_S", "andNot vector": "BIC_B"})
	define(t, "%s V{1}.S4, V{0}.S4, V{d}.S4", map[string]string{"add int": "VADD", "sub int": "VSUB", "equal int": "VCMEQ"})
	define(t, "%s V{1}.B16, V{0}.B16, V{d}.B16", map[string]string{
		"and vector": "VAND", "keep vector": "VAND", "or vector": "VORR", "xor vector": "VEOR",
	})
	define(t, "%s {1i}, {0}, {d}", map[string]string{
		"add index": "ADD", "sub index": "SUB", "and index": "AND", "or index": "ORR", "xor index": "EOR", "shiftLeft index": "LSL", "shiftRight index": "ASR",
	})
	define(t, "%s {a}, {d}", map[string]string{
		"fetch int": "MOVD", "fetch ptr": "MOVD", "fetch slice": "MOVD", "fetch int32": "MOVW", "fetch uint32": "MOVWU", "fetch float32": "MOVWU",
		"fetch uint8": "MOVBU", "fetch bool": "MOVBU",
	})
	define(t, "%s {0}, {a}", map[string]string{"store1": "MOVB", "store4": "MOVW", "store8": "MOVD"})
	define(t, "CMP {2i}, {1}; %s {0}", map[string]string{
		"jump less": "BLT", "jump atMost": "BLE", "jump equal": "BEQ", "jump notEqual": "BNE", "jump atLeast": "BGE", "jump greater": "BGT",
		"jump within": "BLO", "jump outside": "BHS",
	})
	return t
}

func neonExpand(f *Func, op string, s Shape, args []any) *Reg {
	if op != "bits" {
		return nil
	}
	// No instruction collects the lanes' signs, so each lane keeps its own bit, and they are added up.
	own := make([]uint64, f.Lanes(s.Type))
	for lane := range s.Lanes {
		own[lane] = 1 << lane
	}
	return f.Op("sumOfLanes", s, Index, f.Op("and", s, s.Type, args[0], f.Constant(s.Type, own...)))
}

func neonAddress(f *Func, at Address) (operand []piece, offset int) {
	base, offset := f.baseAndOffset(at)
	return []piece{{text: fmt.Sprint(offset, "(")}, {reg: base}, {text: ")"}}, offset
}

func neonConstant(f *Func, s Shape, words []uint32) *Reg {
	return f.Raw("VMOVQ "+halves(words)+", V{d}", s, s.Type)
}

// halves writes four words as two 64-bit constants.
func halves(words []uint32) string {
	return fmt.Sprintf("$0x%08x%08x, $0x%08x%08x", words[1], words[0], words[3], words[2])
}

// byteOrder returns the table that picks the lanes of order from first to first + 3, and zeros for the others.
func byteOrder(order []int, first int) (table []uint32) {
	for _, from := range order {
		if lane := uint32(from - first); lane < 4 {
			table = append(table, 0x03020100+0x04040404*lane)
		} else {
			table = append(table, 0x80808080)
		}
	}
	return table
}

var neonShuffles = map[[4]int]string{
	{0, 4, 1, 5}: "VZIP1 V{1}.S4, V{0}.S4, V{d}.S4", {2, 6, 3, 7}: "VZIP2 V{1}.S4, V{0}.S4, V{d}.S4",
	{0, 1, 4, 5}: "VZIP1 V{1}.D2, V{0}.D2, V{d}.D2", {2, 3, 6, 7}: "VZIP2 V{1}.D2, V{0}.D2, V{d}.D2",
	{0, 2, 4, 6}: "VUZP1 V{1}.S4, V{0}.S4, V{d}.S4", {1, 3, 5, 7}: "VUZP2 V{1}.S4, V{0}.S4, V{d}.S4",
	{1, 2, 3, 4}: "VEXT $4, V{1}.B16, V{0}.B16, V{d}.B16", {3, 4, 5, 6}: "VEXT $12, V{1}.B16, V{0}.B16, V{d}.B16",
}

func neonShuffle(f *Func, s Shape, a, b *Reg, order []int) *Reg {
	if template, ok := neonShuffles[[4]int(order)]; ok {
		return f.Raw(template, s, s.Type, a, b)
	}
	picked := f.Raw("VTBL V{1}.B16, [V{0}.B16], V{d}.B16", s, s.Type, a, neonConstant(f, s, byteOrder(order, 0)))
	if slices.Max(order) < 4 {
		return picked
	}
	return f.Raw(f.template("move", s.Type)+"; TBX_B({2}, {1}, {d})", s, s.Type, picked, b, neonConstant(f, s, byteOrder(order, 4)))
}

func neonMacros() string {
	var text strings.Builder
	macro := func(name string, word uint32) {
		fmt.Fprintf(&text, "#define %s(m, n, d) WORD $(0x%08x | (m)<<16 | (n)<<5 | (d))\n", name, word)
	}
	for _, name := range slices.Sorted(maps.Keys(neonWords)) {
		macro(name, neonWords[name])
		if stem, ok := strings.CutSuffix(name, "_4S"); ok {
			macro(stem+"_2D", neonWords[name]|1<<22)
		}
	}
	return text.String() + "\n"
}
