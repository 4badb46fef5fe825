package session

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"bed-down/internal/claude"
	"bed-down/internal/disk"
	"bed-down/internal/proc"
)

const hintVersion = 1

// hint is what a hook said about a client. It stands in where the registry is missing or behind.
type hint struct {
	Version    int           `json:"version"`
	Client     proc.Identity `json:"client"`
	SessionID  string        `json:"session_id"`
	Transcript string        `json:"transcript"`
	Dir        string        `json:"dir"`
	Started    time.Time     `json:"started"`
	// Former lists the sessions that this client has left, as by /clear.
	Former []string `json:"former,omitempty"`
}

func hintPath(pid int) string {
	return disk.State("hints", strconv.Itoa(pid)+".json")
}

func readHint(client proc.Identity) (hint, bool) {
	var stored hint
	if disk.ReadJSON(hintPath(client.PID), hintVersion, &stored) != nil || stored.Client != client {
		return hint{}, false
	}
	return stored, true
}

func hasHint(client proc.Identity) bool {
	_, found := readHint(client)
	return found
}

// Hint records which transcript a client has begun to write.
func Hint(client proc.Identity, sessionID, transcript, dir string) error {
	next := hint{hintVersion, client, sessionID, transcript, dir, time.Now(), nil}
	if previous, found := readHint(client); found {
		next.Started = previous.Started
		next.Former = slices.DeleteFunc(append(previous.Former, previous.SessionID), func(id string) bool { return id == sessionID })
	}
	dropEndedHints()
	return disk.WriteJSON(hintPath(client.PID), next)
}

func dropEndedHints() {
	files, _ := os.ReadDir(disk.State("hints"))
	for _, file := range files {
		if pid, err := strconv.Atoi(strings.TrimSuffix(file.Name(), ".json")); err == nil {
			if _, err := proc.Get(pid); err != nil {
				_ = os.Remove(hintPath(pid))
			}
		}
	}
}

// entry is the registry entry that the hint stands in for.
func (h hint) entry() claude.Entry {
	return claude.Entry{PID: h.Client.PID, SessionID: h.SessionID, Dir: h.Dir, StartedAt: h.Started.UnixMilli()}
}
