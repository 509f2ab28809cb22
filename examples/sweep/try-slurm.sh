#!/usr/bin/env bash
# Starts a Slurm cluster of one node in a temporary folder, runs slurm.sbatch on it, compares
# the result with a plain sweep's, and stops the cluster. Run it as root, with mote on PATH
# and Debian's slurm-wlm and munge installed. It uses the ports PORT (26817) and PORT + 1.
set -euo pipefail
examples=$(cd "$(dirname "$0")" && pwd)
port=${PORT:-26817}
node=$(hostname -s)

for program in mote munged mungekey slurmctld slurmd sbatch; do
	command -v "$program" >/dev/null || { echo "$program is not on PATH" >&2 && exit 1; }
done
# Slurm's daemons listen either everywhere or at the address of the host's name.
if [[ $(getent ahostsv4 "$(hostname)") != 127.* ]]; then
	echo "$(hostname) is not a loopback address, so the cluster would be open to the network; not starting it" >&2
	exit 1
fi

work=$(mktemp -d)
daemons=()
finish() {
	local status=$?
	((status == 0)) || tail -n 15 "$work"/*.log >&2 || true
	for daemon in "${daemons[@]}"; do
		kill "$daemon" 2>/dev/null && wait "$daemon" || true
	done
	rm -rf "$work"
}
trap finish EXIT
start() {
	"$@" >"$work/$1.log" 2>&1 &
	daemons=("$!" "${daemons[@]}") # the last to start is the first to stop
}
await() {
	for _ in {1..60}; do
		"$@" && return
		sleep 0.5
	done
	echo "gave up waiting for: $*" >&2
	return 1
}
node_is_idle() { [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]; }

cd "$work"
chmod 755 . # munged wants its socket to be reachable
mkdir state spool
cp "$examples"/{cooling.yaml,slurm.sbatch} .
export SLURM_CONF=$work/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=trial
SlurmctldHost=$node(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=$node NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=ALL Default=YES State=UP
CONF

mungekey --create --keyfile="$work/munge.key"
start munged --foreground --key-file="$work/munge.key" --socket="$work/munge.socket" \
	--pid-file="$work/munged.pid" --seed-file="$work/munged.seed"
await test -S munge.socket
start slurmctld -D
start slurmd -D
await node_is_idle

timeout 120 sbatch --wait slurm.sbatch
grep -h '^shard' cooling-*.log
mv results sharded
SLURM_CPUS_PER_TASK=1 sh slurm.sbatch >plain.log 2>&1
without_timings() { sed -E 's/,[^,]*,$//' "$1/summary.csv"; }
diff <(without_timings sharded) <(without_timings results)
echo "$(sbatch --version): the array's summary.csv matches a plain sweep's"
