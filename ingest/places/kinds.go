package places

import "math/bits"

// Kinds is a set of things that a path can be.
type Kinds uint64

// The kinds that paths.yaml gives.
const (
	SystemFolder Kinds = 1 << iota
	Cache
	BuildOutput
	EnvFile
	KeyFile
	TokenConfig
	CredentialStore
	CredentialConfig
	ProcessEnvironment
	WalletFile
	Database
	BlockDevice
	Stream
	AgentSettings
	AgentExtension
	UserInstructions
	Startup
	GitConfig
	GitDir
	GitInternal
	Guard

	// The kinds that depend on the machine or on other kinds.

	Root
	Home
	HomeFolder
	ProjectRoot
	ProjectParent
	Ignored
	Made
	SecretFile
	HoldsGuard
	HoldsAgentSettings
	HoldsCredentials
)

// Secret is the kinds that make a file a [SecretFile].
const Secret = EnvFile | KeyFile | CredentialStore | ProcessEnvironment | WalletFile

var kindNames = [...]string{
	"system_folder", "cache", "build_output", "env_file", "key_file", "token_config", "credential_store",
	"credential_config", "process_environment", "wallet_file", "database", "block_device", "stream",
	"agent_settings", "agent_extension", "user_instructions", "startup", "git_config", "git_dir", "git_internal", "guard",
	"root", "home", "home_folder", "project_root", "project_parent", "ignored", "made", "secret_file",
	"holds_guard", "holds_agent_settings", "holds_credentials",
}

// Any says whether the sets share a kind.
func (k Kinds) Any(of Kinds) bool { return k&of != 0 }

// Names spells the kinds as the policy sees them.
func (k Kinds) Names() []string {
	names := make([]string, 0, bits.OnesCount64(uint64(k)))
	for ; k != 0; k &= k - 1 {
		names = append(names, kindNames[bits.TrailingZeros64(uint64(k))])
	}
	return names
}

// settled resolves the overlaps between the table's kinds.
func (k Kinds) settled() Kinds {
	if k.Any(CredentialConfig) {
		k &^= Secret
	}
	if k.Any(Cache) {
		// Packages ship sample keys and settings that are nobody's own.
		k &^= SystemFolder | EnvFile | KeyFile | TokenConfig | Database | AgentSettings
	}
	if k.Any(Secret) {
		k |= SecretFile
	}
	return k
}
