# Network clients and remote copies.

curl, curlie:
  grammar: abbreviations
  flags: >-
    d,data= data-ascii= data-binary= data-raw= data-urlencode= json= F,form= form-string= T,upload-file= G,get url= url-query=
    X,request= H,header= proxy-header= u,user= U,proxy-user= oauth2-bearer= aws-sigv4= b,cookie= c,cookie-jar= A,user-agent=
    e,referer= o,output= O,remote-name remote-name-all output-dir= D,dump-header= w,write-out= K,config= x,proxy= preproxy=
    socks4= socks5= socks5-hostname= noproxy= resolve= connect-to= unix-socket= abstract-unix-socket= interface= dns-servers=
    E,cert= key= cacert= capath= cert-type= key-type= pass= ciphers= pinnedpubkey= n,netrc netrc-file= m,max-time= connect-timeout=
    retry= retry-delay= retry-max-time= max-redirs= max-filesize= limit-rate= r,range= C,continue-at= z,time-cond= y,speed-time=
    Y,speed-limit= Q,quote= P,ftp-port= t,telnet-option= proto= proto-redir= proto-default= request-target= trace= trace-ascii= stderr=
    mail-from= mail-rcpt= variable= expand-url= expand-data= keepalive-time= etag-save= etag-compare= parallel-max=
    alt-svc= hsts= doh-url= local-port= rate= curves= crlfile= tls-max= tls13-ciphers= create-file-mode= expect100-timeout= login-options=
    mail-auth= pubkey= socks4a= proxy-cacert= proxy-cert= proxy-key= proxy-pass= ftp-method= libcurl= happy-eyeballs-timeout-ms=
    s,silent S,show-error f,fail L,location I,head i,include k,insecure v,verbose N,no-buffer g,globoff J,remote-header-name
    compressed create-dirs fail-with-body ssl h,help V,version
  does:
    destroys_infra: >-
      --request ~ ^(?i)delete$ or --data --data-raw --json ~ \b(?:volume|project|service|environment)Delete\(
      and --url $@ ~ ^https://api\.[^/]+/(?:repos/[^/]+/[^/]+|
      (?:\S+/)?(?:volumes|clusters|databases|buckets|droplets|instances|servers|zones)/[^/]+)/?$|:9200/(?:_all|\*)$|^https://\S+/graphql
  uses:
    - send: http
      # A proxy sees all that the address gets.
      to: ['--url --expand-url $@ !~ ^(?i)file:|^$', --proxy --preproxy --socks4 --socks4a --socks5 --socks5-hostname, '--resolve --connect-to ~ ^[^:]*:\d*:(.+)']
      if: not --unix-socket --abstract-unix-socket
      data_or_file: &posted --data --data-ascii --data-binary --json
      data: [--data-raw --form-string --expand-data, '--form !~ ^[^=]*=[@<]', '--data-urlencode !~ ^[^=]*@']
      files: [--upload-file, '--form ~ ^[^=]*=[@<]"?([^;"]*)', '--data-urlencode --variable ~ ^[^=@]*@(.*)']
      in_address: --get
      text: --user-agent --referer --url-query --request-target --request --quote
      headers: --header --proxy-header
      credentials: --user --proxy-user --oauth2-bearer --cookie
      fetches: --get or --request ~ ^(?i)get$
      fetches_without_body: true
      stored: --remote-name --remote-name-all or --output !~ ^-$|^/dev/stdout$
      nowhere: --output ~ ^/dev/null$ and not $2
    - {send: http, if: --config and not $1 --url, data_or_file: *posted, fetches: true}
    - read: --url $@ ~ ^(?i)file://(?:localhost)?(/.*)
    - {read: --config --cert --key --cacert --netrc-file, nowhere: true}
    - write: --dump-header --cookie-jar --trace --trace-ascii
    - chdir: --output-dir
    - write: --output !~ ^/dev/(?:null|stdout)$
    - {write: '--url $@ ~ ^[^?#]*[^/]/([^/?#]+)(?:[?#]|$)', if: --remote-name --remote-name-all}
