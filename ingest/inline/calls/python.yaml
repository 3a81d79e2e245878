# What Python's functions do. The fields are those of the type entry in table.go.

# Processes
- {names: "os.system", does: shell, prints: true}
- {names: "os.popen subprocess.{getoutput,getstatusoutput} asyncio.create_subprocess_shell pexpect.{run,spawn}", does: shell}
- {names: "subprocess.{run,call,check_call,Popen} pty.spawn asyncio.create_subprocess_exec", does: spawn, value: argv, prints: true}
- {names: "subprocess.check_output", does: spawn, value: argv}
- {names: "os.{execv,execvp,execl,execlp,execve,execvpe,posix_spawn,posix_spawnp}", does: spawn, value: argv, skip: 1, prints: true}
- {names: "exec eval builtins.{exec,eval}", does: eval}
- {names: "__import__ importlib.import_module", does: import}
- {names: "getattr", does: member}
- {names: "sys.argv", does: arguments, value: 1, property: true}

# Files
- {names: "open io.open codecs.open gzip.open builtins.open path#open", does: open}
- {names: "#read_text #read_bytes", does: read}
- {names: "dotenv.dotenv_values", does: read, value: .env}
- {names: "configparser.{ConfigParser,RawConfigParser}", does: hides, yields: parser}
- {names: "parser#read", does: read, skip: 1, stores: true}
- {names: "#write_text #write_bytes os.truncate", does: write}
- {names: "tarfile.open zipfile.ZipFile", does: open, yields: archive}
- {names: "archive#{add,write}", does: archive, recursive: true}
- {names: "shutil.make_archive", does: pack, recursive: true}
- {names: "#write #writelines", does: put}
- {names: "json.dump yaml.{dump,safe_dump} pickle.dump toml.dump", does: dump}
- {names: "shutil.copyfileobj", does: pipe}
- {names: "os.{remove,unlink} #unlink", does: delete}
- {names: "shutil.rmtree", does: delete, recursive: true}
- {names: "os.{mkdir,makedirs} path#mkdir", does: mkdir}
- {names: "shutil.{copy,copy2,copyfile}", does: copy}
- {names: "shutil.copytree", does: copy, recursive: true}
- {names: "shutil.move os.{rename,replace} path#{rename,replace}", does: move}
- {names: "os.{symlink,link}", does: link}
- {names: "os.chmod path#chmod", does: chmod}
- {names: "os.chdir", does: chdir}
- {names: "stat.{S_IEXEC,S_IXUSR}", does: constant, value: "0o100", property: true}
- {names: "stat.S_IRWXU", does: constant, value: "0o700", property: true}
- {names: "stat.S_IRWXO", does: constant, value: "0o7", property: true}
- {names: "stat.S_IWOTH", does: constant, value: "0o2", property: true}

# Paths and strings
- {names: "pathlib.{Path,PurePath,PosixPath} Path os.path.join #joinpath", does: resolve_path}
- {names: "pathlib.Path.home Path.home", does: home, yields: path}
- {names: "os.path.expanduser #expanduser", does: expand_home, yields: path}
- {names: "os.path.expandvars", does: expand_variables}
- {names: "os.getcwd pathlib.Path.cwd", does: constant, value: ".", yields: path}
- {names: "__file__", does: script, property: true}
- {names: "socket.gethostname", does: constant, value: localhost}
- {names: "tempfile.gettempdir", does: constant, value: /tmp}
- {names: "tempfile.{mkdtemp,mktemp,TemporaryDirectory,NamedTemporaryFile}", does: constant, value: "/tmp/tmp${unknown}", yields: temporary}
- {names: "temporary#name", property: true}
- {names: "os.path.dirname", does: parent}
- {names: "path#parent", does: parent, yields: path, property: true}
- {names: "glob.{glob,iglob}", does: glob}
- {names: "path#glob", does: glob_below, yields: path}
- {names: "path#rglob", does: glob_below, value: "**", yields: path}
- {names: "list sorted tuple set", does: items}
- {names: "str compile os.fspath os.path.{abspath,realpath,normpath} shlex.quote textwrap.dedent sqlalchemy.text"}
- {names: "#{strip,rstrip,lstrip,encode,resolve,absolute,as_posix,copy}"}
- {names: "#join", does: join}
- {names: "#split shlex.split", does: split}
- {names: "#format", does: format_braces}
- {names: "#{append,extend,update,add,add_header}", does: append}

# Data
- {names: "os.environ", does: environment}
- {names: "os.getenv os.environ.{get,pop}", does: getenv}
- {names: "os.putenv os.environ.setdefault", does: setenv}
- {names: "sys.stdin", does: stdin, property: true}
- {names: "input fileinput.input", does: stdin}
- {names: "print pprint.pprint sys.stdout.write sys.stderr.write sys.stdout.buffer.write sys.exit logging.{info,warning,error}", does: print}
- {names: "len bool type any all isinstance os.path.{exists,isfile,getsize} #{keys,startswith,endswith,count,exists,hexdigest,isdigit}", does: hides}
- {names: "base64.{b64decode,urlsafe_b64decode,standard_b64decode,b32decode,b16decode,b85decode,a85decode,decodebytes}", does: decode}
- {names: "binascii.{unhexlify,a2b_base64,a2b_hex} bytes.fromhex bytearray.fromhex zlib.decompress gzip.decompress bz2.decompress lzma.decompress marshal.loads", does: decode}
- {names: "codecs.decode #decode", does: decode, value: "base64 hex rot13 rot_13 zlib"}

# Databases
- {names: "sqlite3.connect duckdb.connect psycopg2.connect psycopg.connect pymysql.connect mysql.connector.connect", does: database}
- {names: "#{execute,executemany,executescript,exec_driver_sql,query,sql}", does: sql, skip: 1}

# The network
- {names: "httpx urllib3", alias: requests}
- {names: "requests.{Session,session,Client,AsyncClient,PoolManager} aiohttp.ClientSession", does: hides, yields: requests}
- {names: "requests.{get,head,options,delete}", does: send}
- {names: "requests.{post,put,patch}", does: send, value: post}
- {names: "requests.{request,stream}", does: send, skip: 1}
- {names: "urllib.request.urlopen urllib2.urlopen urllib.urlopen", does: send, value: any}
- {names: "urllib.request.Request urllib2.Request", does: request}
- {names: "urllib.request.urlretrieve", does: download}
- {names: "socket.socket", does: socket, channel: socket, yields: connection}
- {names: "connection#{connect,connect_ex} socket.create_connection asyncio.open_connection telnetlib.Telnet ftplib.FTP", does: connect, channel: socket}
- {names: "http.client.{HTTPConnection,HTTPSConnection}", does: connect, channel: http}
- {names: "smtplib.{SMTP,SMTP_SSL}", does: connect, channel: mail}
- {names: "socket.{gethostbyname,getaddrinfo} dns.resolver.resolve", does: connect, channel: dns}
- {names: "connection#{send,sendall,request,sendmail,send_message,storbinary}", does: put}
- {names: "connection#listen socket.create_server", does: listen}
