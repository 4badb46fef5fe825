package main

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// connectServers starts those of --mcp-config, and leaves out any that fails.
func (c *client) connectServers() map[string]*mcp.ClientSession {
	var config struct {
		MCPServers map[string]struct {
			Command string
			Args    []string
		}
	}
	data, _ := os.ReadFile(c.flags.Value("--mcp-config"))
	_ = json.Unmarshal(data, &config) // most sessions have none
	sessions := map[string]*mcp.ClientSession{}
	for name, server := range config.MCPServers {
		transport := &mcp.CommandTransport{Command: exec.Command(server.Command, server.Args...)}
		if session, err := mcp.NewClient(&mcp.Implementation{Name: "stand-in"}, nil).Connect(context.Background(), transport, nil); err == nil {
			_, _ = session.ListTools(context.Background(), nil)
			sessions[name] = session
		}
	}
	return sessions
}

// callServer calls a tool such as mcp__host__run.
func (c *client) callServer(name string, input object) (text string) {
	server, tool, _ := strings.Cut(strings.TrimPrefix(name, "mcp__"), "__")
	c.unlocked(func() {
		session := c.servers()[server]
		if session == nil {
			text = "no such server"
			return
		}
		result, err := session.CallTool(context.Background(), &mcp.CallToolParams{Name: tool, Arguments: input})
		if err != nil {
			text = err.Error()
			return
		}
		for _, content := range result.Content {
			if said, isText := content.(*mcp.TextContent); isText {
				text += said.Text
			}
		}
	})
	return text
}