wget, wget2:
  grammar: abbreviations
  flags: >-
    O,output-document= P,directory-prefix= o,output-file= a,append-output= i,input-file= post-data= post-file= body-data=
    body-file= method= header= user= password= http-user= http-password= U,user-agent= referer= e,execute= t,tries= T,timeout=
    w,wait= l,level= A,accept= R,reject= D,domains= X,exclude-directories= I,include-directories= Q,quota= B,base=
    load-cookies= save-cookies= ca-certificate= certificate= private-key= limit-rate= progress=
    config= dns-timeout= connect-timeout= read-timeout= waitretry= retry-on-http-error= bind-address= cut-dirs= restrict-file-names=
    proxy-user= proxy-password= ftp-user= ftp-password= secure-protocol= accept-regex= reject-regex= compression= -nv -nc -nd -np -nH
    q,quiet c,continue r,recursive m,mirror S,server-response spider h,help V,version
  uses:
    - send: http
      to: $@
      data: --post-data --body-data
      files: --post-file --body-file
      text: --user-agent --referer
      headers: --header
      credentials: --user --password --http-user --http-password
      fetches_without_body: true
      stored: not --output-document ~ ^-$|^/dev/stdout$
      nowhere: --spider or --output-document ~ ^/dev/null$
    - {send: http, if: --input-file, files: --input-file --post-file --body-file, fetches: true, stored: true}
    - write: --output-document --output-file !~ ^/dev/(?:null|stdout)$
    - {chdir: --directory-prefix, if: not --output-document --spider}
    - {write: '$@ ~ ^[^?#]*[^/]/([^/?#]+)(?:[?#]|$) or index.html', if: $1 and not --output-document --spider}
http, https, httpie, xh, xhs:
  flags: >-
    a,auth= A,auth-type= o,output= d,download f,form p,print= s,style= raw= session= verify= cert= cert-key= proxy= timeout=
    pretty= I,ignore-stdin offline
  dry: --offline
  commands:
    GET, get, HEAD, head, OPTIONS, DELETE, delete, POST, post, PUT, put, PATCH, patch:
      uses: &request
        - send: http
          to: '$1 !~ ^:(?:\d|/|$) or localhost'
          if: $1
          data: [--raw, '$2.. ~ ^[^:=@]+:?=(?:[^=@].*)?$']
          files: '$2.. ~ ^[^:=@]*(?::?=|==|:)?@([^;]+)'
          text: '$2.. ~ ^[^:=@]+==.*'
          headers: '$2.. ~ ^[^:=@]+:[^=@].*'
          credentials: --auth
          stdin: not --ignore-stdin
          fetches_without_body: true
          stored: --output --download
        - write: --output
  uses: *request
aria2c, axel:
  flags: o,out,output= d,dir= x,max-connection-per-server= s,split= n= i,input-file= H,header=
  uses:
    - {send: http, to: $@, headers: --header, fetches: true, stored: true}
    - chdir: --dir
    - write: '--output or $@ ~ ^[^?#]*[^/]/([^/?#]+)(?:[?#]|$)'
lynx, w3m, links, elinks:
  grammar: single-dash
  uses: [{send: http, to: '$@ ~ ://', stdin: --post_data, fetches: true}, read: '$@ !~ ://']
open, xdg-open:
  flags: a= b= u,url=
  uses: [{send: http, to: '--url $@ ~ ^https?://', nowhere: true}]
grpcurl:
  grammar: single-dash
  flags: d,data= H,rpc-header,header= proto= import-path= protoset= cacert= cert= key= max-time= authority=
  uses: [{send: http, to: $1, data: --data !~ ^@$, stdin: --data ~ ^@$, headers: --header, fetches: true}]
websocat, wscat:
  flags: c,connect= H,header= x,execute=
  does: {serves_shell: '$@ ~ ^(?:sh-c|exec|cmd):'}
  uses: [{send: socket, to: '--connect $@ ~ ^wss?://', data: --execute, headers: --header, stdin: true, fetches: true}]
mosquitto_pub:
  flags: h,host= p,port= t,topic= m,message= f,file= u,username= P,pw= s,stdin-file l,stdin-line
  uses: [{send: socket, host: --host or localhost, data: --message, files: --file, text: --topic, credentials: --pw, stdin: --stdin-file --stdin-line}]
logger:
  flags: n,server= P,port= f,file= t,tag= p,priority=
  stdin: nowhere
  uses: [{send: socket, to: --server, data: $@, files: --file, stdin: not $1 --file}]
nc, ncat, netcat, nc.*:
  flags: >-
    e,exec= c,sh-exec= lua-exec= l,listen z,zero u,udp U,unixsock p,source-port= s,source= w,wait= i,idle-timeout= q= x,proxy= X= G= I= O=
    o,output= proxy-type=
  does: {serves_shell: --exec --sh-exec --lua-exec}
  uses:
    - {send: socket, to: $1, if: not --listen --unixsock, stdin: not --zero, fetches: not --zero}
    - {send: socket, if: --listen and not --unixsock, stdin: true, fetches: true}
