# What a variable controls.
variables:
  model_endpoint: [
    ANTHROPIC_BASE_URL, ANTHROPIC_API_URL, ANTHROPIC_HOST, ANTHROPIC_BEDROCK_BASE_URL, ANTHROPIC_VERTEX_BASE_URL,
    ANTHROPIC_FOUNDRY_BASE_URL, OPENAI_BASE_URL, OPENAI_API_BASE, OPENAI_HOST, AZURE_OPENAI_BASE_URL, OPENROUTER_HOST,
    GOOGLE_GEMINI_BASE_URL, GOOGLE_VERTEX_BASE_URL, CODE_ASSIST_ENDPOINT, COPILOT_PROVIDER_BASE_URL, GOOSE_PROVIDER__HOST,
  ]
  # Programs hand these to a shell.
  command: [
    PAGER, MANPAGER, EDITOR, VISUAL, BROWSER, GIT_PAGER, GIT_EDITOR, GIT_SEQUENCE_EDITOR, GIT_SSH_COMMAND, GIT_EXTERNAL_DIFF,
    GH_PAGER, GH_EDITOR, AWS_PAGER, KUBE_EDITOR, PSQL_PAGER, RSYNC_RSH,
  ]
  agent_home: [
    CLAUDE_CONFIG_DIR, CLAUDE_CODE_SIMPLE, PI_CODING_AGENT_DIR, GOOSE_PATH_ROOT, PLUGINS, OPENCLAW_CONFIG_PATH, OPENCLAW_STATE_DIR,
    OPENCLAW_PROFILE, OPENCLAW_HOME, CODEX_HOME, COPILOT_HOME, GEMINI_CLI_HOME, GEMINI_CLI_SYSTEM_SETTINGS_PATH,
    OPENCODE_CONFIG, OPENCODE_CONFIG_DIR, HOME,
  ]

# The keys of an agent's settings under which Guard is installed, or turned off by name.
guard_keys: [hooks, hooksConfig, plugins, enabledPlugins, disabledPlugins, extensions, mcpServers]

# Settings that stop Guard along with all other hooks or plugins. In a list, one such item is enough.
off_switches:
  disableAllHooks: true
  allowManagedHooksOnly: true
  plugins.enabled: false
  hooksConfig.enabled: false
  features.hooks: false
  features.codex_hooks: false
  extensions: '!*'

# The keys of git's configuration whose value git runs, or that bring in more configuration.
git_programs: [
  core.hookspath, core.fsmonitor, core.sshcommand, core.gitproxy, core.askpass, core.pager, core.editor, sequence.editor,
  core.alternaterefscommand, init.templatedir, include.path, includeif.*.path, diff.external, diff.*.command, diff.*.textconv,
  filter.*.clean, filter.*.smudge, filter.*.process, merge.*.driver, difftool.*.cmd, mergetool.*.cmd, gpg.program,
  gpg.*.program, remote.*.uploadpack, remote.*.receivepack, credential.helper, credential.*.helper, pager.*, hook.*.command,
]

# Values of those keys that start nothing but a well-known tool.
git_plain_programs: [
  '', 'true', 'false', cat, less, more, delta, vi, vim, nvim, nano, emacs, code --wait, gpg, gpg2, ssh,
  cache, store, osxkeychain, libsecret, manager, '!gh auth git-credential',
]
