// Package apitest keeps a record of the exported API, so that a change to it is always deliberate.
package apitest

import (
	"errors"
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "record the API as it is now")

// folders are the public packages, from the root of the repository.
var folders = map[string]string{"mote": ".", "scene": "scene", "render": "render", "view": "render/view", "maze": "maze", "ebitenmote": "ebitenmote"}

// complete are the structs that will never gain a field, and so may be written without field names.
var complete = []string{"Vec", "Range", "VecRange", "Transform", "Cell"}

func TestTheAPIIsAsRecorded(t *testing.T) {
	for name, folder := range folders {
		t.Run(name, func(t *testing.T) {
			folder := filepath.Join("..", "..", folder)
			if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
				t.Skip("a module of its own is not in this one's download")
			}
			now, record := read(t, folder), filepath.Join("testdata", name+".txt")
			if *update {
				if err := os.WriteFile(record, []byte(strings.Join(now, "\n")+"\n"), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			text, err := os.ReadFile(record)
			if err != nil {
				t.Fatal(err)
			}
			recorded := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
			if changes := append(lacking("- ", recorded, now), lacking("+ ", now, recorded)...); len(changes) > 0 {
				t.Errorf("the API has changed:\n%s\nif that is meant, run: go test ./internal/apitest -update", strings.Join(changes, "\n"))
			}
		})
	}
}

func lacking(mark string, lines, from []string) (marked []string) {
	for _, line := range lines {
		if !slices.Contains(from, line) {
			marked = append(marked, mark+line)
		}
	}
	return marked
}

// A reader lists a package's exported names, a line each, and fails on one that is not fit to be promised.
type reader struct {
	*testing.T
	lines []string
}

func read(t *testing.T, folder string) []string {
	paths, err := filepath.Glob(filepath.Join(folder, "*.go"))
	if err != nil {
		t.Fatal(err)
	}
	r := reader{T: t}
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range file.Decls {
			switch d := declaration.(type) {
			case *ast.FuncDecl:
				r.function(d)
			case *ast.GenDecl:
				r.group(d)
			}
		}
	}
	slices.Sort(r.lines)
	return slices.Compact(r.lines)
}

func (r *reader) add(words ...string) {
	r.lines = append(r.lines, strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " "))
}

func text(e ast.Expr) string {
	if e == nil {
		return ""
	}
	return types.ExprString(e)
}

func (r *reader) function(d *ast.FuncDecl) {
	receiver := ""
	if d.Recv != nil {
		if receiver = "(" + text(d.Recv.List[0].Type) + ")"; !ast.IsExported(strings.Trim(receiver, "(*)")) {
			return
		}
	}
	if d.Name.IsExported() {
		r.add("func", receiver, d.Name.Name+strings.TrimPrefix(text(d.Type), "func"))
	}
}

func (r *reader) group(d *ast.GenDecl) {
	for _, spec := range d.Specs {
		switch s := spec.(type) {
		case *ast.TypeSpec:
			if s.Name.IsExported() {
				r.namedType(s)
			}
		case *ast.ValueSpec:
			for i, name := range s.Names {
				value := ""
				if d.Tok == token.CONST && i < len(s.Values) {
					value = "= " + text(s.Values[i])
				}
				if name.IsExported() {
					r.add(d.Tok.String(), name.Name, text(s.Type), value)
				}
			}
		}
	}
}

func (r *reader) namedType(s *ast.TypeSpec) {
	name := s.Name.Name
	switch t := s.Type.(type) {
	case *ast.StructType:
		if r.add("type", name, "struct"); !r.members(name, t.Fields) && !slices.Contains(complete, name) {
			r.Errorf("%s could not gain a field without breaking literals that lack field names; begin it with _ struct{}", name)
		}
	case *ast.InterfaceType:
		r.add("type", name, "interface")
		r.members(name, t.Methods)
	default:
		r.add("type", name, text(t))
	}
}

// members lists fields or methods, with their tags, and reports whether any is not exported.
func (r *reader) members(owner string, list *ast.FieldList) (hidden bool) {
	for _, field := range list.List {
		tag, kind := "", text(field.Type)
		if field.Tag != nil {
			tag = field.Tag.Value
		}
		if len(field.Names) == 0 && ast.IsExported(kind[strings.LastIndexAny(kind, "*.")+1:]) {
			r.add("type", owner, "embeds", kind)
		} else if len(field.Names) == 0 {
			hidden = true
		}
		for _, name := range field.Names {
			if hidden = hidden || !name.IsExported(); name.IsExported() {
				r.add("type", owner+"."+name.Name, kind, tag)
			}
		}
	}
	return hidden
}
