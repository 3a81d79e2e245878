# Package managers and runners for JavaScript.

npm:
  flags: >-
    registry= C,prefix= w,workspace= tag= access= otp= loglevel= cache= userconfig= omit= include= before= script-shell=
    g,global D,save-dev E,save-exact y,yes f,force s,silent dry-run h,help v,version
  words: 1
  always: [{chdir: --prefix, if: not --global}]
  commands:
    install, i, in, ins, inst, add, isntall, install-test, it:
      dry: --dry-run
      uses: &install
        - {install: npm, packages: $@, registry: --registry}
        - &registry {send: registry, text: '$@ !~ ://', host: --registry or registry.npmjs.org, if: not --offline}
        - {send: http, to: '$@ ~ ^(?:git\+)?(https?://.*)', fetches: true, stored: true}
        - &lifecycle {task: npm, names: preinstall install postinstall prepare, if: not $1 --ignore-scripts --global}
    ci, clean-install: {uses: [*registry, *lifecycle]}
    update, up, upgrade, outdated, audit, search: {uses: [*registry]}
    view, info, show, v: {uses: [{send: registry, host: --registry or registry.npmjs.org, text: $@}]}
    run, run-script, rum, urn:
      does: {runs_tests: $1 ~ ^test\b}
      uses: [{task: npm, names: $1, args: $2.., workspaces: --workspace, all: --workspaces, if: $1}]
    test, t, tst:
      does: {runs_tests: true}
      uses: [{task: npm, names: test, args: $@, workspaces: --workspace, all: --workspaces}]
    start: {uses: [{task: npm, names: start, args: $@}]}
    stop: {uses: [{task: npm, names: stop, args: $@}]}
    restart: {uses: [{task: npm, names: restart, args: $@}]}
    exec, x: {like: npx}
    create, init:
      stop: 1
      uses: [{install: npm, packages: '$1 ~ ^\w.*', prefix: create-, registry: --registry}, {write: $2 !~ ^-, how: mkdir}]
    publish:
      dry: --dry-run
      does: {publishes: true}
      uses: [{send: registry, host: --registry or registry.npmjs.org, body: true}]
    unpublish:
      dry: --dry-run
      does: {unpublishes: true}
      uses: [*registry]
    token: {words: 1, does: {prints_secret: $command ~ create$}}
    config, c:
      words: 1
      does: {prints_cache_folder: $command ~ get$ and $1 ~ ^cache$}
npx, pnpx, bunx:
  stop: 1
  flags: p,package= c,call= registry= w,workspace= cache= y,yes no,no-install q,quiet
  uses:
    - {install: npm, packages: --package or $1, registry: --registry, if_missing: true, if: not --no-install --offline}
    - run: ['$1 ~ ^(?:@[^/]+/)?([^@]+)', $2..]
    - {code: shell, text: --call}
    - {write: $2 !~ ^-, how: mkdir, if: $1 ~ (^|/)create-}
pnpm:
  flags: >-
    registry= C,dir= F,filter= tag= access= otp= reporter= loglevel= store-dir= publish-branch= workspace-concurrency=
    r,recursive w,workspace-root g,global D,save-dev s,silent dry-run h,help v,version
  stop: 1
  always: [chdir: --dir]
  commands:
    add, install, i:
      uses:
        - {install: npm, packages: $@, registry: --registry}
        - &registry {send: registry, text: '$@ !~ ://', host: --registry or registry.npmjs.org, if: not --offline}
        - {task: npm, names: preinstall install postinstall prepare, if: not $1 --ignore-scripts --global}
    update, up, upgrade, outdated, audit, view, info, fetch: {uses: [*registry]}
    run, run-script:
      stop: 1
      does: &tests {runs_tests: $1 ~ ^test\b}
      uses: [{task: npm, names: $1, args: $2.., workspaces: --filter, all: --recursive, if: $1}]
    exec:
      stop: 1
      flags: c,shell-mode
      uses: [{run: $@, if: not --shell-mode}, {code: shell, text: $@, joined: true, if: --shell-mode}]
    dlx: {like: npx}
    create:
      stop: 1
      uses: [{install: npm, packages: '$1 ~ ^\w.*', prefix: create-, registry: --registry}, {write: $2 !~ ^-, how: mkdir}]
    publish:
      dry: --dry-run
      does: {publishes: true}
      uses: [{send: registry, host: --registry or registry.npmjs.org, body: true}]
    unpublish: {dry: --dry-run, does: {unpublishes: true}}
    remove, rm, uninstall, un: {}
    store: {does: {prints_cache_folder: $1 ~ ^path$}}
    list, ls, why, link, unlink, prune, rebuild, config, init, pack, patch, dedupe, env, setup, import, bin, root, deploy: {}
  does: *tests
  uses: [{task: npm, names: $1, args: $2.., or_program: true, workspaces: --filter, all: --recursive, if: $1}]
