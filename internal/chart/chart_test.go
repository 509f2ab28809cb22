package chart

import (
	"bytes"
	"encoding/xml"
	"image/png"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/plot"
)

func TestAnyNumbersAndTextMakeAValidFile(t *testing.T) {
	page := Page{Title: `<script>&"` + "\x00\n\xff" + strings.Repeat("long ", 1000), Columns: 3, Panels: []Panel{{}}}
	for i, values := range [][]float64{{0}, {5, 5}, {math.NaN(), math.Inf(1), 1}, {-1e299, 1e299}, {1e-320, 2e-320}, {1, 1 + 1e-15}} {
		series := Series{Name: "</text>", Mark: Mark(i), Color: 7 * i}
		for x, y := range values {
			series.Points = append(series.Points, Point{float64(x), y})
		}
		page.Panels = append(page.Panels, Panel{Series: []Series{series}}, Panel{Log: true, Series: []Series{series}})
	}
	var picture, drawing bytes.Buffer
	if err := page.Write(&picture, PNG); err != nil {
		t.Fatal(err)
	}
	if _, err := png.Decode(&picture); err != nil {
		t.Error(err)
	}
	if err := page.Write(&drawing, SVG); err != nil {
		t.Fatal(err)
	}
	if text := drawing.String(); strings.Contains(text, "<script") || strings.Contains(text, "NaN") || !strings.Contains(text, "sans-serif") {
		t.Errorf("the SVG has a script or NaN, or no fallback font:\n%.2000s", text)
	}
	if err := xml.Unmarshal(drawing.Bytes(), new(struct{})); err != nil {
		t.Error(err)
	}
}

func TestTicksAreFewAndDistinct(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		low := random.NormFloat64() * math.Pow(10, 24*random.Float64()-12)
		e := extent{low, low + math.Abs(low)*math.Pow(10, 12*random.Float64()-10)}
		var axis plot.Axis
		setLinear(&axis, e, 0.04)
		ticks, labels := axis.Tick.Marker.Ticks(axis.Min, axis.Max), map[string]bool{}
		for _, tick := range ticks {
			labels[tick.Label] = true
		}
		if axis.Min > e.low || axis.Max < e.high || len(ticks) < 2 || len(ticks) > 8 || len(labels) != len(ticks) {
			t.Fatalf("%v: from %g to %g, with %v", e, axis.Min, axis.Max, ticks)
		}
	}
}
