package cli

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// offered presses Tab at the end of a line. The last word of the answer is cobra's directive to the shell.
func offered(t *testing.T, line string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if status := execute(t.Context(), strings.Split("__completeNoDesc "+line, " "), &stdout, &stderr); status != statusDone {
		t.Fatalf("%q: status %d: %s", line, status, &stderr)
	}
	return strings.Join(strings.Fields(stdout.String()), " ")
}

func TestCompletion(t *testing.T) {
	t.Chdir(t.TempDir())
	saveText(t, "gale.yaml", "vars: {gap: 1}\nmaterials: {dust: {kind: spark}, 'a b': {kind: spark}, '$(x)': {kind: spark}}\n")
	saveText(t, "gale.txt", "")
	saveText(t, "broken.yaml", "materials: [")
	if err := os.Mkdir("games", 0o777); err != nil {
		t.Fatal(err)
	}
	const files, noFiles, unfinished, extensions, folders = ":0", ":4", ":6", ":8", ":16"
	for line, want := range map[string]string{
		"render gal":                                 "galton gale.yaml " + noFiles,
		"studio gam":                                 files,
		"run gas ":                                   noFiles,
		"check gas hourg":                            "hourglass " + noFiles,
		"scenes hourg":                               "hourglass " + noFiles,
		"run gas --steps ":                           noFiles,
		"run gas --kernel ":                          "auto go avx2 avx512 neon " + noFiles,
		"run gas --plot ":                            "png svg " + extensions,
		"render gas -o ":                             "png gif mp4 " + extensions,
		"sweep gas --dir ":                           folders,
		"maze --method ":                             "dfs bfs " + noFiles,
		"convert a.tmx --y-axis ":                    "up down " + noFiles,
		"run gale.yaml --only ":                      "dust " + noFiles,
		"run gale.yaml --set v":                      "vars. version= view. " + unfinished,
		"run gale.yaml --set vars.":                  "vars.gap= " + unfinished,
		"run gale.yaml --set materials.":             "materials.dust. " + unfinished,
		"run gale.yaml --set materials.dust.rad":     "materials.dust.radius= " + unfinished,
		"run gale.yaml --set materials.new.kind=l":   "materials.new.kind=liquid " + noFiles,
		"run gas --set particles.":                   "particles.0. " + unfinished,
		"run gas --set particles.0.cou":              "particles.0.count= " + unfinished,
		"run gas --set particles.9.in.box.m":         "particles.9.in.box.max= particles.9.in.box.min= " + unfinished,
		"run gas --set bounds.edge=w":                "bounds.edge=wall bounds.edge=wrap " + noFiles,
		"render gas --set view.hide_bounds=t":        "view.hide_bounds=true " + noFiles,
		"sweep gas --vary integrator=euler,r":        "integrator=euler,rk4 " + noFiles,
		"run broken.yaml --set grav":                 "gravity= " + unfinished,
		"run --set grav":                             "gravity= " + unfinished,
		"run gas --set no.such.-1.key..":             unfinished,
		"run gas --set particles.99999999999999999.": unfinished,
	} {
		if got := offered(t, line); got != want {
			t.Errorf("mote %s<Tab> offers %q, want %q", line, got, want)
		}
	}
	if got := offered(t, "run "); !strings.Contains(got, " waterfall ") || !strings.Contains(got, " games/ ") {
		t.Errorf("mote run <Tab> offers %q", got)
	}
}

func TestCompletionScripts(t *testing.T) {
	for _, shell := range newCompletionCommand().ValidArgs {
		if script := succeed(t, "completion "+shell); !strings.Contains(script, "# "+shell+" completion") {
			t.Errorf("the script for %s begins %.80q", shell, script)
		}
	}
	if result := invoke(t.Context(), "completion csh"); result.status != statusBadInput {
		t.Errorf("an unknown shell gives %+v", result)
	}
}

func TestVersion(t *testing.T) {
	if got := succeed(t, "--version"); !regexp.MustCompile(`^mote (\(devel\)|v\d\S+) go1\S+ .*\w+/\w+\n$`).MatchString(got) {
		t.Errorf("got %q", got)
	}
}
