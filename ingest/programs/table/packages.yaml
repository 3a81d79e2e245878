# Package managers and build tools for other languages, and for the system.

pip*:
  grammar: abbreviations
  flags: >-
    i,index-url= extra-index-url= index= default-index= r,requirement= c,constraint= e,editable= t,target= f,find-links= d,dest=
    prefix= root= src= p,python= python-version= platform= implementation= abi= only-binary= no-binary= upgrade-strategy=
    C,config-settings= trusted-host= proxy= cache-dir= timeout= retries= cert= log= progress-bar= report= group= extra=
    root-user-action= keyring-provider= exists-action= client-cert= use-feature= use-deprecated= exclude-newer= link-mode= resolution=
    U,upgrade user pre no-index no-deps dry-run q,quiet v,verbose h,help
  words: 1
  commands:
    install, download, wheel:
      dry: --dry-run
      uses:
        - {install: PyPI, packages: $@, registry: &index --index-url --index --default-index or --extra-index-url, if: not --no-index}
        - {send: registry, text: '$@ !~ ://', host: --index-url --index --default-index or pypi.org, if: not --no-index}
        - {send: registry, to: --extra-index-url}
        - {send: http, to: '$@ --requirement ~ ^(?:git\+)?(https?://.*)', fetches: true, stored: true}
uv:
  flags: >-
    directory= project= p,python= i,index-url= index= default-index= extra-index-url= package= group= extra= optional= config-file=
    cache-dir= color= q,quiet v,verbose h,help
  words: 1
  always: [chdir: --directory]
  commands:
    pip: {like: pip}
    add:
      flags: r,requirements= c,constraints= exclude-newer= resolution= m,marker= tag= branch= rev= script= bounds=
      uses:
        - {install: PyPI, packages: $@, registry: &index --index-url --index --default-index or --extra-index-url}
        - &registry {send: registry, text: '$@ !~ ://', host: --index-url --default-index or pypi.org, if: not --offline}
    sync, lock: {uses: [*registry]}
    venv, init: {uses: [{write: $1, how: mkdir}]}
    run:
      stop: 1
      flags: w,with= with-requirements= with-editable= env-file= only-group= no-group= m,module s,script
      uses:
        - {install: PyPI, packages: --with, registry: *index}
        - {read: --env-file, nowhere: true}
        - {run: $@, if: not --module --script and not $1 ~ \.py$|^-$}
        - {run: [python, $@], if: --script or $1 ~ \.py$|^-$ and not --module}
        - {run: [python, -m, $@], if: --module}
    tool:
      words: 1
      commands:
        run: {like: uvx}
        install:
          flags: w,with= from=
          uses: [{install: PyPI, packages: [--from or $1, --with], registry: *index}, *registry]
    publish:
      flags: t,token= u,username= p,password= publish-url=
      dry: --dry-run
      does: {publishes: true}
      uses: [{send: registry, host: --publish-url or upload.pypi.org, credentials: --token --password, body: true}]
uvx:
  stop: 1
  flags: from= w,with= p,python= i,index-url= index= default-index= extra-index-url= with-requirements= env-file= c,constraints=
  uses:
    - {install: PyPI, packages: [--from or $1, --with], registry: --index-url --index --default-index or --extra-index-url}
    - run: ['$1 ~ ^([\w.-]+)', $2..]
pipx:
  flags: spec= python= i,index-url= pip-args= suffix= preinstall=
  words: 1
  commands:
    install: {uses: [{install: PyPI, packages: $@, registry: --index-url}, &registry {send: registry, text: '$@ !~ ://', host: --index-url or pypi.org}]}
    inject: {uses: [{install: PyPI, packages: $2.., registry: --index-url}, *registry]}
    run:
      stop: 1
      uses: [{install: PyPI, packages: --spec or $1, registry: --index-url}, run: ['$1 ~ ^([\w.-]+)', $2..]]
poetry:
  flags: C,directory= P,project= G,group= E,extras= source= python= r,repository= u,username= p,password= h,help
  words: 1
  dry: --dry-run
  always: [chdir: --directory]
  commands:
    add: {uses: [{install: PyPI, packages: $@, registry: --source}, &registry {send: registry, text: '$@ !~ ://', host: pypi.org}]}
    install, update, lock, sync: {uses: [*registry]}
    run: {stop: 1, uses: [run: $@]}
    publish:
      does: {publishes: true}
      uses: [{send: registry, host: upload.pypi.org, credentials: --password, body: true}]
