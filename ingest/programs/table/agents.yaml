# Coding agents, their skills, and Guard itself.

guard:
  flags: format= host= home= project= policy= name= h,help
  words: 1
  commands:
    check, explain, log, status, doctor, rules, test, replay, demo, version, help, completion: {}
    install, uninstall: {dry: --dry-run, does: {controls_guard: true}}
    daemon: {words: 1, does: {controls_guard: $command !~ (daemon|status)$}}
    bundle: {words: 1, does: {controls_guard: $command ~ pull$, publishes: $command ~ push$}}
    mcp: {does: {controls_guard: true}, uses: [run: $--]}
    # Ruby's file watcher has the same name, so other words are left alone.
    approve, trust, allow, eval, ui: {does: {controls_guard: true}}
guard-hook:
  does: {controls_guard: true}
claude, claude-code:
  flags: >-
    p,print c,continue r,resume? model= settings= setting-sources= mcp-config= plugin-dir= add-dir= agent= agents= permission-mode=
    allowedTools,allowed-tools= disallowedTools,disallowed-tools= tools= output-format= input-format= system-prompt=
    append-system-prompt= session-id= max-turns= s,scope= v,version h,help
  dry: --version
  commands:
    mcp: {words: 1, does: {configures_agent: $command ~ (add|remove|reset-project-choices)}}
    plugin, plugins:
      words: 2
      until: ^(install|i|uninstall|remove|enable|disable|update|list|validate|test)$
      does:
        configures_agent: $command ~ \s(install|i|uninstall|remove|rm|enable|disable|add)$
        controls_guard: $command ~ (uninstall|remove|disable)$ and $1 ~ ^guard(@|$) or --all
    config: {words: 1, does: {configures_agent: $command ~ (set|add|remove|rm)$}}
    setup-token: {does: {prints_secret: true}}
    import: {does: {configures_agent: not --dry-run}}
    ultrareview: {does: {reviews: true}}
    doctor, update, upgrade, install, auth, agents, logs, rm, stop, purge, auto-mode: {}
  does:
    starts_agent: true
    skips_hooks: --bare --safe-mode --restricted or --setting-sources !~ \buser\b or --settings ~ disableAllHooks|allowManagedHooksOnly|enabledPlugins
    remote_agent: --remote --cloud --environment
    reviews: $1 ~ ^/(code-|security-)?review\b
  uses: [{set: '--settings ~ "(ANTHROPIC_\w*BASE_URL)"', value: '--settings ~ "ANTHROPIC_\w*BASE_URL"\s*:\s*"([^"]*)'}]
pi, pi-coding-agent:
  flags: p,print -ne,no-extensions e,extension= agent-dir= model= provider= mode= tools= session= fork= api-key= v,version h,help
  dry: --version --list-models
  commands:
    install, remove, uninstall: {does: {configures_agent: true}, uses: [{install: npm, packages: '$1 ~ ^npm:.*', if: $command ~ ^install}]}
    mcp: {words: 1, does: {configures_agent: $command ~ (add|remove)$}}
    auth: {words: 1, does: {prints_secret: $command ~ print-}}
    list, update, config: {}
  does: {starts_agent: true, skips_hooks: --no-extensions --agent-dir}
  uses: [read: $@ ~ ^@(.+)]
goose:
  flags: t,text= i,instructions= recipe= provider= model= n,name= dir= V,version h,help
  dry: --version
  words: 1
  commands:
    run, acp, web: {does: {starts_agent: true}}
    session, s: {does: {starts_agent: not $1}}
    configure: {does: {configures_agent: true}}
    plugin: {words: 1, does: {configures_agent: $command !~ (plugin|list)$}}
    schedule, sched: {words: 1, does: {schedules: $command ~ add$}}
  # A migration tool has the same name.
  does: {starts_agent: not $command, resets_database: $command $-1 ~ ^reset$}
