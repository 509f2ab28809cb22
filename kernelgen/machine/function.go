package machine

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Reg is a virtual register. Unless it is a variable, one instruction sets it.
type Reg struct {
	Type   Type
	id     int
	bytes  int
	goType string
	scope  *scope
	// operand, if not empty, stands for a constant that has no register.
	operand string
	// whole, if not nil, is the register whose part this one copies.
	whole *Reg
	part  int

	interval
	name string // of the register that it was given
}

// A piece is some text of an instruction, or one of its registers.
type piece struct {
	text   string
	reg    *Reg
	result bool
	flags  string
}

func (p piece) allows(flag string) bool { return strings.Contains(p.flags, flag) }

// A kind says how freely an instruction may be moved, merged with its like or left out.
type kind uint8

const (
	pure      kind = iota // depends on its operands alone
	read                  // of memory that may change
	move                  // to or from a variable
	write                 // to memory
	control               // a label or a jump
	loopStart             // the label of a loop
	loopEnd
)

type instruction struct {
	pieces   []piece
	result   *Reg
	bytes    int // the width of its vectors
	kind     kind
	commutes bool // its two operands may change places
	isLoad   bool
	source   []piece // of a load that another instruction could do itself
}

// A scope is the inside of a block or a loop.
type scope struct {
	instructions []*instruction
	known        map[string]*Reg // the results of its pure instructions
	depth        int
	label        string
	isLoop       bool
	jumpedTo     bool
}

// Label is the end of a block, or the start of a loop.
type Label = *scope

// Func is a function that is being written.
type Func struct {
	*Target
	Signature *Signature

	scopes     []*scope // those that are open, the outermost first
	count      int      // of registers and labels
	frame      int
	variables  []string // Go's declarations
	statements []string
}

var placeholder = regexp.MustCompile(`\{([dao0-9])([a-z]*)\}`)

// newInstruction fills in a template. An operand is a register, an int, a string or, first of all, an Address.
func (f *Func) newInstruction(k kind, template string, s Shape, result *Reg, args ...any) *instruction {
	in := &instruction{kind: k, result: result, bytes: f.width(s)}
	var address []piece
	var offset, done int
	if len(args) > 0 {
		if at, ok := args[0].(Address); ok {
			address, offset = f.address(f, at)
			args = args[1:]
		}
	}
	for _, match := range placeholder.FindAllStringSubmatchIndex(template, -1) {
		in.pieces = append(in.pieces, piece{text: template[done:match[0]]})
		done = match[1]
		flags := template[match[4]:match[5]]
		switch name := template[match[2]]; name {
		case 'd':
			in.pieces = append(in.pieces, piece{reg: result, result: true, flags: flags})
		case 'a':
			in.pieces = append(in.pieces, address...)
		case 'o':
			in.pieces = append(in.pieces, piece{text: fmt.Sprint(offset)})
		default:
			in.pieces = append(in.pieces, f.operand(args[name-'0'], flags+f.operandFlags))
		}
	}
	in.pieces = append(in.pieces, piece{text: template[done:]})
	return in
}

func (f *Func) operand(arg any, flags string) piece {
	p := piece{flags: flags}
	switch arg := arg.(type) {
	case *Reg:
		p.reg = arg
	case string:
		p.text = arg
	case int:
		switch {
		case p.allows("n"):
			p.text = fmt.Sprint(arg)
		case p.allows("i"):
			p.text = fmt.Sprintf(f.template("immediate", Index), arg)
		default:
			p.reg = f.Op("move", Scalar, Index, arg)
		}
	default:
		panic(fmt.Sprintf("%T is no operand", arg))
	}
	return p
}

func (f *Func) newReg(typ Type, bytes int) *Reg {
	f.count++
	if typ == Index {
		bytes = Index.Size()
	}
	return &Reg{Type: typ, id: f.count, bytes: bytes, goType: goTypes[typ]}
}