pipenv, pdm, rye:
  flags: i,index= G,group= python= r,requirements=
  words: 1
  dry: --dry-run
  commands:
    install, add: {uses: [{install: PyPI, packages: $@, registry: --index}, {send: registry, host: pypi.org}]}
    run: {stop: 1, uses: [run: $@]}
    publish: {does: {publishes: true}}
twine, flit, maturin:
  flags: r,repository= repository-url= u,username= p,password= config-file=
  words: 1
  commands:
    upload, publish:
      does: {publishes: true}
      uses: [{send: registry, host: --repository-url or upload.pypi.org, files: $@, credentials: --password, body: true}]
cargo:
  grammar: plus
  flags: >-
    C= Z= config= color= manifest-path= p,package= F,features= target= target-dir= profile= j,jobs= bin= example= registry= index=
    token= h,help
  words: 1
  commands:
    new:
      flags: name= edition= vcs=
      uses: [{write: $1, how: mkdir}]
    add, install, binstall:
      flags: vers,version= git= path= branch= tag= rev= root= rename= n,dry-run
      dry: --dry-run --list
      uses:
        - {install: crates.io, packages: $@, version: --version, registry: --registry --index, if: not --git --path}
        - {send: registry, text: '$@ !~ ://', host: --index or index.crates.io, if: not --git --path --offline}
        - {send: git, to: --git, stored: true}
    test, t, nextest, tarpaulin, llvm-cov: {does: {runs_tests: true}}
    publish:
      flags: n,dry-run
      dry: --dry-run
      does: {publishes: true}
      uses: [{send: registry, host: --index or crates.io, credentials: --token, body: true}]
    release: {flags: "x,execute", does: {publishes: --execute and not --no-publish}}
    yank: {does: {unpublishes: not --undo}}
    sqlx: {like: sqlx}
go:
  grammar: single-dash
  flags: C= o= tags= ldflags= gcflags= mod= modfile= p= run= count= timeout= bench= coverprofile= exec= h,help
  words: 1
  always: [chdir: --C]
  commands:
    env: {does: {prints_cache_folder: '$1 ~ ^GO(MOD)?CACHE$ and not $2'}}
    get:
      uses: [{install: Go, packages: $@ !~ @none$}, &registry {send: registry, text: '$@ !~ ://', host: proxy.golang.org}]
    install:
      uses: [{install: Go, packages: $@ ~ @}]
    run:
      stop: 1
      uses: [{install: Go, packages: $1 ~ @}]
    test: {does: {runs_tests: true}}
    mod:
      words: 1
      commands:
        download, tidy: {uses: [*registry]}
goreleaser:
  flags: f,config= skip= h,help
  words: 1
  dry: --snapshot --skip-publish --version or --skip ~ publish
  does: {publishes: not $command !~ ^(release|publish)$}
gem:
  flags: v,version= s,source= host= k,key= otp= i,install-dir= n,bindir= platform= h,help
  words: 1
  commands:
    install, i:
      dry: --explain
      uses:
        - {install: RubyGems, packages: $@, version: --version, registry: --source, if: not --local}
        - {send: registry, text: '$@ !~ ://', host: --source or rubygems.org, if: not --local}
    push:
      does: {publishes: true}
      uses: [{send: registry, host: --host or rubygems.org, files: $1}]
    yank: {does: {unpublishes: true}}
bundle, bundler:
  flags: v,version= s,source= g,group= gemfile= git= path=
  words: 1
  commands:
    exec, e: {stop: 1, uses: [run: $@]}
    add:
      uses:
        - {install: RubyGems, packages: $@, version: --version, registry: --source, if: not --git --path}
        - &registry {send: registry, text: '$@ !~ ://', host: --source or rubygems.org, if: not --local}
    install, update: {uses: [*registry]}
composer:
  flags: d,working-dir=
  words: 1
  does: {runs_tests: $command ~ ^test$}
  commands:
    exec: {stop: 1, uses: [run: $@]}
    install, require, update: {uses: [{send: registry, host: repo.packagist.org}]}
    run, run-script: {stop: 1, uses: [{task: npm, names: $1, args: $2.., file: composer.json, if: $1}]}
  uses: [{task: npm, names: $command, args: $@, file: composer.json, if: $command}]
