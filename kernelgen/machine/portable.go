package machine

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
)

// Go returns the target for every machine, where a register is a variable of one lane. It is the only one that checks bounds.
func Go() *Target {
	return &Target{Name: "Go", templates: goTemplates(), operandFlags: "i", address: goAddress, constant: goConstant}
}

var goTypes = map[Type]string{Float: "float32", Double: "float64", Int: "int32", Mask: "bool", DoubleMask: "bool", Index: "int"}

func goTemplates() map[string]string {
	t := map[string]string{
		"min": "if {0} < {1} { {d} = {0} } else { {d} = {1} }", "max": "if {0} > {1} { {d} = {0} } else { {d} = {1} }",
		"select": "if {0} { {d} = {1} } else { {d} = {2} }", "bits": "if {0} { {d} = 1 } else { {d} = 0 }",
		"storeFirst": "{a} = {1}({0})", "store1": "{a} = {1}({0})", "store4": "{a} = {1}({0})", "store8": "{a} = {1}({0})",
		"fetch bool": "if {a} { {d} = 1 } else { {d} = 0 }", "immediate": "%d",
		"result int": "{1} = {0}", "result float32": "{1} = {0}", "result bool": "{1} = {0} != 0",
		"blockStart": "", "blockEnd": "{0}:", "loopStart": "{0}:", "loopEnd": "", "return": "return", "jump always": "goto {0}",
	}
	define(t, "{d} = {0} %s {1}", map[string]string{
		"add": "+", "sub": "-", "mul": "*", "and": "&", "or": "|", "xor": "^", "andNot": "&^", "and mask": "&&", "or mask": "||", "andNot mask": "&& !",
		"less": "<", "atMost": "<=", "equal": "==", "atLeast": ">=", "greater": ">", "shiftLeft": "<<", "shiftRight": ">>",
	})
	define(t, "{d} = %s", map[string]string{
		// A conversion keeps Go from fusing a product with a sum.
		"mul float": "float32({0} * {1})", "mul double": "float64({0} * {1})", "div float": "float32({0} / {1})", "div double": "float64({0} / {1})",
		"abs float": "math.Float32frombits(math.Float32bits({0}) &^ (1 << 31))", "abs double": "math.Abs({0})", "neg": "-{0}", "not": "!{0}",
		"sqrt float": "float32(math.Sqrt(float64({0})))", "sqrt double": "math.Sqrt({0})", "floor float": "float32(math.Floor(float64({0})))",
		"toInt": "int32({0})", "toFloat": "float32({0})", "widen": "float64({0})", "narrow": "float32({0})", "splat": "int32({0})", "lane": "int({0})",
		"shiftRightUnsigned": "int32(uint32({0}) >> {1})", "lowBits": "{0} & (1<<({1}&63) - 1)",
		"shiftLeft index": "{0} << ({1} & 63)", "shiftRight index": "{0} >> ({1} & 63)",
		"shiftLeft constant index": "{0} << {1}", "shiftRight constant index": "{0} >> {1}",
		"dotHalves":     "int32(int16({0}))*int32(int16({1})) + ({0}>>16)*({1}>>16)",
		"trailingZeros": "bits.TrailingZeros(uint({0}))", "onesCount": "bits.OnesCount(uint({0}))",

		"move": "{0}", "arg": "{0}", "cut": "{0}[:{1}]", "length": "len({a})", "pointer": "&{a}",
		"broadcast": "{a}", "broadcast int": "int32({a})", "fetch ptr": "{a}", "fetch slice": "{a}", "fetch int": "{a}",
		"fetch int32": "int({a})", "fetch uint32": "int({a})", "fetch uint8": "int({a})", "fetch float32": "int(math.Float32bits({a}))",
	})
	define(t, "if %s { goto {0} }", map[string]string{
		"jump less": "{1} < {2}", "jump atMost": "{1} <= {2}", "jump equal": "{1} == {2}", "jump notEqual": "{1} != {2}",
		"jump atLeast": "{1} >= {2}", "jump greater": "{1} > {2}", "jump within": "uint({1}) < uint({2})", "jump outside": "uint({1}) >= uint({2})",
		"jump true": "{1}", "jump false": "!{1}",
	})
	return t
}

