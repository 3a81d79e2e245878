package secrets

import (
	"encoding/base64"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// random makes a value up, so that the repository holds nothing that a scanner takes for a key.
func random(seed uint64, length int, alphabet string) string {
	source := rand.New(rand.NewPCG(seed, 1))
	value := make([]byte, length)
	for i := range value {
		value[i] = alphabet[source.IntN(len(alphabet))]
	}
	return string(value)
}

func armour(label, lineBreak string, lines ...string) string {
	return "-----BEGIN " + label + "-----" + lineBreak + strings.Join(lines, lineBreak) + lineBreak + "-----END " + label + "-----"
}

func jwt(claims string) string {
	encode := base64.RawURLEncoding.EncodeToString
	return encode([]byte(`{"alg":"HS256","typ":"JWT"}`)) + "." + encode([]byte(claims)) + "." + random(23, 43, alnums)
}

var (
	githubToken = "ghp_" + random(1, 36, alnums)
	apiKey      = random(2, 32, alnums)
	hex64       = random(3, 64, digits+"abcdef")
	keyLines    = []string{random(4, 64, alnums), random(5, 64, alnums), "Zg=="}
	phrase      = strings.Repeat("abandon ", 11) + "about"
)

// found has a place for the value in text, and what Find must say of it.
var found = []struct{ text, value, name, kind string }{
	{"remote: @ denied", githubToken, "github-pat", Token},
	{"export GH_TOKEN=@\n", githubToken, "GH_TOKEN", Token},
	{"https://a.test/?a=b&k=@&c=d", githubToken, "github-pat", Token},
	{"(@).", "sk_live_" + random(6, 40, alnums), "stripe-access-token", Token},
	{"id @,", "AKIA" + random(7, 16, uppers), "aws-access-token", Token},
	{"@", "sk-ant-api03-" + random(8, 93, alnums) + "AA", "anthropic-api-key", Token},
	{"@", "sk-proj-" + random(9, 74, alnums) + "T3Blbk" + "FJ" + random(10, 74, alnums), "openai-api-key", Token},
	{"@", "xoxb-" + random(11, 12, digits) + "-" + random(12, 12, digits) + "-" + random(13, 24, alnums), "slack-bot-token", Token},
	{"post to @ now", "https://hooks.slack.com/services/" + random(14, 44, alnums), "slack-webhook-url", Token},
	{"@", "hf_" + random(15, 34, uppers+lowers), "huggingface-access-token", Token},
	{`{"apiKey": "@"}`, apiKey, "apiKey", Token},
	{`{\"client_secret\":\"@\"}`, apiKey, "client_secret", Token},
	{"aws_secret_access_key = @", random(16, 20, alnums) + "/" + random(17, 19, alnums), "aws_secret_access_key", Token},
	{"session @", jwt(`{"sub":"a-person","iat":1790000000,"exp":1890000000}`), "jwt", Token},
	{"> Authorization: Bearer @\r\n", apiKey, "authorization-header", Token},
	{"curl -u admin:@ https://a.test", apiKey, "curl-auth-user", Token},
	{"DATABASE_URL=postgres://app:@" + "\x00db.internal/shop", "Tr0ub4dor3", "DATABASE_URL", Token},
	{"key: |\n@\n", armour("RSA PRIVATE KEY", "\n", keyLines...), "private-key", PrivateKey},
	{`{"private_key": "@\n"}`, armour("PRIVATE KEY", `\n`, keyLines...), "private_key", PrivateKey},
	{"     1\t@", armour("OPENSSH PRIVATE KEY", "\n     2\t", keyLines[:2]...), "private-key", PrivateKey},
	{"@\n", "-----BEGIN EC PRIVATE" + " KEY-----\r\n" + keyLines[0], "private-key", PrivateKey},
	{"@", phrase, "seed-phrase", SeedPhrase},
	{`MNEMONIC="@"`, strings.Repeat("zoo ", 23) + "vote", "MNEMONIC", SeedPhrase},
	{"Keep this @\n", "secret phrase\n1. " + strings.ReplaceAll("LEGAL winner thank year wave sausage worth useful legal winner thank yellow", " ", "\n2. "), "seed-phrase", SeedPhrase},
	{"PRIVATE_KEY=@", "0x" + hex64, "PRIVATE_KEY", WalletKey},
	{"cast send --private-key @ 0x1", hex64, "private-key", WalletKey},
	{`new ethers.Wallet("@")`, "0x" + hex64, "wallet-key", WalletKey},
	{"import @.", "5HueCGU8rMjxEXxiPuD5BDku4MkFqeZyd4dZ1" + "jvhTVqvbTLvyTJ", "wallet-key", WalletKey},
}

func fill(text, value string) string {
	return strings.NewReplacer("@", value, "\x00", "@").Replace(text)
}

func TestFind(t *testing.T) {
	for _, c := range found {
		text := fill(c.text, c.value)
		got := Find(text)
		if len(got) != 1 || got[0].Value != c.value || got[0].Name != c.name || got[0].Kind != c.kind {
			t.Errorf("%s\n got %+v\nwant %s, a %s", text, got, c.name, c.kind)
		}
	}
}

var harmless = []string{
	"git commit -m 'Rotate the API key' && git push origin main",
	"commit " + hex64[:40] + "\nsha256:" + hex64 + "\ntx 0x" + hex64,
	"private_key_hash = " + hex64 + "\ncache_key: " + apiKey + "\nkey: " + apiKey + "\nnextPageToken: " + apiKey,
	"sourcegraph/conc " + hex64[:40],
	`"integrity": "sha512-` + random(20, 86, alnums+"+/") + `=="`,
	"golang.org/x/oauth2 v0.1.0 h1:" + random(21, 43, alnums+"+/") + "=",
	"token = os.environ['GITHUB_TOKEN']; apiKey: process.env.OPENAI_API_KEY2; secret = loadS3Key2V4(x)",
	"GITHUB_TOKEN=ghp_" + strings.Repeat("x", 36) + " AKIAIOSFODNN7EXAMPLE API_KEY=your-key-here",
	`password = "test-pass-a1B2c3D4e5" token: "sk-1234567890abcdef"`,
	"postgres://postgres:postgres@localhost/db redis://:${PASSWORD}@cache.test https://user:password1@a.test",
	"https://codecov.io/badge.svg?token=" + apiKey,
	"Never share your seed phrase or PRIVATE_KEY with anyone.",
	strings.Repeat("abandon ", 12),
	strings.NewReplacer("0", "false, ", "1", "true, ").Replace(random(22, 200, "01")),
	"token: '" + apiKey + "...'\nconst testSecret = \"" + apiKey + "\"\npeterKey := \"" + apiKey + "\"",
	jwt(`{"sub":"a-person","iat":1600000000,"exp":1600003600}`) + " " + jwt(`{"user":"alice","role":"admin"}`),
	"abandon ability able about above absent absorb abstract absurd abuse access accident account accuse achieve acid acoustic acquire " +
		"across act action actor actress actual adapt add addict address adjust admit adult advance advice aerobic affair afford",
	armour("RSA PRIVATE KEY", "\n", "MIIEow...", "(your key)"),
	`if strings.HasPrefix(text, "-----BEGIN RSA PRIVATE KEY-----") { return parsePrivateKeyFromPEMEncodedBlockWithPassphrase(textOfTheWholeFileAsTheUserSavedItOnDisk) }`,
	armour("CERTIFICATE", "\n", keyLines...),
}

func TestFindIsQuiet(t *testing.T) {
	for _, text := range harmless {
		if got := Find(text); len(got) > 0 {
			t.Errorf("%s\n got %+v", text, got)
		}
	}
}

var files = []struct{ text, want string }{
	{"AWS_SECRET_ACCESS_KEY=AKIA-not-real\n", "AWS_SECRET_ACCESS_KEY=AKIA-not-real *.amazonaws.com"},
	{"\ufeffBILLING_API_URL=https://Billing.example.com/v1\r\nexport BILLING_API_KEY='a b' # old\r\nSHOP_URL=https://shop.test\r\n", "BILLING_API_KEY=a b billing.example.com"},
	{"DB_HOST=db.internal\nDB_USER=app\nDB_PASSWORD=hunter2 # rotate\n", "DB_PASSWORD=hunter2 db.internal"},
	{"PORT=3000\nDEBUG=true\nNODE_ENV=development\nREGION=us-east-1\nMODEL=gpt-4o-mini\nAPP=\"My Shop\"\nURL=https://a.test/v1\nDATA=./data\n" +
		"KEY_FILE=/etc/a.pem\nTOKEN_TTL=3600\nMAX_TOKENS=4096\nCOLOR=#1a2b3c\nHOSTS=a.test,b.test\nCLIENT_ID=" + apiKey + "\nSTRIPE_PUBLISHABLE_KEY=pk_" + apiKey, ""},
	{"API_KEY=\nTOKEN=changeme\nSECRET=your-key-here\nPASSWORD=<password>\nA_KEY=${B_KEY}\nC_KEY=sk-xxxxxxxx\n# Token: ask the team for one\nD_KEY= # none\n", ""},
	{"# OLD_TOKEN=tulip\nBILLING=" + apiKey, "OLD_TOKEN=tulip; BILLING=" + apiKey},
	{"DATABASE_URL=postgres://app:tulip@db.test:5432/shop", "DATABASE_URL=tulip db.test"},
	{"HOOK=https://hooks.test/in/" + apiKey, "HOOK=https://hooks.test/in/" + apiKey + " hooks.test"},
	{"[default]\nregion = eu-west-1\naws_secret_access_key = tulip\n", "aws_secret_access_key=tulip *.amazonaws.com"},
	{"machine a.test login me password tulip\nmachine b.test\n  password rose\n", "password=tulip a.test; password=rose b.test"},
	{"db.test:5432:*:app:tulip\n", "password=tulip db.test"},
	{"registry=https://r.test\n//r.test/:_authToken=tulip\n", "_authToken=tulip r.test"},
	{"https://me:tulip@git.test\n", "secret-value=tulip git.test"},
	{`{"auths": {"r.test": {"auth": "bWU6dHVsaXA=", "email": "me@a.test"}}}`, "auth=bWU6dHVsaXA="},
	{"clusters:\n- cluster:\n    server: https://k.test:6443\n    certificate-authority-data: " + apiKey + "\nusers:\n- user:\n    token: tulip\n", "token=tulip k.test"},
	{"<server><id>central</id><password>tulip</password></server>", "password=tulip"},
	{apiKey + "=\n", "secret-value=" + apiKey + "="},
	{armour("OPENSSH PRIVATE KEY", "\n", "ZmFrZSBrZXkgZm9yIHRlc3Rz"), "private-key=" + armour("OPENSSH PRIVATE KEY", "\n", "ZmFrZSBrZXkgZm9yIHRlc3Rz")},
	{armour("CERTIFICATE", "\n", keyLines...) + "\n", ""},
}

func TestFindInFile(t *testing.T) {
	for _, c := range files {
		var got []string
		for _, secret := range FindInFile(c.text) {
			got = append(got, strings.Join(append([]string{secret.Name + "=" + secret.Value}, secret.Services...), " "))
		}
		if got := strings.Join(got, "; "); got != c.want {
			t.Errorf("%s\n got %q\nwant %q", c.text, got, c.want)
		}
	}
}

func TestVariable(t *testing.T) {
	for want, names := range map[string]string{
		"":              "PATH HOME PWD OLDPWD key SSH_AUTH_SOCK TOKEN_FILE MAX_TOKENS AWS_ACCESS_KEY_ID CACHE_KEY PUBLIC_KEY KEYBOARD PASS GIT_ASKPASS WALLET_ADDRESS",
		"secret":        "TOKEN BILLING_API_KEY PGPASSWORD DB_PASS MYSQL_PWD apiKey SSH_PRIVATE_KEY SLACK_WEBHOOK_URL SECRET_KEY_BASE WALLET_API_KEY",
		"secret wallet": "PRIVATE_KEY ETH_PRIVATE_KEY MNEMONIC SEED_PHRASE WALLET_KEY DEPLOYER_PK",
	} {
		for name := range strings.FieldsSeq(names) {
			if kinds, _ := Variable(name); strings.Join(kinds, " ") != want {
				t.Errorf("%s holds %q, want %q", name, kinds, want)
			}
		}
	}
	if _, services := Variable("MY_GITHUB_TOKEN"); !slices.Contains(services, "api.github.com") {
		t.Errorf("a GitHub token belongs to %q", services)
	}
}

// A new version of gitleaks must not bring a rule that fails on first use.
func TestRulesCompile(t *testing.T) {
	patterns := slices.Concat(services().Prefixes, gitleaks().Allowlist.Regexes, []*pattern{&gitleaks().curlUser.Regex})
	for _, r := range gitleaks().Rules {
		if r.appliesToWords() {
			patterns = append(patterns, &r.Regex)
		}
		for _, list := range r.Allowlists {
			patterns = append(patterns, list.Regexes...)
		}
	}
	for _, p := range patterns {
		p.compiled()
	}
	for _, service := range services().Services {
		for _, prefix := range service.Rules {
			if !slices.ContainsFunc(gitleaks().Rules, func(r *rule) bool { return strings.HasPrefix(r.ID, prefix) }) {
				t.Errorf("no rule starts with %s", prefix)
			}
		}
	}
}

func FuzzFind(f *testing.F) {
	for _, c := range found {
		f.Add(fill(c.text, c.value))
	}
	for _, c := range files {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, secrets := range [][]Secret{Find(text), FindInFile(text)} {
			end := 0
			for _, secret := range secrets {
				if secret.Start < end || secret.Value == "" || secret.Value != text[secret.Start:secret.End] || secret.Name == "" {
					t.Errorf("%+v after %d", secret, end)
				}
				end = secret.End
			}
		}
	})
}
