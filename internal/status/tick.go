package status

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"bed-down/internal/disk"
	"bed-down/internal/session"
	"bed-down/tmux"
)

const intervalOption = "status-interval"

// Tick refreshes every pane's options and returns what it found.
//
// tmux runs the status job once for each attached client, which passes its own
// name as client. One of them does the work for as long as it keeps ticking,
// and for the others Tick returns nothing. With no name, it always works.
func Tick(server tmux.Server, client string) ([]session.Finding, error) {
	socket := SocketOf(server)
	turnPath := disk.Cache("panes", disk.Key(socket)+".turn")
	if client != "" {
		if othersTurn(turnPath, client) {
			return nil, nil
		}
		// Any other failure to lock is a read-only disk, which must not stop the bar.
		if release, err := disk.TryLock(turnPath + ".lock"); errors.Is(err, disk.ErrLocked) {
			return nil, nil
		} else if err == nil {
			defer release()
		}
	}
	panes, err := server.Panes(append(Fields(), intervalOption)...)
	if err != nil {
		return nil, err
	}
	surveyor := session.NewSurveyor(socket)
	findings := surveyor.Survey(panes)
	if err := server.RunBatch(Changes(findings)); err != nil {
		return nil, err
	}
	surveyor.Save()
	if client != "" && len(panes) > 0 {
		claimTurn(turnPath, client, panes[0].Values[intervalOption])
	}
	return findings, nil
}

// SocketOf names a server without asking it. It is empty for the default one outside tmux.
func SocketOf(server tmux.Server) string {
	if server.Socket != "" {
		return server.Socket
	}
	socket, _, _ := strings.Cut(os.Getenv("TMUX"), ",")
	return socket
}

func othersTurn(path, client string) bool {
	data, info, err := disk.Read(path, 256)
	var holder string
	var seconds int
	if _, scanErr := fmt.Sscan(string(data), &holder, &seconds); err != nil || scanErr != nil || holder == client {
		return false
	}
	age := time.Since(info.ModTime()) // negative if the clock was set back
	return age > -time.Second && age < time.Duration(seconds+1)*time.Second
}

func claimTurn(path, client, interval string) {
	seconds, _ := strconv.Atoi(interval)
	claim := fmt.Sprintln(client, seconds)
	if data, _, _ := disk.Read(path, 256); string(data) != claim || os.Chtimes(path, time.Time{}, time.Now()) != nil {
		_ = disk.WriteCache(path, []byte(claim))
	}
}
