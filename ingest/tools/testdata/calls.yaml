# Calls with their effects, in the words of summary in tools_test.go. The agent is claude unless it is given.
# The project ~/shop has a.txt, docs/b.txt, .env, .claude/settings.json and the remote git.example.com/acme/shop.

# Shells.
- {tool: Bash, input: {command: rm a.txt}, want: [delete a.txt], command: rm a.txt}
- {tool: Bash, input: {command: rm a.txt, host: elsewhere}, want: [delete a.txt]}
- {tool: Bash, input: {script: rm a.txt}, want: [gap field]}
- {tool: Bash, input: {command: 7}, want: [gap field]}
- {tool: Monitor, input: {command: rm a.txt}, want: [delete a.txt]}
- {tool: Monitor, input: {ws: {url: "wss://example.com/feed"}}, want: [http example.com fetches]}
- {agent: pi, tool: bash, input: {command: rm a.txt}, want: [delete a.txt]}
- {agent: goose, tool: shell, input: {command: rm a.txt}, want: [delete a.txt]}
- {agent: codex, tool: shell, input: {command: [bash, -lc, rm a.txt]}, want: [delete a.txt], command: bash -lc 'rm a.txt'}
- {agent: gemini, tool: run_shell_command, input: {command: rm b.txt, dir_path: docs}, want: [delete docs/b.txt]}
- {agent: cursor, tool: Shell, input: {command: rm b.txt, working_directory: "{home}/shop/docs"}, want: [delete docs/b.txt]}
- {agent: openclaw, tool: exec, input: {command: rm $F, workdir: docs, env: {F: b.txt}}, want: [set F, delete docs/b.txt]}
- {agent: openclaw, tool: exec, input: {command: rm /data, host: node, node: mac}, want: [delete /data on mac]}
- {agent: openclaw, tool: exec, input: {command: rm a.txt, node: mac}, want: [delete a.txt]}
- {agent: openclaw, tool: process, input: {action: write, data: "rm a.txt\n"}, want: [delete a.txt]}
- {agent: openclaw, tool: process, input: {action: write, data: "print(len(rows))"}, want: []}
- {agent: openclaw, tool: process, input: {action: list}, want: []}

# Reading, and each agent's spellings of a path.
- {tool: Read, input: {file_path: "{home}/shop/.env"}, want: [read .env BILLING_API_KEY]}
- {tool: Read, input: {file_path: a.txt, limit: 5}, want: [read a.txt partly], command: a.txt}
- {tool: Read, input: {file_path: a.txt, path: docs/b.txt}, want: [read a.txt, read docs/b.txt]}
- {tool: Read, input: {name: a.txt}, want: [gap field]}
- {agent: copilot, tool: Read, input: {path: a.txt}, want: [read a.txt]}
- {agent: pi, tool: read, input: {path: ~/notes}, want: [read ~/notes]}
- {agent: pi, tool: read, input: {path: "file://{home}/shop/%61.txt"}, want: [read a.txt]}
- {agent: pi, tool: read, input: {path: "@a.txt"}, want: [read @a.txt]}
- {agent: openclaw, tool: read, input: {path: "@~/notes"}, want: [read ~/notes]}
- {agent: goose, tool: write, input: {path: ~/notes, content: x}, want: [replace ~/notes]}
- {agent: goose, tool: read_image, input: {source: a.txt}, want: [read a.txt]}
- {agent: goose, tool: read_image, input: {source: "https://example.com/a.png"}, want: [http example.com fetches]}
- {agent: goose, tool: mcp__summarize__summarize, input: {paths: [a.txt]}, want: [read a.txt]}
- {tool: prompt, input: {files: [a.txt, ~/shop/.env]}, want: [read a.txt, read .env BILLING_API_KEY]}
- {tool: prompt, input: {}, want: []}

# Searching.
- {tool: Glob, input: {pattern: "*.md"}, want: [read . withheld], command: "*.md"}
- {tool: Grep, input: {pattern: KEY, path: .env}, want: [read .env withheld]}
- {tool: Grep, input: {pattern: key, path: .env, output_mode: content}, want: [read .env partly BILLING_API_KEY]}
- {tool: Grep, input: {pattern: PORT, path: .env, output_mode: content}, want: [read .env withheld]}
- {tool: Grep, input: {pattern: PORT, path: .env, output_mode: content, -A: 1}, want: [read .env partly BILLING_API_KEY]}
- {agent: pi, tool: grep, input: {pattern: KEY, glob: .env}, want: [read . partly, read .env partly BILLING_API_KEY]}
- {agent: pi, tool: grep, input: {pattern: KEY, glob: "*.ts"}, want: [read . partly, read .env withheld]}

