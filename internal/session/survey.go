package session

import (
	"encoding/json"
	"errors"

	"bed-down/internal/config"
	"bed-down/internal/disk"
	"bed-down/internal/proc"
	"bed-down/tmux"
)

const trailsVersion = 1

// Finding is what one pane holds.
type Finding struct {
	Pane tmux.Pane
	// Session is measured against the pane's options. It is empty if Err is set.
	Session Session
	// Err is ErrNone, ErrUnknown or a bad setting.
	Err error
	// NewSession is set if the session, its name or its process is new since the last survey.
	NewSession bool
	// Changed is set if that is so, or if its activity or its reading is new.
	Changed bool
}

// HasClient reports whether the pane runs Claude Code, readable or not.
func (f *Finding) HasClient() bool {
	return !errors.Is(f.Err, ErrNone)
}

// Surveyor looks at many panes at once, reading only what changed since it last did.
type Surveyor struct {
	path   string
	trails map[string]trail
	dirty  bool
}

type storedTrails struct {
	Version int              `json:"version"`
	Trails  map[string]trail `json:"trails"`
}

// NewSurveyor picks up where the last saved survey of the server on this socket left off.
func NewSurveyor(socket string) *Surveyor {
	s := &Surveyor{path: disk.Cache("panes", disk.Key(socket)+".json")}
	var stored storedTrails
	if data, _, err := disk.Read(s.path, 64<<20); err == nil && json.Unmarshal(data, &stored) == nil && stored.Version == trailsVersion {
		s.trails = stored.Trails
	}
	return s
}

// Survey returns a finding for each pane. The panes must have been listed with config.Measuring.
func (s *Surveyor) Survey(panes []tmux.Pane, callers ...config.Override) []Finding {
	var tree proc.Tree
	findings := make([]Finding, len(panes))
	trails := make(map[string]trail, len(s.trails))
	for i, pane := range panes {
		finding := &findings[i]
		before := s.trails[pane.ID]
		after, err := before.follow(&tree, pane.PID)
		if finding.Pane, finding.Err = pane, err; err != nil {
			if finding.HasClient() && before.Written != "" {
				trails[pane.ID] = before // so that a transcript that was deleted never passes for fresh
			}
			continue
		}
		finding.Session = after.session(pane.ID)
		finding.NewSession = after.Entry.SessionID != before.Entry.SessionID || after.Entry.Name != before.Entry.Name ||
			after.Client.Identity != before.Client.Identity
		finding.Changed = finding.NewSession || after.Cursor.Reading != before.Cursor.Reading || after.Activity != before.Activity
		if err := finding.Session.Measure(pane.Values, callers...); err != nil {
			*finding = Finding{Pane: pane, Err: err}
		}
		before.Client.process = after.Client.process
		trails[pane.ID], s.dirty = after, s.dirty || after != before
	}
	s.trails, s.dirty = trails, s.dirty || len(trails) != len(s.trails)
	return findings
}

// Save keeps the survey for the next Surveyor. If that fails, the next one only works harder.
func (s *Surveyor) Save() {
	if !s.dirty {
		return
	}
	if data, err := json.Marshal(storedTrails{trailsVersion, s.trails}); err == nil {
		s.dirty = disk.WriteCache(s.path, data) != nil
	}
}
