package machine

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// Signature is the arguments and the results of a function, in the order of their first mention.
type Signature struct{ Args, Results []Parameter }

// Parameter is an argument or a result.
type Parameter struct {
	Name string
	Type reflect.Type
}

// GoType returns the name of a type as its own package writes it.
func GoType(t reflect.Type) string { return qualifier.ReplaceAllString(t.String(), "") }

var qualifier = regexp.MustCompile(`\w+\.`)

func (s *Signature) String() string {
	list := func(parameters []Parameter) string {
		var all []string
		for _, p := range parameters {
			all = append(all, p.Name+" "+GoType(p.Type))
		}
		return "(" + strings.Join(all, ", ") + ")"
	}
	if len(s.Results) == 0 {
		return list(s.Args)
	}
	return list(s.Args) + " " + list(s.Results)
}

// layOut returns where each parameter is on the stack, and where they end, by Go's ABI0.
func (s *Signature) layOut() (offsets map[string]int, end int) {
	offsets = map[string]int{}
	for i, p := range slices.Concat(s.Args, s.Results) {
		align := p.Type.Align()
		if i == len(s.Args) {
			align = Index.Size()
		}
		offsets[p.Name] = (end + align - 1) &^ (align - 1)
		end = offsets[p.Name] + int(p.Type.Size())
	}
	return offsets, end
}

// parameter declares a parameter if it is new, and returns the operand for it, or for a word of a slice.
func (f *Func) parameter(list *[]Parameter, p Parameter, word string) string {
	if !slices.Contains(*list, p) {
		*list = append(*list, p)
	}
	offsets, _ := f.Signature.layOut()
	switch {
	case f.Bytes == 0 && word == "_len":
		return "len(" + p.Name + ")"
	case f.Bytes == 0:
		return p.Name
	case word == "_len":
		offsets[p.Name] += Index.Size()
	}
	return fmt.Sprintf("%s%s+%d(FP)", p.Name, word, offsets[p.Name])
}

// Arg reads an argument: a float32 into all lanes, an int, a pointer, or the start of a slice.
func (f *Func) Arg(p Parameter) *Reg {
	typ, word := Index, ""
	if p.Type.Kind() == reflect.Float32 {
		typ = Float
	} else if p.Type.Kind() == reflect.Slice {
		word = "_base"
	}
	r := f.Op("arg", Shape{typ, 1}, typ, f.parameter(&f.Signature.Args, p, word))
	r.goType = GoType(p.Type)
	return r
}

// ArgLength reads the length of an argument that is a slice.
func (f *Func) ArgLength(p Parameter) *Reg {
	return f.Op("arg", Scalar, Index, f.parameter(&f.Signature.Args, p, "_len"))
}

// Result sets a result: a float32 from a Float, or an int or a bool from an Index.
func (f *Func) Result(p Parameter, value *Reg) {
	operand := f.parameter(&f.Signature.Results, p, "")
	f.Write("result "+p.Type.String(), Shape{value.Type, 1}, value, operand)
}
