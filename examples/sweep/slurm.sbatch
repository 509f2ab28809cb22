#!/bin/sh
# Runs a sweep as a Slurm job array. From a folder that the nodes share: sbatch slurm.sbatch
# mote reads its shard from Slurm's variables, so to use more tasks, change --array alone.
#SBATCH --job-name=cooling
#SBATCH --array=0-3
#SBATCH --cpus-per-task=1
#SBATCH --time=00:10:00
#SBATCH --output=cooling-%a.log
exec mote sweep cooling.yaml --vary materials.gas.restitution=0.8,0.9,1 --vary seed=1..4 \
	--stats stats.csv --dir results --threads "$SLURM_CPUS_PER_TASK"
