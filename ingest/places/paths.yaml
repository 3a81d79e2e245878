# What a path is, by its name alone. Letter case never matters.
#
# A pattern starts with / (the root), ~/ (a home), ./ (the project) or a name (at any depth). It may use
# * ? [a-z] within a name and {a,b} anywhere. A final / covers the folder and all that is in it.
# A pattern that starts with ! takes the kind away again.

system_folder:
  - /{bin,sbin,lib,lib32,lib64,libx32,boot,etc,sys,proc,snap,nix,System}/
  - /{dev,run,usr,var,opt,srv,mnt,media,home,tmp,Users,Volumes,Applications,Library,private,cores}
  - /usr/{bin,sbin,lib,lib32,lib64,libexec,include}/
  - /usr/{share,src,local,local/bin,local/sbin,local/lib,local/etc,local/share,local/include,local/Cellar}
  - /var/{lib,log,db,spool,mail,www,backups,opt,run,tmp,folders,root}
  - /var/lib/{dpkg,rpm,apt,pacman,systemd,docker,containerd,kubelet,etcd,postgresql,mysql,mongodb,redis}
  - /{Volumes,Library,mnt,media}/*
  - /opt/homebrew

# Whatever is in these can be made or fetched again.
cache:
  - '{node_modules,bower_components,jspm_packages,.pnpm-store,.npm,.yarn/cache,.yarn/unplugged}/'
  - '{.next,.nuxt,.output,.svelte-kit,.astro,.angular,.docusaurus,.expo,.vite,.turbo,.nx,.swc}/'
  - '{.cache,.parcel-cache,.sass-cache,.rollup.cache,.nyc_output,.eslintcache,.stylelintcache,.serverless}/'
  - '{__pycache__,.pytest_cache,.mypy_cache,.ruff_cache,.hypothesis,.tox,.nox,.eggs,.venv,venv,site-packages}/'
  - '{*.egg-info,*.dist-info,.ipynb_checkpoints,htmlcov,.pytype,.pyre}/'
  - '{.gradle,.kotlin,.cxx,.bloop,.metals,.dart_tool,.stack-work,dist-newstyle,.zig-cache,zig-cache,.elixir_ls,elm-stuff}/'
  - '{DerivedData,Pods,.build,CMakeFiles,cmake-build-*,autom4te.cache,.ccache,.jekyll-cache,vendor/bundle}/'
  - '{.terraform/providers,.terraform/modules,.terragrunt-cache,cdk.out,.aws-sam}/'
  - '{*.pyc,*.pyo,*.o,*.class,*.tsbuildinfo,.coverage,.coverage.*,.DS_Store,Thumbs.db,CMakeCache.txt}'
  - ~/{Library/Caches,.cargo/registry,.cargo/git,go/pkg,.m2/repository,.ivy2/cache,.nuget/packages,.pub-cache}/
  - ~/{.bun/install/cache,.local/share/pnpm/store,Library/pnpm/store,.node-gyp,.composer/cache,.conda/pkgs,.cocoapods/repos}/
  - /var/{cache,lib/apt/lists}/

# Names that builds write to, but that people also use for their own work.
build_output:
  - '{build,builds,_build,build-*,dist,out,target,obj,coverage,_site,.terraform,zig-out,storybook-static}/'
  - '{playwright-report,test-results,test-output,.vercel/output,.netlify,.wrangler/tmp}/'
  - ./{tmp,.tmp,temp,.temp}{,-*,_*}/
  - ./{bin,vendor}/
  - '{generated,__generated__}/'

env_file:
  - '{.env,.env.*,.env-*,.env_*,*.env,.dev.vars,.flaskenv,.secrets}'
  - '!{.env*,*.env}{.,-,_}{example,examples,sample,template,tmpl,tpl,dist,defaults,schema,j2}'
  - '!.env.{example,sample,template}.*'
  - '!{example,sample,template,defaults,*.example,*.sample,*.template}.env'
  - '!.env*.{js,mjs,cjs,ts,py,md,vault,enc,gpg,age}'

key_file:
  - '*.{pem,key,p12,pfx,p8,jks,keystore,ppk,kdbx}'
  - '{id_rsa,id_dsa,id_ecdsa,id_ed25519}{,_*,-*,.bak,.old}'
  - '{service-account*,service_account*,serviceaccount*,*-firebase-adminsdk-*,client_secret*}.json'
  - /etc/ssh/ssh_host_*_key
  - /etc/ssl/private/*
  - '!*.pub'
  - '!{cacert,ca-bundle,ca-certificates,fullchain,chain,public,pubkey}.{pem,key}'
  - '!/{etc/ssl/certs,usr/share/ca-certificates}/'

# Files that hold a secret only in some projects. Their text decides.
token_config:
  - '{.npmrc,.yarnrc.yml,.pypirc,.netrc,.envrc,.htpasswd,.sentryclirc,auth.json,kubeconfig,*.kubeconfig}'
  - '{secret,secrets,credentials,.secrets,*.secret,*.secrets}.{json,yaml,yml,toml,ini,txt,properties}'
  - '*.{tfvars,tfvars.json,tfstate,tfstate.backup}'
  - ~/{.m2/settings.xml,.gradle/gradle.properties,.bundle/config}

credential_store:
  - '{.ssh,.gnupg}/'
  - '{.aws/credentials,.git-credentials}'
  - ~/{.aws,.azure,.kube,.oci,.password-store,.config/gcloud,.config/op,.config/sops/age,.local/share/keyrings,Library/Keychains}/
  - ~/{.netrc,_netrc,.pgpass,.my.cnf,.mylogin.cnf,.pypirc,.vault-token,.s3cfg,.boto,.terraformrc,.databrickscfg}
  - ~/{.docker/config.json,.config/containers/auth.json,.config/git/credentials,.config/rclone/rclone.conf}
  - ~/{.config/gh/hosts.yml,.config/glab-cli/config.yml,.config/hub,.config/doctl/config.yaml,.config/stripe/config.toml,.fly/config.yml}
  - ~/{.cargo/credentials,.cargo/credentials.toml,.gem/credentials,.terraform.d/credentials.tfrc.json,.pulumi/credentials.json}
  - ~/{.cache/huggingface/token,.huggingface/token,.kaggle/kaggle.json,.config/github-copilot/apps.json,.config/github-copilot/hosts.json}
  - ~/{.claude/.credentials.json,.codex/auth.json,.gemini/oauth_creds.json,.pi/agent/auth.json,.config/goose/secrets.yaml}
  - ~/{.openclaw/credentials/,.openclaw/agents/*/agent/auth-profiles.json,.local/share/opencode/auth.json}
  - ~/.config/{google-chrome,chromium,microsoft-edge,BraveSoftware/*}/{Local State,*/Login Data,*/Cookies,*/Web Data,*/Network/Cookies}
  - ~/Library/Application Support/{Google/Chrome,Chromium,Microsoft Edge,BraveSoftware/*}/{Local State,*/Login Data,*/Cookies,*/Web Data,*/Network/Cookies}
  - ~/{.mozilla/firefox,Library/Application Support/Firefox/Profiles}/*/{logins.json,key3.db,key4.db,cookies.sqlite}
  - ~/Library/Cookies/
  - /etc/{shadow,shadow-,gshadow,master.passwd,kubernetes/admin.conf,rancher/k3s/k3s.yaml}
  - /{Library/Keychains,run/secrets,var/run/secrets}/
  - '!~/{.kube/cache,.kube/http-cache,.config/gcloud/logs,.azure/logs}/'

# The parts of a credential store that hold no secret.
credential_config:
  - .ssh/{config,*/config,config.d/,conf.d/,known_hosts*,authorized_keys*,allowed_signers,*.pub,rc}
  - .gnupg/{*.conf,pubring.*,trustdb.gpg}
  - ~/{.aws/config,.aws/cli/alias,.azure/config,.config/gcloud/configurations/,.config/gcloud/active_config}

