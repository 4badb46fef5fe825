package main

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// callServer calls a tool such as mcp__host__run, on a server from --mcp-config that it starts for the call.
func (c *client) callServer(name string, input object) (text string) {
	serverName, tool, _ := strings.Cut(strings.TrimPrefix(name, "mcp__"), "__")
	var config struct {
		MCPServers map[string]struct {
			Command string
			Args    []string
		}
	}
	data, _ := os.ReadFile(c.flags.Value("--mcp-config"))
	_ = json.Unmarshal(data, &config) // with no such server, the call fails below
	server := config.MCPServers[serverName]
	c.unlocked(func() {
		transport := &mcp.CommandTransport{Command: exec.Command(server.Command, server.Args...)}
		session, err := mcp.NewClient(&mcp.Implementation{Name: "stand-in"}, nil).Connect(context.Background(), transport, nil)
		if err != nil {
			text = err.Error()
			return
		}
		defer func() { _ = session.Close() }()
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
