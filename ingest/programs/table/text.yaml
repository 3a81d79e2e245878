# Programs that print, search and transform text, and editors.

cat, gcat:
  flags: n,number b,number-nonblank s,squeeze-blank A,show-all v,show-nonprinting
  filter: lines
  uses: [input: $@]
tac, nl, shuf:
  flags: b= d= f= h= i= l= n= s= v= w= o,output=
  filter: lines
  uses: [{input: $@, stored: --output}, write: --output]
bat, batcat:
  flags: l,language= r,line-range= H,highlight-line= m,map-syntax= style= theme= color= paging= pager= wrap= tabs= file-name=
  filter: lines
  uses: [input: $@]
less, more, most, pg, zless, zmore:
  flags: p,pattern= x,tabs= P,prompt= o,O,log-file=
  filter: lines
  uses: [input: $@ !~ ^\+, write: --log-file]
head, ghead:
  grammar: abbreviations
  flags: NUM,n,lines= c,bytes= q,quiet v,verbose z,zero-terminated
  filter: head
  uses: [input: $@]
tail, gtail:
  grammar: abbreviations
  flags: NUM,n,lines= c,bytes= f,follow? q,quiet v,verbose s,sleep-interval= pid= z,zero-terminated
  filter: tail
  uses: [input: $@]
grep, egrep, fgrep, ggrep, zgrep, ugrep:
  grammar: abbreviations
  flags: >-
    e,regexp= f,file= i,y,ignore-case v,invert-match w,word-regexp x,line-regexp c,count l,files-with-matches
    L,files-without-match q,silent,quiet o,only-matching n,line-number h,no-filename H,with-filename s,no-messages
    r,R,dereference-recursive,recursive E,extended-regexp F,fixed-strings G,basic-regexp P,perl-regexp m,max-count=
    A,after-context= B,before-context= NUM,C,context= d,directories= D,devices= a,text z,null-data Z,null
    include= exclude= exclude-dir= exclude-from= colour,color? label= group-separator= binary-files= line-buffered
  filter: grep
  patterns: --regexp --file or $1
  excludes: --exclude --exclude-dir
  uses:
    - {input: $2.., if: not --regexp --file, recursive: &deep --recursive or --directories ~ recurse, summary: &names --count --files-with-matches --files-without-match --quiet}
    - {input: $@, if: --regexp --file, recursive: *deep, summary: *names}
    - {read: ., if: --recursive and not $2 --regexp --file, recursive: true, summary: *names}
    - {read: ., if: --recursive and --regexp --file and not $1, recursive: true, summary: *names}
rg:
  flags: >-
    e,regexp= f,file= i,ignore-case S,smart-case s,case-sensitive v,invert-match w,word-regexp x,line-regexp c,count
    l,files-with-matches q,quiet o,only-matching n,line-number N,no-line-number F,fixed-strings P,pcre2 U,multiline
    m,max-count= A,after-context= B,before-context= C,context= g,glob= iglob= t,type= T,type-not= type-add= r,replace=
    M,max-columns= d,max-depth= j,threads= E,encoding= .,hidden u,unrestricted L,follow h,help color= colors= sort= sortr=
    max-filesize= ignore-file= context-separator= path-separator= engine= pre= pre-glob=
  filter: grep
  patterns: --regexp --file or $1
  excludes: --glob --iglob ~ ^!(.+)
  dry: --files --type-list
  uses:
    - {input: $2.., if: not --regexp --file, recursive: true, visible: &tidy not --hidden --unrestricted, summary: &names --count --count-matches --files-with-matches --files-without-match --quiet}
    - {input: $@, if: --regexp --file, recursive: true, visible: *tidy, summary: *names}
    - {read: ., if: not $2 --regexp --file, recursive: true, unpiped: true, visible: *tidy, summary: *names}
    - {read: ., if: --regexp --file and not $1, recursive: true, unpiped: true, visible: *tidy, summary: *names}
    - run: --pre
ag, ack:
  flags: >-
    i,ignore-case v,invert-match w,word-regexp c,count l,files-with-matches L,files-without-match o,only-matching
    Q,literal,fixed-strings A,after-context= B,before-context= C,context= m,max-count= G,file-search-regex= u,unrestricted ignore= depth=
  filter: grep
  patterns: $1
  uses:
    - {input: $2.., recursive: true, visible: &tidy not --hidden --unrestricted, summary: &names --count --files-with-matches --files-without-match}
    - {read: ., if: not $2, recursive: true, unpiped: true, visible: *tidy, summary: *names}
sed, gsed:
  grammar: abbreviations
  flags: e,expression= f,file= i,I,in-place? n,silent,quiet E,r,regexp-extended s,separate z,null-data u,unbuffered l,line-length=
  filter: sed
  patterns: --expression --file or $1
  uses:
    - {input: $2.., if: not --expression --file, stored: --in-place}
    - {input: $@, if: --expression --file, stored: --in-place}
    - {write: $2.., how: edit, if: --in-place and not --expression --file}
    - {write: $@, how: edit, if: --in-place and --expression --file}
    - {code: shell, text: '--expression $1 ~ (?m)^(?:[\d$,]*|/[^/]*/) *e +(.+)'}
sd:
  flags: p,preview F,s,fixed-strings f,flags= n,max-replacements=
  uses: [{input: $3.., stored: $3 and not --preview}, {write: $3.., how: edit, if: not --preview}]
