package contender

import (
	"context"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
)

// chosenLAMMPS holds the program that was faster, for each contender that has tried both.
var chosenLAMMPS sync.Map

// fasterLAMMPS returns the lmp on the path, or conda-forge's among the peers if that is there and does better in a trial.
func fasterLAMMPS(env Env, c Contender, trial func(program string) (Result, error)) (string, error) {
	const onPath, trials = "lmp", 2
	fromConda, err := filepath.Abs(filepath.Join(env.Dir, "conda/bin/lmp"))
	if err != nil {
		return "", err
	}
	if _, err := exec.LookPath(fromConda); err != nil {
		return onPath, nil //nolint:nilerr // It is optional.
	}
	if chosen, ok := chosenLAMMPS.Load(c); ok {
		return chosen.(string), nil
	}
	chosen, least := onPath, math.Inf(1)
	for range trials {
		for _, program := range []string{onPath, fromConda} {
			result, err := trial(program)
			if err != nil {
				return "", err
			}
			if result.Mean < least {
				chosen, least = program, result.Mean
			}
		}
	}
	chosenLAMMPS.Store(c, chosen)
	return chosen, nil
}

func lammpsCommand(ctx context.Context, program string, arguments ...string) *exec.Cmd {
	// stdbuf makes it answer each command at once. Debian's version has no flag for that.
	command := exec.CommandContext(ctx, "stdbuf", append([]string{"-oL", program, "-log", "none", "-nocite"}, arguments...)...)
	// One process on one thread, for which Open MPI needs neither its daemon nor a network.
	command.Env = append(os.Environ(), "OMP_NUM_THREADS=1", "OMPI_MCA_ess_singleton_isolated=1", "OMPI_MCA_pml=ob1", "OMPI_MCA_btl=self")
	return command
}
