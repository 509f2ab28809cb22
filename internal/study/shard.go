package study

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// A Shard is every Count-th run, from Index on. Dealing runs in turn spreads the slow ones.
type Shard struct{ Index, Count int }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

const (
	slurmIndex      = "SLURM_ARRAY_TASK_ID"
	kubernetesIndex = "JOB_COMPLETION_INDEX"
)

// ParseShard reads I/N, or auto/N to take I from a scheduler's variables. Empty text leaves both to the scheduler, if there is one.
func ParseShard(text string, getenv func(string) string) (Shard, error) {
	switch {
	case text != "":
	case getenv(slurmIndex) != "":
		return slurmShard(getenv)
	case getenv(kubernetesIndex) != "":
		return Shard{}, fmt.Errorf("%s is set, but Kubernetes does not say how many pods there are; add --shard auto/N, with N the Job's completions", kubernetesIndex)
	default:
		return Shard{0, 1}, nil
	}
	index, count, _ := strings.Cut(text, "/")
	n, errCount := strconv.Atoi(count)
	if index == "auto" {
		// An array of N tasks does every shard, however it is numbered. A smaller one repeats the tasks that it names.
		if array, err := slurmShard(getenv); err == nil && array.Count == n && getenv(slurmIndex) != "" {
			return array, nil
		}
		index = cmp.Or(getenv(slurmIndex), getenv(kubernetesIndex))
		if index == "" {
			return Shard{}, fmt.Errorf("--shard %.40s: neither %s nor %s is set; give the index, as in 0/4", text, slurmIndex, kubernetesIndex)
		}
	}
	i, errIndex := strconv.Atoi(index)
	switch {
	case errIndex != nil || errCount != nil || n < 1 || n > MaxRuns:
		return Shard{}, fmt.Errorf("--shard: %.40q is not I/N with N from 1 to %d; the first of four shards is 0/4", text, MaxRuns)
	case i < 0 || i >= n:
		return Shard{}, fmt.Errorf("--shard %s: there is no shard %d; they count from 0 to %d", text, i, n-1)
	}
	return Shard{i, n}, nil
}

// slurmShard returns a task's place in its array, which may start anywhere and have any stride, but no gaps.
func slurmShard(getenv func(string) string) (Shard, error) {
	readable := true
	number := func(name string, fallback int) int {
		value, err := strconv.Atoi(cmp.Or(getenv("SLURM_ARRAY_TASK_"+name), strconv.Itoa(fallback)))
		readable = readable && err == nil && value >= 0 && value < 1<<30
		return value
	}
	id := number("ID", 0)
	count := number("COUNT", 0)
	first := number("MIN", 0)
	stride := max(number("STEP", 1), 1)
	last := number("MAX", first+max(count-1, 0)*stride)
	if !readable || count > MaxRuns || id < first || id > last || (id-first)%stride != 0 || (last-first)/stride+1 != count {
		return Shard{}, fmt.Errorf("%s is %.20q, but the other SLURM_ARRAY_TASK_ variables do not describe an array without gaps; "+
			"submit one such as --array=0-7, or add --shard auto/N", slurmIndex, getenv(slurmIndex))
	}
	return Shard{(id - first) / stride, count}, nil
}
