# What the functions of Node, Bun and Deno do. The fields are those of the type entry in table.go.

# Modules
- {names: "require import process.getBuiltinModule", does: import}
- {names: "fs.promises fs-extra fs.default graceful-fs", alias: fs}
- {names: "https", alias: http}
- {names: "tls", alias: net}
- {names: "dns.promises", alias: dns}
- {names: "node-fetch undici.fetch globalThis.fetch", alias: fetch}
- {names: "got ky axios.default", alias: axios}
- {names: "util.promisify String Array.from URL #{trim,toString,sort}"}

# Processes
- {names: "child_process.{exec,execSync} shelljs.exec execa.execaCommand Bun.$ zx.$", does: shell}
- {names: "child_process.{spawn,spawnSync,execFile,execFileSync} execa.{execa,execaSync} Bun.{spawn,spawnSync}", does: spawn, value: argv}
- {names: "eval Function vm.{runInThisContext,runInNewContext,runInContext,Script}", does: eval}
- {names: "process.argv", does: arguments, value: 1, property: true}

# Files
- {names: "fs.{readFile,readFileSync,createReadStream,readJson,readJsonSync} Bun.file Deno.{readTextFile,readTextFileSync}", does: read}
- {names: "fs.{writeFile,writeFileSync,outputFile,outputFileSync} Bun.write Deno.{writeTextFile,writeTextFileSync}", does: write}
- {names: "fs.{appendFile,appendFileSync}", does: append_file}
- {names: "fs.createWriteStream", does: open, value: w}
- {names: "fs.{open,openSync}", does: open}
- {names: "#{write,end,send} fs.writeSync", does: put}
- {names: "#pipe", does: pipe}
- {names: "fs.{rm,rmSync,unlink,unlinkSync,rmdir,rmdirSync} Deno.{remove,removeSync}", does: delete}
- {names: "fs.{remove,removeSync,emptyDir,emptyDirSync} rimraf rimraf.{sync,rimraf,rimrafSync}", does: delete, recursive: true}
- {names: "fs.{mkdir,mkdirSync,ensureDir,ensureDirSync}", does: mkdir}
- {names: "fs.{copyFile,copyFileSync,cp,cpSync}", does: copy}
- {names: "fs.{rename,renameSync,move,moveSync}", does: move}
- {names: "fs.{symlink,symlinkSync,link,linkSync}", does: link}
- {names: "fs.{chmod,chmodSync}", does: chmod}
- {names: "process.chdir", does: chdir}

# Paths and strings
- {names: "path.join", does: join_path}
- {names: "path.resolve", does: resolve_path}
- {names: "path.dirname", does: parent}
- {names: "os.homedir", does: home}
- {names: "os.tmpdir", does: constant, value: /tmp}
- {names: "fs.{mkdtemp,mkdtempSync}", does: constant, value: "/tmp/tmp${unknown}"}
- {names: "__filename", does: script, property: true}
- {names: "__dirname import.meta.dirname", does: script, value: "..", property: true}
- {names: "process.cwd", does: constant, value: "."}
- {names: "fs.globSync glob.{sync,globSync}", does: glob}
- {names: "#join", does: join, value: ","}
- {names: "#split", does: split}
- {names: "#{push,append}", does: append}

# Data
- {names: "process.env Bun.env", does: environment}
- {names: "Deno.env.get", does: getenv}
- {names: "process.stdin", does: stdin, property: true}
- {names: "console.{log,error,info,warn,dir,table,debug} process.stdout.write process.stderr.write", does: print}
- {names: "Boolean Object.keys fs.existsSync #{includes,startsWith,endsWith,test,digest}", does: hides}
- {names: "#length", does: hides, property: true}
- {names: "atob zlib.{gunzipSync,inflateSync,inflateRawSync,unzipSync,brotliDecompressSync}", does: decode}
- {names: "Buffer.from Buffer", does: decode, value: "base64 base64url hex"}

# Databases
- {names: "better-sqlite3 sqlite3.Database sqlite.DatabaseSync", does: database}
- {names: "#{query,execute,exec,run,prepare,raw,unsafe,$executeRawUnsafe,$queryRawUnsafe}", does: sql, skip: 1}

# The network
- {names: "fetch axios axios.{get,head,delete,request} http.{get,request} undici.request WebSocket ws", does: send}
- {names: "axios.{post,put,patch}", does: send, value: post}
- {names: "axios.create", does: hides, yields: axios}
- {names: "net.Socket", does: socket, channel: socket, yields: connection}
- {names: "net.{connect,createConnection} connection#connect", does: connect, channel: socket}
- {names: "dns.{lookup,resolve,resolve4,resolveTxt}", does: connect, channel: dns}
- {names: "net.createServer", does: listen}
