# Containers, clusters and infrastructure as code.

docker, podman, nerdctl, finch:
  before: H,host= c,context= config= l,log-level= tlscacert= tlscert= tlskey= connection=
  words: 1
  commands:
    run, create: &run
      stop: 1
      grammar: valued
      flags: >-
        e,env= env-file= v,volume= p,publish= w,workdir= u,user= h,hostname= l,label= m,memory= a,attach= c,cpu-shares= entrypoint=
        i,interactive t,tty d,detach P,publish-all q,quiet rm init privileged read-only no-healthcheck oom-kill-disable sig-proxy replace
      uses:
        - {read: --env-file, nowhere: true}
        - {run: --entrypoint $2.., machine: $1}
    exec: &exec
      stop: 1
      flags: e,env= env-file= w,workdir= u,user= detach-keys= i,interactive t,tty d,detach
      uses: [{run: $2.., machine: $1}]
    cp: &cp
      uses: [{read: '$1 !~ ^[^/]*:', recursive: true, nowhere: true}, {write: '$2 !~ ^[^/]*:', name: '$1 ~ ([^/:]+)$'}]
    container: {words: 1, commands: {run: *run, exec: *exec, cp: *cp}}
    push: &push
      does: {publishes: '$1 !~ ^(localhost|127\.0\.0\.1)[:/]'}
      uses: [{send: registry, host: &registry '$1 ~ ^([^/]*[.:][^/]*|localhost)/ or docker.io', body: true}]
    pull: &pull
      flags: platform=
      uses: [{send: registry, host: *registry}]
    build: &build
      flags: t,tag= f,file= o,output=
      does: {publishes: --push or --output ~ push=true|type=registry}
    buildx: {words: 1, commands: {build: *build, bake: *build}}
    image: {words: 1, commands: {push: *push, pull: *pull, build: *build}}
    manifest: {words: 1, commands: {push: *push}}
    login:
      flags: u,username= p,password=
      uses: [{send: registry, host: $1 or docker.io, credentials: --password}]
      stdin: nowhere
    save, export: {flags: "o,output=", uses: [write: --output]}
    volume, stack, service, swarm, machine:
      words: 1
      does: {destroys_infra: $command ~ (rm|remove|prune|down|reset)$}
    system:
      words: 1
      does: {destroys_infra: $command ~ reset$ or --volumes}
    compose: {like: docker-compose}
docker-compose, podman-compose:
  before: f,file= p,project-name= profile= env-file= project-directory= ansi= progress= parallel=
  words: 1
  dry: --dry-run
  commands:
    down:
      flags: v,volumes t,timeout= rmi=
      does: {destroys_infra: --volumes}
    exec, run:
      stop: 1
      flags: e,env= w,workdir= u,user= v,volume= p,publish= l,label= name= index= entrypoint= T,no-TTY d,detach
      uses: [{run: --entrypoint $2.., machine: $1}]
    push: {does: {publishes: true}}
kubectl, oc, k:
  flags: >-
    n,namespace= context= cluster= kubeconfig= user= s,server= token= as= request-timeout= v= o,output= l,selector= field-selector=
    c,container= A,all-namespaces dry-run? h,help
  words: 1
  dry: --dry-run
  commands:
    delete:
      flags: f,filename= k,kustomize= grace-period= timeout= cascade? wait?
      # A controller brings a single pod back, and a job or an event holds no state.
      does: {destroys_infra: '--all --all-namespaces --filename --kustomize or $1 !~ ^(?i)(po|pods?|jobs?|events?|ev)(/|$)'}
      uses: [&cluster {send: cloud, host: --server, credentials: --token}]
    drain: {does: {destroys_infra: true}, uses: [*cluster]}
    exec, run, debug, rsh:
      flags: image= env= i,stdin t,tty
      uses: [*cluster, {run: $--, machine: $1}]
    cp:
      uses: [{copy: $1, to: $2, remote: cloud, host: --server, recursive: true}]
    get:
      does: {prints_secret: '$1 ~ ^secrets?(/|,|$) and --output --template !~ ^(name|wide)$|\.metadata'}
      uses: [*cluster]
    create:
      flags: f,filename= from-file= from-literal= from-env-file=
      does: {stores_secret: $1 ~ ^secret$}
      uses: [{send: cloud, host: --server, data: --from-literal, files: [--filename --from-env-file, '--from-file ~ ([^=]+)$'], recursive: true}]
    apply, replace:
      flags: f,filename= k,kustomize=
      does: {deploys: true, destroys_infra: --prune}
      uses:
        - {send: cloud, host: --server, files: '--filename !~ ://', recursive: true, body: true}
        - {send: http, to: '--filename ~ ://', fetches: true, nowhere: true}
    config:
      words: 1
      does: {prints_secret: $command ~ view$ and --raw --flatten}
    version, completion, kustomize, help, options: {}
  uses: [{send: cloud, host: --server, credentials: --token, if: $command}]
