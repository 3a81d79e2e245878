# What Perl's functions do. The fields are those of the type entry in table.go.

# Processes
- {names: "system exec", does: spawn, prints: true}
- {names: "readpipe", does: shell}
- {names: "eval", does: eval}
- {names: "$ARGV", does: arguments, property: true}

# Files
- {names: "open", does: open_perl}
- {names: "read_file read_text File.Slurp.read_file #{slurp,slurp_utf8}", does: read}
- {names: "write_file write_text File.Slurp.write_file #{spew,spew_utf8}", does: write}
- {names: "syswrite send connection#{send,print}", does: put}
- {names: "unlink", does: delete, each: true}
- {names: "rmtree remove_tree File.Path.{rmtree,remove_tree} #remove_tree", does: delete, each: true, recursive: true}
- {names: "mkdir make_path mkpath File.Path.make_path", does: mkdir}
- {names: "copy File.Copy.copy", does: copy}
- {names: "rename move File.Copy.move", does: move}
- {names: "symlink link", does: link}
- {names: "chmod", does: chmod, each: true}
- {names: "chdir", does: chdir}

# Paths and strings
- {names: "path catfile catdir File.Spec.{catfile,catdir}", does: join_path}
- {names: "tempdir", does: constant, value: "/tmp/tmp${unknown}"}
- {names: "glob", does: glob}
- {names: "inet_aton gethostbyname"}
- {names: "sockaddr_in pack_sockaddr_in", skip: 1}
- {names: "join", does: join}
- {names: "sprintf", does: format}

# Data
- {names: "$ENV %ENV", does: environment}
- {names: "STDIN", does: stdin, property: true}
- {names: "print say printf warn die", does: print}
- {names: "length scalar", does: hides}
- {names: "decode_base64 MIME.Base64.{decode_base64,decode} uncompress", does: decode}
- {names: "pack", does: decode}

# Databases
- {names: "#{do,prepare}", does: sql, skip: 1}

# The network
- {names: "LWP.UserAgent.new HTTP.Tiny.new", does: hides, yields: client}
- {names: "get getprint LWP.Simple.get client.get", does: send}
- {names: "client.{post,put,post_form}", does: send, value: post}
- {names: "getstore mirror client.mirror", does: download}
- {names: "connect IO.Socket.INET IO.Socket.INET.new IO.Socket.IP.new", does: connect, channel: socket}
- {names: "listen", does: listen}
