package cli

import (
	"bytes"
	"image/png"
	"os"
	"strings"
	"testing"
)

func TestPlot(t *testing.T) {
	t.Chdir(t.TempDir())
	saveText(t, "s.yaml", `
title: A <b>bold</b> run
bounds: {min: [0, 0], max: [4, 4]}
materials: {gas: {radius: 0.05, restitution: 1}}
particles: [{material: gas, count: 200, in: {box: {min: [0, 0], max: [4, 4]}}, speed: 3}]
colliders: [{name: peg, circle: {center: [2, 2], radius: 0.5}}]
zones: [{name: corner, in: {box: {min: [0, 0], max: [1, 1]}}}]`)
	succeed(t, "run s.yaml --steps 30 --plot p.SVG")
	drawing, _ := os.ReadFile("p.SVG")
	for _, want := range []string{"A &lt;b&gt;bold", "200 particles after 30 steps", ">Energy<", ">Pressure<", ">peg<", ">corner<", "Maxwell"} {
		if !bytes.Contains(drawing, []byte(want)) {
			t.Errorf("the plot lacks %q", want)
		}
	}
	saveText(t, "empty.yaml", "title: ''")
	for _, scene := range []string{"s.yaml", "empty.yaml"} {
		succeed(t, "run "+scene+" --steps 0 --plot p.png")
		picture, _ := os.ReadFile("p.png")
		if _, err := png.Decode(bytes.NewReader(picture)); err != nil {
			t.Error(scene, err)
		}
	}
}

func TestABadPlotIsRefusedBeforeSimulating(t *testing.T) {
	t.Chdir(t.TempDir())
	for path, want := range map[string]string{"p.pdf": ".png or .svg", "": ".png or .svg", "absent/p.png": "absent"} {
		result := invoke(t.Context(), "run gas --steps 100000000 --stats s.csv --plot="+path)
		if left, _ := os.ReadDir("."); result.status != 2 || !strings.Contains(result.stderr, want) || len(left) > 0 {
			t.Errorf("--plot=%s: %+v, leaving %v", path, result, left)
		}
	}
}
