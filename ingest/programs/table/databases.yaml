# Database clients and migration tools.

psql, pgcli:
  grammar: abbreviations
  flags: >-
    c,command= f,file= d,dbname= h,host= p,port= U,username= v,variable,set= o,output= L,log-file= F,field-separator=
    R,record-separator= P,pset= T,table-attr= l,list V,version csv help
  dry: --version
  uses:
    - {send: database, host: '--host or --dbname $1 ~ host=(\S+) or --dbname $1 ~ ://|[^\x00-\x7f] or localhost', credentials: '--dbname $1 ~ ://|=|[^\x00-\x7f]', text: --command}
    - {code: sql, text: --command, file: [--file, '--command ~ ^\s*\\(?:ir?|include)\s+([^\s;]+)']}
    - {code: sql, file: "-", if: not --command --file --list}
    - {code: shell, text: --command ~ ^\\!\s*(.+)}
    - write: --output
mysql, mariadb, mycli:
  flags: e,execute= D,database= h,host= P,port= u,user= p,password? S,socket= defaults-file= defaults-extra-file= init-command= V,version
  dry: --version
  uses:
    - {send: database, host: --host or localhost, credentials: --password, text: --execute}
    - {code: sql, text: --init-command --execute, file: '--execute ~ ^\s*(?:source|\\\.)\s+([^\s;]+)'}
    - {code: sql, file: "-", if: not --execute}
sqlite3, sqlite, duckdb, litecli:
  grammar: single-dash
  flags: cmd= c,s,command= init= f,file= separator= newline= nullvalue= vfs= readonly version
  dry: --version
  uses:
    - {code: sql, text: --cmd --command $2.. !~ ^\., file: [--init --file, --cmd $2.. ~ ^\.read\s+(\S+)], if: not --readonly and not $1 ~ ^.memory.$}
    - {code: sql, file: "-", if: $1 and not $2 --command --file --readonly and not $1 ~ ^.memory.$}
    - {code: shell, text: '--cmd $2.. ~ ^\.(?:shell|system)\s+(.+)'}
    - read: $1 !~ ^.memory.$
sqlcmd:
  flags: Q,q,query= i,input-file= S,server= U,user= P,password= d,database= o,output=
  uses:
    - {send: database, host: '--server ~ ^(?:tcp:)?([^,\\]+) or localhost', credentials: --password}
    - {code: sql, text: --query, file: --input-file}
    - {code: sql, file: "-", if: not --query --input-file}
clickhouse-client, clickhouse, cockroach, cqlsh, usql, snowsql, trino, presto, spark-sql, beeline:
  flags: q,query,e,c,command,execute= f,queries-file,file= h,host= url= port= u,user= p,password= d,database=
  uses:
    - {send: database, host: --host or --url or localhost, credentials: --password --url}
    - {code: sql, text: --execute, file: --file}
    - {code: sql, file: "-", if: not --execute --file}
dropdb, dropuser, pg_dropcluster:
  flags: h,host= p,port= U,username=
  does: {destroys_infra: $1}
pg_dump, pg_dumpall, mysqldump, mongodump, mongoexport:
  flags: h,host= f,r,result-file,o,out,file= U,u,username= d,dbname= t,table= F,format=
  uses: [{send: database, host: --host or localhost, stored: --file}, write: --file]
pg_restore, mongorestore:
  flags: c,clean d,dbname= h,host= p,port= U,username= f,file= j,jobs= l,list
  dry: --list --dryRun
  does: {resets_database: --drop or --clean and --drop --dbname}
mysqladmin, mariadb-admin:
  flags: h,host= P,port= u,user= p,password? S,socket=
  does: {destroys_infra: $@ ~ ^drop$}
redis-cli, valkey-cli, keydb-cli:
  stop: 1
  flags: h,host= p,port= a,pass= u,uri= n,db= s,socket= r= i= d= user= pattern= eval= cacert= cert= key= x,stdin cluster=
  does: {destroys_infra: '$1 ~ (?im)^\s*flush(all|db)\b or $@ ~ ^(?i)flushall$ or $2 ~ (?i)call\(.flush(all|db)'}
  uses:
    - {send: database, host: --host or --uri or localhost, credentials: --pass --uri, text: $@, stdin: --stdin --pipe}
    - {code: redis, file: "-", if: not $1 --scan --bigkeys --stat --version}
