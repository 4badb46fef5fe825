// Package host is the agent's one way out of its sandbox: an MCP server that runs ssh to one host.
package host

import (
	"context"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"bed-down/internal/disk"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/resident"
	"bed-down/internal/fleet/rules"
)

type runInput struct {
	Command string `json:"command" jsonschema:"a command for the login shell on the host"`
	Seconds int    `json:"timeout_seconds,omitempty" jsonschema:"how long it may take; 120 by default"`
}

// Serve answers one client on standard input and output.
func Serve(ctx context.Context, a agent.Agent) error {
	mark := resident.ToolsMark(a, os.Getppid())
	defer func() { _ = os.Remove(mark) }()
	server := mcp.NewServer(&mcp.Implementation{Name: "bed-down", Version: "1"}, nil)
	mcp.AddTool(server, &mcp.Tool{
		Name: rules.RunTool,
		Description: "Run a shell command on " + a.Name + " over SSH, with no terminal and no input. " +
			"Returns its output, cut in the middle beyond 32 KiB, and its exit status. Every command is logged.",
	}, func(ctx context.Context, _ *mcp.CallToolRequest, input runInput) (*mcp.CallToolResult, any, error) {
		output, err := run(ctx, a, input)
		return said(output), nil, err
	})
	mcp.AddTool(server, &mcp.Tool{
		Name:        rules.BedDownTool,
		Description: "Have a fresh session take over from you. First write " + agent.HandoffFile + " in your folder; afterwards end your turn.",
	}, func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
		return said("Accepted. End your turn now: this session is replaced as soon as it is idle."), nil, resident.RequestRelief(a)
	})
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			if method == "tools/list" {
				if err := disk.WriteCache(mark, nil); err != nil {
					return nil, err
				}
			}
			return next(ctx, method, request)
		}
	})
	return server.Run(ctx, &mcp.StdioTransport{})
}

func said(text string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}
}
