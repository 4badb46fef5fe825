package relief

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"bed-down/internal/disk"
	"bed-down/internal/fault"
	"bed-down/internal/poll"
	"bed-down/internal/proc"
	"bed-down/tmux"
)

const (
	jobVersion   = 1
	jobSuffix    = ".job"
	workerSuffix = ".worker"
)

// Job is a request that waits for its moment. A pane has at most one, which
// lives for as long as its file does: removing the file cancels it.
type Job struct {
	Version int       `json:"version"`
	Request Request   `json:"request"`
	Since   time.Time `json:"since"`
	// Ask has the session write its handoff first.
	Ask bool `json:"ask,omitempty"`
	// AtOnce does not wait for the session's turn to end.
	AtOnce bool `json:"at_once,omitempty"`
	// Unattended waits while someone is typing in the pane.
	Unattended bool `json:"unattended,omitempty"`

	path string
}

type worker struct {
	Version int           `json:"version"`
	Process proc.Identity `json:"process"`
}

// Post makes job the pane's one job, for the session that the plan found there.
func (p *Plan) Post(job Job) (*Job, error) {
	job.Version, job.Request, job.Since = jobVersion, p.Request, time.Now()
	job.Request.SessionID = p.Live.ID
	if earlier, pending := Pending(p.Pane); pending && earlier.Request.SessionID == p.Live.ID {
		// An agent that was asked may finish by running the command itself; the person's leave still holds.
		job.Request.StopBackground = job.Request.StopBackground || earlier.Request.StopBackground
	}
	Cancel(p.Pane)
	job.path = paneFile(p.Pane, strconv.FormatInt(job.Since.UnixNano(), 36)+jobSuffix)
	return &job, disk.WriteJSON(job.path, job)
}

// LoadJob reads a posted job.
func LoadJob(path string) (*Job, error) {
	job := &Job{path: path}
	return job, disk.ReadJSON(path, jobVersion, job)
}

// Pending returns the pane's job, if a process is working on it.
func Pending(pane tmux.Pane) (*Job, bool) {
	for _, path := range jobFiles(pane) {
		if job, err := LoadJob(path); err == nil && job.hasWorker() {
			return job, true
		}
	}
	return nil, false
}

// Cancel withdraws the pane's job and reports whether one was being worked on.
func Cancel(pane tmux.Pane) bool {
	_, pending := Pending(pane)
	for _, path := range jobFiles(pane) {
		(&Job{path: path}).remove()
	}
	return pending
}

// Detach has the tmux server run the job, outside the pane that it will end.
func (j *Job) Detach(server tmux.Server) error {
	self, err := os.Executable()
	if err == nil {
		// The server's environment may place the state folder elsewhere than the caller's.
		_, err = server.Run(tmux.Background("env", "XDG_STATE_HOME="+filepath.Dir(disk.State()), self, "finish", j.path))
	}
	if err == nil && !poll.Until(10*time.Second, func() bool { return j.hasWorker() || !j.posted() }) {
		err = errors.New("it did not start")
	}
	if err != nil {
		j.remove()
		return fault.Failed("handing the work to the tmux server: %w", err).Advise("the session was left as it was")
	}
	return nil
}

// Await returns when a detached job is over.
func (j *Job) Await() {
	poll.Until(time.Minute, func() bool { return !j.hasWorker() })
}

func (j *Job) claim() error {
	self, err := proc.Get(os.Getpid())
	if err != nil {
		return err
	}
	return disk.WriteJSON(j.path+workerSuffix, worker{jobVersion, self.Identity})
}

func (j *Job) hasWorker() bool {
	var w worker
	return disk.ReadJSON(j.path+workerSuffix, jobVersion, &w) == nil && w.Process.Alive()
}

func (j *Job) posted() bool {
	_, err := os.Stat(j.path)
	return err == nil
}

func (j *Job) remove() {
	_ = os.Remove(j.path)
	_ = os.Remove(j.path + workerSuffix)
}

func jobFiles(pane tmux.Pane) []string {
	entries, _ := os.ReadDir(paneFile(pane, ""))
	var paths []string
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), jobSuffix) {
			paths = append(paths, paneFile(pane, entry.Name()))
		}
	}
	return paths
}