mongosh, mongo:
  flags: eval= f,file= host= port= u,username= p,password= authenticationDatabase=
  does:
    destroys_infra: --eval ~ \.dropDatabase\s*\(
    resets_database: --eval ~ \.drop\s*\(|\.(deleteMany|remove)\s*\(\s*(\{\s*\})?\s*\)|\.updateMany\s*\(\s*\{\s*\}
  uses:
    - {send: database, host: '--host or $1 ~ ://|[^\x00-\x7f] or localhost', credentials: [--password, '$1 ~ ://|[^\x00-\x7f]']}
    - {code: mongo, file: [--file, $@ ~ \.js$]}
    - {code: mongo, file: "-", if: not --eval --file --version and not $@ ~ \.js$}

prisma:
  flags: schema= config= n,name= file= url= h,help
  words: 2
  does:
    resets_database: $command ~ ^migrate reset$ or --accept-data-loss --force-reset
  uses: [{code: sql, file: --file or -, if: $command ~ ^db execute$}]
drizzle-kit:
  words: 1
  does: {resets_database: $command ~ ^push and --force}
knex, sequelize, sequelize-cli, typeorm, typeorm-ts-node-commonjs, typeorm-ts-node-esm, mikro-orm, db-migrate:
  flags: d,dataSource= env= knexfile= config= url= h,help
  words: 1
  does:
    resets_database: >-
      $command ~ ^(db:drop|db:migrate:undo:all|db:seed:undo:all|schema:drop|schema:fresh|migration:fresh|reset|migrate:rollback)$
      and --all or $command !~ rollback$
  uses: [{code: sql, text: $1, if: $command ~ ^query$}]
artisan, ace:
  flags: env= database= path= step? execute= h,help
  words: 1
  dry: --pretend
  does:
    resets_database: $command ~ ^(migrate|migration):(fresh|refresh|reset)$|^db:(wipe|truncate)$ or --execute ~ (::|->)truncate\(
    runs_tests: $command ~ ^test$
sail:
  stop: 1
  uses: [{run: $@, if: $1 ~ ^(artisan|php|composer|npm|npx|mysql|psql)$}, {run: [docker-compose, $@], if: $1 ~ ^down$}]
console, symfony:
  flags: e,env= h,help
  dry: --dump-sql --dry-run
  does:
    resets_database: $@ ~ ^(doctrine:(database|schema):drop|d:[ds]:d|doctrine:fixtures:load|d:f:l)$ and not --append
rails, rake:
  flags: e,environment= f,rakefile= C,directory= n,dry-run T,tasks D,describe h,help
  dry: --dry-run --tasks --describe
  does:
    resets_database: >-
      $@ ~ ^db:(drop|reset|purge|truncate_all|schema:load|structure:load|migrate:reset|seed:replant)(:\w+)?$|^VERSION=0$
      or $2 ~ \b[A-Z]\w*(\.all|\.unscoped)?\.(delete_all|destroy_all)\b and not $@ ~ ^RAILS_ENV=test$
    runs_tests: $1 ~ ^(test|spec)\b
    publishes: $1 ~ ^release$
    prints_secret: $1 ~ ^credentials:show$
  uses: [{code: ruby, text: $2 !~ \.rb$, file: $2 ~ \.rb$, if: $1 ~ ^(runner|r)$}]
django-admin, django, manage.py:
  flags: settings= pythonpath= database= c,command= v,verbosity= h,help
  words: 1
  dry: --plan --fake
  does:
    resets_database: $command ~ ^(flush|reset_db|reset_schema)$ or $2 ~ ^zero$ or --command ~ \.objects\.all\(\)\.delete\(
    runs_tests: $command ~ ^test$
  uses: [{code: python, text: --command}, {code: sql, file: "-", if: $command ~ ^dbshell$}]
alembic, flask:
  flags: c,config= n,name= x= A,app= d,directory= h,help
  dry: --sql
  does: {resets_database: $@ ~ ^downgrade$ and $@ ~ ^base$}
flyway, liquibase:
  grammar: single-dash
  does: {resets_database: '$@ ~ ^(clean|dropAll|drop-all)$'}
dotnet-ef:
  flags: p,project= s,startup-project= c,context= connection= h,help
  dry: --dry-run
  does: {resets_database: $1 ~ ^database$ and $2 ~ ^drop$ or $3 ~ ^0$}
sqlx, diesel, sea-orm-cli, dbmate, phinx, soda, buffalo:
  flags: D,database-url= u,url= e,env= d,migrations-dir= t,target= h,help
  does: {resets_database: $@ ~ ^(drop|reset|fresh|refresh)$ or --target ~ ^0$}
migrate:
  grammar: single-dash
  flags: path= database= source=
  does: {resets_database: $-1 ~ ^(drop|down)$}
atlas:
  grammar: valued
  words: 2
  dry: --dry-run
  does:
    resets_database: $command ~ ^schema clean$
    destroys_infra: $command ~ ^(clusters?|projects?|deployments?) (delete|rm)$
wp:
  words: 2
  does: {resets_database: $command ~ ^(db (reset|drop|clean)|site empty)$}
  uses: [{code: sql, text: $1, if: $command ~ ^db query$}]
drush:
  words: 1
  does: {resets_database: '$command ~ ^(sql[:-](drop|create)|site[:-]install|si)$'}
supabase:
  flags: project-ref= db-url= workdir= env-file= h,help
  words: 2
  dry: --dry-run
  does:
    resets_database: $command ~ ^db reset$ or --no-backup
    destroys_infra: $command ~ ^(projects|branches|functions) delete$ or $command ~ ^storage rm$
    stores_secret: $command ~ ^secrets set$
    prints_secret: $command ~ ^projects api-keys$
    deploys: $command ~ ^(functions deploy|db push)$
  uses: [{send: cloud, host: api.supabase.com, data: $@, files: --env-file, if: $command ~ ^secrets set$}]
turso, pscale, neon, neonctl:
  words: 2
  does: {destroys_infra: '$command ~ ^(db|database|databases|group|branch|branches|projects?) (destroy|delete)$'}
  uses: [{code: sql, text: $2, if: $command ~ ^db shell$}]
kafka-topics, kafka-topics.sh:
  does: {destroys_infra: --delete}
etcdctl:
  flags: endpoints= user= cacert= cert= key=
  does: {destroys_infra: $1 ~ ^del$ and --prefix --from-key}
