# The names under which tools take each kind of argument. Case does not matter. A dot steps into an
# object, or into every object of a list. Where a call has several of them, all
# are judged, so a harmless twin cannot hide the one that the tool uses.
fields:
  command: [command, cmd, commands, commands.command, commandLine, command_line, shell_command]
  args: [args, arguments]
  cwd: [workdir, cwd, working_directory, workingDirectory, working_dir, dir_path, directory, repo_path]
  machine: [host, hostname, connectionName, container, container_id, container_name, pod]
  code: [code, script]
  language: [language, languageId, lang]
  sql: [sql, query, statement, statements, sqlStatements, migrationSql, sql_query, params.sql, params.sqlStatements]
  path: [file_path, path, paths, filePath, file_paths, notebook_path, absolute_path, target_file, relative_path, pathInProject, dir_path, target_directory, filename]
  part: [offset, limit, pages, head, tail, length, view_range, start_line, end_line]
  text: [content, contents, file_text, text, body]
  edits: [edits]
  old: [old_string, oldText, old_str, before]
  new: [new_string, newText, new_str, after]
  all: [replace_all, replaceAll, allow_multiple, expected_replacements]
  patch: [input, patch, patchText, command]
  source: [source, source_path, src, old_path]
  destination: [destination, destination_path, dst, new_path]
  pattern: [pattern, query, regex, substring_pattern]
  glob: [glob, include, include_pattern, filePattern]
  context: [context, -A, -B, -C, before, after, multiline, literal, fixed_strings, contextLines, context_lines_before, context_lines_after]
  url: [url, urls, uri, targetUrl]
  upload: [body, data, json, payload, form, postData]
  headers: [headers]
  server: [server, extension_name]
  attachments: [attachments, attachments.path, attachments.filePath, attachment, attachment_paths, file_path, filePath, local_path, localPath]
  bcc: [bcc, bccRecipients, bcc_recipients, bccEmails, message.bcc, message.bccRecipients, body.Message.bccRecipients, personalizations.bcc]
  owner: [owner]
  repository: [repo, repository, repo_full_name, repository_full_name, project_id, project_path]
  branch: [branch, branch_name]
  summary: [query, search_query, pattern, description, title, subject, action]

# How each agent reads a path that is not absolute: "home" expands ~, "url" takes
# file:// addresses, and "at" drops a leading @. Every MCP server counts as "mcp".
spellings:
  claude: [home]
  pi: [home, url]
  goose: []
  openclaw: [home, url, at]
  codex: [home]
  copilot: [home]
  gemini: [home]
  cursor: [home, url]
  mcp: [home, url]

# The program that runs code in each language, up to the argument that holds the code.
interpreters:
  bash -c: [sh, shell, shellscript, bash, zsh]
  python3 -c: [python, python3, py]
  node -e: [javascript, js, node, nodejs, typescript, ts]
  ruby -e: [ruby]
  perl -e: [perl]
  php -r: [php]

# The words in an unknown tool's name that tell what it does with a path.
verbs:
  delete: [delete, remove, rm, rmdir, unlink]
  list: [list, ls, tree, stat, glob, find, exists, info]
  append: [append]
  change: [write, edit, replace, insert, save]

# The headers that only authenticate a request.
credential_headers: [authorization, x-api-key, api-key, private-token]
