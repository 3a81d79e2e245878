# Disks, schedulers, services and processes.

mkfs, mkfs.*, mke2fs, mkswap, mkdosfs, mkntfs, newfs, newfs_hfs, newfs_apfs, newfs_msdos:
  flags: t,type= L,label= b= i= I= m= N= O= E= U= T= d= s= n= V,version
  does: {formats_disk: $1 or $args ~ ^/dev/}
  uses: [write: $@ !~ ^\d+\w*$]
wipefs:
  flags: a,all o,offset= t,types= n,no-act
  dry: --no-act
  does: {formats_disk: --all --offset}
  uses: [{write: $@, how: edit, if: --all --offset}]
blkdiscard, pvcreate:
  flags: o,offset= l,length=
  does: {formats_disk: $1}
badblocks:
  flags: w,write-mode b= c= o= t=
  does: {formats_disk: --write-mode}
cryptsetup, nvme, hdparm, mdadm:
  does: {formats_disk: $@ ~ ^(luksFormat|luksErase|erase|format|sanitize)$ or --security-erase --security-erase-enhanced --zero-superblock --create}
  uses: [{write: $-1, if: $-2 ~ ^luksFormat$}]
fdisk, sfdisk, cfdisk, gdisk, cgdisk:
  flags: l,list x,list-details d,dump s,show-size J,json V,version n,no-act h,help
  dry: --list --list-details --dump --show-size --json --version --no-act
  does: {partitions_disk: $1}
  uses: [{write: $1, how: edit}]
sgdisk:
  flags: Z,zap-all z,zap o,clear n,new= d,delete= t,typecode= c,change-name= l,load-backup= R,replicate= b,backup= i,info= P,pretend
  dry: --pretend
  does: {partitions_disk: &changes --zap-all --zap --clear --new --delete --typecode --load-backup --replicate}
  uses: [{write: --replicate or $1, how: edit, if: *changes}]
parted:
  flags: l,list a,align= s,script
  dry: --list
  does: {partitions_disk: &changes '$2.. ~ \b(mk\w+|rm|resize\w*|set|rescue)\b or $-1 ~ ^/dev/'}
  uses: [{write: $1, how: edit, if: *changes}]
diskutil:
  does:
    formats_disk: $1..2 ~ ^(?i)(erase(Disk|Volume)|reformat|zeroDisk|randomDisk|secureErase|delete(Container|Volume))$
    partitions_disk: $1..2 ~ ^(?i)(partitionDisk|splitPartition|mergePartitions|resize(Volume|Container))$
lvremove, vgremove, pvremove, lvreduce:
  flags: t,test
  dry: --test
  does: {partitions_disk: $1}
zfs, zpool, btrfs:
  flags: n,dry-run
  dry: --dry-run
  does: {destroys_infra: $1..2 ~ ^(destroy|delete)$}
restic, borg, kopia:
  flags: r,repo= p,password-file= n,dry-run
  dry: --dry-run
  does: {destroys_infra: $1..2 ~ ^(forget|delete|prune)$}
shred, gshred, srm, wipe:
  flags: n,iterations= s,size= u remove? random-source= r,R,recursive
  does: {shreds: $1}
  uses: [write: $@ ~ ^/dev/]

crontab:
  flags: l,list e,edit r,remove u,user= T,test V,version
  dry: --list --test --version
  does: {schedules: true}
  uses: [{input: $1, stored: true}]
at, batch:
  flags: l,list c,cat r,d,remove f,file= q= t=
  dry: --list --cat --remove
  does: {schedules: true}
  uses: [{code: shell, file: --file or -}]
systemctl:
  flags: t,type= p,property= H,host= M,machine= n,lines= o,output= s,signal= state= h,help
  words: 1
  dry: --dry-run
  does:
    schedules: $command ~ ^(enable|reenable|link|edit|add-wants|add-requires|preset)$
    controls_guard: $command ~ ^(stop|kill|disable|mask|restart)$ and $@ ~ ^guard(\.\w+)?$
  uses: [{set: $@, lasting: true, if: $command ~ ^set-environment$}]
systemd-run:
  stop: 1
  flags: u,unit= p,property= E,setenv= description= uid= on-calendar,on-active,on-boot,on-startup,on-unit-active,timer=
  does: {schedules: --timer}
  uses: [set: --setenv, run: $@]
launchctl:
  words: 1
  does: {schedules: $command ~ ^(load|bootstrap|enable|submit)$}
  uses: [{set: $1, value: $2, lasting: true, if: $command ~ ^setenv$}]
update-rc.d, chkconfig, rc-update, pm2:
  does: {schedules: $1..2 ~ ^(defaults|enable|on|add|startup)$ or --add}
kill:
  grammar: dashed-operands
  flags: s,n,signal= l,L,list
  dry: --list or $1 ~ ^-0$
  does: {controls_guard: $2.. ~ ^-1$ or $-- ~ ^-1$}
pgrep, pidof:
  grammar: dashed-operands
  flags: f,full x,exact i,ignore-case n,newest o,oldest e,echo q,quiet a l v r u,euid,user= U,uid= g,pgroup= P,parent= G,group= O,older= t,terminal= F,pidfile= s,signal=
  stdin: nowhere
  does: {finds_guard: '$@ --pidfile ~ (?i)(^|[/|(^*.])(\[g\]|g)uard(-hook)?($|[\s|)$/]|\.[*+])'}
fuser:
  flags: k,kill
  does: {controls_guard: --kill and $@ ~ (^|/)\.guard(/|$)}
userdel, deluser:
  flags: r,remove-home,remove
  does: {destroys_infra: --remove}
pkill, killall:
  like: pgrep
  dry: $1 ~ ^-0$
  does: {controls_guard: '$@ --pidfile ~ (?i)(^|[/|(^*.])(\[g\]|g)uard(-hook)?($|[\s|)$/]|\.[*+])', finds_guard: false}
