package cli

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

// An outcome is what a command line did.
type outcome struct {
	status         int
	stdout, stderr string
}

func invoke(ctx context.Context, line string) outcome {
	var stdout, stderr strings.Builder
	status := execute(ctx, strings.Fields(line), &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

func succeed(t *testing.T, line string) string {
	t.Helper()
	result := invoke(t.Context(), line)
	if result.status != statusDone || result.stderr != "" {
		t.Fatalf("mote %s: %+v", line, result)
	}
	return result.stdout
}

func summaryOf(t *testing.T, stdout string) (fields map[string]any) {
	t.Helper()
	if err := json.Unmarshal([]byte(stdout), &fields); err != nil {
		t.Fatalf("%v in %q", err, stdout)
	}
	return fields
}

func saveText(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// stepsIn returns the first column of a CSV file.
func stepsIn(t *testing.T, name string) (steps []string) {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows[1:] {
		steps = append(steps, row[0])
	}
	return steps
}

func TestSummaryFields(t *testing.T) {
	fields := summaryOf(t, succeed(t, "run cradle --json --threads 2 --kernel go"))
	want := "asleep broken buried collisions dropped emitted hash kernel kinetic_energy particles removed step_seconds steps threads time wall_hits"
	if got := strings.Join(slices.Sorted(maps.Keys(fields)), " "); got != want {
		t.Errorf("the fields are %s", got)
	}
	if hash, _ := fields["hash"].(string); len(hash) != 16 || fields["particles"] != 5.0 || fields["kernel"] != "go" || fields["threads"] != 2.0 {
		t.Errorf("got %v", fields)
	}
}

func TestHowFarARunGoes(t *testing.T) {
	for flags, want := range map[string]float64{
		"--set duration=2": 20, "--set duration=0": 0, "--steps 0": 0, "--steps 010": 10, "--steps 1e2": 100, "--duration 0.26": 3,
	} {
		if got := summaryOf(t, succeed(t, "run bounce --json "+flags))["steps"]; got != want {
			t.Errorf("%s took %v steps; want %v", flags, got, want)
		}
	}
}

func TestRecordedSteps(t *testing.T) {
	t.Chdir(t.TempDir())
	for flags, want := range map[string]string{
		"bounce --steps 7": "7", "bounce --steps 7 --every 3": "0 3 6 7", "bounce --steps 6 --every 3": "0 3 6",
		"bounce --steps 0 --every 3": "0", "brownian --steps 1 --only pollen": "1 1 1",
	} {
		succeed(t, "run --out p.csv "+flags)
		if got := strings.Join(stepsIn(t, "p.csv"), " "); got != want {
			t.Errorf("%s recorded %s; want %s", flags, got, want)
		}
	}
	succeed(t, "run bounce --steps 3 --out p.csv --every 2 --stats s.csv")
	if got := strings.Join(stepsIn(t, "s.csv"), " "); got != "0 1 2 3" {
		t.Errorf("the statistics hold steps %s", got)
	}
}

func TestOutputReadsBackExactly(t *testing.T) {
	t.Chdir(t.TempDir())
	const materials = "materials: {'=a,b': {radius: {min: 0.1, max: 0.2}}, '-c': {kind: spark}}\n"
	saveText(t, "a.yaml", materials+`particles:
- {material: '=a,b', count: 50, in: {circle: {radius: 9}}, speed: 1}
- {material: '-c', count: 50, at: [0, 0], speed: 1}`)
	saveText(t, "b.yaml", materials+"particles: [file: a.csv]")
	first := summaryOf(t, succeed(t, "run a.yaml --steps 0 --json --out a.csv"))
	second := summaryOf(t, succeed(t, "run b.yaml --steps 0 --json --out b.csv"))
	a, _ := os.ReadFile("a.csv")
	b, _ := os.ReadFile("b.csv")
	if first["hash"] != second["hash"] || string(a) != string(b) {
		t.Errorf("%v became %v", first, second)
	}
}

func TestBadInput(t *testing.T) {
	t.Chdir(t.TempDir())
	saveText(t, "bad.yaml", "\"\\e[2J\": 1")
	for line, want := range map[string]string{
		"rnu":                                       "run",
		"run":                                       "takes one scene",
		"run gass":                                  `did you mean "gas"?`,
		"run bad.yaml":                              `bad.yaml:1:1: \x1b[2J: unknown key`,
		"run bounce --fast":                         "unknown flag",
		"run bounce --steps -1":                     "--steps: -1",
		"run bounce --steps 1.5":                    "whole number",
		"run bounce --duration NaN":                 "--duration",
		"run bounce --duration Inf":                 "--duration",
		"run bounce --duration soon":                `--duration: "soon"`,
		"run bounce --steps 1 --duration 1":         "keep one",
		"run bounce --threads -1":                   "--threads: -1",
		"run bounce --kernel sse":                   "--kernel: ",
		"run bounce --kernel neon":                  "--kernel: ",
		"run bounce --set step=0":                   "--set step=0: step: ",
		"run bounce --out p.txt":                    "end it in .csv",
		"run bounce --out p.csv --every 0":          "--every",
		"run bounce --out p.csv --only gas":         `no material named "gas"`,
		"run bounce --out p.csv --stats ./p.csv":    "own file",
		"run bounce --out p.csv --stats none/s.csv": "folder none does not exist",
		"run bounce --out - --json":                 "standard output",
		"check":                                     "at least one scene",
		"scenes craddle":                            `did you mean "cradle"?`,
	} {
		if got := invoke(t.Context(), line); got.status != statusBadInput || got.stdout != "" || !strings.Contains(got.stderr, want) {
			t.Errorf("mote %s: %+v; want %q", line, got, want)
		}
	}
	if entries, _ := os.ReadDir("."); len(entries) != 1 {
		t.Errorf("left behind: %v", entries)
	}
}

func TestDivergingKeepsItsRowsAndEarlierResults(t *testing.T) {
	t.Chdir(t.TempDir())
	saveText(t, "p.csv", "old")
	saveText(t, "s.yaml", `{integrator: euler, forces: [spring: {stiffness: 1e7}],
materials: {a: {kind: spark}}, particles: [{material: a, at: [0, 0]}, {material: a, at: [1, 0]}]}`)
	got := invoke(t.Context(), "run s.yaml --out p.csv --every 1 --stats s.csv --plot s.svg")
	if got.status != statusFailed || !strings.Contains(got.stderr, "particle 1 ") || !strings.Contains(got.stderr, "in step ") {
		t.Errorf("got %+v", got)
	}
	if data, _ := os.ReadFile("p.csv"); string(data) != "old" {
		t.Errorf("the output became %.80q", data)
	}
	steps := stepsIn(t, "s.csv")
	if len(steps) < 3 || !strings.Contains(got.stderr, fmt.Sprintf("in step %d;", len(steps))) || len(stepsIn(t, "p.diverged.csv")) != 2*len(steps) {
		t.Errorf("the statistics hold steps %v, after %+v", steps, got)
	}
	if !strings.HasSuffix(got.stderr, "are in p.diverged.csv and s.csv and s.svg\n") || len(filesUnder(t, ".")) != 6 {
		t.Errorf("got %+v, and the files %v", got, slices.Collect(maps.Keys(filesUnder(t, "."))))
	}
}

func TestCheckReportsEveryScene(t *testing.T) {
	got := invoke(t.Context(), "check none.yaml cradle other.yaml")
	if got.status != statusBadInput || got.stdout != "cradle: ok, 5 particles in 2D\n" || strings.Count(got.stderr, "no such file") != 2 {
		t.Errorf("got %+v", got)
	}
}

func TestAPrintedSceneRunsAsTheBuiltinDoes(t *testing.T) {
	t.Chdir(t.TempDir())
	if list := succeed(t, "scenes"); !strings.Contains("\n"+list, "\nballs ") {
		t.Errorf("the list is %s", list)
	}
	saveText(t, "my.yaml", succeed(t, "scenes balls"))
	if a, b := succeed(t, "run balls --steps 0"), succeed(t, "run my.yaml --steps 0"); a != b {
		t.Errorf("%s\nbecame\n%s", a, b)
	}
	if !json.Valid([]byte(succeed(t, "schema"))) {
		t.Error("the schema is not JSON")
	}
}
