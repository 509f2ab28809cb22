#!/bin/sh
# Runs a sweep as four shards under GNU parallel. Arguments go to parallel: with
# --sshlogin a,b --workdir . the shards run on machines that share this folder.
set -eu
parallel --line-buffer "$@" \
	mote sweep cooling.yaml --vary materials.gas.restitution=0.8,0.9,1 --vary seed=1..4 \
	--stats stats.csv --dir results --threads 1 --shard {}/4 ::: 0 1 2 3
