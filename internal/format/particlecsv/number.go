package particlecsv

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// A citedCell is a cell, kept for a message.
type citedCell struct {
	line         int
	column, text string
}

// numbers reads a file's numbers, and works out its decimal mark from them.
type numbers struct {
	// usual is the mark that files with this separator have.
	usual byte
	// mark is the decimal mark of first, the first number to show one.
	mark  byte
	first citedCell
	// settled is set once a number's mark cannot be a thousands separator.
	settled bool
}

var (
	// oneGroup is a number whose only mark may be either kind, such as 1,234.
	oneGroup = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}[.,]\d{3}$`)
	// grouped is a number with thousands separators that are nothing else.
	grouped = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:((?:,\d{3})+)\.\d+|((?:\.\d{3})+),\d+|` +
		`((?:,\d{3}){2,})|((?:\.\d{3}){2,})|((?:[ '’\x{a0}\x{202f}]\d{3})+)(?:[.,]\d+)?)$`)
)

// parse returns the value of a cell, rounded to a float of that many bits.
func (n *numbers) parse(cell citedCell, bits int) (float64, error) {
	text := cell.text
	if !plainNumber(text) {
		text = ungroup(strings.ReplaceAll(trim(text), "\u2212", "-"))
	}
	at := strings.IndexAny(text, ".,")
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), bits)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("%q is too large; use at most %g", excerpt(cell.text), float32(math.MaxFloat32))
	case err != nil || !plainNumber(text):
		return 0, fmt.Errorf("%q is not a finite number; write one such as 0.5 or -2e3, without units", excerpt(cell.text))
	case at < 0:
		return value, nil
	case n.mark == 0:
		n.mark, n.first = text[at], cell
	case n.mark != text[at]:
		return 0, fmt.Errorf("%q has a different decimal mark from %q on line %d; use one mark throughout, and no thousands separators",
			excerpt(cell.text), excerpt(n.first.text), n.first.line)
	}
	n.settled = n.settled || n.mark == n.usual || !oneGroup.MatchString(text)
	return value, nil
}

// check is called at the end of the file.
func (n *numbers) check() error {
	if n.mark == 0 || n.settled {
		return nil
	}
	return failure(n.first.line, n.first.column, "%q is ambiguous, as %q may be a decimal mark or a thousands separator; "+
		"save the file without thousands separators and with %q as its decimal mark", n.first.text, n.mark, n.usual)
}

// plainNumber reports whether text has only the characters of a decimal number, and at most one mark.
func plainNumber(text string) bool {
	marks := 0
	for _, c := range []byte(text) {
		switch {
		case c == '.' || c == ',':
			marks++
		case (c < '0' || c > '9') && c != '-' && c != '+' && c != 'e' && c != 'E':
			return false
		}
	}
	return marks <= 1
}

// ungroup removes thousands separators.
func ungroup(text string) string {
	match := grouped.FindStringSubmatch(text)
	if match == nil {
		return text
	}
	groups := strings.Join(match[1:], "")
	return strings.ReplaceAll(text, string([]rune(groups)[0]), "")
}
