package designer

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/mote-engine/mote/internal/format/xmltree"
)

const (
	maxSettings  = 1000
	maxMagnitude = 1e9
)

// A setting is one value of a file, under the name that a plist would give it.
type setting struct {
	name, text string
	line       int // 0 in a binary file
	used       bool
}

// settings is a file of any of the three forms, flattened.
type settings struct {
	all   []setting
	plist bool
	err   error // the first
}

func readSettings(data []byte) (*settings, error) {
	s := &settings{plist: true}
	if bytes.HasPrefix(data, []byte("bplist")) {
		return s, errors.Join(s.readBinary(data), s.err)
	}
	root, err := xmltree.Parse(data)
	switch {
	case err != nil:
		return nil, err
	case strings.EqualFold(root.Name, "particleEmitterConfig"):
		s.readPex(root)
	case root.Name == "plist" && root.Child("dict") != nil:
		s.readDict(root.Child("dict"))
	default:
		return nil, root.Errorf("<%.40s> is not a particle effect, which is a <particleEmitterConfig> or a <plist> of one <dict>", root.Name)
	}
	return s, s.err
}

func (s *settings) readPex(root *xmltree.Element) {
	s.plist = false
	for _, e := range root.Children {
		if len(e.Attrs) == 0 {
			s.add(e.Name, string(e.Text), e.Line)
		}
		for _, attr := range e.Attrs {
			name := e.Name + attr.Name.Local
			switch strings.ToLower(name) {
			case "texturename":
				name = "textureFileName"
			case "texturedata":
				name = "textureImageData"
			case strings.ToLower(e.Name) + "value":
				name = e.Name
			}
			s.add(name, attr.Value, e.Line)
		}
	}
}

func (s *settings) readDict(dict *xmltree.Element) {
	for i := 0; i < len(dict.Children); i += 2 {
		key := dict.Children[i]
		if key.Name != "key" || i+1 == len(dict.Children) || dict.Children[i+1].Name == "key" {
			s.fail(key.Line, "<%.40s> is out of place; a <dict> holds a <key> and then its value, in turn", key.Name)
			return
		}
		value := dict.Children[i+1]
		text := string(value.Text)
		if value.Name == "true" || value.Name == "false" {
			text = value.Name
		}
		s.add(strings.TrimSpace(string(key.Text)), text, value.Line)
	}
}

func (s *settings) add(name, text string, line int) {
	text = strings.TrimSpace(text)
	if len(s.all) == maxSettings {
		s.fail(line, "has more than %d settings, the limit; an effect has about 50", maxSettings)
	} else if first := s.find(name); first == nil {
		s.all = append(s.all, setting{name: name, text: text, line: line})
	} else if first.text != text {
		s.fail(line, "%.40q is given twice, with different values; keep one", name)
	}
}

func (s *settings) fail(line int, format string, args ...any) {
	if s.err == nil && line > 0 {
		s.err = &xmltree.Error{Line: line, Problem: fmt.Sprintf(format, args...)}
	} else if s.err == nil {
		s.err = fmt.Errorf(format, args...)
	}
}

func (s *settings) find(name string) *setting {
	for i := range s.all {
		if strings.EqualFold(s.all[i].name, name) {
			return &s.all[i]
		}
	}
	return nil
}

func (s *settings) text(name string) string {
	found := s.find(name)
	if found == nil {
		return ""
	}
	found.used = true
	return found.text
}

// number returns a setting, or absent if it is missing or empty.
func (s *settings) number(name string, absent float64) float64 {
	text := s.text(name)
	if text == "" {
		return absent
	}
	if truth, err := strconv.ParseBool(text); err == nil {
		text = map[bool]string{false: "0", true: "1"}[truth]
	}
	// Editors that follow the system's language write a decimal comma; none groups thousands.
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil || !(math.Abs(value) <= maxMagnitude) {
		s.fail(s.find(name).line, "%s: %.40q is not a number from -%g to %[3]g", name, text, maxMagnitude)
		return absent
	}
	return value
}

func (s *settings) varying(name, variance string) Varying {
	return Varying{s.number(name, 0), math.Abs(s.number(variance, 0))}
}