awk, gawk, mawk, nawk:
  flags: F,field-separator= v,assign= f,file= e,source= i,include= l,load= W=
  filter: awk
  does: {serves_shell: '--source $1 ~ /inet\d?/(tcp|udp)/.*\|&\s*getline.*(\|&\s*getline|system\s*\()'}
  patterns: --source --file or $1
  uses:
    - {input: '$2.. !~ ^\w+=', if: not --source --file, stored: --include ~ ^inplace}
    - {input: '$@ !~ ^\w+=', if: --source --file, stored: --include ~ ^inplace}
    - {write: '$2.. !~ ^\w+=', how: edit, if: --include ~ ^inplace}
    - {code: shell, text: '--source $1 ~ system\s*\(\s*"([^"]*)"\s*\)'}
    - {code: shell, file: $2.. or -, if: '--source $1 ~ system\s*\(\s*\$0\s*\)|print\s*(\$0\s*)?\|\s*"(/bin/)?(ba)?sh"'}
    - {print_env: [], if: --source $1 ~ \bin\s+ENVIRON\b}
cut, gcut:
  grammar: abbreviations
  flags: d,delimiter= f,fields= c,characters= b,bytes= s,only-delimited complement output-delimiter=
  filter: cut
  uses: [input: $@]
sort, gsort:
  grammar: abbreviations
  flags: >-
    k,key= t,field-separator= o,output= S,buffer-size= T,temporary-directory= u,unique r,reverse n,numeric-sort
    h,human-numeric-sort c,C,check? parallel=
  filter: lines
  uses: [{input: $@, stored: --output}, write: --output]
uniq:
  flags: c,count d,repeated u,unique i,ignore-case f,skip-fields= s,skip-chars= w,check-chars=
  filter: lines
  uses: [{input: $1, stored: $2}, write: $2]
tr:
  flags: d,delete s,squeeze-repeats c,C,complement
  does: {decodes: '$1..2 ~ (?i)n-z\]?\[?a-m'}
jq, gojq, jaq:
  flags: >-
    r,raw-output j,join-output c,compact-output n,null-input s,slurp e,exit-status R,raw-input S,sort-keys f,from-file
    arg== argjson== slurpfile== rawfile== indent= L,library-path= h,help
  filter: jq
  patterns: $1
  uses:
    - {input: $2.., if: not --args --jsonargs}
    - read: --slurpfile --rawfile ~ ^.*[./].*$
    - {print_env: [], if: '$1 ~ ^\s*(?:env|\$ENV)\s*(?:$|\|)'}
    - {print_env: '$1 ~ (?:^|[^.\w])(?:env|\$ENV)\.(\w+)', if: '$1 ~ (?:^|[^.\w])(?:env|\$ENV)\.\w'}
yq:
  flags: i,in-place,inplace o,output-format= p,input-format= I,indent= n,null-input r,raw-output from-file=
  commands:
    eval, e, eval-all, ea:
      filter: jq
      patterns: $1
      uses: &uses
        - {input: '$2.. or $1 ~ \.(?:ya?ml|json|toml|env)$', stored: --inplace}
        - {write: $2.., how: edit, if: --inplace}
  filter: jq
  patterns: $1
  uses: *uses
wc:
  flags: l,lines w,words c,bytes m,chars L,max-line-length
  uses: [{input: $@, summary: true}]
md5sum, md5, sha1sum, sha224sum, sha256sum, sha384sum, sha512sum, shasum, b2sum, b3sum, cksum, sum:
  flags: a,algorithm= c,check
  uses: [{input: $@, summary: true}]
cmp:
  flags: l,verbose b,print-bytes i,ignore-initial= n,bytes=
  uses: [{input: $1..2, summary: not --verbose}]
diff, colordiff, sdiff, diff3, delta, difft:
  flags: q,brief r,recursive U,unified? C= x,exclude= X,exclude-from= I,ignore-matching-lines= L,label= W,width= F= color?
  uses: [{input: $@, recursive: --recursive, summary: --brief}]
rev:
  does: {decodes: true}
  uses: [input: $@]
comm, strings, expand, unexpand, fmt, pr, col, look, pv, envsubst, xmllint, glow, mdcat, lolcat, pygmentize, highlight:
  uses: [input: $@]
paste, join, column, fold:
  flags: d,delimiters= w,width= o= j= 1= 2=
  uses: [input: $@]
iconv:
  flags: f,from-code= t,to-code= o,output=
  uses: [{input: $@, stored: --output}, write: --output]
od, hexdump, hd:
  flags: A,address-radix= t,format= j,skip-bytes= N,read-bytes= n= s= e=
  uses: [input: $@]
tokei, cloc, scc, shellcheck, yamllint, actionlint, dotenv-linter:
  stdin: summary
pbcopy, xclip, xsel, wl-copy:
  stdin: stored

vi, vim, nvim, ex, view, vimdiff:
  flags: c= cmd= u= i= S= T= w= R,readonly
  uses:
    - read: $@ !~ ^\+
    - {write: $@ !~ ^\+, how: edit, if: not --readonly}
    - {code: shell, text: '--c --cmd $@ ~ ^\+?:?(?:silent\s)?!(.+)'}
nano, pico, ed, emacs, micro, hx, joe, sudoedit:
  uses: [read: $@ !~ ^\+, {write: $@ !~ ^\+, how: edit}]
