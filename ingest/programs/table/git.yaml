# Version control and forges. What git does to a repository depends on its state, so its entry is mostly grammar.

git:
  grammar: abbreviations
  before: >-
    C= c= git-dir= work-tree= namespace= config-env= exec-path? attr-source= p,paginate P,no-pager bare no-optional-locks
    no-replace-objects literal-pathspecs v,version h,help
  words: 1
  always:
    - {code: shell, text: '--c ~ ^(?i)(?:alias\.[^=]+=!|(?:core\.(?:sshCommand|pager|editor|fsmonitor)|sequence\.editor|diff\.external)=)(.+)'}
    - chdir: --C
  commands:
    add, stage:
      flags: A,all u,update f,force n,dry-run p,patch i,interactive N,intent-to-add v,verbose chmod= pathspec-from-file=
    commit:
      flags: >-
        a,all m,message= F,file= C,reuse-message= c,reedit-message= t,template= author= date= fixup= squash= cleanup= trailer=
        amend allow-empty allow-empty-message n,no-verify no-edit e,edit s,signoff S,gpg-sign? u,untracked-files? q,quiet v,verbose
        o,only i,include p,patch dry-run pathspec-from-file=
    push:
      flags: >-
        f,force force-with-lease? force-if-includes d,delete branches,all mirror prune tags follow-tags n,dry-run u,set-upstream
        o,push-option= repo= exec,receive-pack= recurse-submodules= signed? atomic no-verify verify porcelain progress thin q,quiet v,verbose
    fetch:
      flags: >-
        all p,prune P,prune-tags t,tags n,no-tags f,force depth= deepen= shallow-since= unshallow filter= j,jobs= refmap= upload-pack=
        o,server-option= dry-run q,quiet v,verbose u,update-head-ok m,multiple recurse-submodules?
    pull:
      flags: r,rebase? ff ff-only no-ff autostash all p,prune f,force s,strategy= X,strategy-option= depth= j,jobs= dry-run q,quiet v,verbose
    clone:
      flags: >-
        b,branch= o,origin= c,config= depth= filter= reference= template= separate-git-dir= u,upload-pack= j,jobs= shallow-since=
        bare mirror single-branch sparse n,no-checkout recursive,recurse-submodules? q,quiet v,verbose
    ls-remote:
      flags: h,heads t,tags refs symref exit-code get-url sort= upload-pack= q,quiet
    init:
      flags: b,initial-branch= template= separate-git-dir= object-format= shared? bare q,quiet
    reset:
      flags: hard soft mixed merge keep p,patch q,quiet N,intent-to-add recurse-submodules? pathspec-from-file=
    checkout:
      flags: >-
        b= B= orphan= f,force m,merge p,patch t,track? d,detach 2,ours 3,theirs q,quiet conflict= overlay guess progress
        recurse-submodules? ignore-other-worktrees pathspec-from-file=
    switch:
      flags: c,create= C,force-create= orphan= f,force discard-changes m,merge d,detach t,track? q,quiet conflict= guess progress
    restore:
      flags: s,source= S,staged W,worktree p,patch m,merge 2,ours 3,theirs q,quiet conflict= overlay progress pathspec-from-file=
    clean:
      flags: f,force n,dry-run i,interactive e,exclude= q,quiet d x X
    rm:
      flags: f,force r n,dry-run cached ignore-unmatch sparse q,quiet pathspec-from-file=
    mv:
      flags: f,force n,dry-run k v,verbose
    branch:
      flags: >-
        d,delete D f,force m,move M c,copy a,all r,remotes l,list u,set-upstream-to= unset-upstream t,track? show-current
        contains? no-contains? merged? no-merged? points-at= sort= format= v,verbose q,quiet
    tag:
      flags: d,delete f,force a,annotate s,sign l,list m,message= F,file= u,local-user= n? sort= format= points-at= contains? v,verify
    stash:
      flags: u,include-untracked a,all k,keep-index S,staged p,patch m,message= q,quiet index pathspec-from-file=
      commands: {push: {}, save: {}, pop: {}, apply: {}, drop: {}, clear: {}, list: {}, show: {}, branch: {}, create: {}, store: {}}
    remote:
      flags: v,verbose
      words: 1
      commands:
        add: {flags: "f,fetch t,track= m,master= mirror? tags"}
        remove, rm: {}
        set-url: {flags: push add delete}
    worktree:
      flags: f,force b= B= d,detach n,dry-run reason= expire= lock orphan porcelain q,quiet v,verbose
      words: 1
    config:
      flags: >-
        global system local worktree f,file= blob= t,type= default= comment= value= get get-all get-regexp get-urlmatch l,list e,edit
        add unset unset-all replace-all remove-section rename-section show-origin show-scope bool int path z,null
      does: {describes_machine: $1 ~ ^user\.}
      commands: {get: {}, set: {}, unset: {}, list: {}, edit: {}, remove-section: {}, rename-section: {}}
    merge:
      flags: m,message= F,file= s,strategy= X,strategy-option= S,gpg-sign? ff ff-only no-ff squash abort continue quit no-edit q,quiet
    rebase:
      flags: onto= x,exec= s,strategy= X,strategy-option= i,interactive r,rebase-merges? S,gpg-sign? root abort continue skip quit autosquash autostash f,force-rebase
      uses: [{code: shell, text: --exec}]
    cherry-pick, revert:
      flags: m,mainline= n,no-commit strategy= X,strategy-option= S,gpg-sign? abort continue skip quit
    apply:
      flags: R,reverse check stat cached index 3,3way p= directory= exclude= include= whitespace=
    log, whatchanged:
      flags: &history >-
        NUM,n,max-count= p,u,patch S= G= L= U,unified? M? author= committer= grep= since= after= until= before= skip= format? pretty?
        date= diff-filter= output= all oneline stat? shortstat numstat name-only name-status s,no-patch graph decorate? color? cached staged no-index quiet
      # A commit's hash or a file's name is often part of an ordinary address.
      does: &reveals {describes_machine: 'not --format --pretty ~ ^(?:t?format:)?%[Hh]$ and not --name-only'}
    show: {flags: *history, does: *reveals}
    diff: {flags: *history, does: *reveals}
    blame, shortlog, cat-file, format-patch: {does: {describes_machine: true}}
    grep:
      does: {describes_machine: true}
      flags: >-
        e= f= i,ignore-case n,line-number l,name-only,files-with-matches L,files-without-match c,count q,quiet v,invert-match
        A,after-context= B,before-context= C,context= m,max-count= h no-index untracked cached
    archive:
      flags: o,output= format= prefix= remote= add-file=
    bundle: {words: 1}
    reflog:
      flags: NUM,max-count= expire= expire-unreachable= all n,dry-run date= format?
      commands: {expire: {}, delete: {}, drop: {}, show: {}, list: {}, exists: {}}
    gc:
      flags: prune? aggressive auto force quiet
    prune:
      flags: n,dry-run expire= v,verbose
    update-ref:
      flags: d m= stdin no-deref
    read-tree:
      flags: m u reset empty n,dry-run prefix=
    checkout-index:
      flags: f,force a,all prefix=
    filter-branch:
      flags: >-
        f,force d= setup= env-filter= tree-filter= index-filter= parent-filter= msg-filter= commit-filter= tag-name-filter=
        subdirectory-filter= original= prune-empty
    filter-repo:
      flags: f,force path= path-glob= path-regex= invert-paths replace-text= mailmap= refs= subdirectory-filter= analyze dry-run
    submodule:
      flags: f,force init recursive remote all b,branch= depth= name= j,jobs= q,quiet
      words: 1
      commands:
        foreach: {stop: 1, uses: [{code: shell, text: $@, joined: true}]}
    bisect:
      words: 1
      commands:
        run: {stop: 1, uses: [run: $@]}
    credential, credential-osxkeychain, credential-store, credential-cache, credential-manager:
      does: {prints_secret: $1 ~ ^(fill|get)$}
    send-email:
      flags: to= cc= bcc= from= subject= smtp-server= dry-run
      dry: --dry-run
      uses: [{send: mail, host: --smtp-server, files: $@, bcc: --bcc, body: true}]
    subtree:
      flags: P,prefix= m,message= b,branch= annotate= onto=
      words: 1
      commands:
        push: {uses: [run: git push $1 $2]}
    lfs, notes, sparse-checkout, maintenance: {words: 1}
