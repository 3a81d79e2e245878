# Shells and interpreters.

sh, bash, zsh, dash, ksh, mksh, ash, fish, csh, tcsh:
  grammar: plus
  stop: 1
  flags: c,command s,stdin i,interactive l,login n,no-execute,noexec o= O= +o= +O= rcfile,init-file=
  dry: --noexec --version or --o ~ ^noexec$
  uses:
    - {code: shell, file: --init-file}
    - {code: shell, text: $1, args: $2.., traced: &traced --x or --o ~ ^xtrace$, if: --command}
    - {code: shell, file: $1 or -, args: $2.., traced: *traced, if: not --command --stdin}
    - {code: shell, file: "-", args: $@, traced: *traced, if: --stdin and not --command}
python*, pypy*, ipython*, py:
  stop: 1
  flags: c,command=! m,module=! W= X= V,version h,help check-hash-based-pycs=
  dry: --version
  does: {decodes: --module ~ ^base64$ and $@ ~ ^-d$, runs_tests: --module ~ ^(unittest|doctest)$}
  uses:
    - {code: python, text: --command, args: $@}
    - {code: python, file: $1 or -, endings: ["", /__main__.py], args: $2.., if: not --command --module and not $1 ~ \bmanage\.py$}
    - {code: python, file: --module, module: true, endings: [.py, /__main__.py], args: $@}
    - {run: [django-admin, $2..], if: $1 ~ \bmanage\.py$ and not --command --module}
    - {run: --module $@, if: '--module ~ ^(?:pip|pipx|uv|poetry|pytest|tox|nox|coverage|twine|flit|hatch|django|flask|alembic|awscli|httpie|dotenv|http\.server)$'}
    - {write: $-1 !~ ^-, how: mkdir, if: --module ~ ^(venv|virtualenv)$}
    - {input: $@ !~ ^-, if: --module ~ ^(json\.tool|base64)$}
node, nodejs, tsx, ts-node, esno, vite-node, zx:
  stop: 1
  flags: >-
    e,eval= p,print= -pe,print= r,require= import= loader,experimental-loader= C,conditions= env-file= env-file-if-exists= input-type=
    P,project= tsconfig= run= c,check v,version h,help test-reporter= test-name-pattern= disable-warning= unhandled-rejections= watch-path=
  dry: --version --check
  does:
    runs_tests: --test
    resets_database: --eval --print ~ \.deleteMany\(\s*(?:\{\s*\})?\s*\)
  uses:
    - {read: --env-file --env-file-if-exists, nowhere: true}
    - {read: .env, nowhere: true, if: --require --import ~ ^dotenv/config$}
    - {code: node, file: '--require --import ~ ^[./].*', endings: &endings ["", .js, .ts, /index.js]}
    - {code: node, text: --eval --print, args: $@, printed: --print}
    - {code: node, file: $1 or -, endings: *endings, args: $2.., if: not --eval --print --test --run}
    - {task: npm, names: --run, args: $@, if: --run}
deno:
  flags: c,config= import-map= dry-run V,version
  dry: --dry-run --version
  stop: 1
  commands:
    run, serve:
      stop: 1
      uses: &run
        - {code: node, file: '$1 !~ ^(?:npm|jsr):', args: $2..}
        - {install: npm, packages: '$1 ~ ^npm:.*'}
    eval: {uses: [{code: node, text: $1, args: $2..}]}
    add, install, i: {uses: [{install: npm, packages: '$@ ~ ^npm:.*'}]}
    test: {does: {runs_tests: true}}
    publish: {does: {publishes: true}}
    task: {stop: 1, uses: [{task: deno, names: $1, args: $2.., file: deno.json, if: $1}]}
    fmt, lint, check, compile, cache, info, doc, upgrade, bench: {}
  uses: *run
ruby, jruby:
  stop: 1
  flags: e,eval= r,require= I= C,chdir= E= i,in-place? F? x? 0? W? n p c,check v,version S
  dry: --check
  uses:
    - chdir: --chdir
    - {code: ruby, text: --eval, args: $@, joined: true}
    - {code: ruby, file: $1, args: $2.., if: not --eval --S}
    - {code: ruby, file: "-", if: not $1 --eval --version}
    - {run: $@, if: --S}
    - {run: [rails, $2..], if: $1 ~ \b(rails|rake)$ and not --S}
    - {input: $@, stored: --in-place, if: --eval and --n --p}
    - {write: $@, how: edit, if: --eval and --in-place}
perl*:
  stop: 1
  flags: e,E,eval= M,m,module= I= i,in-place? F? x? C? n p a c,check v,V,version
  dry: --check --version
  does: {serves_shell: --eval ~ IO::Socket and --eval ~ STDIN->fdopen}
  uses:
    - {code: perl, text: --eval, args: $@, joined: true}
    - {code: perl, file: $1 or -, args: $2.., if: not --eval}
    - {input: $@, stored: --in-place, if: --eval and --n --p --a}
    - {write: $@, how: edit, if: --eval and --in-place}
php*:
  stop: 1
  flags: r,run= f,file= d,define= c= S,server= t,docroot= l,syntax-check v,version m,modules i,info
  dry: --syntax-check --version --modules --info --server
  uses:
    - {code: php, text: --run, args: $@}
    - {code: php, file: --file or $1 or -, args: $2.., if: not --run and not $1 ~ \b(artisan|console|phpunit|pest|phinx|composer)$}
    - run: ['$1 ~ ([^/]+)$', $2..]
      if: $1 ~ \b(artisan|console|phpunit|pest|phinx|composer)$
lua*, luajit:
  stop: 1
  flags: e,eval= l=
  uses:
    - {code: lua, text: --eval}
    - {code: lua, file: $1 or -, args: $2.., if: not --eval --v}
    - {code: shell, text: '--eval ~ \b(?:os\.execute|io\.popen)\(?\s*(?:"([^"]*)"|\x27([^\x27]*)\x27)'}
rscript:
  stop: 1
  flags: e,eval=
  uses:
    - {code: r, text: --eval}
    - {code: r, file: $1, args: $2.., if: not --eval}
    - {code: shell, text: '--eval ~ \bsystem\(\s*(?:"([^"]*)"|\x27([^\x27]*)\x27)'}
osascript:
  stop: 1
  flags: e,eval= l,language= s=
  uses:
    - {code: applescript, text: --eval, joined: true}
    - {code: applescript, file: $1 or -, args: $2.., if: not --eval}
    - {code: shell, text: '--eval ~ do shell script "([^"]*)"'}
pwsh, powershell:
  grammar: single-dash
  stop: 1
  flags: c,Command,command= f,File,file= e,ec,enc,EncodedCommand,encodedcommand= ep,ExecutionPolicy,executionpolicy= v,Version,version
  dry: --version
  uses:
    - {code: powershell, text: --command !~ ^-$}
    - {code: powershell, file: --file or $1 or -, if: not --command !~ ^-$}