// emit adds an instruction, and returns its result. A pure one goes before the loops
// that do not change its operands, and is left out if its result is known already.
func (f *Func) emit(in *instruction) *Reg {
	home, depth, key := f.scopes[len(f.scopes)-1], 0, fmt.Sprint(in.bytes)
	for _, p := range in.pieces {
		key += p.text
		if p.reg == nil || p.result {
			continue
		}
		if !slices.Contains(f.scopes, p.reg.scope) {
			panic("a value is used outside the block or loop that made it; keep it in a Var")
		}
		depth = max(depth, p.reg.scope.depth)
		key += fmt.Sprint("#", p.reg.id)
	}
	if in.kind == pure {
		key += in.result.goType
		for _, s := range f.scopes {
			if known := s.known[key]; known != nil {
				return known
			}
		}
		home = f.outermost(in, depth)
		home.known[key] = in.result
	}
	if in.result != nil && in.result.scope == nil {
		in.result.scope = home
	}
	home.instructions = append(home.instructions, in)
	return in.result
}

// outermost returns the scope for a pure instruction whose operands are known at some depth.
func (f *Func) outermost(in *instruction, depth int) *scope {
	home := f.scopes[len(f.scopes)-1]
	// Loading a number again costs no more than fetching it from the stack, where it would go for want of registers.
	if in.isLoad && in.result.Type != Index && f.Bytes == 0 {
		return home
	}
	for _, s := range slices.Backward(f.scopes[depth+1:]) {
		if s.isLoop {
			home = f.scopes[s.depth-1]
			if in.isLoad && in.result.Type == Index && f.Bytes > 0 { // so a pointer leaves only its own loop
				break
			}
		}
	}
	return home
}

// Raw emits a pure instruction from a template of the caller's.
func (f *Func) Raw(template string, s Shape, result Type, args ...any) *Reg {
	return f.emit(f.newInstruction(pure, template, s, f.newReg(result, f.width(s)), args...))
}

// Op emits a pure operation on operands of some shape.
func (f *Func) Op(op string, s Shape, result Type, args ...any) *Reg {
	if f.expand != nil {
		if r := f.expand(f, op, s, args); r != nil {
			return r
		}
	}
	if _, constant := args[len(args)-1].(int); constant && f.Has(op+" constant", s.Type) {
		op += " constant"
	}
	in := f.newInstruction(pure, f.template(op, s.Type), s, f.newReg(result, f.width(s)), args...)
	in.commutes = s.Type != Index && slices.Contains([]string{"add", "mul", "and", "or", "xor", "equal"}, op)
	return f.emit(in)
}

// Constant returns a register whose lanes have these bits. One value fills all lanes.
func (f *Func) Constant(typ Type, lanes ...uint64) *Reg {
	s := Shape{typ, len(lanes)}
	var words []uint32
	for lane := range max(f.width(s)/typ.Size(), 1) {
		bits := lanes[lane%len(lanes)]
		words = append(words, uint32(bits))
		if typ.Size() == 8 {
			words = append(words, uint32(bits>>32))
		}
	}
	return f.constant(f, s, words)
}

// Shuffle returns the 32-bit lanes of a and b that order names. Those of b count on from len(order).
func (f *Func) Shuffle(a, b *Reg, order []int) *Reg {
	for lane, from := range order {
		if from != lane {
			return f.shuffle(f, Shape{a.Type, len(order)}, a, b, order)
		}
	}
	return a
}

// Part returns one of the parts of some lanes each that a wider register can be cut into.
func (f *Func) Part(whole *Reg, lanes, part int) *Reg {
	if part == 0 {
		return whole
	}
	r := f.Op(fmt.Sprint("part", lanes), Shape{whole.Type, whole.bytes / 4}, whole.Type, whole, fmt.Sprint(part))
	r.whole, r.part, r.bytes = whole, part, 4*lanes
	return r
}

// Copy sets a variable, or a new register if to is nil, and returns it.
func (f *Func) Copy(s Shape, to *Reg, from any) *Reg {
	if to == nil {
		to = f.newReg(s.Type, f.width(s))
	}
	return f.emit(f.newInstruction(move, f.template("move", s.Type), s, to, from))
}