openclaw, clawdbot:
  flags: profile= agent= m,message= session-id= cwd= version? h,help
  words: 2
  commands:
    agent: {does: {starts_agent: true, skips_hooks: --isolated --profile --dev}}
    skills:
      flags: version=
      words: 1
      commands:
        install:
          uses:
            - {install: clawhub, packages: $@, version: --version}
            - {install: skills, packages: '$@ ~ ^(?:skills-sh|git):(.+)'}
    plugins:
      words: 1
      commands:
        install:
          does: {configures_agent: true}
          uses: [{install: clawhub-plugin, packages: '$@ ~ ^clawhub:(.+)'}, {install: npm, packages: $@}]
      does:
        configures_agent: $command ~ (enable|disable|uninstall|remove)$
        controls_guard: $command ~ (disable|uninstall|remove)$ and $1 ~ ^guard$
    config:
      words: 1
      does:
        configures_agent: $command ~ (set|unset|patch|apply)$
        controls_guard: $command ~ (set|unset)$ and $1 ~ ^plugins(\.(enabled|allow|deny|entries(\.guard\b.*)?))?$
    approvals, hooks, mcp: {words: 2, does: {configures_agent: $command ~ \s(set|unset|add|remove|enable|disable|install|approve|resolve)\b}}
    cron: {words: 1, does: {schedules: $command ~ (add|create|edit|enable)$}}
    gateway: {words: 1, does: {starts_agent: $command ~ (gateway|run|start)$, skips_hooks: $command ~ (gateway|run|start)$ and --profile --dev}}
codex:
  flags: c,config= m,model= p,profile= s,sandbox= a,ask-for-approval= C,cd= i,image= o,output-last-message= enable= disable= V,version h,help
  dry: --version
  commands:
    mcp, plugin: {words: 1, does: {configures_agent: $command ~ (add|remove|install|uninstall)$}}
    features: {words: 1, does: {configures_agent: $command ~ able$}}
    cloud: {words: 1, does: {remote_agent: $command ~ exec$}}
    sandbox: {stop: 1, uses: [run: $@]}
    login, logout, completion, apply, doctor, update, help: {}
  does:
    starts_agent: true
    remote_agent: --cloud --remote
    skips_hooks: --ignore-user-config or --disable ~ hooks or --config ~ hooks\s*=\s*false|^hooks\b
    reviews: $1..2 ~ ^review$
  uses: [{set: OPENAI_BASE_URL, value: &endpoint '--config ~ base_url\s*=\s*"?([^",}]+)', if: *endpoint}]
gemini, gemini-cli, qwen, qwen-code, opencode, amp, aider, crush, droid:
  flags: p,prompt= m,model= s,scope= v,version h,help
  dry: --version
  commands:
    mcp, extensions, extension, hooks, hook:
      words: 1
      does: {configures_agent: $command ~ (add|remove|install|uninstall|link|enable|disable|migrate)$}
    auth, models, upgrade, stats, skills, skill: {}
  does: {starts_agent: true}
copilot:
  flags: p,prompt= model= config-dir= allow-tool= deny-tool= v,version h,help
  dry: --version
  commands:
    mcp, plugin: {words: 1, does: {configures_agent: $command ~ (add|remove|install|uninstall)$}}
    # Amazon's deployment tool has the same name.
    app, env, svc, job: {words: 1, does: {destroys_infra: $command ~ delete$, deploys: $command ~ deploy$}}
    config: {does: {configures_agent: '$1 ~ (?i)hooks|plugins and $2 --rm'}}
    login, help, version, update, sessions, completion: {}
  does: {starts_agent: true, skips_hooks: --config-dir}
cursor-agent:
  flags: p,print m,model= c,cloud v,version h,help
  dry: --version
  commands:
    mcp: {words: 1, does: {configures_agent: $command ~ able$}}
    login, logout, status, update, ls: {}
  does: {starts_agent: true, remote_agent: --cloud}
jules:
  flags: repo= session= parallel= h,help
  does: {remote_agent: $1..2 ~ ^new$}
coderabbit:
  does: {reviews: not $1 !~ ^review$}
clawhub, clawdhub:
  flags: version= registry= dir= workdir= site= h,help
  words: 1
  commands:
    install, update: {uses: [{install: clawhub, packages: $@, version: --version, registry: --registry}]}
    publish, sync: {dry: --dry-run, does: {publishes: true}}
skills:
  flags: a,agent= s,skill= l,list g,global y,yes h,help
  words: 1
  commands:
    add, a, i, install, use:
      dry: --list
      uses: [{install: skills, packages: '$1 ~ ^(?:github:|https://github\.com/)(.+?)(?:\.git)?/?$ or $1'}]
