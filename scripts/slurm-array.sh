#!/usr/bin/env bash
# Runs "check" or "test-requests ... mass" as a Slurm job array, waits for it, and prints the merged report.
#
#   scripts/slurm-array.sh SHARDS DIR PROGRAM ARGUMENT...
#   scripts/slurm-array.sh 20 run1 ./scenarios test-requests press_button.Definition mass --count 100000000
#
# DIR is a new folder that every node can reach. It gets a copy of PROGRAM, the shards and the jobs' logs.
# CPUS is the number of CPUs, and so of workers, for each shard (default 1). sbatch reads its own
# variables, such as SBATCH_PARTITION and SBATCH_TIMELIMIT. The exit code is that of the merge.
set -euo pipefail

fail() {
	echo "slurm-array: $1" >&2
	exit 2
}

[[ $# -ge 4 && $1 =~ ^[1-9][0-9]*$ ]] || fail "usage: $0 SHARDS DIR PROGRAM ARGUMENT..."
shards=$1 dir=$2 cpus=${CPUS:-1}
program=$(command -v "$3") || fail "there is no program $3"
shift 3
command -v sbatch >/dev/null || fail "sbatch is not on the PATH"
[[ ! -e $dir ]] || fail "$dir exists: name a new folder, so that the shards of two runs do not mix"
mkdir -p "$dir"
dir=$(cd "$dir" && pwd)

# Shards merge only with those of the same binary, so a rebuild must not reach the jobs that are still waiting.
cp "$program" "$dir/"
program=$dir/$(basename "$program")

cat >"$dir/job.sh" <<'JOB'
#!/bin/sh
dir=$1 shards=$2
shift 2
exec "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" >"$dir/shard-$SLURM_ARRAY_TASK_ID.json"
JOB

sbatch --wait --job-name=scenarios --array="1-$shards" --cpus-per-task="$cpus" --output="$dir/shard-%a.log" \
	"$dir/job.sh" "$dir" "$shards" "$program" "$@" --workers "$cpus" >&2 ||
	fail "not every shard ran to its end: see $dir/shard-*.log"

exec "$program" merge "$dir"/shard-*.json
