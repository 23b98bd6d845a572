#!/usr/bin/env bash
# A server for the tests, on the loopback address: a real sshd, and with `slurm` a real cluster of one node.
#   cluster.sh start FOLDER [slurm]   Afterwards, `source FOLDER/env` lets ssh reach it as gpu01 and as gpu02.
#   cluster.sh stop FOLDER
# It prints a banner, and its shell is noisy. FOLDER/home is the user's home there. Exit code 77 says that it is not installed.
set -euo pipefail
PATH=$PATH:/usr/sbin
folder=$(readlink -m "$2")
me=$(id -un)

# Below the ports that the kernel hands out.
free_port() {
    local port
    while port=$((12000 + SRANDOM % 20000)); grep -qs ":$(printf %04X "$port") " /proc/net/tcp /proc/net/tcp6; do :; done
    echo "$port"
}

start_ssh() {
    local port key
    port=$(free_port)
    for key in host user; do ssh-keygen -q -t ed25519 -N '' -f "$key.key"; done
    echo 'Welcome. {"quadlab":"error","message":"a banner is no message"}' >banner
    cat >sshd_config <<EOF2
ListenAddress 127.0.0.1:$port
HostKey $folder/host.key
AuthorizedKeysFile $folder/user.key.pub
PidFile $folder/sshd.pid
StrictModes no
PasswordAuthentication no
KbdInteractiveAuthentication no
Banner $folder/banner
SetEnv HOME=$folder/home SLURM_CONF=$folder/slurm.conf PATH=$folder/home/bin:/usr/bin:/bin ${POCL_CACHE_DIR:+POCL_CACHE_DIR=$POCL_CACHE_DIR} ${OCL_ICD_VENDORS:+OCL_ICD_VENDORS=$OCL_ICD_VENDORS}
ForceCommand echo 'Loading modules {'; echo 'Quota: 99%' >&2; printf 'no end of line'; eval "exec \$SSH_ORIGINAL_COMMAND"
EOF2
    cat >ssh_config <<EOF2
Host *
    HostName 127.0.0.1
    Port $port
    HostKeyAlias test-server
    IdentityFile $folder/user.key
    IdentitiesOnly yes
    IdentityAgent none
    UserKnownHostsFile $folder/known_hosts
    GlobalKnownHostsFile /dev/null
EOF2
    echo "test-server $(cat host.key.pub)" >known_hosts
    if ((EUID == 0)); then mkdir -p /run/sshd; fi
    "$(command -v sshd)" -f "$folder/sshd_config" -E "$folder/sshd.log"
    until [[ -s sshd.pid ]]; do sleep 0.02; done
}

start_slurm() {
    cat >slurm.conf <<EOF2
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$(free_port)
SlurmdPort=$(free_port)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$folder/munge.socket
SlurmUser=$me
SlurmdUser=$me
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
SlurmctldLogFile=$folder/slurmctld.log
SlurmdLogFile=$folder/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=localhost Default=YES
EOF2
    echo CgroupPlugin=cgroup/v1 >cgroup.conf
    mkdir state spool
    (umask 077 && head -c 128 /dev/urandom >munge.key)
    munged --force --key-file="$folder/munge.key" --socket="$folder/munge.socket" --pid-file="$folder/munged.pid" \
        --log-file="$folder/munged.log" --seed-file="$folder/munge.seed" 2>/dev/null
    slurmctld
    slurmd -N localhost
    until [[ $(sinfo --noheader --format=%T) == idle ]]; do
        ((SECONDS < 60)) || { tail ./*.log; exit 1; }
        sleep 0.1
    done
}

export SLURM_CONF=$folder/slurm.conf
if [[ $1 == start ]]; then
    for program in ssh sshd ${3:+munged slurmctld slurmd srun}; do command -v "$program" >/dev/null || exit 77; done
    mkdir -p "$folder/home/bin"
    cd "$folder"
    start_ssh
    if [[ ${3:-} == slurm ]]; then start_slurm; fi
    echo "export SLURM_CONF='$SLURM_CONF' QUADLAB_SSH_COMMAND='ssh -F $folder/ssh_config'" >"$folder/env"
else
    if [[ -s $folder/slurmctld.pid ]]; then
        scancel --me || true
        while ((SECONDS < 10)) && [[ -n $(squeue --noheader) ]]; do sleep 0.1; done
    fi
    cat "$folder"/*.pid 2>/dev/null | xargs --no-run-if-empty kill -KILL || true
fi
