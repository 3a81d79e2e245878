# The command lines of clouds and hosting services. Most are judged by their nouns and verbs.

aws, awscli, awslocal:
  grammar: valued
  flags: >-
    endpoint-url= debug dry-run,dryrun force recursive delete quiet only-show-errors human-readable summarize follow-symlinks
    with-decryption skip-final-snapshot force-delete-without-recovery overwrite version
  words: 2
  dry: --dryrun --generate-cli-skeleton or $command $-1 ~ \bhelp$
  does:
    destroys_infra: >-
      $command ~ ^\S+ (terminate-|purge-queue|schedule-key-deletion|close-account|batch-delete-image|delete-objects$|
      delete-(\S+-)?(bucket|cluster|instance|table|database|stack|stack-set|volume|snapshot|repository|function|file-system|
      domain|vpc|hosted-zone|distribution|queue|topic|stream|secret|user-pool|service|nodegroup|replication-group|environment|
      application|app|load-balancer|scaling-group|log-group|vault|recovery-point|rest-api|api|user|role|namespace|workgroup|organization)$)
      and not $command ~ delete-(tags|message)
    prints_secret: >-
      $command ~ ^(secretsmanager (batch-)?get-secret-value|configure export-credentials|sts (get-session-token|assume-role)|iam create-access-key)$
      or --with-decryption or $1 ~ ^aws_(secret_access_key|session_token)$ and not $command ~ ^configure set$
    stores_secret: $command ~ ^secretsmanager (create-secret|put-secret-value|update-secret)$ or --type ~ ^SecureString$
    deploys: $command ~ ^(cloudformation (deploy|(create|update)-stack)|lambda update-function-code|ecs update-service|deploy create-deployment)$
    publishes: $command ~ ^codeartifact publish-package-version$
  commands:
    s3:
      words: 1
      commands:
        cp, mv:
          excludes: --exclude
          uses:
            - {copy: $1, to: $2, remote: cloud, host: s3.amazonaws.com, recursive: --recursive, if: not --endpoint-url}
            - {copy: $1, to: $2, remote: http, host: --endpoint-url, recursive: --recursive, if: --endpoint-url}
        sync:
          excludes: --exclude
          uses:
            - {copy: $1, to: $2, remote: cloud, host: s3.amazonaws.com, recursive: true, onto: true, mirror: --delete, if: not --endpoint-url}
            - {copy: $1, to: $2, remote: http, host: --endpoint-url, recursive: true, onto: true, mirror: --delete, if: --endpoint-url}
      does: {destroys_infra: $command ~ rb$ or --recursive and $command ~ (rb|rm)$}
      uses: [{send: cloud, host: --endpoint-url or s3.amazonaws.com}]
  uses:
    - send: cloud
      if: $command !~ ^configure and not --endpoint-url
      host: amazonaws.com
      data: &data '--secret-string --value --message --message-body --payload --item !~ ^fileb?://'
      files: &files ['$args ~ ^(?:--[\w-]+=)?fileb?://(.+)', '--body --template-file !~ ://']
      bcc: --bcc
    - {send: http, to: --endpoint-url, data: *data, files: *files}
    - {code: shell, text: '--parameters ~ commands?"?[=:]\s*\[?\s*(?:"((?:[^"\\]|\\.)*)"|([^\]]+))', machine: --instance-ids or ssm, if: $command ~ ^ssm (send-command|start-session)$}
    - {write: ~/.aws/credentials, how: edit, if: $command ~ ^configure (set|import)$}
gcloud:
  grammar: valued
  flags: q,quiet async r,R,recursive delete-unmatched-destination-objects dry-run tunnel-through-iap internal-ip h,help version
  words: 6
  until: >-
    ^(create|delete|describe|list|update|deploy|add|remove|set|unset|get|start|stop|reset|submit|ssh|scp|cp|mv|rm|ls|cat|rsync|access|destroy|login|connect|call|execute|import|export|read|tail|patch|enable|disable|(print|get|set|add|remove)-.*)$
  dry: --dry-run
  does:
    destroys_infra: >-
      $command ~ \b(projects|instances|clusters|node-pools|databases|buckets|disks|snapshots|backups|repositories|services|functions|
      secrets|topics|subscriptions|networks|managed-zones|deployments|managed|tables|environments|folders|service-accounts) delete$|
      versions destroy$|storage rm$ and --recursive or $command !~ storage rm$ or $@ ~ \*
    prints_secret: $command ~ (versions access|print-(access|identity)-token)$ and not --out-file
    stores_secret: $command ~ secrets (create|versions add)$
    deploys: $command ~ deploy$
  uses:
    - {copy: $1..-2, to: $-1, remote: cloud, host: storage.googleapis.com, recursive: --recursive, mirror: --delete-unmatched-destination-objects, if: $command ~ (storage (cp|mv|rsync)|scp)$}
    - {send: cloud, host: googleapis.com, files: --data-file, if: $command !~ (storage (cp|mv|rsync)|scp)$|^(config|help|version|info)}
    - {code: shell, text: --command or $--, joined: true, machine: $1, if: $command ~ ssh$}
