package main

import (
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/mote-engine/mote/internal/atomicfile"
	"github.com/mote-engine/mote/internal/chart"
	"github.com/mote-engine/mote/internal/validate"
)

const plotFolder = "validation"

const introduction = `# Validation

mote against theory and experiment, with default settings at 60 steps a second. This command reruns everything, rewrites
this page and its plots, and fails if a measurement is out of range. It takes a few minutes.

    go run ./internal/validate/cmd

To print some experiments and write nothing, add ` + "`-only hopper,heap`" + `, with names from the table. The tests of that
package run the same experiments smaller, and many also with lengths 1,000 times larger and smaller.

*Sand* is balls of radius 0.0225 to 0.0275, mass 1, friction 0.5 and restitution 0.3, under a gravity of 9.81.
*Water* is a liquid of radius 0.0125, so a *spacing* is 0.025, with the default density and no viscosity.
`

func writeAll(dir string, chapters []chapter) error {
	for _, c := range chapters {
		for _, o := range c.outcomes {
			page := chart.Page{Columns: 2, Panels: o.panels()}
			if len(page.Panels) == 0 {
				continue
			}
			if err := writeFile(filepath.Join(dir, o.plotPath()), func(w io.Writer) error { return page.Write(w, chart.PNG) }); err != nil {
				return err
			}
		}
	}
	return writeFile(filepath.Join(dir, "validation.md"), func(w io.Writer) error {
		_, err := io.WriteString(w, markdown(chapters))
		return err
	})
}

func writeFile(path string, write func(io.Writer) error) error {
	file, err := atomicfile.Create(path)
	if err != nil {
		return err
	}
	defer file.Discard()
	if err := write(file); err != nil {
		return err
	}
	return file.Commit()
}

func (o *outcome) plotPath() string { return plotFolder + "/" + o.Name + string(chart.PNG) }

func (o *outcome) panels() (all []chart.Panel) {
	for _, r := range o.results {
		all = append(all, r.Panels...)
	}
	return all
}

func markdown(chapters []chapter) string {
	var page strings.Builder
	page.WriteString(introduction + "\n| Experiment | Name | Measurements in range |\n|---|---|---|\n")
	anchor := strings.NewReplacer(" ", "-", "'", "", ",", "")
	for _, c := range chapters {
		for _, o := range c.outcomes {
			fmt.Fprintf(&page, "| [%s](#%s) | `%s` | %s |\n", o.Title, anchor.Replace(strings.ToLower(o.Title)), o.Name, o.score())
		}
	}
	for _, c := range chapters {
		fmt.Fprintf(&page, "\n## %s\n", c.title)
		for _, o := range c.outcomes {
			fmt.Fprintf(&page, "\n### %s\n\n%s\n\n", o.Title, wrapped(o.About))
			o.writeTable(&page)
			if len(o.panels()) > 0 {
				fmt.Fprintf(&page, "\n![%s](%s)\n", o.Title, o.plotPath())
			}
		}
	}
	return page.String()
}

func (o *outcome) score() string {
	good, all := 0, 0
	for _, r := range o.results {
		for _, c := range r.Checks {
			if all++; c.OK() {
				good++
			}
		}
	}
	if good < all {
		return fmt.Sprintf("**%d of %d**", good, all)
	}
	return fmt.Sprintf("all %d", all)
}

// writeTable gives each dimension a column. Checks that agree in all but their value share a row.
func (o *outcome) writeTable(page io.Writer) {
	type heading struct{ what, want string }
	var order []heading
	cells, header := map[heading][]string{}, "| Measurement | Required |"
	for i, r := range o.results {
		header += fmt.Sprintf(" %dD |", o.Dims[i])
		for _, c := range r.Checks {
			row := heading{c.What, c.Want}
			if cells[row] == nil {
				order, cells[row] = append(order, row), make([]string, len(o.results))
			}
			cells[row][i] = cell(c)
		}
	}
	fmt.Fprintf(page, "%s\n|---|---|%s\n", header, strings.Repeat("--:|", len(o.results)))
	for _, row := range order {
		fmt.Fprintf(page, "| %s | %s | %s |\n", row.what, row.want, strings.Join(cells[row], " | "))
	}
}

func cell(c validate.Check) string {
	digits := 4
	if math.IsInf(c.Low, -1) { // an error or a limit, whose size alone matters
		digits = 2
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(c.Got, 'g', digits, 64), 64)
	if !c.OK() {
		return fmt.Sprintf("**%.4g: out of range**", c.Got)
	}
	return fmt.Sprint(rounded)
}

// wrapped breaks a paragraph into lines, each of which starts with a word, so that none reads as a list.
func wrapped(paragraph string) string {
	const width = 110
	var text strings.Builder
	column := 0
	for _, word := range strings.Fields(paragraph) {
		switch {
		case column > width && word[0] >= 'A':
			text.WriteByte('\n')
			column = 0
		case column > 0:
			text.WriteByte(' ')
		}
		text.WriteString(word)
		column += len(word) + 1
	}
	return text.String()
}
