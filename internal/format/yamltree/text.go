package yamltree

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/mote-engine/mote/internal/format/plaintext"
)

// Decode returns data as UTF-8 with plain line feeds, however an editor saved it.
func Decode(data []byte) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(plaintext.Decode(data))
}

// cleanText decodes data, and respells what the YAML library would refuse.
func cleanText(data []byte) string {
	text := Decode(data)
	if jsonPattern.MatchString(text) {
		return jsonAsYAML(text)
	}
	if strings.Contains(text, noBreakSpace) {
		text = spacingPattern.ReplaceAllStringFunc(text, strings.NewReplacer(noBreakSpace, " ").Replace)
	}
	text = versionPattern.ReplaceAllString(text, "${1}1")
	return blankPattern.ReplaceAllString(text, "$1")
}

const noBreakSpace = "\u00a0"

var (
	jsonPattern = regexp.MustCompile(`^\s*\{\s*"`)
	// Text copied from a web page has no-break spaces in its indentation and after its punctuation.
	spacingPattern = regexp.MustCompile(`(?m)(^|[:,])[ \x{a0}-]+`)
	// The library reads YAML 1.2, but refuses a directive that says so.
	versionPattern = regexp.MustCompile(`\A((?:[ \t]*(?:#.*)?\n|%TAG.*\n)*%YAML[ \t]+1\.)2\b`)
	// YAML refuses a tab at the start of a line, even of a blank one or a comment.
	blankPattern  = regexp.MustCompile(`(?m)^ *\t[ \t]*(#|$)`)
	escapePattern = regexp.MustCompile(`\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\.`)
)

// jsonAsYAML respells the parts of JSON that YAML lacks: tabs, surrogate pairs and the escaped slash.
func jsonAsYAML(text string) string {
	return escapePattern.ReplaceAllStringFunc(strings.ReplaceAll(text, "\t", " "), func(escape string) string {
		var character string
		if escape == `\/` {
			return "/"
		}
		if len(escape) == 2 || json.Unmarshal([]byte(`"`+escape+`"`), &character) != nil {
			return escape
		}
		return fmt.Sprintf(`\U%08x`, []rune(character)[0])
	})
}