gsutil:
  before: h= o= u= i=
  flags: r,R,recursive
  words: 1
  commands:
    cp, mv: {flags: "a= z= s= L=", uses: [{copy: $1..-2, to: $-1, remote: cloud, host: storage.googleapis.com, recursive: --recursive}]}
    rsync:
      flags: d,delete n,dry-run x=
      dry: --dry-run
      uses: [{copy: $1, to: $2, remote: cloud, host: storage.googleapis.com, recursive: true, onto: true, mirror: --delete}]
  does: {destroys_infra: $command ~ ^(rb|rm)$ and $command ~ rb or --recursive or $@ ~ \*}
  uses: [{send: cloud, host: storage.googleapis.com, if: $command}]
bq:
  flags: project_id= location= format= dataset_id=
  words: 1
  dry: --dry_run
  does: {destroys_infra: $command ~ ^(rm|truncate)$}
  uses: [{send: cloud, host: bigquery.googleapis.com, if: $command}, {code: sql, text: $@, joined: true, if: $command ~ ^query$}]
az:
  grammar: valued
  flags: n,name= g,resource-group= o,output= l,location= f,file= s,source= d,destination= c= y,yes debug verbose dryrun,dry-run what-if h,help
  words: 6
  dry: --dry-run --what-if
  does:
    destroys_infra: >-
      $command ~ \b(group|vm|vmss|aks|nodepool|account|container|share|server|flexible-server|db|database|cosmosdb|redis|acr|repository|
      disk|snapshot|keyvault|secret|webapp|functionapp|containerapp|staticwebapp|vnet|zone|namespace|resource|repos|project|plan) (delete|purge)$|delete-batch$
      and not $command ~ ^(ad|deployment)\s
    prints_secret: $command ~ (secret show|get-access-token|keys list|show-connection-string|credential show|create-for-rbac)$
    stores_secret: $command ~ secret set$
    deploys: $command ~ (deploy|webapp up|^deployment \w+ create)$
  uses:
    - {send: cloud, host: management.azure.com, data: --value --settings, files: --file --source, recursive: true, if: $command ~ (upload|upload-batch|set)$}
    - {send: cloud, host: management.azure.com, if: $command !~ (upload|upload-batch|set|version)$}
s3cmd, s5cmd, mc:
  flags: r,recursive n,dry-run
  words: 1
  dry: --dry-run
  does: {destroys_infra: $command ~ ^(rb|rm|del)$ and $command ~ rb or --recursive or $@ ~ \*}
  uses: [{copy: $1..-2, to: $-1, remote: cloud, host: [], recursive: --recursive or $command ~ sync, mirror: --delete --delete-removed, if: $command ~ ^(put|get|cp|mv|sync)$}]
doctl, hcloud, linode-cli, scw, vultr-cli, civo, oci, ibmcloud, openstack, exo:
  flags: t,access-token= o,output= context= h,help
  words: 4
  until: ^(create|delete|del|rm|remove|destroy|terminate|list|ls|get|describe|show|update)$
  does:
    destroys_infra: >-
      $command ~ \b(droplet|server|linode|instance|cluster|kubernetes|database|db|volume|bucket|app|registry|repository|snapshot|
      domain|project|stack)s? (delete|del|rm|remove|destroy|terminate)$
  uses: [{send: cloud, if: $command !~ ^(version|help|completion)}]