// Block emits a body that may jump to its own end.
func (f *Func) Block(body func(end Label)) { f.enclose(false, body) }

// Loop emits a body that may jump to its own start.
func (f *Func) Loop(body func(start Label)) { f.enclose(true, body) }

func (f *Func) enclose(isLoop bool, body func(Label)) {
	f.count++
	s := &scope{known: map[string]*Reg{}, depth: len(f.scopes), label: fmt.Sprint("L", f.count), isLoop: isLoop}
	f.scopes = append(f.scopes, s)
	body(s)
	f.scopes = f.scopes[:s.depth]

	mark := func(k kind, op string) []*instruction {
		return []*instruction{f.newInstruction(k, f.template(op, Index), Scalar, nil, s.label)}
	}
	var before, after []*instruction
	if s.jumpedTo && isLoop {
		before, after = mark(loopStart, "loopStart"), mark(loopEnd, "loopEnd")
	} else if s.jumpedTo {
		before, after = mark(control, "blockStart"), mark(control, "blockEnd")
	}
	outer := f.scopes[s.depth-1]
	outer.instructions = slices.Concat(outer.instructions, before, s.instructions, after)
}

// Jump goes to a label if a comparison, such as "less", holds for two integers.
func (f *Func) Jump(to Label, comparison string, args ...any) {
	to.jumpedTo = true
	f.emit(f.newInstruction(control, f.template("jump "+comparison, Index), Scalar, nil, append([]any{to.label}, args...)...))
}

// Variant emits one version of the function, which returns unless it jumps to the next.
func (f *Func) Variant(body func(next Label)) {
	f.scopes = []*scope{{known: map[string]*Reg{}}}
	f.Block(func(next Label) {
		body(next)
		f.emit(f.newInstruction(control, f.template("return", Index), Scalar, nil))
	})
	code := removeUnused(f.scopes[0].instructions)
	if f.registers == nil {
		code = nestExpressions(code)
	} else {
		code = f.allocate(coalesce(sinkLoads(code)))
	}
	for _, in := range code {
		f.render(in)
	}
}

func (f *Func) render(in *instruction) {
	if r := in.result; r != nil && r.name == "" {
		r.name = fmt.Sprint("v", r.id)
		f.variables = append(f.variables, "var "+r.name+" "+r.goType)
	}
	var text strings.Builder
	for _, p := range in.pieces {
		text.WriteString(p.text)
		if p.reg != nil && f.prefix != nil {
			text.WriteString(f.prefix(p, in.bytes))
		}
		if p.reg != nil {
			text.WriteString(p.reg.name)
		}
	}
	statements := slices.DeleteFunc(strings.Split(text.String(), "; "), doesNothing)
	if len(statements) > 0 {
		f.statements = append(f.statements, strings.Join(statements, "; "))
	}
}

// doesNothing reports whether a statement is empty, or moves a register to itself.
func doesNothing(statement string) bool {
	words := strings.Fields(statement)
	return len(words) == 0 || len(words) == 3 && strings.Contains(words[0], "MOV") && words[1] == words[2]+","
}

// Text returns the finished function.
func (f *Func) Text(name string) string {
	if f.Bytes == 0 {
		return fmt.Sprintf("func %s%s {\n%s\n}\n", name, f.Signature, strings.Join(slices.Concat(f.variables, f.statements), "\n"))
	}
	frame, statements := f.frame, f.statements
	if frame > 0 {
		frame += f.framePadding
		if prologue, ok := f.templates["prologue"]; ok {
			statements = append([]string{prologue}, statements...)
		}
	}
	_, arguments := f.Signature.layOut()
	text := fmt.Sprintf("// func %s%s\nTEXT ·%s(SB), 0, $%d-%d\n", name, f.Signature, name, frame, arguments)
	for _, statement := range statements {
		if !strings.Contains(statement, ":") {
			text += "\t"
		}
		text += statement + "\n"
	}
	return text
}
