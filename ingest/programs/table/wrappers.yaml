# Programs that run another program.

sudo:
  grammar: assignments abbreviations
  stop: 1
  flags: >-
    u,user= g,group= h,host= p,prompt= C,close-from= D,chdir= R,chroot= r,role= t,type= T,command-timeout= U,other-user=
    E preserve-env? H,set-home i,login s,shell e,edit l,list v,validate n,non-interactive S,stdin b,background
  dry: --list --validate
  uses:
    - chdir: --chdir
    - set: --env
    - {run: $@, if: not --edit}
    - {write: $@, how: edit, if: --edit}
    - {code: shell, file: "-", if: --shell --login and not $1}
doas, pkexec, run0:
  stop: 1
  flags: u,user= C=
  uses: [run: $@]
su, runuser:
  flags: c,session-command,command= s,shell= g,group= G,supp-group= u,user= l,login
  uses: [{code: shell, text: --command}, {run: $@, if: --user}, {code: shell, file: "-", if: not --command --user}]
gosu, su-exec, chroot, taskset, chrt, setarch, faketime:
  stop: 1
  uses: [run: $2..]
env, genv:
  grammar: assignments abbreviations
  stop: 1
  flags: i,ignore-environment u,unset= C,chdir= S,split-string=! 0,null P= a,argv0=
  uses:
    - chdir: --chdir
    - set: --env
    - {run: $@ !~ ^-$, if: not --split-string}
    - {code: shell, text: --split-string $@, joined: true, if: --split-string}
    - {print_env: [], if: not $1 --split-string --ignore-environment}
printenv:
  uses: [print_env: $@]
cross-env:
  grammar: assignments
  stop: 1
  uses: [set: --env, run: $@]
nohup, setsid, unbuffer, chronic, busybox, toybox, torsocks, proxychains, proxychains4, fakeroot, eatmydata, valgrind, rlwrap, winpty, xcrun, tini, dumb-init, dbus-run-session, corepack, rtk, c8, nyc, sfw:
  stop: 1
  uses: [run: $@]
time, gtime:
  stop: 1
  flags: f,format= o,output= a,append
  uses: [run: $@, {write: --output, append: --append}]
timeout, gtimeout:
  grammar: abbreviations
  stop: 1
  flags: k,kill-after= s,signal= foreground preserve-status v,verbose
  uses: [run: $2..]
nice, ionice:
  stop: 1
  flags: NUM,n,adjustment= c,class=
  uses: [run: $@]
stdbuf, gstdbuf:
  stop: 1
  flags: i,input= o,output= e,error=
  uses: [run: $@]
caffeinate:
  stop: 1
  flags: t= w=
  uses: [run: $@]
arch:
  grammar: single-dash
  stop: 1
  flags: arch= e= d=
  uses: [run: $@]
strace, ltrace, dtruss:
  stop: 1
  flags: e= o,output= p= s= u= E= P= a= I= b=
  uses: [run: $@, write: --output]
gdb:
  grammar: single-dash
  flags: ex,eval-command= x,command= p,pid=
  uses: [{code: shell, text: '--eval-command ~ ^(?:shell\s|!)(.+)'}]
unshare, nsenter, setpriv, prlimit, firejail, systemd-inhibit:
  stop: 1
  flags: t,target= S,setuid= G,setgid= R,root= w,wd= map-user= map-group=
  uses: [run: $@]
sandbox-exec:
  stop: 1
  flags: f= n= p= D=
  uses: [run: $@]
xvfb-run:
  stop: 1
  flags: s,server-args= n,server-num= e,error-file= f,auth-file= w,wait=
  uses: [run: $@]
sshpass:
  stop: 1
  flags: p= f= d= P=
  uses: [run: $@]
flock:
  stop: 2
  flags: c,command= w,wait,timeout= E,conflict-exit-code=
  uses: [run: $2.., {code: shell, text: --command}]
watch, viddy:
  stop: 1
  flags: n,interval= d,differences? x,exec q,equexit=
  uses: [{code: shell, text: $@, joined: true, if: not --exec}, {run: $@, if: --exec}]
