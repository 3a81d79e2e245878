# Secret managers and keychains.

security:
  flags: a= s= l= c= D= j= t= k= o= w,g,password d,dump
  words: 1
  does: {prints_secret: $command ~ ^find-\w+-password$|^dump-keychain$|^export$ and --password --dump or $command ~ ^export$}
secret-tool, keyring, pass, gopass, rbw:
  flags: c,clip
  words: 1
  does:
    prints_secret: >-
      $command !~ ^(ls|list|find|init|insert|add|edit|generate|rm|del|mv|cp|git|store|set|clear|sync|lock|unlock|login|version|help)$
      and not --clip
op:
  flags: vault= account= fields= format= o,out-file= i,in-file= env-file=
  words: 2
  until: ^(read|inject|signin|whoami)$
  commands:
    run: {stop: 1, uses: [{read: --env-file, nowhere: true}, run: $@]}
  does:
    prints_secret: $command ~ ^(read|inject|document get)$ or --reveal --otp and not --out-file
    destroys_infra: $command ~ ^vault (delete|rm)$
  uses: [write: --out-file]
bw, bws, lpass:
  does: {prints_secret: $1..2 ~ ^(get|show|export)$ or $2 ~ ^items$}
vault, bao:
  grammar: single-dash
  flags: field= format= address= mount= namespace=
  words: 2
  until: ^(read|write|delete|list|login|status)$
  does:
    prints_secret: $command ~ ^(read|kv get|print token|token create)$
    stores_secret: $command ~ ^(write|kv (put|patch))$
    destroys_infra: $command ~ ^(kv destroy|secrets disable|kv metadata)$ and not $1 ~ ^(get|put|patch)$
  uses: [{send: cloud, host: --address, data: $2.. !~ @|^-$, files: $2.. ~ @(.+), stdin: $2.. ~ -$, if: $command}]
doppler, infisical:
  flags: p,project= c,config= e,env= t,token= path= format= projectId= h,help
  words: 1
  commands:
    run: {stop: 1, flags: command=, uses: [run: $@, {code: shell, text: --command}]}
    export: {does: {prints_secret: true}}
    secrets:
      commands:
        set: {does: {stores_secret: true}, uses: [{send: cloud, data: $@, stdin: true}]}
        upload: {does: {stores_secret: true}, uses: [{send: cloud, files: $1}]}
        download: {does: {prints_secret: --no-file}}
        delete, notes, folders, substitute: {}
      does: {prints_secret: not --only-names --copy}
    projects: {words: 1, does: {destroys_infra: $command ~ delete$}}
sops:
  flags: d,decrypt e,encrypt i,in-place output= extract= input-type= output-type= age= config=
  commands:
    decrypt: {does: {prints_secret: not --output --in-place}, uses: [write: --output]}
    exec-env, exec-file: {uses: [{code: shell, text: $2}]}
  does: {prints_secret: --decrypt and not --output --in-place}
  uses: [write: --output, {write: $1, how: edit, if: --in-place}]
ansible-vault:
  words: 1
  does: {prints_secret: $command ~ ^view$}
aws-vault, chamber, envchain:
  words: 1
  does: {prints_secret: $command ~ ^(export|read|env)$}
  uses: [run: $--]
