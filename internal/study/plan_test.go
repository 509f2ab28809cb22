package study

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestValues(t *testing.T) {
	for list, want := range map[string]string{
		"-1..1, 7":                     "-1|0|1|7",
		"[0, 1],{min: 1, max: [2, 3]}": "[0, 1]|{min: 1, max: [2, 3]}",
		`"a,\"]",'it''s, ok',it's,b`:   `"a,\"]"|'it''s, ok'|it's|b`,
		"rgb(1,2,3),../a.csv":          "rgb(1,2,3)|../a.csv",
	} {
		if got, err := parseValues(list); strings.Join(got, "|") != want {
			t.Errorf("%s gives %q, %v", list, got, err)
		}
	}
}

func TestBadPlans(t *testing.T) {
	for varied, want := range map[string]string{
		"seed": "PATH=A,B,C", "a=1,": "empty", "a=1..3,2": "twice", "a=3..1": "backward", "a=0.1..0.5": "whole numbers",
		"a=1..9..2": "whole numbers", "a=[1,2": "] is missing", "a=1]": "closes nothing", `a="x`: "never closed",
		"a=1..1000 b=1..1000": "1000000 runs", "a=-9223372036854775808..9223372036854775807": "too large", "a[0]=1 a=2": "varied already",
	} {
		if _, err := NewPlan(strings.Fields(varied)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want %q, got %v", varied, want, err)
		}
	}
}

func TestShardFromEnvironment(t *testing.T) {
	for environment, want := range map[string]string{
		"":                                   "0/1",
		"ID=2 COUNT=4":                       "2/4",
		"ID=4 COUNT=4 MIN=1 MAX=4":           "3/4",
		"ID=15 COUNT=3 MIN=10 MAX=20 STEP=5": "1/3",
		"ID=1 COUNT=3 MIN=1 MAX=7":           "without gaps",
		"ID=0":                               "without gaps",
		"JOB_COMPLETION_INDEX=1":             "auto/N",
	} {
		shard, err := ParseShard("", func(name string) string {
			for pair := range strings.FieldsSeq(environment) {
				if value, ok := strings.CutPrefix(pair, strings.TrimPrefix(name, "SLURM_ARRAY_TASK_")+"="); ok {
					return value
				}
			}
			return ""
		})
		if err == nil && shard.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want %s, got %v, %v", environment, want, shard, err)
		}
	}
}

// FuzzPlan checks that every run gets a folder of its own, even where case does not count.
func FuzzPlan(f *testing.F) {
	f.Add("seed=1..3", "gravity=[0,1],[0, 1],{a: 'b'}")
	f.Add("a=x,X,../x,x.,x_b=y", "b=y,y_b=y,"+strings.Repeat("é", 200))
	f.Fuzz(func(t *testing.T, a, b string) {
		plan, err := NewPlan([]string{a, b})
		if err != nil {
			return
		}
		var names []string
		for run := range min(plan.Runs, 50) {
			name := strings.ToLower(plan.Name(run))
			if slices.Contains(names, name) || !filepath.IsLocal(name) || filepath.Base(name) != name || name[0] == '.' || len(name) > 120 {
				t.Fatalf("run %d is named %q, after %q", run, name, names)
			}
			names = append(names, name)
		}
	})
}

func TestAutomaticShardsCoverAnyArray(t *testing.T) {
	for _, array := range []struct{ first, stride int }{{0, 1}, {1, 1}, {10, 5}} {
		for want := range 4 {
			environment := map[string]int{"ID": array.first + want*array.stride, "COUNT": 4, "MIN": array.first, "MAX": array.first + 3*array.stride, "STEP": array.stride}
			shard, err := ParseShard("auto/4", func(name string) string {
				return fmt.Sprint(environment[strings.TrimPrefix(name, "SLURM_ARRAY_TASK_")])
			})
			if err != nil || shard != (Shard{want, 4}) {
				t.Errorf("%v: got %v, %v", environment, shard, err)
			}
		}
	}
}
