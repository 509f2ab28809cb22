package machine

import "slices"

// SIMD128 returns the target for WebAssembly. An operand is the statement that pushes it, and a result the one that pops it.
//
// It needs the assembler of Go 1.27, which has 16 locals of each type. That cannot encode the immediates
// of i8x16.shuffle, or of the loads of single lanes, so those are put together from other instructions.
func SIMD128() *Target {
	return &Target{
		Name: "SIMD128", Bytes: 16, templates: wasmTemplates(), operandFlags: "mi",
		address: wasmAddress, constant: wasmConstant, shuffle: wasmShuffle,
		prefix:    wasmPrefix,
		registers: map[class][]string{general: numbered("R", 0, 15), vector: numbered("V", 0, 15)},
	}
}

func wasmTemplates() map[string]string {
	t := map[string]string{
		"drop vector": "{1}; {0}; V128Andnot; {d}", "select vector": "{1}; {2}; {0}; V128Bitselect; {d}",
		"splat int": "{0}; I32WrapI64; I32x4Splat; {d}", "setLane int": "{0}; {1}; I32WrapI64; I32x4ReplaceLane $0, ${2}; {d}",
		"lane int":  "{0}; I32x4ExtractLane $0, ${1}; I64ExtendI32S; {d}",
		"bits mask": "{0}; I32x4Bitmask; I64ExtendI32U; {d}", "bits mask64": "{0}; I64x2Bitmask; I64ExtendI32U; {d}",

		"load vector": "{a}; V128Load ${o}; {d}", "store vector": "{a}; {0}; V128Store $0, ${o}",
		"broadcast vector": "{a}; F32Load ${o}; F32x4Splat; {d}", "broadcast double": "{a}; F64Load ${o}; F64x2Splat; {d}",
		"loadFirst vector": "{a}; F32Load ${o}; F32x4Splat; {d}", "loadLane vector": "{0}; {a}; F32Load ${o}; F32x4ReplaceLane $0, ${1}; {d}",
		"storeFirst vector": "{a}; {0}; F32x4ExtractLane $0, $0; F32Store ${o}", "storeFirst double": "{a}; {0}; F64x2ExtractLane $0, $0; F64Store ${o}",
		"storeLane vector": "{a}; {0}; F32x4ExtractLane $0, ${1}; F32Store ${o}",
		"move":             "{0}; {d}", "reload": "{0}; {d}", "spill vector": "Get SP; {0}; V128Store $0, ${2}", "spill index": "Get SP; {0}; I64Store ${2}",

		"slot index": "Get SP; I64Load $%d", "slot vector": "Get SP; V128Load $%d",
		"immediate": "I64Const $%d", "addShifted": "{0}; {1}; I64Const ${2}; I64Shl; I64Add; {d}", "pointer": "{a}; I64ExtendI32U; I64Const ${o}; I64Add; {d}",
		"lowBits index": "{0}; I64Const $1; {1}; I64Shl; I64Const $1; I64Sub; I64And; {d}",
		"min index":     "{0}; {1}; {0}; {1}; I64LtS; Select; {d}", "max index": "{0}; {1}; {0}; {1}; I64GtS; Select; {d}",

		"arg index": "I64Load {0}; {d}", "arg float": "F32Load {0}; F32x4Splat; {d}",
		"result int": "Get SP; {0}; I64Store {1}", "result bool": "Get SP; {0}; I64Store8 {1}",
		"result float32": "Get SP; {0}; F32x4ExtractLane $0, $0; F32Store {1}",
		"blockStart":     "{0}: Block", "blockEnd": "End", "loopStart": "{0}: Loop", "loopEnd": "End", "jump always": "Br {0}", "return": "RET",
	}
	for typ, lanes := range map[string]string{" float": "F32x4", " double": "F64x2"} {
		define(t, "{0}; {1}; "+lanes+"%s; {d}", map[string]string{
			"add" + typ: "Add", "sub" + typ: "Sub", "mul" + typ: "Mul", "div" + typ: "Div",
			"less" + typ: "Lt", "atMost" + typ: "Le", "equal" + typ: "Eq", "atLeast" + typ: "Ge", "greater" + typ: "Gt",
		})
		// With their operands exchanged, the pseudo-minimum and maximum are those of x86.
		define(t, "{1}; {0}; "+lanes+"%s; {d}", map[string]string{"min" + typ: "Pmin", "max" + typ: "Pmax"})
		define(t, "{0}; "+lanes+"%s; {d}", map[string]string{"abs" + typ: "Abs", "neg" + typ: "Neg", "sqrt" + typ: "Sqrt"})
	}
	define(t, "{0}; %s; {d}", map[string]string{
		"floor float": "F32x4Floor", "toInt float": "I32x4TruncSatF32x4S", "toFloat int": "F32x4ConvertI32x4S", "not mask": "V128Not",
		"widen double": "F64x2PromoteLowF32x4", "narrow double": "F32x4DemoteF64x2Zero", "trailingZeros index": "I64Ctz", "onesCount index": "I64Popcnt",
	})
	define(t, "{0}; {1}; %s; {d}", map[string]string{
		"add int": "I32x4Add", "sub int": "I32x4Sub", "mul int": "I32x4Mul", "min int": "I32x4MinS", "max int": "I32x4MaxS", "dotHalves int": "I32x4DotI16x8S",
		"less int": "I32x4LtS", "equal int": "I32x4Eq", "greater int": "I32x4GtS",
		"and vector": "V128And", "keep vector": "V128And", "or vector": "V128Or", "xor vector": "V128Xor", "andNot vector": "V128Andnot",
		"add index": "I64Add", "sub index": "I64Sub", "mul index": "I64Mul", "and index": "I64And", "or index": "I64Or", "xor index": "I64Xor",
		"shiftLeft index": "I64Shl", "shiftRight index": "I64ShrS",
	})
	define(t, "{0}; I32Const ${1}; %s; {d}", map[string]string{"shiftLeft int": "I32x4Shl", "shiftRight int": "I32x4ShrS", "shiftRightUnsigned int": "I32x4ShrU"})
	define(t, "{a}; %s ${o}; {d}", map[string]string{
		"fetch int": "I64Load", "fetch ptr": "I64Load", "fetch slice": "I64Load", "fetch int32": "I64Load32S", "fetch uint32": "I64Load32U",
		"fetch float32": "I64Load32U", "fetch uint8": "I64Load8U", "fetch bool": "I64Load8U",
	})
	define(t, "{a}; {0}; %s ${o}", map[string]string{"store1": "I64Store8", "store4": "I64Store32", "store8": "I64Store"})
	define(t, "{1}; {2}; %s; BrIf {0}", map[string]string{
		"jump less": "I64LtS", "jump atMost": "I64LeS", "jump equal": "I64Eq", "jump notEqual": "I64Ne", "jump atLeast": "I64GeS", "jump greater": "I64GtS",
		"jump within": "I64LtU", "jump outside": "I64GeU",
	})
	return t
}

