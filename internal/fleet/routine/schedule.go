package routine

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"bed-down/internal/disk"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/channel"
)

const (
	bookVersion  = 1
	bookFile     = "routines.json"
	largestFile  = 256 << 10
	mostRoutines = 100
)

// book is what is remembered of an agent's routines, by file name.
type book struct {
	Version  int              `json:"version"`
	Routines map[string]entry `json:"routines"`

	agent agent.Agent
}

type entry struct {
	Spec string `json:"schedule,omitempty"`
	// Since is the moment up to which the schedule has been served.
	Since time.Time `json:"since,omitzero"`
	// Problem has been reported, and is not reported again.
	Problem string `json:"problem,omitempty"`
	Run     run    `json:"run,omitzero"`
}

func open(a agent.Agent) (*book, error) {
	b := &book{Version: bookVersion, agent: a}
	if err := disk.ReadJSON(a.Run(bookFile), bookVersion, b); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if b.Routines == nil {
		b.Routines = map[string]entry{}
	}
	return b, nil
}

func (b *book) put(name string, e entry) error {
	if b.Routines[name] == e {
		return nil
	}
	if b.Routines[name] = e; e == (entry{}) {
		delete(b.Routines, name)
	}
	return disk.WriteJSON(b.agent.Run(bookFile), b)
}

// Collect posts the results of the runs that are over, and counts those that are not.
func Collect(a agent.Agent) (running int, err error) {
	b, err := open(a)
	if err != nil {
		return 0, err
	}
	for name, e := range b.Routines {
		if e.Run.ID != "" && e.Run.going(a, name) {
			running++
			e.Run.limit() // an earlier supervisor may have started it
		} else if e.Run.ID != "" {
			err = errors.Join(err, b.finish(name))
		}
	}
	return running, err
}

// StartDue starts at most room routines whose time has come, and reports bad
// files. However many times were missed, a routine runs once. ended is called after each run.
func StartDue(a agent.Agent, room int, ended func()) (started int, err error) {
	b, err := open(a)
	if err != nil {
		return 0, err
	}
	names := files(a)
	for _, name := range slices.Collect(maps.Keys(b.Routines)) {
		if !slices.Contains(names, name) && b.Routines[name].Run.ID == "" {
			err = errors.Join(err, b.put(name, entry{}))
		}
	}
	for i, name := range names[:min(len(names), mostRoutines+1)] {
		routine, problem := read(a, name)
		if i == mostRoutines {
			problem = fmt.Errorf("only the first %d routines are run", mostRoutines)
		}
		due, reviewErr := b.review(name, routine, problem)
		if err = errors.Join(err, reviewErr); due && started < room {
			started++
			err = errors.Join(err, b.start(name, routine.Prompt, ended))
		}
	}
	return started, err
}

func (b *book) review(name string, routine Routine, problem error) (due bool, err error) {
	e, now := b.Routines[name], time.Now()
	if problem != nil {
		if e.Problem != problem.Error() {
			report := channel.Event{Event: channel.Failure, Routine: name, Text: "this routine is not run: " + problem.Error()}
			if err := channel.Append(b.agent, report); err != nil {
				return false, err
			}
		}
		e.Problem = problem.Error()
		return false, b.put(name, e)
	}
	if e.Problem = ""; e.Spec != routine.Spec || e.Since.After(now) {
		e.Spec, e.Since = routine.Spec, now
	}
	next := routine.Schedule.Next(e.Since.Local())
	err = b.put(name, e)
	return err == nil && e.Run.ID == "" && !next.IsZero() && !next.After(now), err
}

func read(a agent.Agent, name string) (Routine, error) {
	text, err := a.ReadText(agent.RoutinesDir+"/"+name, largestFile)
	if err != nil {
		return Routine{}, errors.Unwrap(err)
	}
	return Parse(text)
}

// files leaves out folders, and what editors keep beside a file.
func files(a agent.Agent) []string {
	dir, err := disk.OpenBeneath(a.Path(), agent.RoutinesDir)
	if err != nil {
		return nil
	}
	defer dir.Close()
	entries, _ := dir.ReadDir(10 * mostRoutines)
	var names []string
	for _, file := range entries {
		if name := file.Name(); !file.IsDir() && name[0] != '.' && name[0] != '#' && !strings.HasSuffix(name, "~") {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Running reports whether any of the agent's routines is being run.
func Running(a agent.Agent) bool {
	b, err := open(a)
	return err == nil && slices.ContainsFunc(slices.Collect(maps.Values(b.Routines)), func(e entry) bool { return e.Run.Client.Alive() })
}

// Forget drops all that is remembered, so that a later agent of this name starts afresh.
func Forget(a agent.Agent) {
	_ = os.Remove(a.Run(bookFile))
}