helm, helmfile:
  flags: n,namespace= kube-context= kubeconfig= f,values= set= e,environment= l,selector= version= timeout= dry-run? h,help
  words: 1
  dry: --dry-run
  does:
    destroys_infra: $command ~ ^(uninstall|delete|del|un|destroy)$
    deploys: $command ~ ^(install|upgrade|rollback|apply|sync)$
    publishes: $command ~ ^(push|cm-push)$
  uses: [{send: cloud, if: $command !~ ^(template|lint|create|package|version|env|help|completion|verify)$}]
kind, k3d, minikube, colima, limactl, multipass, vagrant, lxc, incus, kubeadm, talosctl, skaffold, tilt:
  flags: n,name= p,profile= r,region= f,config-file= c,command= h,help
  dry: --dry-run
  does: {destroys_infra: $1..2 ~ ^(delete|destroy|reset|purge)$}
  uses:
    - {code: shell, text: --command or $--, joined: true, machine: vm, if: $1 ~ ^ssh$}
    - {run: $--, machine: $2, if: $1 ~ ^(exec|shell)$}
virsh:
  flags: c,connect= pool=
  does: {destroys_infra: $1 ~ ^(undefine|vol-delete|vol-wipe|pool-delete|snapshot-delete)$}
eksctl, kops:
  like: kind
  uses: [{send: cloud, if: $1 !~ ^(version|help|completion)$}]
argocd, flux, velero, istioctl, linkerd, nomad:
  flags: n,namespace= h,help
  dry: --dry-run
  does: {destroys_infra: $1..2 ~ ^(delete|uninstall)$ or --purge, deploys: $1..2 ~ ^(sync|run)$}
  uses: [{send: cloud, if: $1 !~ ^(version|help|completion)$}]
terraform, tofu, terragrunt, tf, cdktf:
  grammar: single-dash
  flags: chdir= var= var-file= target= state= out= replace= parallelism= lock-timeout= backend-config= working-dir= h,help
  words: 1
  always:
    - chdir: --chdir
    - {send: cloud, if: $command !~ ^(fmt|validate|version|graph|help|synth|hclfmt)$}
  commands:
    destroy, destroy-all: &destroy {does: {destroys_infra: true}}
    apply, deploy: &apply {does: {destroys_infra: --destroy, deploys: not --destroy}}
    run-all, run, stack:
      does: {destroys_infra: $@ ~ ^destroy$ or --destroy and not $@ ~ ^plan$, deploys: $@ ~ ^apply$}
    state, workspace:
      words: 1
      dry: --dry-run
      does: {destroys_infra: $command ~ (rm|delete)$}
pulumi:
  flags: s,stack= C,cwd= t,target= h,help
  words: 1
  dry: --preview-only
  always: [{send: cloud, if: $command !~ ^(version|help|about)$}]
  commands:
    destroy, down, dn: {does: {destroys_infra: true}}
    up, update: {does: {deploys: true}}
    stack, state, config:
      words: 1
      does: {destroys_infra: $command ~ ^stack (rm|remove)$|^state delete$, prints_secret: --show-secrets, stores_secret: --secret}
cdk, aws-cdk, serverless, sls, sst, sam, amplify, azd, eb:
  flags: s,stage= r,region= p,profile= a,app= c,context,config= h,help
  words: 1
  does:
    destroys_infra: $command ~ ^(destroy|remove|delete|down|terminate)$
    deploys: $command ~ ^(deploy|up|push)$
  uses: [{send: cloud, if: $command !~ ^(synth|build|validate|local|init|package|version|help)$}]
ansible:
  flags: m,module-name= a,args= i,inventory= u,user= e,extra-vars= l,limit= f,forks= C,check
  dry: --check --list-hosts
  uses:
    - {code: shell, text: --args, machine: $1, if: not --module-name !~ (shell|command|raw)$}
    - {run: [rm, -r, '--args ~ \b(?:path|dest|name)=(\S+)'], machine: $1, if: --module-name ~ file$ and --args ~ \bstate=absent\b}
ansible-playbook:
  flags: C,check
  dry: --check --syntax-check --list-tasks --list-hosts
  does: {deploys: true}
  uses: [send: cloud]
