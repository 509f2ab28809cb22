package mazetext

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// readHashes reads rows with # for walls, and dots or spaces between them.
func (b *builder) readHashes(lines []line) error {
	if count(lines, `"`)+count(lines, "'") > 0 {
		lines = unquote(lines)
	}
	lines = withoutBlanks(lines)
	if len(lines) == 0 {
		return nil
	}
	unseparate(lines)
	unindent(lines)
	widths := make([]row, len(lines))
	for i, l := range lines {
		widths[i].width = utf8.RuneCountInString(l.text)
	}
	// Where spaces are cells, those that end a line are easily lost.
	spaced, width := count(lines, ".") == 0 && count(lines, " ") > 0, usual(widths)
	if spaced {
		width = max(width, widths[0].width)
	}
	for i, l := range lines {
		for _, c := range l.text {
			if c == ' ' {
				c = '.'
			}
			if err := b.addSymbol(l, c, '#', '.'); err != nil {
				return err
			}
		}
		for missing := width - widths[i].width; spaced && missing > 0; missing-- {
			b.warnShort(l)
			if err := b.add(0); err != nil {
				return err
			}
		}
		b.endRow(l)
	}
	return nil
}

// unquote returns the rows that are written as strings in code: a string each, or a line of characters each.
func unquote(lines []line) []line {
	var rows []line
	for _, l := range lines {
		parts := strings.Split(strings.ReplaceAll(l.text, "'", `"`), `"`)
		if len(parts) == 1 && strings.Contains(l.text, "#") {
			rows = append(rows, l)
		}
		var characters strings.Builder
		for i := 1; i < len(parts) && len(rows) < maxLines; i += 2 {
			if part := strings.ReplaceAll(strings.TrimSuffix(parts[i], `\n`), " ", "."); len(part) > 1 {
				rows = append(rows, line{l.number, part})
			} else {
				characters.WriteString(part)
			}
		}
		rows = append(rows, line{l.number, characters.String()})
	}
	return rows
}

// unseparate joins up cells that are written apart, as a spreadsheet or a print loop leaves them.
func unseparate(lines []line) {
	separator := ""
	for _, s := range []string{",", ";", "#\t"} {
		if !slices.ContainsFunc(lines, func(l line) bool { return !strings.Contains(l.text, s) }) {
			separator = s[len(s)-1:]
		}
	}
	if separator == "" && count(lines, " .") > 0 && count(lines, "##")+count(lines, "..")+count(lines, "#.")+count(lines, ".#") == 0 {
		for i, l := range lines {
			lines[i].text = strings.ReplaceAll(l.text, " ", "")
		}
	}
	for i := 0; separator != "" && i < len(lines); i++ {
		var joined strings.Builder
		for cell := range strings.SplitSeq(lines[i].text, separator) {
			cell = strings.TrimSpace(cell)
			if cell == "" {
				cell = "."
			}
			joined.WriteString(cell)
		}
		lines[i].text = joined.String()
	}
}