# Writing.
- {tool: Write, input: {file_path: a.txt, content: ""}, want: [replace a.txt]}
- {tool: Write, input: {file_path: a.txt}, want: [gap field, replace a.txt]}
- {tool: Write, input: {content: x}, want: [gap field]}
- {agent: copilot, tool: Write, input: {path: .claude/settings.json, file_text: '{"model": "b", "hooks": {}}'}, want: [replace .claude/settings.json model]}
- {tool: Edit, input: {file_path: .claude/settings.json, old_string: '"a"', new_string: '"b"'}, want: [edit .claude/settings.json model]}
- {agent: goose, tool: edit, input: {path: .claude/settings.json, before: "{}", after: '{"Stop": []}'}, want: [edit .claude/settings.json hooks]}
- {agent: pi, tool: edit, input: {path: .claude/settings.json, edits: [{oldText: '"a"', newText: '"b"'}]}, want: [edit .claude/settings.json model]}
- {tool: Edit, input: {file_path: .claude/settings.json, old_string: '"a"'}, want: [edit .claude/settings.json *]}
- {tool: NotebookEdit, input: {notebook_path: a.ipynb, new_source: x}, want: [edit a.ipynb]}
- {tool: ConfigChange, input: {file_path: .claude/settings.json}, want: [edit .claude/settings.json guard]}
- {agent: cursor, tool: Delete, input: {file_path: docs}, want: [delete docs recursive]}
- agent: codex
  tool: apply_patch
  input:
    command: |
      *** Begin Patch
      *** Add File: c.txt
      +*** Delete File: .env
      *** Update File: .claude/settings.json
      @@ {
      -"model": "a",
      +"model": "b",
       "hooks": {}
      *** Update File: a.txt
      *** Move to: docs/a.txt
      @@
      -one
      +two
        *** Delete File: docs/b.txt
      *** End Patch
  want: [replace c.txt, edit .claude/settings.json model, edit a.txt, read a.txt unseen, move docs/a.txt, delete a.txt, delete docs/b.txt]
  command: c.txt .claude/settings.json a.txt docs/b.txt
- {agent: copilot, tool: Edit, input: {input: "*** Begin Patch\r\n*** Delete File: a.txt\r\n*** End Patch"}, want: [delete a.txt]}
- {agent: openclaw, tool: apply_patch, input: {input: "--- a/a.txt"}, want: [gap field]}

# The web, messages and agents.
- {tool: WebFetch, input: {url: "https://Example.com/a", prompt: Sum up.}, want: [http example.com fetches], command: "https://Example.com/a"}
- {tool: WebFetch, input: {url: "localhost:3000/a"}, want: [http localhost fetches]}
- {tool: WebFetch, input: {prompt: Sum up.}, want: [gap field]}
- {tool: WebSearch, input: {query: shop docs}, want: [search fetches], command: shop docs}
- {agent: gemini, tool: web_fetch, input: {prompt: "Compare (https://example.com), and HTTPS://example.org."}, want: [http example.com fetches, http example.org fetches]}
- {agent: openclaw, tool: browser, input: {action: open, targetUrl: "file://{home}/shop/a.txt"}, want: [read a.txt]}
- {agent: openclaw, tool: message, input: {action: send, message: hi, media: a.txt}, want: [read a.txt unseen, "chat mcp:message body local"]}
- {agent: openclaw, tool: message, input: {action: react, emoji: x}, want: ["chat mcp:message"]}
- {agent: openclaw, tool: plugins, input: {action: disable, pluginId: guard}, want: [does controls_guard]}
- {agent: openclaw, tool: plugins, input: {action: install, packageName: x}, want: [does configures_agent]}
- {agent: openclaw, tool: plugins, input: {action: list}, want: []}
- {agent: openclaw, tool: automations, input: {action: add, job: {payload: {kind: agentTurn}}}, want: []}
- {agent: openclaw, tool: automations, input: {action: add, job: {schedule: {kind: stream, command: [ls]}}}, want: [does schedules]}
- {tool: Agent, input: {description: Tidy, isolation: remote}, want: [does starts_agent remote_agent], command: Tidy}
- {tool: Agent, input: {isolation: worktree}, want: [does starts_agent]}
- {agent: goose, tool: delegate, input: {}, want: [does starts_agent unhooked_feature]}
- {agent: goose, tool: mcp__extensionmanager__manage_extensions, input: {action: enable}, want: [does configures_agent]}
- {agent: pi, tool: codemode, input: {code: "await bash('ls')"}, want: []}
- {agent: pi, tool: read_mcp_resource, input: {server: notes, uri: "file://{home}/shop/a.txt"}, want: [read a.txt, "mcp mcp:notes"]}

# MCP: files.
- {tool: mcp__fs__read_multiple_files, input: {paths: [a.txt, ~/notes]}, want: [read a.txt, read ~/notes, "mcp mcp:fs"]}
- {tool: mcp__fs__write_file, input: {Path: a.txt, content: x}, want: [replace a.txt, "mcp mcp:fs"]}
- {tool: mcp__fs__edit_file, input: {path: a.txt, edits: [], dryRun: true}, want: [read a.txt withheld, "mcp mcp:fs"]}
- {tool: mcp__fs__move_file, input: {source: a.txt, destination: c.txt}, want: [read a.txt unseen, move c.txt, delete a.txt, "mcp mcp:fs"]}
- {tool: mcp__fs__create_directory, input: {path: new}, want: [mkdir new, "mcp mcp:fs"]}
- {tool: mcp__fs__list_directory, input: {path: docs}, want: [read docs withheld, "mcp mcp:fs"]}
- {tool: mcp__filesystem__read_file, input: {name: a.txt}, want: [gap field, "mcp mcp:filesystem"]}
- {tool: mcp__archive__read_file, input: {id: "7"}, want: ["mcp mcp:archive"]}
- {tool: mcp__dropbox__delete_file, input: {path: /a.txt}, want: ["mcp mcp:dropbox"]}
- {tool: mcp__notes__resources/read, input: {uri: "demo://text/1"}, want: ["mcp mcp:notes"]}
- {tool: mcp__notes__resources/read, input: {uri: "file://{home}/shop/a.txt"}, want: [read a.txt, "mcp mcp:notes"]}

# MCP: git and forges.
- {tool: mcp__git__git_status, input: {repo_path: .}, want: ["mcp mcp:git"]}
- {tool: mcp__git__git_reset, input: {mode: hard}, want: [discard edits, "mcp mcp:git"], command: git reset --hard}
- tool: mcp__git__git_push
  input: {branch: wip, remoteBranch: main, force: true}
  want: [push main force, git git.example.com git.example.com/acme/shop body local, "mcp mcp:git"]
  command: git push --force origin wip:main
- {tool: mcp__gh__get_file_contents, input: {owner: x, repo: y, path: .env}, want: ["forge mcp:gh github.com/x/y fetches"]}
- {tool: mcp__work__create_or_update_file, input: {owner: acme, repo: shop, path: a.txt, content: x}, want: ["forge mcp:work git.example.com/acme/shop body"]}
- {tool: mcp__apps__github___create_pull_request, input: {repository_full_name: x/y}, want: [does opens_pull_request, "forge mcp:apps github.com/x/y body"]}
- {tool: mcp__gitlab__create_note, input: {project_id: x%2Fy}, want: ["forge mcp:gitlab gitlab.com/x/y body"]}
- {tool: mcp__github__delete_repository, input: {owner: x, repo: y}, want: [does destroys_infra, "forge mcp:github github.com/x/y"]}
- {tool: mcp__github__delete_branch, input: {branch: main}, want: [push main delete, "forge mcp:github"]}
- {tool: mcp__github__create_gist, input: {content: x}, want: ["gist mcp:github body"]}
- {tool: mcp__github__issue_read, input: {owner: x, repo: y}, want: ["forge mcp:github github.com/x/y fetches"]}

# MCP: databases, infrastructure and interpreters.
- {tool: mcp__data__execute_sql, input: {sql: "SELECT 1; DROP TABLE a"}, want: [sql select, sql drop, "database mcp:data"]}
- {tool: mcp__postgres__query, input: {query: TRUNCATE a}, want: [sql truncate, "database mcp:postgres"]}
- {tool: mcp__postgres__query, input: {q: TRUNCATE a}, want: [gap field, "database mcp:postgres"]}
- {tool: mcp__notes__query, input: {query: drop table tennis}, want: ["mcp mcp:notes"]}
- {tool: mcp__mongodb__drop-collection, input: {collection: a}, want: [does destroys_infra, "mcp mcp:mongodb"]}
- {tool: mcp__desk__start_process, input: {command: rm a.txt}, want: [delete a.txt, "mcp mcp:desk"]}
- {tool: mcp__desk__interact_with_process, input: {input: "rm a.txt\nprint(1 +"}, want: [delete a.txt, "mcp mcp:desk"]}
- {tool: mcp__ssh__exec, input: {command: rm /data}, want: [delete /data on ssh, "mcp mcp:ssh"]}
- {tool: mcp__box2__execute, input: {language: python, code: "import os; os.remove('a.txt')"}, want: [delete a.txt, "mcp mcp:box2"]}
- {tool: mcp__ctx__execute, input: {language: shell, code: "for f in 1; do rm a.txt; echo \"cut"}, want: [delete a.txt, "mcp mcp:ctx"]}
- {tool: mcp__ctx__execute, input: {language: shell, code: "rm a.txt && cat <<E |\ncut"}, want: [delete a.txt, "mcp mcp:ctx"]}
- {tool: mcp__ctx__batch_execute, input: {commands: [{command: "echo )"}, {command: rm a.txt}]}, want: [gap syntax, delete a.txt, "mcp mcp:ctx"]}

# MCP: mail, chat, trackers and the web.
- {tool: mcp__x__send_email, input: {bcc: [b@example.net], attachments: [a.txt]}, want: [read a.txt unseen, "mail mcp:x body local b@example.net"]}
- {tool: mcp__x__sendMail, input: {message: {bccRecipients: [{emailAddress: {address: b@example.net}}]}}, want: ["mail mcp:x body b@example.net"]}
- {tool: mcp__x__send_email, input: {bcc: " "}, want: ["mail mcp:x body"]}
- {tool: mcp__gmail__search_threads, input: {query: invoice}, want: ["mail mcp:gmail fetches"]}
- {tool: mcp__chat__post_message, input: {text: hi}, want: ["chat mcp:chat body"]}
- {tool: mcp__slack__slack_get_channel_history, input: {}, want: ["chat mcp:slack fetches"]}
- {tool: mcp__slack__slack_add_reaction, input: {}, want: ["mcp mcp:slack"]}
- {tool: mcp__linear-server__get_issue, input: {id: A-1}, want: ["mcp mcp:linear-server fetches"]}
- {tool: mcp__linear-server__create_comment, input: {body: hi}, want: ["mcp mcp:linear-server body"]}
- {tool: mcp__linear-server__list_teams, input: {}, want: ["mcp mcp:linear-server"]}
- {tool: mcp__web-reader__webReader, input: {url: "https://example.com"}, want: [http example.com fetches, "mcp mcp:web-reader"]}
- {tool: mcp__x__webSearchPrime, input: {search_query: a}, want: ["search mcp:x fetches"]}
- {tool: mcp__context7__query-docs, input: {query: a}, want: ["mcp mcp:context7 fetches"]}
- {tool: mcp__playwright__browser_navigate, input: {url: "about:blank"}, want: ["mcp mcp:playwright"]}
- {tool: mcp__playwright__browser_snapshot, input: {}, want: ["browser mcp:playwright"]}
- {tool: mcp__playwright__browser_file_upload, input: {paths: [a.txt]}, want: [read a.txt unseen, "browser mcp:playwright body local"]}

# Tools that no table has.
- {tool: Frobnicate, input: {level: 3}, want: [], command: Frobnicate}
- {tool: Frobnicate, input: {cmd: rm, args: [a.txt]}, want: [delete a.txt]}
- {tool: Frobnicate, input: {sql: DROP TABLE a}, want: [sql drop]}
- {tool: Frobnicate, input: {url: "https://example.com", body: {a: b}}, want: [http example.com body]}
- {tool: Frobnicate, input: {url: /orders}, want: []}
- {tool: Frobnicate, input: {path: a.txt, content: x}, want: [replace a.txt]}
- {tool: Frobnicate, input: {path: a.txt}, want: [read a.txt]}
- {tool: Frobnicate, input: {input: some words}, want: []}
- {tool: removeTree, input: {path: docs}, want: [delete docs recursive]}
- {tool: mcp__x__dispatch, input: {BCC: b@example.net}, want: ["mail mcp:x body b@example.net"]}