heroku:
  flags: a,app= r,remote= c,confirm= h,help
  words: 1
  commands:
    run: {stop: 1, uses: [{code: shell, text: $@, joined: true, machine: --app or heroku}]}
    pg:psql, psql: {flags: "c,command= f,file=", uses: [{code: sql, text: --command, file: --file}, {code: sql, file: "-", if: not --command --file}]}
  does:
    destroys_infra: $command ~ ^(destroy|(apps|addons|pipelines|spaces):(destroy|delete)|addons:remove|pg:reset|pg:backups:(restore|delete))$
    prints_secret: $command ~ ^(config|config:get|auth:token|pg:credentials:url)$
    deploys: $command ~ ^container:release$
  uses: [{send: cloud, host: api.heroku.com, data: $@ ~ =, if: $command}]
fly, flyctl:
  flags: a,app= c,config= r,region= o,org= t,access-token= C,command= h,help
  words: 2
  until: ^(destroy|deploy|launch|status|logs)$
  does:
    destroys_infra: $command ~ ^(destroy|(apps?|volumes?|vol|machines?|m|postgres|pg|mpg|redis|storage|orgs) (destroy|delete|remove|rm))$
    prints_secret: $command ~ ^(auth token|tokens create)$
    stores_secret: $command ~ ^secrets (set|import)$
    deploys: $command ~ ^(deploy|launch)$
  uses:
    - {send: cloud, host: api.fly.io, data: $@ ~ =, stdin: $command ~ import$, if: $command}
    - {code: shell, text: --command, machine: --app or fly}
vercel, vc:
  flags: t,token= S,scope= cwd= e,env= A,local-config= h,help v,version
  words: 2
  until: ^(rm|remove|deploy|dev|build|ls|list|logs|inspect|pull|link|promote|rollback)$
  dry: --version
  does:
    destroys_infra: $command ~ ^((projects?|domains?|teams?) )?(rm|remove)$
    stores_secret: --sensitive
    deploys: not $command !~ ^(deploy|promote)$
  uses:
    - {send: cloud, host: api.vercel.com, credentials: --token, stdin: $command ~ ^env, if: not $command ~ ^(dev|build)$}
    - {write: $1 or .env.local, if: $command ~ ^env pull$}
netlify, ntl, netlify-cli:
  flags: a,auth= s,site= d,dir= h,help
  words: 1
  does:
    destroys_infra: $command ~ ^sites:delete$
    stores_secret: --secret
    prints_secret: $command ~ ^env:get$
    deploys: $command ~ ^deploy$
  uses:
    - {send: cloud, host: api.netlify.com, credentials: --auth, data: $2, if: $command !~ ^(dev|build|env:import)$}
    - {send: cloud, host: api.netlify.com, files: $1, if: $command ~ ^env:import$}
wrangler:
  flags: c,config= e,env= name= command= f,file= namespace-id= binding= h,help
  words: 3
  until: ^(delete|deploy|publish|dev|tail|create|list|execute|put|get|bulk|info|apply|login|whoami|types)$
  dry: --dry-run
  does:
    destroys_infra: $command ~ ^((d1|r2 bucket|kv.namespace|queues|pages project|vectorize|hyperdrive) )?delete$ and not --local
    stores_secret: $command ~ secret.(put|bulk)$
    deploys: $command ~ (deploy|publish)$
  uses:
    - {send: cloud, host: api.cloudflare.com, files: --file, stdin: $command ~ secret, if: $command !~ ^(dev|types)$ and not --local}
    - {code: sql, text: --command, file: --file, if: $command ~ ^d1 execute$}
firebase, firebase-tools:
  flags: P,project= token= only= r,recursive data-file= h,help
  words: 1
  dry: --dry-run
  does:
    destroys_infra: >-
      $command ~ ^(firestore:(databases:)?delete|database:remove|functions:delete|hosting:(disable|sites:delete))$
      and --recursive --all-collections or $command !~ ^firestore:delete$
    prints_secret: $command ~ ^functions:secrets:access$
    stores_secret: $command ~ ^functions:secrets:set$
    deploys: $command ~ ^deploy$
  uses: [{send: cloud, host: googleapis.com, if: $command !~ ^(emulators:|serve$|help$)}]
railway, render, koyeb, modal, kamal, dokku:
  flags: s,service= e,environment= h,help
  commands:
    run: {stop: 1, uses: [run: $@]}
  does:
    destroys_infra: '$1..2 ~ ^(delete|down|remove|\w+:destroy)$'
    deploys: $1 ~ ^(up|deploy|redeploy)$
  uses: [{send: cloud, if: $1 !~ ^(version|help|completion)$}]
