package ebitenmote_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestAGameLinksNoSoftwareRenderer(t *testing.T) {
	const mote = "github.com/mote-engine/mote"
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", "{{.ImportPath}} {{join .Imports \" \"}}", ".", mote+"/scene").Output()
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(string(out), mote+"/internal/draw ") {
		t.Fatalf("the list lacks package draw:\n%s", out)
	}
	for line := range strings.Lines(string(out)) {
		words := strings.Fields(line)
		for _, unwanted := range []string{mote + "/render", mote + "/internal/draw/software", mote + "/internal/encode", "os/exec"} {
			// Ebitengine imports os/exec for reasons of its own.
			if strings.HasPrefix(words[0], mote) && slices.Contains(words[1:], unwanted) {
				t.Errorf("%s imports %s", words[0], unwanted)
			}
		}
	}
}