yarn, yarnpkg:
  flags: registry= cwd= tag= access= otp= new-version= D,dev s,silent dry-run h,help v,version
  stop: 1
  always: [chdir: --cwd]
  commands:
    add, up, upgrade: &add
      uses:
        - {install: npm, packages: $@, registry: --registry}
        - &registry {send: registry, text: '$@ !~ ://', host: --registry or registry.yarnpkg.com, if: not --offline}
    global: {words: 1, commands: {add: *add}}
    install: {uses: [*registry, &lifecycle {task: npm, names: preinstall install postinstall prepare, if: not $1 --ignore-scripts --version --help}]}
    outdated, audit, info: {uses: [*registry]}
    run:
      stop: 1
      does: &tests {runs_tests: $1 ~ ^test\b}
      uses: [&script {task: npm, names: $1, args: $2.., or_program: true, if: $1}]
    exec: {stop: 1, uses: [run: $@]}
    node: {like: node}
    dlx: {like: npx}
    create:
      stop: 1
      uses: [{install: npm, packages: '$1 ~ ^\w.*', prefix: create-, registry: --registry}, {write: $2 !~ ^-, how: mkdir}]
    publish: &publish
      dry: --dry-run
      does: {publishes: true}
      uses: [{send: registry, host: --registry or registry.yarnpkg.com, body: true}]
    npm: {words: 1, commands: {publish: *publish}}
    workspace:
      stop: 1
      uses:
        - {run: [yarn, $2..], if: $2 ~ ^(add|publish|npm|exec|dlx)$}
        - {task: npm, names: $3, args: $4.., workspaces: $1, or_program: true, if: $2 ~ ^run$}
        - {task: npm, names: $2, args: $3.., workspaces: $1, or_program: true, if: $2 !~ ^(add|publish|npm|exec|dlx|run)$}
    workspaces:
      words: 1
      does: {publishes: $@ ~ ^publish$ and not --dry-run}
    cache: {does: {prints_cache_folder: $1 ~ ^dir$}}
    remove, list, why, link, unlink, config, init, pack, set, version, bin, dedupe, plugin: {}
  does: *tests
  uses: [*script, *lifecycle]
bun:
  flags: >-
    registry= cwd= F,filter= env-file= c,config? r,preload= e,eval= p,print= tag= access= otp= d,D,dev g,global dry-run h,help v,version
  stop: 1
  always: [chdir: --cwd]
  commands:
    add, a, install, i:
      dry: --dry-run
      flags: p,production
      uses:
        - {install: npm, packages: $@, registry: --registry}
        - &registry {send: registry, text: '$@ !~ ://', host: --registry or registry.npmjs.org}
        - {task: npm, names: preinstall install postinstall prepare, if: not $1 --ignore-scripts --global}
    update, outdated, audit, info: {uses: [*registry]}
    run:
      stop: 1
      does: {runs_tests: $1 ~ ^test\b}
      uses: &script
        - {code: node, text: --eval --print, args: $@, printed: --print}
        - {code: node, file: '$1 ~ \.[cm]?[jt]sx?$|^-$', args: $2.., if: not --eval --print}
        - {code: shell, file: $1 ~ \.sh$, args: $2..}
        - {task: npm, names: $1, args: $2.., or_program: true, workspaces: --filter, if: '$1 !~ \.(?:[cm]?[jt]sx?|sh)$|^-$ and not --eval --print'}
    x: {like: npx}
    exec: {stop: 1, uses: [{code: shell, text: $@, joined: true}]}
    test: {does: {runs_tests: true}}
    create, c:
      stop: 1
      uses: [{install: npm, packages: '$1 ~ ^\w.*', prefix: create-, registry: --registry}, {write: $2 !~ ^-, how: mkdir}]
    publish:
      dry: --dry-run
      does: {publishes: true}
      uses: [{send: registry, host: --registry or registry.npmjs.org, body: true}]
    remove, rm, build, init, link, unlink, pm, upgrade, patch, why, repl: {}
  uses: *script
npm-run-all, run-s, run-p:
  uses: [{task: npm, names: $@ !~ \s, if: $1}]
lerna, changeset, jsr, vsce, ovsx, clasp, wasm-pack, pkg-pr-new:
  flags: scope=
  words: 1
  dry: --dry-run
  does: {publishes: $command ~ ^publish$, runs_tests: $command ~ ^run$ and $1 ~ ^test\b}
  uses: [{task: npm, names: $1, workspaces: --scope, all: true, if: $command ~ ^run$}]
semantic-release, release-it, np:
  flags: d,dry-run v,version h,help
  dry: --dry-run --version --preview --no-publish
  does: {publishes: true}
turbo, nx:
  flags: F,filter=
  words: 1
  dry: --dry-run --dry
  does: {runs_tests: $command $@ --target ~ ^test\b, publishes: $command ~ ^release$ and not $1 ~ ^(version|changelog|plan) and not --skip-publish}
  uses: [{task: npm, names: $command $@ !~ ^run$, workspaces: --filter, all: true, if: $command}]
