// Command demo directs the demo inside the private tmux server that scripts/demo.sh
// makes: "cast" starts stand-in sessions, and "feed" makes them grow until the server ends.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"time"

	"bed-down/internal/claude"
	"bed-down/internal/disk"
	"bed-down/internal/fault"
	"bed-down/internal/poll"
	"bed-down/internal/session"
	"bed-down/internal/testkit/script"
	"bed-down/tmux"
)

var server tmux.Server

func main() {
	err := errors.New("run this through: make demo")
	// The variable is only set by the script, so a stray run cannot reach anyone's own server.
	if server.Socket = os.Getenv("DEMO_SOCKET"); server.Socket != "" && len(os.Args) == 2 {
		if os.Args[1] == "cast" {
			err = cast()
		} else {
			err = feed()
		}
	}
	os.Exit(fault.Print(os.Stderr, err))
}

func cast() error {
	dir, err := os.Getwd()
	if err = errors.Join(err, writeRules()); err != nil {
		return err
	}
	for i, m := range crew {
		if err := m.start(dir, i+1); err != nil {
			return fmt.Errorf("starting %s: %w", m.name, err)
		}
	}
	return nil
}

func (m *member) start(dir string, number int) error {
	id, err := m.seed(dir, number)
	if err != nil {
		return err
	}
	window := append(tmux.Command{"new-window", "-d", "-P", "-F", "#{pane_id}", "-n", m.name, "claude", "-n", m.name, "--resume", id}, m.flags...)
	if m.prompt != "" {
		window = append(window, "--", m.prompt)
	}
	paneID, err := server.Run(window)
	if err != nil {
		return err
	}
	settled := poll.Until(30*time.Second, func() bool {
		pane, _ := server.Pane(paneID)
		live, err := session.InPane(pane)
		return err == nil && live.Activity != session.Busy && m.nameHelpers(live.Transcript)
	})
	if !settled {
		return errors.New("the stand-in did not settle")
	}
	if m.handoff != "" {
		err = disk.WriteCache(dir+"/.bed-down/"+m.name+".md", []byte(m.handoff))
	}
	if err == nil && m.relieved {
		relief := exec.Command("bed-down", "now", "--pane", paneID)
		relief.Stderr = os.Stderr
		err = relief.Run()
	}
	return err
}

var chores = []string{"Run the tests", "Read the failing case", "Fix it and try again", "Check the diff", "Carry on with the plan"}

// feed gives each idle session that has room a turn, again and again.
func feed() error {
	const full = 204_000
	for turn := 0; ; turn++ {
		time.Sleep(5 * time.Second)
		panes, err := server.Panes()
		if err != nil {
			return nil //nolint:nilerr // the demo is over
		}
		var rules []script.Rule
		prompts := map[string]string{} // by socket
		for _, pane := range panes {
			live, err := session.InPane(pane)
			if err != nil || live.Activity != session.Idle || live.Reading.Tokens >= full {
				continue
			}
			prompt := fmt.Sprintf("%s, %s.", chores[turn%len(chores)], live.Name)
			tokens := max(live.Reading.Tokens, script.DefaultTokens) + 800 + rand.Int64N(2400)
			rules = append(rules, script.Rule{Match: regexp.QuoteMeta(prompt), Script: fmt.Sprintf("<<tokens %d>> <<say Done.>>", tokens)})
			prompts[live.Entry.Socket] = prompt
		}
		if err := writeRules(rules...); err != nil {
			return err
		}
		for socket, prompt := range prompts {
			_ = claude.Post(socket, prompt) // it may have been bedded down since
		}
	}
}

// writeRules scripts the stand-ins. A handoff must differ from the last, so it carries the time.
func writeRules(rules ...script.Rule) error {
	rules = append(rules,
		script.Rule{Match: `Write your handoff to (\S+) now`, Script: `<<slow 1500>> <<write $1 # Handoff\n\n## Next action\n\n` +
			`Carry on from where the plan stood at ` + time.Now().Format(time.TimeOnly) + `.\n>> <<say The handoff is written.>>`},
		script.Rule{Match: "You are relieving", Script: "<<say I have read the handoff, and I am carrying on.>>"})
	for _, m := range crew {
		if m.prompt != "" {
			rules = append(rules, script.Rule{Match: "^" + regexp.QuoteMeta(m.prompt), Script: m.script})
		}
	}
	data, err := json.Marshal(rules)
	if err != nil {
		return err
	}
	return disk.WriteCache(os.Getenv("STANDIN_RULES"), data)
}
