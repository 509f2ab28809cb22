package tiled

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mote-engine/mote/internal/format/plaintext"
	"github.com/mote-engine/mote/internal/format/xmltree"
)

// parse returns the root of a map, a tileset or a template. One in JSON becomes the elements of its XML twin.
func parse(data []byte) (*element, error) {
	text := strings.ReplaceAll(plaintext.Decode(data), "\r\n", "\n")
	switch start := strings.TrimSpace(text); {
	case start == "":
		return nil, errors.New("is empty; save it again from Tiled")
	case start[0] != '{':
		return xmltree.Parse(data)
	}
	p := jsonParser{Decoder: json.NewDecoder(strings.NewReader(text)), text: text, line: 1}
	p.UseNumber()
	holder := &element{}
	if err := p.value(holder, "root", 0); err != nil {
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, &xmltree.Error{Line: strings.Count(text, "\n") + 1, Problem: "the JSON ends too soon; export it again"}
		}
		return nil, &xmltree.Error{Line: p.currentLine(), Problem: fmt.Sprintf("cannot be read as JSON: %.200v; export it again", err)}
	}
	root := holder.Children[0]
	root.Name = root.Attr("type")
	switch {
	case root.Name != "":
	case root.Attr("orientation") != "": // files from before Tiled 1.0 have no type
		root.Name = "map"
	default:
		root.Name = "tileset"
	}
	return root, nil
}

type jsonParser struct {
	*json.Decoder
	text          string
	counted, line int // the line of the text at an offset
	elements      int
}

func (p *jsonParser) currentLine() int {
	offset := min(int(p.InputOffset()), len(p.text))
	p.line += strings.Count(p.text[p.counted:offset], "\n")
	p.counted = offset
	return p.line
}

// itemNames are the elements that the items of some lists become.
var itemNames = map[string]string{"tilesets": "tileset", "layers": "layer", "objects": "object", "tiles": "tile", "chunks": "chunk"}

// value reads the value of a key into its parent. A scalar becomes an attribute, and an object a child.
func (p *jsonParser) value(parent *element, key string, depth int) error {
	if depth > 2*xmltree.MaxDepth {
		return fmt.Errorf("it nests more than %d deep, the limit", 2*xmltree.MaxDepth)
	}
	p.elements++
	if p.elements > xmltree.MaxElements*4 {
		return fmt.Errorf("it has more than %d values, the limit", xmltree.MaxElements*4)
	}
	if key == "data" {
		return p.tileData(parent)
	}
	token, err := p.Token()
	switch {
	case err != nil:
		return err
	case token == json.Delim('{'):
		e := p.addChild(parent, key)
		for err == nil && p.More() {
			token, err = p.Token()
			if err == nil {
				err = p.value(e, fmt.Sprint(token), depth+1)
			}
		}
		respell(e)
	case token == json.Delim('['):
		if item := itemNames[key]; item != "" {
			key = item
		} else if p.More() {
			parent = p.addChild(parent, key)
		}
		for err == nil && p.More() {
			err = p.value(parent, key, depth+1)
		}
	case token == true && slices.Contains([]string{"ellipse", "capsule", "point"}, key):
		p.addChild(parent, key)
		return nil
	case token == true:
		setAttr(parent, key, "1")
		return nil
	case token == false || token == nil:
		return nil
	default:
		setAttr(parent, key, fmt.Sprint(token))
		return nil
	}
	if err == nil {
		_, err = p.Token() // the closing bracket
	}
	return err
}

func (p *jsonParser) addChild(parent *element, name string) *element {
	e := &element{Name: name, Line: p.currentLine()}
	parent.Children = append(parent.Children, e)
	return e
}

func setAttr(e *element, name, value string) {
	const most = 100 // several times as many as any has
	if len(e.Attrs) < most {
		e.Attrs = append(e.Attrs, xml.Attr{Name: xml.Name{Local: name}, Value: value})
	}
}

// tileData keeps a list of ids as its text, which is CSV, and a string as the base64 that it holds.
func (p *jsonParser) tileData(parent *element) error {
	var raw json.RawMessage
	if err := p.Decode(&raw); err != nil {
		return err
	}
	var packed string
	if raw[0] == '[' {
		parent.Text = raw[1 : len(raw)-1]
	} else if json.Unmarshal(raw, &packed) == nil {
		parent.Text = []byte(packed)
	}
	return nil
}

// respell gives an element the form that it has in XML, where the two differ.
func respell(e *element) {
	for _, child := range e.Children {
		switch child.Name {
		case "polygon", "polyline":
			var points strings.Builder
			for _, corner := range child.Children {
				points.WriteString(corner.Attr("x") + "," + corner.Attr("y") + " ")
			}
			setAttr(child, "points", points.String())
		case "tiles": // before Tiled 1.2, tiles stood under their ids
			for _, tile := range child.Children {
				setAttr(tile, "id", tile.Name)
				tile.Name = "tile"
			}
			e.Children = append(e.Children, child.Children...)
		}
	}
	if e.Attr("image") != "" {
		image := &element{Name: "image", Line: e.Line}
		setAttr(image, "width", e.Attr("imagewidth"))
		setAttr(image, "height", e.Attr("imageheight"))
		e.Children = append(e.Children, image)
	}
	if e.Name != "layer" {
		return
	}
	if kind := e.Attr("type"); kind != "tilelayer" {
		e.Name = kind
		return
	}
	data := &element{Name: "data", Line: e.Line, Text: e.Text, Children: slices.DeleteFunc(e.Children, func(child *element) bool { return child.Name != "chunk" })}
	if e.Attr("encoding") == "" {
		setAttr(e, "encoding", "csv")
	}
	data.Attrs = e.Attrs
	e.Children = []*element{data}
}
