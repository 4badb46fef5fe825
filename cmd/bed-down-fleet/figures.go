package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"bed-down/internal/fleet"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/words"
)

type listCommand struct {
	JSON bool `name:"json" help:"Print JSON."`
}

func (c *listCommand) Run(f fleet.Fleet) error {
	if _, err := agent.LoadSettings(f.Root); err != nil {
		warn("no agent can wake: " + err.Error())
	}
	members := f.List()
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(members)
	}
	if len(members) == 0 {
		say(fmt.Sprintf("no agents in %s; add one: bed-down fleet add HOST", f.Root))
		return nil
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "AGENT\tSTATE\tQUEUE\tTOKENS\tCONTEXT.MD")
	for _, member := range members {
		tokens, size := "-", words.Bytes(member.ContextBytes)
		if member.Tokens != nil {
			tokens = words.Rounded(*member.Tokens)
		}
		if member.Outlier {
			size += " (outlier)"
		}
		if member.Held != "" {
			size += "  held: " + words.OneLine(member.Held)
		}
		fmt.Fprintf(table, "%s\t%s\t%d\t%s\t%s\n", member.Name, member.State, member.Queue, tokens, size)
	}
	return table.Flush()
}

type statsCommand struct {
	JSON bool `name:"json" help:"Print JSON."`
}

func (c *statsCommand) Run(f fleet.Fleet) error {
	stats, err := f.Stats()
	if err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(stats)
	}
	row := func(label, format string, arguments ...any) {
		fmt.Printf("%-12s"+format+"\n", append([]any{label}, arguments...)...)
	}
	row("agents", "%d, of which %d resolve to an ssh alias", stats.Agents, stats.SSHAliases)
	row("resident", "%d (%d%%)", stats.Resident, stats.ResidentPercent)
	row("queued", "%s", words.Count(stats.Queued, "message"))
	row("context.md", "%s in total, median %s, largest %s", words.Bytes(stats.Context.Total), words.Bytes(stats.Context.Median), words.Bytes(stats.Context.Largest))
	if len(stats.Context.Outliers) > 0 {
		row("outliers", "%s", strings.Join(stats.Context.Outliers, ", "))
	}
	total, kinds := 0, ""
	for _, kind := range slices.Sorted(maps.Keys(stats.Events)) {
		total, kinds = total+stats.Events[kind], fmt.Sprintf("%s, %s %d", kinds, words.OneLine(kind), stats.Events[kind])
	}
	row("events", "%d%s", total, strings.Replace(kinds, ",", ":", 1))
	row("supervisor", "%s", map[bool]string{true: "running", false: "not running"}[stats.Supervisor])
	return nil
}
