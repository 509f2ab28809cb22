// Command genreference rewrites the key reference at the end of a Markdown page.
//
//	genreference PAGE
package main

import (
	"fmt"
	"log"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/mote-engine/mote/scene"
	"github.com/mote-engine/mote/scene/internal/keys"
)

const marker = "<!-- `go generate ./scene` writes the rest of this page from the Go structs. -->\n"

func main() {
	page, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	guide, _, found := strings.Cut(string(page), marker)
	if !found {
		log.Fatalf("%s lacks the line %q", os.Args[1], marker)
	}
	var w writer
	w.section(reflect.TypeFor[scene.Scene]())
	if err := os.WriteFile(os.Args[1], []byte(guide+marker+w.String()), 0o666); err != nil {
		log.Fatal(err)
	}
}

// A writer gives each struct and enum a section, after the first section that links to it.
type writer struct {
	strings.Builder
	written []reflect.Type
	linked  []reflect.Type // from the section being written
}

var shapeHolder = reflect.TypeFor[keys.ShapeHolder]()

func title(t reflect.Type) string {
	if t == shapeHolder {
		return "Shape"
	}
	return t.Name()
}

func (w *writer) link(t reflect.Type) string {
	w.linked = append(w.linked, t)
	return fmt.Sprintf("[%s](#%s)", title(t), strings.ToLower(title(t)))
}

func (w *writer) section(t reflect.Type) {
	if slices.Contains(w.written, t) {
		return
	}
	w.written, w.linked = append(w.written, t), nil
	fmt.Fprintf(w, "\n### %s\n\n", title(t))
	if keys.FormOf(t) == keys.Enum {
		w.WriteString("| Value | Meaning |\n|---|---|\n")
		for _, value := range keys.Values(t) {
			w.row("`"+value.Name+"`", value.Doc)
		}
	} else {
		w.record(t)
	}
	for _, next := range w.linked {
		w.section(next)
	}
}

func (w *writer) row(cells ...string) {
	for _, cell := range cells {
		fmt.Fprintf(w, "| %s ", strings.ReplaceAll(cell, "|", `\|`))
	}
	w.WriteString("|\n")
}

func (w *writer) record(t reflect.Type) {
	fields := keys.Fields(t)
	for i := range fields {
		field := &fields[i]
		switch group := field.Alternatives(fields); {
		case field.Group == "" || field.Key != group[0]:
		case field.Group == keys.ShapeGroup && t != shapeHolder:
			fmt.Fprintf(w, "Give one key of %s, and any of these.\n\n", w.link(shapeHolder))
		default:
			fmt.Fprintf(w, "Give exactly one of %s.\n\n", codeList(group))
		}
	}
	w.WriteString("| Key | Value | Default | Meaning |\n|---|---|---|---|\n")
	for i := range fields {
		if field := &fields[i]; field.Group != keys.ShapeGroup || t == shapeHolder {
			w.field(field)
		}
	}
}

func (w *writer) field(field *keys.Field) {
	fallback, meaning := "", field.Doc
	if field.Default != "" {
		fallback = "`" + field.Default + "`"
	} else if field.Required && field.Group == "" {
		fallback = "required"
	}
	if len(field.Excludes) > 0 {
		meaning += " Not with " + codeList(field.Excludes) + "."
	}
	w.row("`"+field.Key+"`", w.describe(field.Type, field.Options), fallback, meaning)
}

func codeList(names []string) string { return "`" + strings.Join(names, "`, `") + "`" }

var formNames = map[keys.Form]string{
	keys.Text: "text", keys.Bool: "true or false", keys.Number: "number", keys.Whole: "whole number",
	keys.Material: "material's name", keys.Color: "colour", keys.Vector: "vector", keys.Vars: "numbers by name",
	keys.Paint: "colour, list of colours, or `{one_of: [...]}`",
}

func (w *writer) describe(t reflect.Type, options keys.Options) string {
	t = keys.Plain(t)
	switch form := keys.FormOf(t); {
	case form == keys.Enum || form == keys.Record:
		return w.link(t)
	case form == keys.Shape:
		return w.link(shapeHolder)
	case form == keys.Range:
		return w.describe(t.Field(0).Type, options) + ", or range"
	case form == keys.List:
		return w.describeList(t, options)
	case form == keys.Paint && keys.CanInherit(t):
		return "`inherit`, " + formNames[form]
	case options.Axial:
		return "number (3D: three)"
	case options.Positive:
		return formNames[form] + " above 0"
	default:
		return formNames[form]
	}
}

func (w *writer) describeList(t reflect.Type, options keys.Options) string {
	switch item := w.describe(t.Elem(), keys.Options{Positive: options.Positive, Axial: options.Axial}); {
	case options.ByName:
		return item + " by name"
	case options.OneOrList:
		return item + ", or a list"
	case t.Kind() == reflect.Array:
		return fmt.Sprintf("list of %d %ss", t.Len(), item)
	case t.Elem().Kind() == reflect.Array && strings.HasPrefix(item, "list"):
		return "list of lists" + strings.TrimPrefix(item, "list")
	case strings.HasPrefix(item, "["):
		return "list of " + item
	default:
		return "list of " + item + "s"
	}
}
