package claude

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"bed-down/internal/disk"
	"bed-down/internal/proc"
)

// SignIn returns how the user's settings reach their provider, which --restricted would drop:
// variables, and the program that prints a key. A helper that is a line of shell is left out, since it may hold the key itself.
func (c Config) SignIn() (variables proc.Environment, keyHelper string) {
	var settings struct {
		Env          map[string]string
		APIKeyHelper string
	}
	data, _, _ := disk.Read(filepath.Join(string(c), "settings.json"), 8<<20)
	_ = json.Unmarshal(data, &settings) // what is of the right shape is kept
	prefixes := []string{"ANTHROPIC_", "AWS_", "CLOUD_ML_", "VERTEX_", "CLAUDE_CODE_USE_", "CLAUDE_CODE_OAUTH_", "CLAUDE_CODE_CLIENT_", "NODE_EXTRA_CA_CERTS"}
	for _, name := range slices.Sorted(maps.Keys(settings.Env)) {
		if strings.HasSuffix(strings.ToUpper(name), "_PROXY") || slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
			variables = append(variables, name+"="+settings.Env[name])
		}
	}
	if helper := settings.APIKeyHelper; filepath.IsAbs(strings.TrimPrefix(helper, "~")) && !strings.ContainsAny(helper, " \t\n;&|$`") {
		keyHelper = helper
	}
	return variables, keyHelper
}
