package tmux

import (
	"fmt"
	"os/exec"
	"strconv"
	"strings"
)

// Popup runs a program in a popup on the named client, and returns when that
// closes. It is at most width by height cells, and fills a small terminal.
// If the program fails, the popup stays until Escape, so its error can be read.
func (s Server) Popup(client string, width, height int, program ...string) error {
	clients, err := s.Query(Command{"list-clients", "-F"}, "client_name", "client_width", "client_height")
	if err != nil {
		return err
	}
	for _, attached := range clients {
		if attached[0] != client {
			continue
		}
		show := Command{
			"display-popup", "-EE", "-c", client, "-w", popupSide(width, attached[1], 100), "-h", popupSide(height, attached[2], 30),
			"exec " + ShellWords(program...),
		}
		// Run would give up on a reply, which comes only when the person is done.
		// The exit status is the program's, so only a complaint is tmux's own failure.
		if complaint, _ := exec.Command("tmux", s.arguments([]Command{show})...).CombinedOutput(); len(complaint) > 0 {
			return fmt.Errorf("tmux display-popup: %s", strings.TrimSpace(string(complaint)))
		}
		return nil
	}
	return fmt.Errorf("tmux has no client %q", client)
}

// popupSide leaves a margin once the terminal has more than the cramped number of cells.
func popupSide(wanted int, available string, cramped int) string {
	cells, _ := strconv.Atoi(available)
	return strconv.Itoa(min(wanted, cells, max(cramped, cells*9/10)))
}