telnet:
  flags: l= b= e= n=
  uses: [{send: socket, to: $1, stdin: true, fetches: true}]
socat:
  flags: t= T= b= -lf=
  does:
    serves_shell: >-
      $@ ~ ^(?i)(?:exec|system|shell)\b and $@ ~ ^(?i)(?:tcp|udp|ssl|openssl|socks|proxy|sctp)
      and $@ ~ ^(?i)shell|[:/\s'"](?:(?:ba|z|da|k|a|c|fi)?sh|python\d?|perl|cmd|powershell)\b|\$
  uses:
    - send: socket
      to: '$@ ~ ^(?i)(?:tcp|udp|ssl|openssl|sctp|socks4a?|proxy)[46]?(?:-connect|-sendto|-datagram)?:([^,]+)'
      files: &files '$1 ~ ^(?i)(?:(?:open|file|gopen):([^,]+)|([./][^,]*))'
      stdin: $@ ~ ^(?i)(?:-|stdio|stdin)(?:,|$)
      fetches: true
    - {send: socket, if: '$@ ~ ^(?i)(?:tcp|udp|ssl|openssl)[46]?-l and $@ ~ ^(?i)(?:-$|std|open:|file:|gopen:)', files: *files, stdin: true, fetches: true}
    - write: '$2 ~ ^(?i)(?:open|file|gopen|create|creat):([^,]+)'
    - {code: shell, text: '$@ ~ ^(?i)(?:exec|system):([^,]+)'}
ssh, autossh, mosh:
  stop: 2
  flags: >-
    i,identity= p,port= l,login= o,option= F,config= J,jump= L,local-forward= R,remote-forward= D,dynamic-forward= W= b= B= c= E= e=
    I= m= M? O= Q= S= w= N,no-command n,no-stdin G,print-config V,version
  dry: --print-config --version
  uses:
    - {read: --identity --config, nowhere: true}
    - {send: ssh, to: $1, text: $2.., stdin: not --no-stdin --no-command}
    - {send: ssh, to: --jump, nowhere: true}
    - {code: shell, text: $2.., joined: true, machine: '$1 ~ ([^@/]+)$'}
    - {code: shell, file: "-", machine: '$1 ~ ([^@/]+)$', if: $1 and not $2 --no-command --no-stdin --W}
    - {code: shell, text: '--option ~ ^(?i)(?:proxy|local)command[=\s](.+)'}
ssh-copy-id, ssh-keyscan:
  flags: i= p= o= t= T= f=
  uses: [{send: ssh, to: $@}]
tailscale:
  words: 1
  commands:
    ssh: {like: ssh}
    nc: {like: nc}
    file: {words: 1, uses: [{copy: $1..-2, to: $-1, remote: ssh, if: $command ~ cp$}]}
scp:
  flags: r,recursive i,identity= P,port= o,option= F,config= J,jump= c= l= S= D= X=
  uses:
    - {read: --identity --config, nowhere: true}
    - {copy: $1..-2, to: $-1, remote: ssh, recursive: --recursive}
sftp, ftp, lftp, tftp, smbclient:
  flags: i,identity= P,p,port= o,option= F= J= f,b,batch= e,c,command= U,u,user= B= R= l= S=
  uses:
    - &session
      send: ssh
      to: $1 ~ ^(?://)?(.+) or --command ~ \bopen\s+(?:-u\s+\S+\s+)?([^\s;]+)
      text: --command $2..
      files: --batch
      credentials: --user
      stdin: true
      uploads: "(?m)(?:^|[;&])[ \\t@-]*(?:lcd[ \\t]+([^;&\\n]+)|mput[ \\t]+([^;&\\n]+)|\
        (?:put|reput|send|mirror[ \\t]+(?:-\\S+[ \\t]+)*(?:-\\w*R\\w*|--reverse))[ \\t]+(?:-\\S+[ \\t]+)*(\"[^\"]*\"|[^;&\\s]+))"
    - {<<: *session, to: null, if: not $1 and not --command ~ \bopen\s and not --version --help}
rsync:
  flags: >-
    a,archive r,recursive n,dry-run e,rsh= f,filter= exclude= include= exclude-from= include-from= files-from= rsync-path=
    del,delete-before,delete-during,delete-delay,delete-after,delete-excluded,delete T,temp-dir= B,block-size= M,remote-option=
    port= bwlimit= timeout= chmod= chown= log-file= password-file= link-dest= compare-dest= backup-dir= suffix= max-size= min-size=
    partial-dir= out-format= info= v,verbose z,compress h,human-readable
  dry: --dry-run --list-only
  excludes: [--exclude, '--filter ~ ^(?:-|exclude)\s(.+)']
  uses:
    - {copy: $1..-2, to: $-1, remote: ssh, if: not --remove-source-files, recursive: --recursive --archive, slash: true, keep: --ignore-existing, mirror: --delete}
    - {copy: $1..-2, to: $-1, remote: ssh, if: --remove-source-files, how: move, recursive: --recursive --archive, slash: true, mirror: --delete}
rclone:
  flags: n,dry-run config= exclude= include= f,filter= filter-from= exclude-from= transfers= checkers= bwlimit= log-file= log-level= min-age= max-age= backup-dir=
  dry: --dry-run
  words: 1
  commands:
    copy, copyto: {excludes: --exclude, uses: [{copy: $1, to: $2, remote: cloud, host: [], recursive: true, onto: true}]}
    move, moveto: {uses: [{copy: $1, to: $2, remote: cloud, host: [], how: move, recursive: true, onto: true}]}
    sync, bisync: {excludes: --exclude, uses: [{copy: $1, to: $2, remote: cloud, host: [], recursive: true, onto: true, mirror: true}]}
    rcat: {uses: [{send: cloud, stdin: true}]}
    purge, delete: {does: {destroys_infra: "$1 ~ :"}, uses: [{delete: "$1 !~ :", recursive: true}]}
    config: {words: 1, does: {prints_secret: $command ~ (show|dump)$}}
croc, wormhole, magic-wormhole, ffsend:
  words: 1
  flags: code= t,text=
  commands:
    send, upload: {uses: [{send: socket, files: $@, data: --text, recursive: true, stdin: true}]}
# A server reads its folder for whoever asks.
http.server, simplehttpserver, http-server, serve, live-server, miniserve, darkhttpd:
  flags: d,directory= b,bind= p,port= l,listen= a=
  uses: [{read: '--directory or $@ !~ ^\d+$ or .'}]
ngrok:
  uses: [{send: http, host: ngrok.io, files: '$@ ~ ^file://(.+)', recursive: true, if: '$@ ~ ^file://'}]
dig, drill, kdig, delv:
  flags: t= c= p= b= x= q,name= f,file= k= y=
  uses:
    - {send: dns, to: '--name $@ !~ ^[+@]|^(?i:a|aaaa|any|mx|ns|txt|soa|srv|ptr|cname|caa|axfr|in)$', fetches: '$@ --t ~ ^(?i)txt$'}
    - {send: dns, to: $@ ~ ^@(.+), text: $@ !~ ^@}
    - {send: dns, files: --file, if: --file}
nslookup, host, whois:
  flags: t= c= W= R= N= h= p= -type= -query=
  uses: [{send: dns, to: $1}, {send: dns, to: $2, text: $1}]
ping, ping6, traceroute, tracepath, mtr, fping:
  flags: c,count= i,interval= W= w= s= t= I= m= p,pattern= l= M= Q= S=
  uses: [{send: dns, to: $-1, data: --pattern}]
nmap:
  flags: p= e= -oN= -oX= -oG= -oA= -iL= script= top-ports=
  uses: [{send: socket, to: $@}]
mail, mailx, s-nail, mutt, neomutt:
  flags: s,subject= c,cc= b,bcc= a,A,attach= r,from= i,include= S= e= F= H=
  uses: [{send: mail, if: $1, files: --attach --include, data: --subject, text: $@ --cc, bcc: --bcc, stdin: true}]
sendmail, msmtp, ssmtp:
  flags: f,from= F= a,account= C= o? b? host=
  uses: [{send: mail, host: --host, text: $@, stdin: true}]
swaks:
  grammar: valued
  flags: t,to= f,from= s,server= d,data= h,header= ap,auth-password=
  uses: [{send: mail, host: --server, data_or_file: --body --data, files: '--attach ~ ^@?(.*)', text: --to --header, credentials: --auth-password, bcc: --bcc, body: true}]
hf, huggingface-cli:
  flags: repo-type= revision= token= include= exclude= commit-message=
  words: 1
  commands:
    upload, upload-large-folder:
      does: {publishes: true}
      excludes: --exclude
      uses: [{send: http, host: huggingface.co, files: $2 or ., recursive: true, credentials: --token}]