func wasmAddress(f *Func, at Address) (operand []piece, offset int) {
	base, offset := f.baseAndOffset(at)
	return []piece{{reg: base, flags: "m"}, {text: "; I32WrapI64"}}, offset
}

func wasmConstant(f *Func, s Shape, words []uint32) *Reg {
	operand := "V128Const " + halves(words)
	r := f.Raw(operand+"; {d}", s, s.Type)
	r.operand = operand
	return r
}

func wasmShuffle(f *Func, s Shape, a, b *Reg, order []int) *Reg {
	pick := func(from *Reg, first int) *Reg {
		table, keep := byteOrder(order, first), make([]uint32, 4)
		for lane, source := range order {
			if source == first+lane {
				keep[lane] = 1<<32 - 1
			} else if source >= first && source < first+4 {
				return f.Raw("{0}; V128Const "+halves(table)+"; I8x16Swizzle; {d}", s, s.Type, from)
			}
		}
		return f.Op("and", s, s.Type, from, wasmConstant(f, s, keep))
	}
	if slices.Max(order) < 4 {
		return pick(a, 0)
	}
	return f.Op("or", s, s.Type, pick(a, 0), pick(b, 4))
}

func wasmPrefix(p piece, _ int) string {
	if p.result {
		return "Set "
	}
	return "Get "
}