// nestExpressions puts each expression that is used once in the place of that use, unless that is in a deeper loop.
// Go then skips it where && or a branch does not need it.
func nestExpressions(code []*instruction) []*instruction {
	reads := countReads(code)
	var nested []*instruction
	for i, in := range code {
		rest, isAssignment := "", false
		if in.kind == pure && reads[in.result] == 1 && len(in.operands()) > 0 && in.pieces[0].text == "" {
			rest, isAssignment = strings.CutPrefix(in.pieces[2].text, " = ")
		}
		user, loops := i+1, 0
		for ; isAssignment && !code[user].reads(in.result); user++ {
			loops += map[kind]int{loopStart: 1, loopEnd: -1}[code[user].kind]
		}
		if !isAssignment || loops > 0 {
			nested = append(nested, in)
			continue
		}
		at := slices.IndexFunc(code[user].pieces, func(p piece) bool { return p.reg == in.result })
		expression := slices.Concat([]piece{{text: "(" + rest}}, in.pieces[3:], []piece{{text: ")"}})
		if len(rest) > 1 && strings.HasSuffix(rest, "(") { // a call or a conversion needs no more brackets
			expression = append([]piece{{text: rest}}, in.pieces[3:]...)
		}
		code[user].pieces = slices.Replace(code[user].pieces, at, at+1, expression...)
	}
	return nested
}

// selectors returns the path from a value of one type to the value of another at some offset in it.
// A number matches any other of its size, so that a run of them may cross the fields of a struct.
func selectors(from reflect.Type, offset int, to reflect.Type) string {
	switch {
	case offset == 0 && from == to:
		return ""
	case from.Kind() == reflect.Array && offset >= 0 && offset < int(from.Size()):
		size := int(from.Elem().Size())
		return fmt.Sprintf("[%d]", offset/size) + selectors(from.Elem(), offset%size, to)
	case from.Kind() == reflect.Struct:
		for field := range from.Fields() {
			if inside := offset - int(field.Offset); inside >= 0 && inside < int(field.Type.Size()) {
				return "." + field.Name + selectors(field.Type, inside, to)
			}
		}
	}
	panic(fmt.Sprintf("there is no %v at byte %d of %v", to, offset, from))
}

// element returns the expression for the element that an address is in, and the offset in that.
func element(at Address) (array, index []piece, inner int) {
	array = []piece{{reg: at.Base}, {text: selectors(at.Of, at.Offset, at.Array)}}
	size := int(at.Array.Elem().Size())
	inner = (at.Inner%size + size) % size
	switch ahead := (at.Inner - inner) / size; {
	case at.Index == nil:
		return array, []piece{{text: fmt.Sprint(ahead)}}, inner
	case ahead != 0:
		return array, []piece{{reg: at.Index}, {text: fmt.Sprintf("%+d", ahead)}}, inner
	}
	return array, []piece{{reg: at.Index}}, inner
}

func goAddress(_ *Func, at Address) (operand []piece, offset int) {
	if at.Array == nil {
		return []piece{{reg: at.Base}, {text: selectors(at.Of, at.Offset, at.Type)}}, 0
	}
	array, index, inner := element(at)
	operand = append(append(array, piece{text: "["}), index...)
	return append(operand, piece{text: "]" + selectors(at.Array.Elem(), inner, at.Type)}), 0
}

// goWindow returns the expression for a slice of some elements from an address on.
func goWindow(at Address, length int) []piece {
	array, index, _ := element(at)
	end := slices.Concat(index, []piece{{text: fmt.Sprint("+", length)}})
	window := append(append(array, piece{text: "["}), index...)
	for range 2 {
		window = append(append(window, piece{text: ":"}), end...)
	}
	return append(window, piece{text: "]"})
}

func goConstant(f *Func, s Shape, words []uint32) *Reg {
	value, exact := float64(math.Float32frombits(words[0])), fmt.Sprintf("math.Float32frombits(%#x)", words[0])
	if s.Type == Double {
		bits := uint64(words[1])<<32 | uint64(words[0])
		value, exact = math.Float64frombits(bits), fmt.Sprintf("math.Float64frombits(%#x)", bits)
	}
	switch {
	case s.Type == Int:
		exact = fmt.Sprint(int32(words[0]))
	case value-value == 0 && (value != 0 || !math.Signbit(value)): // Go has constants for all but NaN, infinities and -0
		exact = fmt.Sprint(value)
	}
	return f.Raw("{d} = "+exact, s, s.Type)
}
