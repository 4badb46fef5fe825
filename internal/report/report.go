// Package report writes damage reports in the format of the Nelson skill's count-tokens.py.
package report

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode/utf8"

	"bed-down/internal/claude"
	"bed-down/internal/fault"
	"bed-down/internal/gauge"
	"bed-down/internal/transcript"
	"bed-down/internal/words"
)

const (
	charactersPerToken = 4
	largestText        = 256 << 20
	// The offset is spelled out, since Python before 3.11 cannot parse a Z.
	timeLayout = "2006-01-02T15:04:05.000000-07:00"
)

// Damage is one ship's report. Its fields are a promise to other programs.
type Damage struct {
	Ship            string `json:"ship_name"`
	Timestamp       string `json:"timestamp"`
	Tokens          int64  `json:"token_count"`
	Limit           int64  `json:"token_limit"`
	HullPct         int64  `json:"hull_integrity_pct"`
	Hull            string `json:"hull_integrity_status"`
	ReliefRequested bool   `json:"relief_requested"`
	Method          string `json:"method"`
	// State says why a transcript has no count.
	State transcript.State `json:"state,omitempty"`

	source string
}

func assess(source, ship, method string, tokens, limit int64) Damage {
	limits := gauge.Limits{Budget: limit, Scale: gauge.Hull}
	return Damage{
		Ship: ship, Timestamp: time.Now().UTC().Format(timeLayout), Tokens: tokens, Limit: limit,
		HullPct: limits.HullPercent(tokens), Hull: limits.HullStatus(tokens),
		ReliefRequested: limits.Level(tokens) == gauge.Now, Method: method, source: source,
	}
}

// Session reports on a transcript. With no ship's name, it takes the session's, else the file's.
func Session(path, ship string, limit int64) (Damage, error) {
	reading, err := transcript.Read(path)
	if err == nil && ship == "" {
		ship, err = transcript.Name(path)
	}
	if err != nil {
		return Damage{}, err
	}
	if ship == "" {
		ship = claude.SessionIDOf(path)
	}
	damage := assess(path, ship, "jsonl_usage", reading.Tokens, limit)
	if reading.State != transcript.Measured {
		damage.State = reading.State
	}
	return damage, nil
}

// Squadron reports on the session whose folder is dir, and then on each of its subagents.
func Squadron(dir string, limit int64) ([]Damage, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	path := strings.TrimSuffix(dir, ".jsonl") + ".jsonl"
	var squadron []Damage
	add := func(path, ship string) error {
		damage, err := Session(path, ship, limit)
		if err == nil {
			squadron = append(squadron, damage)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	err = add(path, "Flagship")
	for _, subagent := range claude.Subagents(path) {
		err = errors.Join(err, add(subagent.Transcript, "agent-"+subagent.ID))
	}
	if err == nil && len(squadron) == 0 {
		err = fault.Failed("no squadron at %s: it has no subagents, and %s does not exist", dir, path).
			Advise("name a transcript without its .jsonl; bed-down check --json prints its path")
	}
	return squadron, err
}

// Estimate reports on a text from its length. The path may be a pipe.
func Estimate(path, ship string, limit int64) (Damage, error) {
	file, err := os.Open(path)
	if err != nil {
		return Damage{}, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, largestText+1))
	if err != nil {
		return Damage{}, err
	}
	if len(data) > largestText {
		return Damage{}, fault.Failed("%s is larger than 256 MiB", path).Advise("for a transcript, use --session")
	}
	text, isText := words.Decode(data)
	if !isText {
		return Damage{}, fault.Failed("%s is not text, so its length says nothing of its tokens", path)
	}
	if ship == "" {
		ship = filepath.Base(path)
	}
	return assess(path, ship, "heuristic", int64(utf8.RuneCountInString(text)/charactersPerToken), limit), nil
}