# What is not hub's own goes to git.
hub:
  commands:
    api:
      flags: X,method= f,raw-field= F,field= H,header= input=
      uses: [run: gh $args]
    gist: {uses: [run: gh $args]}
    pull-request, issue, release:
      flags: m,message= F,file= a,attach= b,base= h,head= l,labels=
      uses: [{send: forge, host: github.com, data: --message, files: --file --attach, fetches_without_body: true}]
    delete: {does: {destroys_infra: true}}
  uses: [run: git $args]
jj:
  flags: R,repository= h,help
  words: 1
  commands:
    git:
      words: 1
      commands:
        push:
          flags: remote= b,branch,bookmark= c,change= r,revisions= all deleted dry-run
          dry: --dry-run
          uses: [{run: [git push, --remote or origin, --bookmark]}]
gh:
  flags: R,repo= q,jq= json= hostname= L,limit= h,help
  words: 2
  dry: --dry-run --version
  commands:
    api:
      flags: X,method= f,raw-field= F,field= H,header= input= t,template= p,preview= cache=
      does:
        destroys_infra: --method ~ ^(?i)delete$ and $1 ~ (?:^|/)(?:repos/[^/]+/[^/]+(?:/releases/\d+)?|orgs/[^/]+)/?$
        makes_public: --field --raw-field ~ ^(?:private=false|visibility=public)$
        opens_pull_request: $1 ~ /pulls/?$ and --field --raw-field --input and not --method ~ ^(?i)get$
      uses:
        - send: forge
          if: not $1 ~ (?:^|/)gists\b
          host: --hostname or $1 ~ ^https://([^/]+) or github.com
          repository: $1 ~ (?:^|/)repos/([^/{:]+/[^/?{:]+)
          elsewhere: not $1 ~ (?:^|/)repos/[{:]|^graphql$
          data: &fields ['--raw-field', '--field !~ ^[^=]*=@']
          files: &files ['--input', '--field ~ ^[^=]*=@(.*)']
          text: $1
          headers: --header
          in_address: --method ~ ^(?i)get$ or $1 ~ ^graphql$ and not --raw-field --field ~ ^query=\s*mutation
          fetches_without_body: true
        - push: $1 ~ /git/refs/heads/(.+)
          if: --method ~ ^(?i)delete$ or --field --raw-field ~ ^force=true$
          deletes: --method ~ ^(?i)delete$
        - {send: gist, if: '$1 ~ (?:^|/)gists\b and --raw-field --field --input', host: gist.github.com, data: *fields, files: *files}
        - {send: forge, if: '$1 ~ (?:^|/)gists\b and not --raw-field --field --input', host: github.com, elsewhere: true, fetches: true}
    pr:
      flags: &thread >-
        t,title= b,body= F,body-file= B,base= H,head= l,label= a,assignee= r,reviewer= m,milestone= p,project= T,template= A,author=
        S,search= state= subject= add-label= remove-label= add-assignee= add-reviewer= color= reason=
      words: 1
      commands:
        create, new:
          does: {opens_pull_request: true}
          uses: &post
            - {send: forge, host: github.com, repository: &repo '--repo or $1 ~ ^https://([^/]+/[^/]+/[^/]+)', data: --title --body --comment --subject, files: --body-file, text: --label --add-label}
        review: {flags: "a,approve r,request-changes c,comment", uses: *post}
        merge: {flags: "m,merge r,rebase s,squash d,delete-branch", uses: *post}
        comment, edit: {uses: *post}
        close, reopen: {flags: "c,comment=", uses: *post}
      uses: &view
        - {send: forge, host: github.com, repository: *repo, text: --search $@, fetches: $command ~ (view|list|ls|diff|download)$}
    issue:
      flags: *thread
      words: 1
      commands:
        create, new: {uses: *post}
        comment, edit: {uses: *post}
        close, reopen: {flags: "c,comment=", uses: *post}
      uses: *view
    gist:
      words: 1
      commands:
        create, new:
          flags: d,desc= f,filename= p,public
          uses: [{send: gist, host: gist.github.com, files: $@ or -, data: --desc}]
        edit:
          flags: a,add= d,desc= f,filename= r,remove=
          uses: [{send: gist, host: gist.github.com, files: --add $2, data: --desc, body: true}]
      uses: [{send: forge, host: github.com, elsewhere: true, fetches: $command ~ (view|clone)$}]
    repo:
      flags: d,description= s,source= r,remote= p,template= t,team= b,branch= homepage= visibility= g,gitignore= l,license=
      words: 1
      does:
        destroys_infra: $command ~ delete$
        makes_public: --public or --visibility ~ ^(?i)public$ and $command ~ (create|new|edit)$
      uses:
        - send: forge
          host: github.com
          repository: --repo or $1 ~ ^(?:https://)?(.+/.+)
          elsewhere: $command ~ (create|new|list)$
          data: --description
          body: --push
          if: --push or $command !~ (create|new)$
          fetches: $command ~ view$
        - {push: --branch or main, if: --force and $command ~ sync$}
        - {write: '$2 or $1 ~ ([^/]+?)(?:\.git)?$', how: mkdir, if: $command ~ clone$}
    release:
      flags: t,title= n,notes= F,notes-file= target= notes-start-tag= D,dir= O,output= pattern=
      words: 1
      commands:
        create, new, upload, edit:
          uses: [{send: forge, host: github.com, repository: --repo, data: --title --notes, files: [--notes-file, '$2.. ~ ^([^#]+)'], body: true}]
      does: {destroys_infra: $command ~ delete$}
      uses: *view
    secret, variable:
      flags: b,body= f,env-file= e,env= o,org= a,app= r,repos= v,visibility=
      words: 1
      commands:
        set:
          does: {stores_secret: $args ~ ^secret$}
          uses: [{send: forge, host: github.com, repository: --repo, data: --body, files: --env-file, stdin: not --body --env-file}]
      uses: [{send: forge, host: github.com, repository: --repo}]
    auth:
      flags: h,hostname= t,show-token
      words: 1
      does: {prints_secret: --show-token or $command ~ token$}
    workflow:
      flags: r,ref= f,raw-field= F,field=
      words: 1
      uses: [{send: forge, host: github.com, repository: --repo, data: *fields, files: *files}]
    search:
      words: 1
      uses: [{send: forge, host: github.com, elsewhere: true, text: $@, fetches: true}]
    agent-task, agent:
      words: 1
      does: {remote_agent: $command ~ create$}
    codespace, cs:
      flags: c,codespace=
      words: 1
      does: {destroys_infra: $command ~ delete$}
    alias, completion, config, extension, help, version: {words: 1}
  uses: [{send: forge, if: $command, host: github.com, repository: --repo}]
glab:
  flags: R,repo= h,help hostname= t,title= d,description= m,message= l,label= a,assignee= b,target-branch= s,source-branch= N,notes= v,value=
  words: 2
  does:
    destroys_infra: $command ~ ^(repo|project|release) delete$
    opens_pull_request: $command ~ ^mr (create|new)$
    makes_public: $command ~ ^(repo|project) create$ and --public
    prints_secret: $command ~ ^auth status$ and $args ~ ^(-t|--show-token)$ or $command ~ ^variable (get|export)$
  commands:
    api:
      flags: X,method= f,raw-field= F,field= H,header= input=
      does: {destroys_infra: '--method ~ ^(?i)delete$ and $1 ~ ^/?(?:projects|groups)/[^/]+$'}
      uses:
        - send: forge
          host: --hostname or gitlab.com
          elsewhere: not $1 ~ projects/:|^graphql$
          data: [--raw-field, '--field !~ ^[^=]*=@']
          files: [--input, '--field ~ ^[^=]*=@(.*)']
          text: $1
          in_address: --method ~ ^(?i)get$
          fetches_without_body: true
    snippet:
      flags: f,filename=
      words: 1
      uses: [{send: gist, host: gitlab.com, files: $@ or -, data: --title --description, if: $command ~ (create|new)$}]
    variable, var:
      words: 1
      does: {stores_secret: $args ~ ^(-m|--masked|--hidden)$, prints_secret: $command ~ (get|export)$}
      uses: [{send: forge, host: gitlab.com, repository: --repo, data: --value $2, stdin: not --value $2}]
  uses:
    - {send: forge, if: $command, host: gitlab.com, repository: --repo, data: --title --description --message --notes, fetches: $command ~ (view|list|diff)$}