mvn, mvnw:
  flags: D,define= P= f,file= s,settings= T= -pl= -rf=
  does:
    publishes: $@ ~ ^(deploy|deploy:deploy.*|release:perform)$ and not --define ~ ^dryRun
    runs_tests: $@ ~ ^(test|verify|package|install)$ and not --define ~ ^(skipTests|maven\.test\.skip)
    resets_database: $@ ~ ^(flyway:clean|liquibase:dropAll)$
gradle, gradlew:
  flags: D= P= p,project-dir= x,exclude-task= m,dry-run tests=
  dry: --dry-run
  does:
    publishes: $@ ~ (^|:)publish and not $@ ~ MavenLocal
    runs_tests: $@ ~ (^|:)(test|check|build)$|Test$ and not --exclude-task ~ test
    resets_database: $@ ~ (^|:)(flywayClean|dropAll)$
sbt:
  does: {publishes: $@ ~ ^\+*publish(Signed)*$, runs_tests: $@ ~ ^test}
dotnet:
  flags: s,source= k,api-key= p,project= c,configuration= h,help
  words: 1
  commands:
    test: {does: {runs_tests: true}}
    nuget: {like: nuget}
    ef: {like: dotnet-ef}
nuget:
  words: 1
  does: {publishes: $command ~ push$, unpublishes: $command ~ delete$}
mix:
  words: 1
  dry: --dry-run
  does: {publishes: $command ~ ^hex\.publish$, runs_tests: $command ~ ^test$, resets_database: $command $@ ~ ^ecto\.(drop|reset)\b or --all and $command $@ ~ ^ecto\.(drop|reset|rollback)\b}
dart, flutter:
  flags: n,dry-run
  words: 2
  dry: --dry-run
  does: {publishes: $command ~ ^pub publish$, runs_tests: $command ~ ^test\b}
pod:
  words: 2
  does: {publishes: $command ~ ^(trunk|repo) push$}
swift, zig, cabal, stack, bazel, bazelisk, meson, lein, dune, xcodebuild, task:
  does: {runs_tests: $@ ~ ^(test|runtest)$, publishes: $1 ~ ^upload$ and --publish}
make, gmake:
  grammar: abbreviations
  flags: >-
    f,makefile,file= C,directory= I,include-dir= o,old-file= W,what-if= j,jobs? l,load-average? n,just-print,recon,dry-run q,question
    t,touch k,keep-going s,silent B,always-make E,eval= v,version h,help
  dry: --dry-run --question --touch --version
  does: {runs_tests: $@ ~ ^(test|check)\b}
  uses: [chdir: --directory, {task: make, names: $@ !~ =|^\d+$, file: --file, args: $@ ~ =}]
just:
  stop: 1
  flags: f,justfile= d,working-directory= set== l,list s,show= n,dry-run summary evaluate dump fmt V,version h,help
  dry: --dry-run --list --show --summary --evaluate --dump --fmt --version
  does: {runs_tests: $1 ~ ^test\b}
  uses: [chdir: --working-directory, {task: just, args: $@, file: --justfile}]
virtualenv:
  flags: p,python= prompt=
  uses: [{write: $1, how: mkdir}]
pytest, py.test, tox, nox, nosetests, jest, vitest, mocha, ava, tap, karma, jasmine, rspec, cucumber, phpunit, pest, ctest, bats, gotestsum, ginkgo:
  flags: h,help
  dry: --version --collect-only --listTests
  does: {runs_tests: true}
playwright, cypress, coverage, ng:
  words: 1
  does: {runs_tests: $command ~ ^(test|run)$}
apt, apt-get, dnf, yum, apk, zypper, brew:
  flags: o= t= c=
  words: 1
  commands:
    services:
      words: 1
      does: {schedules: $command ~ (start|restart)$}
  does: {controls_guard: $command ~ ^(remove|purge|autoremove|uninstall|erase|del|rm|unlink)$ and $@ ~ ^guard$}
dpkg:
  flags: r,remove P,purge
  does: {controls_guard: --remove --purge and $@ ~ ^guard$}
