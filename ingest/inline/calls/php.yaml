# What PHP's functions do. The fields are those of the type entry in table.go.

# Processes
- {names: "system passthru", does: shell, prints: true}
- {names: "exec shell_exec popen proc_open", does: shell}
- {names: "eval", does: eval}
- {names: "$argv", does: arguments, value: 1, property: true}

# Files
- {names: "fopen", does: open}
- {names: "file_get_contents file readfile parse_ini_file", does: open, value: r}
- {names: "file_put_contents", does: write}
- {names: "fwrite fputs", does: put}
- {names: "unlink", does: delete}
- {names: "mkdir", does: mkdir}
- {names: "copy", does: copy}
- {names: "rename", does: move}
- {names: "symlink link", does: link}
- {names: "chmod", does: chmod}
- {names: "chdir", does: chdir}

# Paths and strings
- {names: "dirname", does: parent}
- {names: "getcwd", does: constant, value: "."}
- {names: "sys_get_temp_dir", does: constant, value: /tmp}
- {names: "glob", does: glob}
- {names: "trim realpath escapeshellarg"}
- {names: "implode", does: join}
- {names: "sprintf", does: format}

# Data
- {names: "$_ENV $_SERVER", does: environment}
- {names: "getenv", does: getenv}
- {names: "putenv", does: setenv}
- {names: "STDIN", does: stdin, property: true}
- {names: "echo print printf print_r var_dump var_export die", does: print}
- {names: "strlen count isset empty array_keys file_exists", does: hides}
- {names: "base64_decode hex2bin gzinflate gzuncompress gzdecode str_rot13", does: decode}

# Databases
- {names: "#{exec,query,prepare} mysqli_query", does: sql, skip: 1}
- {names: "DB.{statement,unprepared,delete,update}", does: sql}

# The network
- {names: "curl_init", does: send}
- {names: "curl_setopt", does: put}
- {names: "fsockopen stream_socket_client", does: connect, channel: socket}
- {names: "stream_socket_server socket_listen", does: listen}
