# Programs that make, move, change and delete files.

rm, grm:
  grammar: abbreviations
  flags: r,R,recursive f,force d,dir v,verbose interactive? one-file-system no-preserve-root preserve-root?
  uses: [{delete: $@, recursive: --recursive}]
unlink:
  uses: [delete: $@]
# It removes only empty folders, so nothing is lost.
rmdir: {}
rimraf, del-cli, premove:
  flags: h,help d,dry-run impl= tmp= max-retries= backoff= retry-delay= cwd=
  dry: --dry-run
  uses: [{delete: $@, recursive: true}]
trash, trash-put, rmtrash:
  uses: [{copy: $@, to: ~/.Trash, how: move, into: true, recursive: true}]
trash-empty:
  uses: [{delete: ~/.Trash, recursive: true}]
gio:
  flags: f,force empty list restore
  commands:
    trash:
      uses:
        - {copy: $@, to: ~/.Trash, how: move, into: true, recursive: true, if: not --restore}
        - {delete: ~/.Trash, recursive: true, if: --empty}
    remove, rm: {uses: [delete: $@]}
shx:
  stop: 1
  uses: [run: $@]
cp, gcp:
  grammar: abbreviations
  flags: >-
    r,R,recursive a,archive f,force i,interactive n,no-clobber l,link s,symbolic-link t,target-directory=
    T,no-target-directory S,suffix= v,verbose u,update? backup? preserve? no-preserve= reflink? sparse= parents
  uses:
    - {copy: $1..-2, to: $-1, if: not --target-directory --symbolic-link, recursive: --recursive --archive, onto: --no-target-directory, keep: --no-clobber}
    - {copy: $1..-2, to: $-1, if: --symbolic-link and not --target-directory, how: symlink}
    - {copy: $@, to: --target-directory, into: true, recursive: --recursive --archive, keep: --no-clobber}
mv, gmv:
  grammar: abbreviations
  flags: f,force i,interactive n,no-clobber t,target-directory= T,no-target-directory S,suffix= v,verbose u,update? backup?
  uses:
    - {copy: $1..-2, to: $-1, if: not --target-directory, how: move, recursive: true, onto: --no-target-directory, keep: --no-clobber}
    - {copy: $@, to: --target-directory, how: move, into: true, recursive: true, keep: --no-clobber}
ln, gln, link:
  grammar: abbreviations
  flags: s,symbolic f,force n,h,no-dereference r,relative t,target-directory= T,no-target-directory S,suffix= v,verbose backup?
  uses:
    - {copy: $1..-2 or $1, to: $2.. or ., if: --symbolic and not --target-directory, how: symlink, onto: --no-target-directory, keep: not --force}
    - {copy: $1..-2 or $1, to: $2.. or ., if: not --symbolic --target-directory, how: link, onto: --no-target-directory, keep: not --force}
    - {copy: $@, to: --target-directory, if: --symbolic, how: symlink, into: true, keep: not --force}
    - {copy: $@, to: --target-directory, if: not --symbolic, how: link, into: true, keep: not --force}
install, ginstall:
  grammar: abbreviations
  flags: d,directory m,mode= o,owner= g,group= t,target-directory= T,no-target-directory S,suffix= v,verbose backup?
  uses:
    - {write: $@, how: mkdir, if: --directory}
    - {copy: $1..-2, to: $-1, if: not --directory --target-directory, onto: --no-target-directory}
    - {copy: $@, to: --target-directory, into: true}
    - {write: $-1, mode: --mode or 755, if: not --target-directory --directory}
    - {write: $@, mode: --mode, if: --directory and --mode}
ditto:
  flags: arch= bom=
  uses: [{copy: $1..-2, to: $-1, recursive: true, onto: true}]
mkdir:
  grammar: abbreviations
  flags: p,parents m,mode= v,verbose
  uses: [{write: $@, how: mkdir}, {write: $@, mode: --mode, if: --mode}]
mkfifo:
  flags: m,mode=
  uses: [write: $@]
touch:
  flags: c,no-create d,date= r,reference= t= A= time=
  uses: [{write: $@, how: append, if_absent: true, if: not --no-create}]
truncate:
  grammar: abbreviations
  flags: s,size= r,reference= c,no-create
  uses: [write: $@]
fallocate:
  flags: l,length= o,offset=
  uses: [{write: $@, how: edit}]
tee:
  grammar: abbreviations
  flags: a,append i,ignore-interrupts output-error?
  uses: [{write: $@, append: --append}]
sponge:
  flags: a,append
  uses: [{read: "-", stored: $1}, {write: $1, append: --append}]
dd, gdd, dcfldd, dc3dd:
  grammar: pairs
  uses:
    - {input: --if, stored: --of}
    - {write: --of, append: --oflag ~ append}
split, csplit:
  flags: a,suffix-length= b,bytes= C,line-bytes= l,lines= n,number= t,separator= f,prefix= additional-suffix= filter=
  uses: [{input: $1, stored: true}, {write: --prefix or $2 or xaa}, {code: shell, text: --filter}]
chmod:
  grammar: abbreviations dashed-operands
  flags: R,recursive c,changes f,silent v,verbose h H L P reference=
  uses:
    - {write: $2.., mode: $1, recursive: --recursive, if: not --reference}
    - {write: $@, how: mode, recursive: --recursive, if: --reference}
chown, chgrp:
  grammar: abbreviations
  flags: R,recursive c,changes f,silent v,verbose h,no-dereference from= reference=
  uses:
    - {write: $2.., how: owner, recursive: --recursive, if: not --reference}
    - {write: $@, how: owner, recursive: --recursive, if: --reference}
setfacl:
  flags: R,recursive m,modify= x,remove= M,modify-file= X,remove-file= set= test
  dry: --test
  uses:
    - {write: $@, mode: o+w, recursive: --recursive, if: '--modify --set ~ (?:^|,|:)o(?:ther)?::?(?:r?w|[2367])'}
chattr, chflags:
  grammar: dashed-operands
  flags: R,recursive V f
  uses: [{write: $2.., how: mode, recursive: --recursive}]
patch:
  flags: i,input= o,output= p,strip= d,directory= r,reject-file= B,prefix= F,fuzz= z,suffix= R,reverse C,check,dry-run
  dry: --dry-run
  uses: [chdir: --directory, {input: --input or $2, stored: true}, {write: --output or $1, how: edit}]
dos2unix, unix2dos:
  uses: [{write: $@, how: edit}]

ls, gls, dir, eza, exa, lsd:
  flags: a,all A,almost-all R,recursive I,ignore= w,width= sort= color? time-style=
  does: {describes_machine: true}
  stdin: nowhere
df, stat, file, readlink, pwd, which, whereis, lsblk, blkid, uname, sleep, date:
  stdin: nowhere
ps:
  flags: o,format= p,pid= u,user= U= C= t= G= g= sort= ppid=
  does: {describes_machine: true}
  stdin: nowhere
  uses: [{print_env: [], if: '--E or $1 ~ ^[auxw]*e[auxwf]*$'}]
whoami, id, groups, who, last, getent, hostname, ifconfig, ip, netstat, ss, lsof, tree, du:
  does: {describes_machine: true}
  stdin: nowhere