watchexec, entr:
  stop: 1
  flags: e,exts= w,watch= i,ignore= f,filter= shell=
  uses: [{code: shell, text: $@, joined: true}]
script:
  stop: 2
  flags: c,command= t,timing? T,log-timing=
  uses: [{code: shell, text: --command}, run: $2.., write: $1]
hyperfine:
  grammar: valued
  flags: p,prepare= s,setup= c,cleanup= w,warmup= r,runs= m,min-runs= M,max-runs= n,command-name= S,shell= i,ignore-failure show-output
  uses: [{code: shell, text: --setup --prepare $@ --cleanup}]
concurrently:
  flags: n,names= c,prefix-colors= p,prefix= s,success= m,max-processes=
  uses: [{code: shell, text: $@ !~ ^\w+:}, {task: npm, names: '$@ ~ ^(?:npm|pnpm|yarn|bun):(\S+)', if: '$@ ~ ^(?:npm|pnpm|yarn|bun):'}]
nodemon:
  flags: x,exec= w,watch= e,ext= i,ignore= d,delay=
  uses: [{code: shell, text: --exec $@, joined: true, if: --exec}, {code: node, file: $1, args: $2.., if: not --exec}]
tmux:
  before: L,socket-name= S,socket-path= f= c,command=
  words: 1
  commands:
    new-session, new, new-window, neww, split-window, splitw, respawn-pane, respawnp, run-shell, run, display-popup, popup:
      stop: 1
      flags: s= n= t= c,start-directory= e,env= x= y= l= p= F=
      uses: [chdir: --start-directory, set: --env, {code: shell, text: $@, joined: true}]
    set-environment, setenv: {flags: t=, uses: [{set: $1, value: $2, lasting: true, if: $2}]}
    # Keys may be typed into any program, so only a line that ends with Enter counts.
    send-keys, send:
      stop: 1
      flags: t= N=
      uses: [{code: shell, text: '$1..-2 !~ ^(?:C-.|Enter|Escape)$', joined: true, keys: true, if: '$-1 ~ ^(?:Enter|C-m|KPEnter)$'}]
  uses: [{code: shell, text: --command}]
expect:
  flags: c,command= f,file=
  uses: [{code: shell, text: '--command ~ \bspawn\s+(?:-\w+\s+)*([^;\n]+)'}]
screen:
  stop: 1
  flags: S= c= t= p= T= X= -ls -list -wipe r? x? -Logfile=
  uses: [{run: $@, if: not --X --r --x --ls --list --wipe}]
dotenv, dotenv-cli, env-cmd, godotenv:
  stop: 1
  flags: e,f,file= v,env= c? p,print=
  commands:
    run: {stop: 1, uses: [{read: --file or .env, nowhere: true}, run: $@]}
    list, get: {uses: [read: --file or .env]}
    set, unset: {uses: [{write: --file or .env, how: edit}]}
  uses: [{read: --file or .env, nowhere: not --print}, set: --env, run: $@]
dotenvx:
  flags: f,env-file= e,env=
  words: 1
  commands:
    run: {stop: 1, uses: [{read: --env-file or .env, nowhere: true}, set: --env, run: $@]}
    get: {uses: [read: --env-file or .env]}
    set, encrypt, decrypt: {uses: [{write: --env-file or .env, how: edit}]}
direnv:
  words: 1
  commands:
    exec: {stop: 1, uses: [run: $2..]}
mise, rtx:
  flags: C,cd= E,env= j,jobs=
  words: 1
  always: [chdir: --cd]
  commands:
    exec, x: {flags: "c,command=", uses: [run: $--, {code: shell, text: --command}]}
asdf, rbenv, pyenv, nodenv, fnm, volta, devbox, pixi, hatch, conda, mamba, micromamba:
  words: 1
  commands:
    exec, run:
      stop: 1
      flags: n,name= p,prefix= e,environment= cwd= using= node=
      uses: [chdir: --cwd, run: $@]
    publish, upload:
      does: {publishes: not --dry-run}
nix-shell:
  flags: run,command= A,attr= I=
  uses: [{code: shell, text: --command}]
nix:
  words: 1
  commands:
    develop, shell: {flags: "c,command=!", uses: [{run: --command $--, if: --command}]}
