package cli

import (
	"os"
	"strings"
	"testing"
)

func TestFloodStopsAtCapacityWithOneWarning(t *testing.T) {
	t.Chdir(t.TempDir())
	saveText(t, "flood.yaml", `
capacity: 1000
materials: {a: {kind: spark}}
emitters: [{material: a, rate: 1e12}]
zones: [{name: "pool, deep", in: {circle: {radius: 1}}}]
`)
	result := invoke(t.Context(), "run flood.yaml --steps 60 --json --stats stats.csv")
	fields := summaryOf(t, result.stdout)
	if result.status != statusDone || strings.Count(result.stderr, "warning") != 1 || fields["particles"] != 1000.0 || fields["dropped"] != 1e12-1000 {
		t.Errorf("got %+v", result)
	}
	stats, _ := os.ReadFile("stats.csv")
	if text := string(stats); !strings.Contains(text, `"pool, deep.count","pool, deep.temperature","pool, deep.removed"`) || !strings.HasSuffix(text, ",1000,0,0\n") {
		t.Errorf("the statistics are %s", text)
	}
}
