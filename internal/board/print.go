package board

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"bed-down/internal/fault"
	"bed-down/internal/session"
	"bed-down/tmux"
)

// Report is a session in the board's JSON. Its fields are a promise to other programs.
type Report struct {
	session.Report
	Subagents []session.Report `json:"subagents"`
}

// PrintJSON writes an array of reports. What cannot be read has no reading, and is named on warnings.
func PrintJSON(server tmux.Server, out, warnings io.Writer) error {
	entries, err := newSurveyor(server).survey()
	if err != nil {
		return err
	}
	reports := []Report{}
	for _, e := range entries {
		if e.Err != nil {
			continue
		}
		report := Report{e.Session.Report(), []session.Report{}}
		for _, s := range e.subagents {
			if s.err == nil {
				report.Subagents = append(report.Subagents, s.Report())
			}
		}
		reports = append(reports, report)
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(reports); err != nil {
		return err
	}
	return explain(entries, warnings)
}

// PrintTable writes the board's rows as plain text, with nothing folded or cut to a screen.
func PrintTable(server tmux.Server, out, warnings io.Writer) error {
	entries, err := newSurveyor(server).survey()
	if err != nil {
		return err
	}
	if len(entries) == 0 {
		fmt.Fprintln(warnings, noSessions+"\n"+howToStart)
		return nil
	}
	var rows []row
	plain, now := detail{spelled: true}, time.Now()
	for _, e := range entries {
		rows = append(rows, plain.sessionRow(&e, now))
		for i, s := range e.subagents {
			rows = append(rows, plain.subagentRow(&s, i == len(e.subagents)-1))
		}
	}
	for _, r := range rows {
		for i, cell := range r.cells {
			r.cells[i] = strings.TrimSpace(ansi.Strip(cell))
		}
	}
	table := arrange(sessionColumns, rows, math.MaxInt)
	text := table.header() + "\n"
	for _, r := range rows {
		text += strings.TrimRight(table.line(r.cells, false), " ") + "\n"
	}
	if _, err := io.WriteString(out, text); err != nil {
		return err
	}
	return explain(entries, warnings)
}

// explain names what could not be read. Only a bad setting is a failure.
func explain(entries []entry, warnings io.Writer) (badSetting error) {
	for _, e := range entries {
		if fault.Code(e.Err) == fault.ExitUsage {
			badSetting = e.Err
		} else if e.Err != nil {
			fault.Print(warnings, fmt.Errorf("pane %s: %w", e.Pane.ID, e.Err))
		}
		for _, s := range e.subagents {
			fault.Print(warnings, s.err)
		}
	}
	return badSetting
}
