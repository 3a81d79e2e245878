# Archivers, compressors, encoders and encryption.

tar, gtar, bsdtar:
  grammar: abbreviations bundled
  flags: >-
    c,create x,get,extract t,list r,append u,update f,file= C,directory= O,to-stdout T,files-from= X,exclude-from=
    z,gzip j,bzip2 J,xz v,verbose I,use-compress-program= b,blocking-factor= H,format= N,newer= exclude= exclude-vcs
    strip-components= transform= owner= group= mode= mtime= sort= remove-files to-command= checkpoint? checkpoint-action=
    g,listed-incremental= V,label= K,starting-file= newer-mtime= warning= exclude-tag= pax-option= record-size=
  excludes: --exclude
  uses:
    - {write: --file, if: --create --append --update, append: --append --update}
    - {chdir: --directory, if: --create --append --update}
    - {read: $@, if: --create --append --update, recursive: true, stored: --file !~ ^-$}
    - {delete: $@, if: --remove-files, recursive: true}
    - {extract: --file, into: --directory, members: $@, if: --extract and not --to-stdout --to-command}
    - {input: --file, if: --list --to-stdout --to-command, summary: --list}
    - {code: shell, text: [--to-command, --checkpoint-action ~ ^exec=(.+)]}
zip:
  flags: r,R,recurse-paths m,move P,password= b,temp-path= n,suffixes= t= x,exclude=* i,include=* d,delete
  excludes: --exclude
  uses:
    - {read: $2.., recursive: --recurse-paths, stored: $1 !~ ^-$, if: not --delete}
    - {write: $1, how: edit}
    - {delete: $2.., recursive: --recurse-paths, if: --move and not --exclude --include}
unzip:
  flags: d,directory= l,list t,test p,c,pipe o,overwrite P,password= x,exclude=* Z v
  uses:
    - {extract: $1, into: --directory, members: $2.., if: not --list --test --pipe --Z --v}
    - {read: $1, summary: not --pipe, if: --list --test --pipe --Z --v}
7z, 7za, 7zr, 7zz, rar, unrar:
  flags: o,output? p,password? t,type? m,method? x,exclude? i,include? -so -si -sdel
  commands:
    a, u:
      uses: [{read: $2.. or ., recursive: true, stored: not --so}, {write: $1, how: edit}, {delete: $2.., recursive: true, if: --sdel}]
    x, e:
      uses: [{extract: $1, into: --output, members: $2.., if: not --so}, {read: $1, if: --so}]
    l, t:
      uses: [{read: $1, summary: true}]
cpio:
  flags: i,extract o,create t,list F,file= D,directory= H,format=
  uses: [{extract: --file, into: --directory, if: --extract and not --list}, {write: --file, if: --create}]
gzip, pigz:
  flags: c,to-stdout,stdout d,uncompress,decompress k,keep r,recursive l,list t,test S,suffix= p,processes= NUM,level?
  uses:
    - {input: $@, summary: --list --test, if: --stdout --list --test or $@ ~ ^-$}
    - {read: $@, stored: true, recursive: --recursive, if: not --stdout --list --test}
    - {write: $@, suffix: .gz, if: not --stdout --list --test --decompress}
    - {write: $@ ~ ^(.+)\.gz$, if: --decompress and not --stdout}
bzip2, pbzip2:
  flags: c,stdout d,decompress k,keep t,test
  uses:
    - {input: $@, stored: $1 and not --stdout}
    - {write: $@, suffix: .bz2, if: not --stdout --test --decompress}
    - {write: $@ ~ ^(.+)\.bz2$, if: --decompress and not --stdout}
xz, lzma:
  flags: c,to-stdout,stdout d,decompress k,keep l,list t,test T,threads= F,format=
  uses:
    - {input: $@, stored: $1 and not --stdout}
    - {write: $@, suffix: .xz, if: not --stdout --list --test --decompress}
    - {write: $@ ~ ^(.+)\.xz$, if: --decompress and not --stdout}
