# What Ruby's methods do. The fields are those of the type entry in table.go.

# Processes
- {names: "system exec spawn Kernel.{system,exec,spawn} Process.spawn", does: spawn, prints: true}
- {names: "Open3.{capture2,capture2e,capture3,popen2,popen2e,popen3} PTY.spawn", does: spawn}
- {names: "IO.popen", does: shell}
- {names: "eval instance_eval Kernel.eval", does: eval}
- {names: "ARGV", does: arguments, property: true}

# Files
- {names: "open File.{open,new} URI.open", does: open}
- {names: "File.{read,readlines,binread,foreach} IO.{read,readlines,binread} path#{read,readlines} YAML.load_file", does: read}
- {names: "File.{write,binwrite} IO.write path#write", does: write}
- {names: "#{write,puts,print} connection#{send,post}", does: put}
- {names: "File.{delete,unlink} FileUtils.{rm,rm_f,remove,remove_file} path#{delete,unlink}", does: delete, each: true}
- {names: "FileUtils.{rm_rf,rm_r,rmtree,remove_dir,remove_entry,remove_entry_secure} path#rmtree", does: delete, each: true, recursive: true}
- {names: "Dir.mkdir FileUtils.{mkdir,mkdir_p}", does: mkdir}
- {names: "FileUtils.{cp,copy}", does: copy}
- {names: "FileUtils.cp_r", does: copy, recursive: true}
- {names: "File.rename FileUtils.{mv,move}", does: move}
- {names: "File.symlink FileUtils.{ln_s,ln_sf}", does: link}
- {names: "File.chmod FileUtils.chmod", does: chmod, each: true}
- {names: "FileUtils.chmod_R", does: chmod, each: true, recursive: true}
- {names: "Dir.chdir FileUtils.cd", does: chdir}

# Paths and strings
- {names: "File.join", does: join_path}
- {names: "Pathname Pathname.new path#join", does: resolve_path}
- {names: "File.expand_path #expand_path", does: expand_home, yields: path}
- {names: "File.dirname", does: parent}
- {names: "Dir.home", does: home}
- {names: "__FILE__", does: script, property: true}
- {names: "__dir__", does: script, value: "..", property: true}
- {names: "Dir.pwd", does: constant, value: "."}
- {names: "Dir.tmpdir", does: constant, value: /tmp}
- {names: "Dir.mktmpdir", does: constant, value: "/tmp/tmp${unknown}"}
- {names: "Dir.glob", does: glob}
- {names: "URI URI.parse #{to_s,to_i,strip,chomp,freeze}"}
- {names: "#join", does: join}
- {names: "#split", does: split}
- {names: "sprintf format", does: format}
- {names: "#push", does: append}

# Data
- {names: "ENV", does: environment}
- {names: "ENV.fetch", does: getenv}
- {names: "STDIN $stdin ARGF gets", does: stdin, property: true}
- {names: "puts print p pp printf warn STDOUT.{puts,write,print} $stdout.{puts,write,print} STDERR.puts $stderr.puts", does: print}
- {names: "#{keys,size,length,count,nil?,empty?,key?,include?,start_with?}", does: hides}
- {names: "#{to_h,to_a,to_json,inspect,values}"}
- {names: "Base64.{decode64,strict_decode64,urlsafe_decode64} Zlib.{inflate,gunzip} Zlib.Inflate.inflate", does: decode}
- {names: "#{unpack,unpack1,pack}", does: decode, value: "m m0 m* h*"}

# Databases
- {names: "SQLite3.Database.{new,open} PG.connect", does: database}
- {names: "#{execute,exec,query,run,exec_query,execute_batch}", does: sql, skip: 1}

# The network
- {names: "Net.HTTP.{get,get_response,get_print} HTTParty.get Faraday.get RestClient.get", does: send}
- {names: "Net.HTTP.{post,post_form} HTTParty.{post,put} Faraday.{post,put} RestClient.{post,put}", does: send, value: post}
- {names: "Net.HTTP.{new,start}", does: connect, channel: http}
- {names: "TCPSocket.{new,open} Socket.tcp", does: connect, channel: socket}
- {names: "Resolv.getaddress", does: connect, channel: dns}
- {names: "TCPServer.{new,open}", does: listen}
