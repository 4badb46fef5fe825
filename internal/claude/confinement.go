package claude

import (
	"encoding/json"
	"slices"
)

// TempVariable gives a client a temporary folder of its own. A value of more than LongestTemp bytes is silently ignored.
const (
	TempVariable = "CLAUDE_CODE_TMPDIR"
	LongestTemp  = 32
)

// Entries for a confined client's environment.
const (
	// StayInProject undoes each command's cd, so that a relative mention always finds its file.
	StayInProject = "CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR=1"
	// StayInPane keeps the Left key from moving the conversation to a daemon, which drops --tools and the system prompt.
	StayInPane = "CLAUDE_CODE_DISABLE_AGENT_VIEW=1"
)

// ProjectFolder holds a project's own settings and hooks.
const ProjectFolder = ".claude"

// Confinement describes a client that may touch one folder and call one MCP server. All paths are absolute.
type Confinement struct {
	Dir string
	// Protected lists paths in Dir that may only be read.
	Protected []string
	// Hidden lists folders that cannot be read, but for Dir and Readable.
	Hidden, Readable []string
	// Secrets names the variables that commands must not see.
	Secrets []string
	// Server is the name of the MCP server, ServerCommand starts it, and Tools lists what may be called.
	Server               string
	ServerCommand, Tools []string
	// OnPrompt is a shell command that runs before the model sees a prompt. See PromptOf.
	OnPrompt string
	// KeyHelper is from Config.SignIn.
	KeyHelper string
}

// Settings returns the file for --settings.
func (c *Confinement) Settings() []byte {
	type fields = map[string]any
	allow := []string{"Bash", "Edit(/" + c.Dir + "/**)"}
	for _, tool := range c.Tools {
		allow = append(allow, "mcp__"+c.Server+"__"+tool)
	}
	// The client itself reads these outside the sandbox, and a repository would need trust of its own.
	// With a HEAD the folder could be a bare repository, whose config any git that is run there would obey.
	protected := slices.Concat(c.Protected, []string{c.Dir + "/.git", c.Dir + "/HEAD", c.Dir + "/" + ProjectFolder, c.Dir + "/.mcp.json"})
	var deny []string
	for _, path := range protected {
		deny = append(deny, "Edit(/"+path+")", "Edit(/"+path+"/**)")
	}
	secrets := slices.Concat(c.Secrets, []string{"ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN", "SSH_AUTH_SOCK"})
	slices.Sort(secrets)
	var variables []fields
	for _, name := range slices.Compact(secrets) {
		variables = append(variables, fields{"name": name, "mode": "deny"})
	}
	settings := fields{
		"sandbox": fields{
			"enabled": true, "failIfUnavailable": true, "allowUnsandboxedCommands": false, "autoAllowBashIfSandboxed": true,
			"network":     fields{"allowedDomains": []string{}, "deniedDomains": []string{"*"}, "strictAllowlist": true},
			"filesystem":  fields{"denyRead": append([]string{"~/"}, c.Hidden...), "allowRead": append([]string{c.Dir}, c.Readable...), "denyWrite": protected},
			"credentials": fields{"envVars": variables},
		},
		"permissions":       fields{"defaultMode": "dontAsk", "blockWritesOutsideWorkingDirectories": true, "allow": allow, "deny": deny},
		"hooks":             fields{"UserPromptSubmit": []fields{{"hooks": []fields{{"type": "command", "command": c.OnPrompt}}}}},
		"autoMemoryEnabled": false, "includeGitInstructions": false,
	}
	if c.KeyHelper != "" {
		settings["apiKeyHelper"] = c.KeyHelper
	}
	return indented(settings)
}

// Servers returns the file for --mcp-config.
func (c *Confinement) Servers() []byte {
	server := map[string]any{"command": c.ServerCommand[0], "args": c.ServerCommand[1:], "alwaysLoad": true}
	return indented(map[string]any{"mcpServers": map[string]any{c.Server: server}})
}

func indented(value map[string]any) []byte {
	data, _ := json.MarshalIndent(value, "", "  ") // strings, lists and maps always encode
	return append(data, '\n')
}

// ConfinedFlags start a client under the files of a Confinement, with a file added to its system prompt.
func ConfinedFlags(settings, servers, prompt string) Flags {
	return Flags{
		{"--restricted"}, {"--tools", "Bash,Read,Edit,Write"}, {"--permission-mode", "dontAsk"},
		{"--strict-mcp-config"}, {"--mcp-config", servers}, {"--settings", settings},
		// Without the last, a resumed conversation would get its old system prompt.
		{"--append-system-prompt-file", prompt}, {"--system-prompt-snapshot", "off"},
	}
}

// PromptOf returns the prompt in what an OnPrompt command gets on its standard input.
func PromptOf(payload []byte) string {
	var submitted struct{ Prompt string }
	_ = json.Unmarshal(payload, &submitted) // anything else holds no prompt
	return submitted.Prompt
}