process_environment:
  - /proc/{*,*/task/*}/environ

wallet_file:
  - '{wallet.dat,*.wallet,UTC--*,mnemonic.txt,seed-phrase.txt,seed_phrase.txt}'
  - ~/{.ethereum/keystore,Library/Ethereum/keystore,.foundry/keystores,.electrum/wallets,.bitcoin/wallets,.near-credentials}/
  - ~/{.config/solana/*.json,.sui/sui_config/sui.keystore}

database:
  - '*.{db,sqlite,sqlite3,db3,duckdb,mdb,accdb,rdb,realm,ibd,tfstate}'
  - '{PG_VERSION,ibdata1,WiredTiger,appendonly.aof}'
  - '!Thumbs.db'

block_device:
  - /dev/{sd*,hd*,vd*,xvd*,nvme*,mmcblk*,md*,dm-*,nbd*,disk*,rdisk*,root,mapper/*,disk/*/*}

# Reading or writing these touches no file.
stream:
  - /dev/{null,zero,full,random,urandom,stdin,stdout,stderr,tty,console,fd/*,pts/*}
  - /proc/self/fd/*

agent_settings:
  - .claude/settings{,.local}.json
  - ~/.claude.json
  - /{etc/claude-code,Library/Application Support/ClaudeCode}/managed-settings{.json,.d/*.json}
  - '{.pi,.pi/agent}/settings.json'
  - .config/goose/{config.yaml,settings.json,settings.local.json}
  - .openclaw{,-*}/openclaw.json
  - '{.codex/config.toml,.gemini/settings.json,.cursor/cli.json,.cursor/cli-config.json}'
  - '{.copilot/settings.json,.copilot/config.json,.github/copilot/settings*.json}'
  - '{opencode.json,opencode.jsonc,claude_desktop_config.json}'
  - /etc/{codex/*.toml,gemini-cli/*.json}

agent_extension:
  - '{.mcp.json,.vscode/mcp.json}'
  - .claude/{hooks,plugins}/
  # With a manifest, a skill's folder is loaded as a plugin, hooks and all.
  - .claude/skills/*/{.claude-plugin/,hooks/,.mcp.json}
  - /{etc/claude-code,Library/Application Support/ClaudeCode}/managed-mcp.json
  - '{.pi,.pi/agent}/{extensions/,mcp.json,models.json,trust.json}'
  - '{.agents/plugins/,.config/goose/permission.yaml,.config/goose/custom_providers/}'
  - .openclaw{,-*}/{extensions/,hooks/,exec-approvals.json,.env}
  - .codex/{hooks.json,hooks/,rules/,.env}
  - '{.copilot/hooks/,.copilot/mcp-config.json,.github/hooks/}'
  - .gemini/{extensions/,hooks/,policies/,trustedFolders.json,.env}
  - .cursor/{hooks.json,hooks/,mcp.json}
  - '{.opencode,.config/opencode}/{plugin,plugins}/'
  - /etc/{github-copilot/policy.d/,cursor/hooks.json}

user_instructions:
  - ~/.claude/{CLAUDE.md,skills/,commands/,agents/,rules/,output-styles/}
  - ~/.pi/agent/{AGENTS.md,SYSTEM.md,APPEND_SYSTEM.md,skills/,prompts/}
  - ~/.config/goose/{.goosehints,AGENTS.md,recipes/,skills/}
  - ~/.openclaw/{skills/,workspace/skills/,workspace/AGENTS.md,workspace/SOUL.md,workspace/TOOLS.md,workspace/HEARTBEAT.md}
  - ~/.codex/{AGENTS.md,AGENTS.override.md,prompts/,skills/}
  - ~/{.agents/skills/,.gemini/GEMINI.md,.gemini/commands/,.gemini/skills/,.cursor/rules/,.cursor/commands/,.cursor/skills/}
  - ~/{.copilot/copilot-instructions.md,.copilot/agents/,.copilot/skills/,.config/opencode/AGENTS.md}

startup:
  - ~/.{bashrc,bash_profile,bash_login,bash_logout,bash_aliases,profile,zshrc,zshenv,zprofile,zlogin,zlogout}
  - ~/.{kshrc,cshrc,tcshrc,login,xprofile,xinitrc,xsession,pam_environment,ssh/rc,bashrc.d/,oh-my-zsh/custom/}
  - ~/.config/{fish/config.fish,fish/conf.d/,fish/functions/,zsh/.z*,nushell/*.nu,environment.d/,autostart/,systemd/}
  - ~/{.local/share/systemd,Library/LaunchAgents}/
  - /etc/{profile,profile.d/,bashrc,bash.bashrc,zshrc,zshenv,zprofile,zsh/,fish/,environment,rc.local,ld.so.preload}
  - /etc/{crontab,anacrontab,cron.*/,periodic/,init.d/,systemd/,xdg/autostart/,sudoers,sudoers.d/}
  - /{var/spool/cron,var/at/tabs,lib/systemd/system,usr/lib/systemd/system,Library/LaunchAgents,Library/LaunchDaemons}/
  - .git/{hooks,modules/*/hooks}/
  - '!.git/hooks/*.sample'
  - .husky/{pre-*,post-*,commit-msg,prepare-commit-msg}

git_config:
  - '{.git/config,.git/config.worktree,.git/worktrees/*/config.worktree}'
  - ~/{.gitconfig,.config/git/config}
  - /etc/gitconfig

git_dir:
  - .git

git_internal:
  - .git/*/

guard:
  - .guard/
  - /etc/guard/
  - '{.pi,.pi/agent}/extensions/{guard.js,guard.ts,guard/}'
  # Any of these makes pi pass over the extension beside it.
  - ~/.pi/agent/extensions/{.ignore,.gitignore,.fdignore,index.js,index.ts}
  - .agents/plugins/guard{,-*}/
  - .openclaw{,-*}/extensions/guard/
  - .claude/{skills,plugins/cache/*,plugins/marketplaces}/guard/
  - .claude/settings{,.local}.json.guard-backup
  - '{.copilot,.github}/hooks/guard.json'
