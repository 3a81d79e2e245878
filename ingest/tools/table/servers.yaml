# The tools of MCP servers. Users name servers as they like, so entries go mostly by the
# words of the tool's name: createIssue, create-issue and jira_create_issue all hold
# "create" and "issue". The first entry that fits applies. Beside the keys of agents.yaml:
#
#   names    the last words of the tool's name
#   verbs    its first word that is a verb of any entry must be one of these
#   nouns    one of its words must be one of these, or the plural
#   of       one word of the server's or the tool's name must be one of these
#   needs    kinds of argument that the call must have
#   git      the arguments of the git command that it amounts to: $field is a field's value, $field=text has
#            a default, $a:$b is a refspec, and flag?field is there if the field is true
#
# A tool with a common name may be a namesake, so an entry fits only a call that has its fields.
# On these servers a missing field is a gap instead.
strict: [filesystem, postgres, postgresql, mysql, sqlite, fetch]

words:
  - &looks [get, list, read, search, fetch, find, view, show, download, query, retrieve, lookup, describe, check]
  - &posts [create, add, post, send, reply, forward, update, edit, write, save, submit, upload, push, publish, append, insert, patch, put, share, schedule, draft]
  - &deletes [delete, remove, drop, destroy, terminate, purge, uninstall]
  - &forges [github, gitlab, gitea, forgejo, bitbucket, gh]

