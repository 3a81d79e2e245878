# What a host is. An entry also covers its subdomains, and the longest entry wins.
# Addresses are sorted into loopback and private by their number.

loopback: [localhost, localhost.localdomain, ip6-localhost, ip6-loopback, host.docker.internal, host.containers.internal]

private: [local, internal, lan, home.arpa]

registry: [
  registry.npmjs.org, registry.npmjs.com, registry.yarnpkg.com, jsr.io, pypi.org, pypi.python.org, files.pythonhosted.org,
  proxy.golang.org, sum.golang.org, crates.io, rubygems.org, repo.maven.apache.org, repo1.maven.org, plugins.gradle.org,
  api.nuget.org, packagist.org, hex.pm, pub.dev, cdn.cocoapods.org, conda.anaconda.org, repo.anaconda.com,
  cran.r-project.org, hackage.haskell.org, deb.debian.org, archive.ubuntu.com, security.ubuntu.com, dl-cdn.alpinelinux.org,
  docker.io, ghcr.io, quay.io, registry.k8s.io, registry.terraform.io, formulae.brew.sh, clawhub.ai,
]

forge: [github.com, githubusercontent.com, gitlab.com, bitbucket.org, codeberg.org, sr.ht, dev.azure.com, gitee.com]

cloud: [
  amazonaws.com, googleapis.com, azure.com, windows.net, digitalocean.com, digitaloceanspaces.com,
  api.cloudflare.com, r2.cloudflarestorage.com, oraclecloud.com, aliyuncs.com, backblazeb2.com,
  api.fly.io, api.heroku.com, api.netlify.com, api.supabase.com, api.vercel.com,
]

drop_site: [
  # Request catchers
  webhook.site, webhook.cool, webhook-test.com, webhookinbox.com, requestbin.com, requestbin.net, requestb.in, requestcatcher.com,
  requestrepo.com, requestinspector.com, rbaskets.in, m.pipedream.net, x.pipedream.net, hookbin.com, hookb.in, postb.in,
  free.beeceptor.com, ptsv2.com, ptsv3.com, putsreq.com, smee.io, httpdump.app, mockbin.io,
  # Out-of-band testing
  burpcollaborator.net, oastify.com, interact.sh, oast.fun, oast.live, oast.me, oast.online, oast.pro, oast.site,
  canarytokens.com, dnslog.cn, ceye.io, xss.ht,
]

# Drop sites from which people also download.
paste_site: [
  # Tunnels
  ngrok.io, ngrok.app, ngrok.dev, ngrok-free.app, ngrok-free.dev, trycloudflare.com, loca.lt, localtunnel.me, serveo.net,
  localhost.run, lhr.life, pinggy.io, pinggy.link, bore.pub, pagekite.me, tunnelmole.net, loophole.site, share.zrok.io,
  # Pastes
  pastebin.com, paste.ee, paste.rs, pastes.io, dpaste.com, dpaste.org, hastebin.com, ghostbin.com, rentry.co, termbin.com,
  ix.io, sprunge.us, clbin.com, bpa.st, controlc.com, justpaste.it, privatebin.net, paste.c-net.org,
  # File drops
  transfer.sh, 0x0.st, file.io, filebin.net, gofile.io, anonfiles.com, bashupload.com, catbox.moe, uguu.se, oshi.at,
  temp.sh, tmpfiles.org, x0.at, envs.sh, pixeldrain.com, ufile.io, keep.sh,
]
