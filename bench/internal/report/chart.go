package report

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/mote-engine/mote/bench/internal/workload"
)

// A Chart draws a bar for each row of the workloads that have a peer.
type Chart struct {
	body   strings.Builder
	height int
}

// The layout, in pixels.
const (
	chartWidth, margin   = 780, 16
	barsLeft, longestBar = 200, 420
	rowHeight, titleRoom = 20, 34
)

// Add adds a workload, unless mote ran it alone. Each has a scale of its own.
func (c *Chart) Add(w workload.Workload, outcomes []workload.Outcome) {
	outcomes = slices.DeleteFunc(slices.Clone(outcomes), workload.Outcome.IsRelease)
	if len(outcomes) == 0 || !outcomes[0].IsMote() || !slices.ContainsFunc(outcomes, func(o workload.Outcome) bool { return !o.IsMote() }) {
		return
	}
	rows := slices.SortedStableFunc(slices.Values(outcomes), func(a, b workload.Outcome) int { return cmp.Compare(a.Mean, b.Mean) })
	c.height += titleRoom
	c.text(margin, `font-weight="600"`, strings.ToUpper(w.Title[:1])+w.Title[1:])
	for _, o := range rows {
		c.height += rowHeight
		color, figure := "#2f7ed8", number(1000*o.Mean, " ms")
		if !o.IsMote() {
			color, figure = "#b4bac2", figure+", "+number(o.Mean/outcomes[0].Mean, "× mote")
		}
		length := max(1, int(longestBar*o.Mean/rows[len(rows)-1].Mean))
		c.text(barsLeft-8, `text-anchor="end"`, o.Label)
		fmt.Fprintf(&c.body, `<rect x="%d" y="%d" width="%d" height="14" rx="2" fill="%s"/>`+"\n", barsLeft, c.height-12, length, color)
		c.text(barsLeft+length+6, `fill="#555"`, figure)
	}
}

func (c *Chart) text(x int, style, text string) {
	fmt.Fprintf(&c.body, `<text x="%d" y="%d" %s>%s</text>`+"\n", x, c.height, style, html.EscapeString(text))
}

// SVG returns the picture.
func (c *Chart) SVG() []byte {
	const heading = 26
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" font-family="system-ui, sans-serif" font-size="13" fill="#222">
<rect width="100%%" height="100%%" fill="#fff"/>
<text x="%[3]d" y="%[4]d" font-size="16" font-weight="600">Time for a step of 1/60 s, on one thread unless stated</text>
<g transform="translate(0 %[4]d)">
%[5]s</g>
</svg>
`, chartWidth, heading+c.height+margin, margin, heading, &c.body)
}
