package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// enter takes a line from the prompt box.
func (c *client) enter(text string) {
	command, argument, _ := strings.Cut(text, " ")
	output := ""
	switch {
	case text[0] == '!':
		_ = exec.Command("sh", "-c", text[1:]).Run()
		c.record(userRecord("<bash-input>" + text[1:] + "</bash-input>"))
		return
	case command == "/exit":
		c.exit(0)
	case command == "/clear":
		c.id, c.tokens, c.conversation = newID(), 0, nil
		c.runHooks("SessionStart", object{"source": "clear"})
	case command == "/resume":
		c.resume(argument)
		c.runHooks("SessionStart", object{"source": "resume"})
	case command == "/rename":
		c.claimName(argument)
	case command == "/model":
		c.model, output = argument, "Set model to "+argument
	case command == "/compact":
		c.compact(cmp.Or(argument, "manual"))
	default:
		c.submit(input{text: text, origin: "human"})
		return
	}
	c.record(userRecord("<command-name>" + command + "</command-name>\n<command-args>" + argument + "</command-args>"))
	c.record(userRecord("<local-command-stdout>" + output + "</local-command-stdout>"))
	c.register()
	c.show("❯ " + text)
}

// compact takes "auto" for the compaction that the real client starts by itself.
func (c *client) compact(trigger string) {
	if c.runHooks("PreCompact", object{"trigger": trigger}).blocked {
		c.show("compaction was put off")
		return
	}
	c.record(object{"type": "system", "subtype": "compact_boundary", "compactMetadata": object{"trigger": trigger, "preTokens": c.tokens}})
	c.tokens, c.conversation = 0, nil
	c.runHooks("SessionStart", object{"source": "compact"})
}

func socketPath() string {
	return filepath.Join(cmp.Or(os.Getenv("XDG_RUNTIME_DIR"), os.TempDir()), "standin-"+strconv.Itoa(os.Getpid())+".sock")
}

// listen takes messages from other sessions.
func (c *client) listen() {
	listener, err := net.Listen("unix", socketPath())
	for err == nil {
		var connection net.Conn
		if connection, err = listener.Accept(); err != nil {
			return
		}
		line, _ := bufio.NewReader(connection).ReadBytes('\n')
		_ = connection.Close()
		var message struct{ Message struct{ Content string } }
		if json.Unmarshal(line, &message) == nil {
			c.Lock()
			c.submit(input{text: message.Message.Content, origin: "peer"})
			c.Unlock()
		}
	}
}
