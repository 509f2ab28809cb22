// Command gencomments extracts the doc comments and enum constants of scene keys from Go source.
//
//	gencomments OUTPUT FOLDER...
package main

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/mote-engine/mote/scene/internal/keys"
)

func main() {
	if err := generate(os.Args[1], os.Args[2:]); err != nil {
		log.Fatal(err)
	}
}

func generate(output string, folders []string) error {
	e := extractor{Comments: keys.Comments{Docs: map[string]string{}, Enums: map[string][]keys.Value{}}}
	for _, folder := range folders {
		paths, err := filepath.Glob(filepath.Join(folder, "*.go"))
		if err != nil {
			return err
		}
		for _, path := range paths {
			if strings.HasSuffix(path, "_test.go") {
				continue
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
			if err != nil {
				return err
			}
			e.file(file)
		}
	}
	data, err := json.MarshalIndent(e.Comments, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(output, append(data, '\n'), 0o666)
}

type extractor struct {
	keys.Comments
	prefix string // the package's name and a dot
}

func (e *extractor) file(file *ast.File) {
	e.prefix = file.Name.Name + "."
	for _, decl := range file.Decls {
		group, ok := decl.(*ast.GenDecl)
		if !ok {
			continue
		}
		for _, spec := range group.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				e.namedType(spec, spec.Doc.Text()+group.Doc.Text())
			case *ast.ValueSpec:
				if group.Tok == token.CONST {
					e.constant(spec)
				}
			}
		}
	}
}

// namedType records an exported slice type, or a struct that has keys.
func (e *extractor) namedType(spec *ast.TypeSpec, doc string) {
	name := e.prefix + spec.Name.Name
	_, wanted := spec.Type.(*ast.ArrayType)
	if body, ok := spec.Type.(*ast.StructType); ok {
		for _, field := range body.Fields.List {
			if field.Tag != nil && strings.Contains(field.Tag.Value, `key:"`) && len(field.Names) == 1 {
				wanted = true
				e.Docs[name+"."+field.Names[0].Name] = reword(field.Names[0].Name, field.Doc.Text()+field.Comment.Text())
			}
		}
	}
	if wanted && spec.Name.IsExported() {
		e.Docs[name] = reword(spec.Name.Name, doc)
	}
}

// constant records an exported constant of a named string type.
func (e *extractor) constant(spec *ast.ValueSpec) {
	kind, named := spec.Type.(*ast.Ident)
	if !named || !kind.IsExported() || len(spec.Values) != 1 || !spec.Names[0].IsExported() {
		return
	}
	if literal, ok := spec.Values[0].(*ast.BasicLit); ok && literal.Kind == token.STRING {
		text, _ := strconv.Unquote(literal.Value)
		doc := strings.Join(strings.Fields(spec.Doc.Text()+spec.Comment.Text()), " ")
		e.Enums[e.prefix+kind.Name] = append(e.Enums[e.prefix+kind.Name], keys.Value{Name: text, Doc: doc})
	}
}

var docLink = regexp.MustCompile(`\[\*?([A-Z][\w.]*)\]`)

// reword drops the Go name that a comment starts with: "Radius is half its width." becomes "Half its width."
func reword(name, comment string) string {
	comment = docLink.ReplaceAllString(strings.Join(strings.Fields(comment), " "), "$1")
	for _, opening := range []string{" is ", " are ", " "} {
		if rest, ok := strings.CutPrefix(comment, name+opening); ok {
			letters := []rune(rest)
			return strings.ToUpper(string(letters[0])) + string(letters[1:])
		}
	}
	return comment
}
