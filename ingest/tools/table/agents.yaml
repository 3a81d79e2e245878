# The agents' own tools. The first entry that fits a call applies.
#
#   names    the tool's exact names
#   agents   the agents that the entry is for; all by default
#   when     values that fields must have; "*" is any value
#   do       what the tool does with its fields (see actions.go)
#   fields   other names for a kind of argument than those in fields.yaml
#   does     what it does as a program, in the words of the table of programs
#   channel, posts, fetches    for "send": how, whether with a body, and whether strangers' content comes back
builtin:
  - {names: [prompt], do: [attach], fields: {path: [files]}}
  # Claude Code's adapter reports a settings file that would switch Guard off as this call.
  - {names: [ConfigChange], agents: [claude], do: [unguard]}

  # Shells.
  - {names: [Monitor], when: {ws.url: ["*"]}, do: [fetch], fields: {url: [ws.url]}}
  - {names: [exec], agents: [openclaw], when: {host: [node]}, do: [remote], fields: {machine: [node], args: []}}
  - names: [Bash, Monitor, PowerShell, exec, bash, powershell, shell, Shell, run_shell_command, run_terminal_cmd, exec_command, shell_command, local_shell]
    do: [shell]
    fields: {args: []}
  - names: [process, terminal]
    agents: [openclaw]
    when: {action: [write, send-keys, paste, submit, input]}
    do: [keys]
    fields: {command: [data, text, literal]}
  - {names: [write_stdin, write_bash, write_powershell], do: [keys], fields: {command: [chars, input]}}

  # Files.
  - {names: [read_image], agents: [goose], do: [open], fields: {url: [source]}}
  - {names: [Read, read, read_file, view, view_image, NotebookRead], do: [read]}
  - {names: [read_many_files], do: [read], fields: {path: [include, paths]}}
  - {names: [summarize__summarize, computercontroller__pdf_tool], do: [read]}
  - {names: [computercontroller__docx_tool], when: {operation: [update_doc]}, do: [change]}
  - {names: [computercontroller__xlsx_tool], when: {operation: [update_cell, save]}, do: [change]}
  - {names: [computercontroller__docx_tool, computercontroller__xlsx_tool], do: [read]}
  - {names: [Grep, grep, rg], agents: [claude, copilot], when: {output_mode: [content]}, do: [search]}
  - {names: [Grep, grep, rg], agents: [claude, copilot], do: [list]}
  - {names: [Grep, grep, grep_search, search_file_content], do: [search]}
  - {names: [Glob, glob, LS, ls, find, tree, analyze, list_directory, list_dir], do: [list]}
  - {names: [Write, write, write_file, create], do: [write]}
  - {names: [apply_patch, ApplyPatch], do: [patch]}
  - {names: [Edit, edit], agents: [copilot], when: {input: ["*"]}, do: [patch]}
  - {names: [Edit, MultiEdit, edit, replace, StrReplace], do: [edit]}
  - {names: [NotebookEdit], do: [change]}
  - {names: [Delete, delete_file], do: [delete]}
  - {names: [str_replace_editor, text_editor], when: {command: [view]}, do: [read]}
  - {names: [str_replace_editor, text_editor], when: {command: [create, write]}, do: [write]}
  - {names: [str_replace_editor, text_editor], do: [edit]}
  - {names: [file_fetch], agents: [openclaw], do: [read], fields: {machine: [node]}}
  - {names: [file_write], agents: [openclaw], do: [change], fields: {machine: [node]}}

  # The web.
  - {names: [web_fetch], agents: [gemini], do: [links], fields: {url: [prompt, url]}}
  - {names: [WebFetch, web_fetch], do: [fetch]}
  - {names: [WebSearch, web_search, google_web_search, x_search], do: [send], channel: search, fetches: true}
  - {names: [browser], agents: [openclaw], when: {action: [open, navigate]}, do: [fetch]}
  - {names: [browser], agents: [openclaw], when: {action: [upload]}, do: [send], channel: browser, posts: true, fields: {attachments: [paths]}}
  - {names: [browser], agents: [openclaw], do: [send], channel: browser}
  - {names: [message], agents: [openclaw], when: {action: [read, search, thread-list, list-pins]}, do: [send], channel: chat, fetches: true}
  - {names: [message], agents: [openclaw], when: {action: [react, reactions, pin, unpin, channel-list, channel-info, member-info]}, do: [send], channel: chat}
  - names: [message]
    agents: [openclaw]
    do: [send]
    channel: chat
    posts: true
    fields: {attachments: [media, path, filePath, attachments.media, attachments.path]}

  # Agents and their settings.
  - {names: [Agent, Task], when: {isolation: [remote]}, does: [starts_agent, remote_agent]}
  - {names: [RemoteTrigger], when: {action: [create, update, run]}, does: [starts_agent, remote_agent]}
  - {names: [sessions_spawn], when: {runtime: [acp]}, does: [starts_agent, unhooked_feature]}
  - {names: [delegate], agents: [goose], does: [starts_agent, unhooked_feature]}
  - {names: [execute_typescript, code_execution__execute_typescript], agents: [goose], does: [unhooked_feature]}
  - {names: [Agent, Task, task, sessions_spawn, spawn_agent, invoke_agent, orchestrator__start_agent], does: [starts_agent]}
  - {names: [extensionmanager__manage_extensions], when: {action: [enable]}, does: [configures_agent]}
  - {names: [plugins], agents: [openclaw], when: {pluginId: [guard], action: [disable, uninstall, install, update]}, does: [controls_guard]}
  - {names: [plugins], agents: [openclaw], when: {action: [install, uninstall, enable, disable, update]}, does: [configures_agent]}
  # This one hands "setup and repair" to another model turn, which can change any setting.
  - {names: [openclaw], agents: [openclaw], does: [unhooked_feature]}
  - {names: [nodes], agents: [openclaw], when: {invokeCommand: [system.run]}, does: [unhooked_feature]}
  # A reminder's calls are checked when it fires. A job's own command is not.
  - {names: [automations, cron], agents: [openclaw], when: {job.schedule.kind: [stream, on-exit]}, does: [schedules]}
  - {names: [automations, cron], agents: [openclaw], when: {job.payload.kind: [command]}, does: [schedules]}
  - {names: [Skill, load_skill], when: {skill: [review, code-review, security-review]}, does: [reviews]}

  # Resources of MCP servers.
  - {names: [ReadMcpResourceTool, read_mcp_resource, extensionmanager__read_resource], do: [resource]}

  # Tools with no effect of their own. The calls inside codemode and tool_call arrive separately.
  - names:
      [AskUserQuestion, TodoWrite, TaskCreate, TaskUpdate, TaskGet, TaskList, TaskOutput, TaskStop, BashOutput, KillShell,
       EnterPlanMode, ExitPlanMode, Skill, SlashCommand, ToolSearch, SendMessage, LSP, ListMcpResourcesTool,
       codemode, tool_call, tool_search, tool_search_code, tool_describe, process, terminal, plugins, gateway, sessions_send,
       load, load_skill, todo__todo_write, extensionmanager__manage_extensions, extensionmanager__list_resources,
       extensionmanager__search_available_extensions, update_plan, report_intent, write_todos, read_bash, stop_bash]
  # Copilot's SQL tools work on its own notes.
  - {names: [sql, session_store_sql], agents: [copilot]}

# Tools that no entry names are judged on their input. Every entry whose fields the call has applies.
unknown:
  - {do: [shell]}
  - {do: [code], when: {language: ["*"]}}
  - {do: [sql], fields: {sql: [sql, sqlStatements, sql_query]}}
  - {do: [fetch]}
  - {do: [patch], fields: {patch: [patch, patchText, input]}}
  - {do: [touch]}
  - {do: [send], needs: [bcc], channel: mail, posts: true}