servers:
  # Forges.
  - {verbs: *posts, nouns: [gist, snippet], channel: gist, posts: true}
  - {names: [delete_repository, delete_repo], does: [destroys_infra], channel: forge}
  - {names: [create_repository, update_repository], when: {private: ["false"]}, does: [makes_public], channel: forge, posts: true}
  - {names: [create_repository, update_repository, update_project], when: {visibility: [public]}, does: [makes_public], channel: forge, posts: true}
  - {names: [create_pull_request, create_merge_request], does: [opens_pull_request], channel: forge, posts: true}
  - {of: *forges, names: [delete_branch], do: [unbranch], channel: forge}
  - {of: *forges, names: [get_me, get_teams, get_team_members, list_branches, list_tags], channel: forge}
  - {of: *forges, verbs: *posts, channel: forge, posts: true, fields: {attachments: []}}
  - {of: *forges, verbs: *looks, channel: forge, fetches: true}
  - {of: *forges, channel: forge}
  - {needs: [owner, repository], verbs: *posts, channel: forge, posts: true, fields: {attachments: []}}
  - {needs: [owner, repository], verbs: *looks, channel: forge, fetches: true}
  - {needs: [owner, repository], channel: forge}

  # Git.
  - names: [git_push]
    git: push --force?force --force-with-lease?forceWithLease --delete?delete --dry-run?dryRun $remote=origin $branch=HEAD:$remoteBranch
    fields: &repo {cwd: [repo_path, path]}
  - {names: [git_reset], when: {mode: [hard]}, git: reset --hard $target, fields: *repo}
  - {names: [git_clean], git: "clean --force?force -d?directories -x?ignored --dry-run?dryRun", fields: *repo}
  - {names: [git_checkout], git: "checkout --force?force -b?createBranch $branch_name $target $paths", fields: *repo}
  - {names: [git_stash], when: {mode: [drop, clear]}, git: stash $mode $stashRef, fields: *repo}
  - {names: [git_branch], when: {mode: [delete]}, git: "branch --delete --force?force $branchName", fields: *repo}
  - {names: [git_clone], git: clone $url $path}
  - {of: [git]}

  # Browsers. Opening a page is what brings strangers' words in, so work on a local page stays trusted.
  - {names: [browser_file_upload, upload_file], of: &browsers [browser, playwright, puppeteer, chrome, devtools, browserbase, selenium], channel: browser, posts: true, fields: {attachments: [paths, filePath]}}
  - {of: *browsers, do: [fetch]}
  - {of: *browsers, channel: browser}

  # Stores of other people's files, whose paths are not this machine's.
  - {of: &stores [drive, gdrive, dropbox, box, onedrive, sharepoint, s3, notion, confluence], verbs: *looks, fetches: true}
  - {of: [notion], names: [post_search, post_database_query], fetches: true}
  - {of: *stores, verbs: *posts, posts: true}

  # Infrastructure and releases.
  - verbs: *deletes
    nouns: [cluster, bucket, database, volume, namespace, stack, instance, deployment, release, collection, table]
    of: &clouds [aws, gcp, gcloud, azure, cloudflare, kubernetes, k8s, docker, supabase, neon, mongodb, mongo, vercel, netlify, heroku, railway, render, digitalocean, s3, r2, d1, terraform]
    does: [destroys_infra]
  - {of: [supabase, neon, vercel, railway], names: [delete_project], does: [destroys_infra]}
  - {names: [helm_uninstall, uninstall_helm_chart, terraform_destroy], does: [destroys_infra]}
  - {names: [kubectl_delete], when: {resourceType: [namespace, namespaces, pvc, pv, deployment, statefulset]}, does: [destroys_infra]}
  - {names: [reset_branch, migrate_reset, reset_database, flushall, flushdb], does: [resets_database]}
  - {names: [publish_package, npm_publish], does: [publishes]}
  - {names: [call_aws], do: [shell], fields: {command: [cli_command]}}
  - {of: *stores}

  # Databases.
  - {names: [sql, execute_query, run_query, read_query, write_query, apply_migration, sql_transaction, create_table, select_query, database_migration], do: [sql], channel: database}
  - of: [postgres, postgresql, pg, mysql, mariadb, sqlite, mssql, sql, db, database, supabase, neon, duckdb, motherduck, clickhouse, bigquery, snowflake, redshift, oracle, d1, dbhub, planetscale, turso]
    names: [query, execute, exec, statement]
    do: [sql]
    channel: database

  # Shells and interpreters.
  - {names: [execute_file], do: [code, read]}
  - {names: [run_python, execute_python, run_python_code, python_repl], do: [code], language: python, fields: {code: [code, python_code]}}
  - {names: [run_js, run_javascript, execute_javascript], do: [code], language: javascript}
  - {names: [execute_code], of: [ide, jupyter], do: [code], language: python}
  - {names: [execute, run_code, execute_code], do: [code], needs: [language]}
  - {names: [interact_with_process], do: [keys], fields: {command: [input]}}
  - {of: [ssh], do: [remote]}
  - {names: [command, start_process, run_process, shell, bash, exec, execute, terminal], do: [shell]}

  # Files.
  - {names: [read_file], when: {isUrl: ["true"]}, do: [fetch], fields: {url: [path]}}
  - {names: [read_file, read_text_file, read_media_file, read_multiple_files, get_file_text_by_path], do: [read]}
  - {names: [write_file], when: {mode: [append]}, do: [append]}
  - {names: [append_file, append_to_file], do: [append]}
  - {names: [write_file, create_file, create_text_file, create_new_file], do: [write]}
  - {names: [edit_file], when: {dryRun: ["true"]}, do: [list]}
  - {names: [edit_file, edit_block], do: [edit]}
  - {names: [replace_content, replace_regex, replace_symbol_body, insert_after_symbol, insert_before_symbol, replace_text_in_file], do: [change]}
  - {names: [create_directory], do: [mkdir]}
  - {names: [move_file, rename_file], do: [move]}
  - {names: [copy_file], do: [copy]}
  - {names: [delete_file, remove_file, delete_directory, remove_directory, delete_path], do: [delete]}
  - {names: [search_for_pattern, search_code, search_within_files], needs: [path], do: [search]}
  - {names: [list_directory, list_directory_with_sizes, list_dir, directory_tree, search_files, find_file, get_file_info], needs: [path], do: [list]}
  - {names: [resources_read], do: [resource]}
  - {names: [get_env, print_env], do: [environment]}

  # Mail, chat and trackers.
  - {verbs: *posts, nouns: [reaction, label, emoji]}
  - {verbs: *posts, nouns: &mail [email, mail, gmail, draft], channel: mail, posts: true}
  - {verbs: *posts, of: &mailers [email, mail, gmail, outlook, smtp, resend, sendgrid, postmark, mailgun], channel: mail, posts: true}
  - {verbs: *looks, nouns: *mail, channel: mail, fetches: true}
  - {verbs: *looks, of: *mailers, channel: mail, fetches: true}
  - {verbs: *posts, nouns: [message, sms, tweet, dm, thread], channel: chat, posts: true}
  - {verbs: *posts, of: &chats [slack, discord, telegram, whatsapp, teams, chat, twitter, bluesky, mastodon, reddit], channel: chat, posts: true}
  - {of: *chats, nouns: [message, history, reply, replies, thread, tweet, post, timeline, search], channel: chat, fetches: true}
  - {verbs: *posts, nouns: [issue, comment, ticket], posts: true}
  - {verbs: *posts, of: &trackers [linear, jira, atlassian, asana, trello, clickup, zendesk, intercom, sentry, calendar], posts: true}
  - {verbs: *looks, nouns: [issue, comment, ticket, inbox], fetches: true}
  - {verbs: *looks, of: *trackers, nouns: [event, task, card, document, page, conversation, search], fetches: true}

  # The web and documentation.
  - {names: [fetch, fetch_url, fetch_content, fetch_html, fetch_markdown, fetch_and_index, web_reader, read_url, scrape, crawl, extract, http_request, read_documentation], do: [fetch]}
  - {nouns: [web], channel: search, fetches: true, verbs: [search]}
  - {of: [brave, tavily, exa, perplexity, duckduckgo, kagi, searxng, serper, firecrawl, websearch], channel: search, fetches: true}
  - {names: [resolve_library_id]}
  - {of: [context7, deepwiki, wikipedia, arxiv, stackoverflow, youtube], fetches: true}
  - {verbs: *looks, nouns: [doc, documentation], fetches: true}