zstd, brotli, lz4:
  flags: c,stdout d,decompress o,output= D= T,threads? r,recursive
  uses:
    - {input: $@, recursive: --recursive, stored: --output $1 and not --stdout}
    - write: --output
    - {write: $@, suffix: .zst, if: not --stdout --output --decompress}
    - {write: '$@ ~ ^(.+)\.(?:zst|br|lz4)$', if: --decompress and not --stdout --output}
gunzip, bunzip2, unxz, unzstd:
  flags: c,to-stdout,stdout k,keep l,list t,test
  uses:
    - {input: $@, stored: $1 and not --stdout}
    - {write: '$@ ~ ^(.+)\.(?:gz|bz2|xz|zst)$', if: not --stdout --list --test}
zcat, gzcat, bzcat, xzcat, zstdcat:
  uses: [input: $@]

base64, gbase64, base32, basenc, base58:
  grammar: abbreviations
  # -i names the input on a Mac, and means "ignore garbage" elsewhere. As a switch it suits both.
  flags: d,D,decode w,wrap= b,break= i,ignore-garbage input= o,output= base64 base64url base32 base16
  does: {decodes: --decode}
  uses: [{input: --input $@, stored: --output}, write: --output]
xxd:
  grammar: single-dash
  flags: r,revert p,ps,postscript,plain rp,pr,revert c,cols= l,len= s,seek= g,groupsize= o= n,name= R=
  does: {decodes: --revert}
  uses: [{input: $1, stored: $2}, write: $2]
uuencode:
  uses: [input: $1..-2]
uudecode, b64decode:
  flags: o,output-file= p
  does: {decodes: true}
  uses: [input: $@, write: --output-file]
openssl:
  grammar: single-dash
  flags: >-
    in= out= keyout= key= inkey= cert= CA= CAkey= CAfile= config= pass= passin= passout= k= K= iv= kfile= subj= days=
    newkey= inform= outform= algorithm= pkeyopt= connect= servername= host= port= accept= hmac= sign= verify= d,decrypt
  words: 1
  does: {decodes: --decrypt}
  commands:
    s_client:
      uses: [{send: socket, to: --connect or --host or $1, stdin: true, fetches: true}, {read: --key --cert, nowhere: true}]
    dgst, md5, sha1, sha256, sha512:
      uses: [{input: $@, summary: true}, write: --out]
    rand, genrsa, genpkey, ecparam, dhparam, req, x509, verify, crl:
      uses: [{read: --in --key --CAkey, summary: true}, write: --out --keyout]
  uses:
    - {input: --in, summary: --pubout or --noout and not --text, stored: --out}
    - {read: --inkey --kfile, nowhere: true}
    - write: --out
gpg, gpg2:
  flags: >-
    d,decrypt e,encrypt c,symmetric s,sign a,armor o,output= r,recipient= u,local-user= homedir= keyserver= keyring=
    passphrase= passphrase-file= passphrase-fd= pinentry-mode= default-key= cipher-algo= export-secret-subkeys,export-secret-keys
  does: {decodes: --decrypt, prints_secret: --export-secret-keys and not --output}
  uses:
    - {input: $@, if: --decrypt --encrypt --symmetric --sign --dearmor --enarmor, stored: --output !~ ^-$ or --encrypt --symmetric and --output $1}
    - {write: $1, suffix: .gpg, if: --encrypt --symmetric and not --output}
    - {read: ~/.gnupg, recursive: true, stored: true, if: --export-secret-keys and --output}
    - write: --output
age, rage:
  flags: d,decrypt e,encrypt o,output= r,recipient= R,recipients-file= i,identity=
  does: {decodes: --decrypt}
  uses: [{input: $1, stored: --output}, {read: --identity, nowhere: true}, write: --output]
ssh-keygen:
  flags: f,file= t,type= b,bits= C,comment= N= P= E= m= a= O= I= n= s= V= Y= F,find= R,remove= l,fingerprint y,public p,change-passphrase
  uses:
    - {read: --file, summary: true, if: --fingerprint --public --e}
    - {write: --file or ~/.ssh/id_ed25519, if: not --fingerprint --public --e --find --remove --Y --L --s}
ssh-add:
  flags: t= E= S= s= e=
  uses: [{read: $@, nowhere: true}]
