package fleet

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/channel"
	"bed-down/internal/fleet/resident"
	"bed-down/internal/fleet/rules"
	"bed-down/internal/fleet/sshconfig"
)

// An outlier's context.md is this many times the median, and large enough to matter.
const (
	outlierFactor   = 4
	smallestOutlier = 8 << 10
)

// Member is how one agent stands. Its JSON fields are a promise to other programs.
type Member struct {
	Name    string `json:"name"`
	Session string `json:"session"`
	SSH     string `json:"ssh"`
	// State is asleep, starting, idle, busy, waiting, background or unknown.
	State string `json:"state"`
	Pane  string `json:"pane"`
	// Queue counts the messages with no outcome yet, and Held says why they are not moving.
	Queue int    `json:"queue"`
	Held  string `json:"held"`
	// Tokens is nil unless a resident's session has been measured.
	Tokens       *int64 `json:"tokens"`
	ContextBytes int64  `json:"context_bytes"`
	Outlier      bool   `json:"outlier"`
}

// List returns every agent, by name. It runs no program and changes nothing.
func (f Fleet) List() []Member {
	_, supervised := f.Root.Supervisor()
	members := []Member{}
	for _, a := range agent.All(f.Root) {
		status := resident.Look(a)
		member := Member{
			Name: a.Name, Session: a.Session(), State: status.State, Pane: status.Pane,
			Queue: status.Queue, Held: status.Held, Tokens: status.Tokens,
		}
		if charter, err := rules.Load(a); err != nil {
			member.Held = err.Error()
		} else if member.SSH = charter.SSH; member.Queue > 0 && !supervised {
			member.Held = "the supervisor is not running"
		}
		if info, err := os.Lstat(a.Path(agent.ContextFile)); err == nil && info.Mode().IsRegular() {
			member.ContextBytes = info.Size()
		}
		members = append(members, member)
	}
	threshold := max(outlierFactor*medianContext(members), smallestOutlier)
	for i := range members {
		members[i].Outlier = members[i].ContextBytes >= threshold
	}
	return members
}

func medianContext(members []Member) int64 {
	if len(members) == 0 {
		return 0
	}
	sizes := make([]int64, len(members))
	for i := range members {
		sizes[i] = members[i].ContextBytes
	}
	slices.Sort(sizes)
	return (sizes[(len(sizes)-1)/2] + sizes[len(sizes)/2]) / 2
}

// Stats is the fleet in figures. Its JSON fields are a promise to other programs.
type Stats struct {
	Agents          int  `json:"agents"`
	Resident        int  `json:"resident"`
	ResidentPercent int  `json:"resident_percent"`
	Queued          int  `json:"queued"`
	Supervisor      bool `json:"supervisor"`
	Context         struct {
		Total    int64    `json:"total"`
		Median   int64    `json:"median"`
		Largest  int64    `json:"largest"`
		Outliers []string `json:"outliers"` // largest first
	} `json:"context_bytes"`
	SSHAliases int `json:"ssh_aliases"`
	// Events counts the lines of all channels by kind.
	Events map[string]int `json:"events"`
}

// Stats adds the fleet up.
func (f Fleet) Stats() (Stats, error) {
	members := f.List()
	stats := Stats{Agents: len(members), Events: map[string]int{}}
	_, stats.Supervisor = f.Root.Supervisor()
	stats.Context.Median, stats.Context.Outliers = medianContext(members), []string{}
	aliases, _ := sshconfig.Aliases() // with no config there are none
	slices.SortStableFunc(members, func(a, b Member) int { return cmp.Compare(b.ContextBytes, a.ContextBytes) })
	for _, member := range members {
		if member.Pane != "" {
			stats.Resident++
		}
		stats.Queued += member.Queue
		stats.Context.Total += member.ContextBytes
		stats.Context.Largest = max(stats.Context.Largest, member.ContextBytes)
		if member.Outlier {
			stats.Context.Outliers = append(stats.Context.Outliers, member.Name)
		}
		if _, isAlias := slices.BinarySearch(aliases, member.SSH[strings.LastIndexByte(member.SSH, '@')+1:]); isAlias {
			stats.SSHAliases++
		}
		count := func(event channel.Event) { stats.Events[event.Event]++ }
		if _, err := channel.Read(agent.Agent{Root: f.Root, Name: member.Name}, 0, count); err != nil {
			return stats, err
		}
	}
	stats.ResidentPercent = 100 * stats.Resident / max(stats.Agents, 1)
	return stats, nil
}
