// Package xmltree reads an XML document into memory, within limits, however an editor saved it.
package xmltree

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/mote-engine/mote/internal/format/plaintext"
)

// The limits of a document.
const (
	MaxBytes    = 16 << 20
	MaxDepth    = 64
	MaxElements = 1_100_000 // a map of 1024 × 1024 tiles, an element each
)

// Element is an XML element. Its methods accept nil, as one with nothing in it.
type Element struct {
	Name     string
	Line     int
	Attrs    []xml.Attr
	Children []*Element
	Text     []byte
}

// Error is a fault at a line.
type Error struct {
	Line    int
	Problem string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Problem) }

// Errorf returns an error at the element's line.
func (e *Element) Errorf(format string, args ...any) error {
	return &Error{e.Line, fmt.Sprintf(format, args...)}
}

// Attr returns an attribute without the spaces round it, or "".
func (e *Element) Attr(name string) string {
	for i := 0; e != nil && i < len(e.Attrs); i++ {
		if strings.EqualFold(e.Attrs[i].Name.Local, name) {
			return strings.TrimSpace(e.Attrs[i].Value)
		}
	}
	return ""
}

// Child returns the first child of that name, or nil.
func (e *Element) Child(name string) *Element {
	for i := 0; e != nil && i < len(e.Children); i++ {
		if e.Children[i].Name == name {
			return e.Children[i]
		}
	}
	return nil
}

var declarationPattern = regexp.MustCompile(`^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']*)`)

// decode honours the encoding that a document declares, unless an editor has since saved it as Unicode.
func decode(data []byte) string {
	if match := declarationPattern.FindSubmatch(data); match != nil && !bytes.HasPrefix(bytes.ToLower(match[1]), []byte("utf")) {
		return decodeAs(data, string(match[1]))
	}
	return plaintext.Decode(data)
}

// Parse returns a document's root. It expands no entities but the standard ones.
func Parse(data []byte) (*Element, error) {
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("is larger than %d MiB, the limit", MaxBytes>>20)
	}
	// The library counts lines by line feeds alone.
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(decode(data))
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var open []*Element
	for count := 0; ; {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return nil, &Error{syntax.Line, fmt.Sprintf("is not well-formed XML: %.200s; export it again", syntax.Msg)}
		} else if errors.Is(err, io.EOF) {
			return nil, errors.New("holds no XML; export it again")
		} else if err != nil {
			return nil, &Error{line, fmt.Sprintf("%.200s", err)}
		}
		switch t := token.(type) {
		case xml.StartElement:
			e := &Element{Name: t.Name.Local, Line: line, Attrs: t.Attr}
			count++
			if count > MaxElements {
				return nil, e.Errorf("has more than %d elements, the limit", MaxElements)
			}
			if len(open) == MaxDepth {
				return nil, e.Errorf("nests more than %d deep, the limit", MaxDepth)
			}
			if len(open) > 0 {
				parent := open[len(open)-1]
				parent.Children = append(parent.Children, e)
			}
			open = append(open, e)
		case xml.EndElement:
			if len(open) == 1 {
				return open[0], nil
			}
			open = open[:len(open)-1]
		case xml.CharData:
			if len(open) > 0 {
				e := open[len(open)-1]
				e.Text = append(e.Text, t...)
			}
		}
	}
}
