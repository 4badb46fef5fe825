package agent

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"strings"
	"time"

	"bed-down/internal/disk"
	"bed-down/internal/fault"
	"bed-down/internal/fleet/home"
	"bed-down/internal/words"
)

// SettingsFile is in the root. A file, unlike a tmux option, is there before any server is.
const SettingsFile = "fleet.json"

const settingsVersion = 1

// Settings hold for the whole fleet. People edit them by hand.
type Settings struct {
	Version        int      `json:"version"`
	SleepAfter     Duration `json:"sleep_after"`
	MaxResidents   int      `json:"max_residents"`
	CommandTimeout Duration `json:"command_timeout"`
	Model          string   `json:"model"`
	// Grants lists the paths that every agent may read.
	Grants []string `json:"grants"`
}

// Duration is a time such as "90s", kept as it was written.
type Duration string

// Value is zero unless the text is a time.
func (d Duration) Value() time.Duration {
	if count, inDays := strings.CutSuffix(string(d), "d"); inDays {
		hours, _ := time.ParseDuration(count + "h")
		return 24 * min(hours, 100_000*time.Hour)
	}
	value, _ := time.ParseDuration(string(d))
	return value
}

// DefaultSettings are those of a fleet with no file.
func DefaultSettings() Settings {
	return Settings{Version: settingsVersion, SleepAfter: "24h", MaxResidents: 24, CommandTimeout: "10m", Grants: []string{}}
}

// LoadSettings reads the fleet's settings.
func LoadSettings(root home.Root) (Settings, error) {
	data, _, err := disk.Read(root.Path(SettingsFile), 1<<20)
	if errors.Is(err, fs.ErrNotExist) {
		return DefaultSettings(), nil
	} else if err != nil {
		return Settings{}, err
	}
	settings, err := parseSettings(data)
	if err != nil {
		return settings, fault.Usage("%s: %w", root.Path(SettingsFile), err).Advise("correct it, or delete it to get the defaults")
	}
	return settings, nil
}

func parseSettings(data []byte) (Settings, error) {
	settings := DefaultSettings()
	text, _ := words.Decode(data)
	decoder := json.NewDecoder(bytes.NewBufferString(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&settings)
	switch {
	case settings.Version != settingsVersion:
		err = errors.New("its format version is not 1, which this bed-down reads")
	case err != nil:
	case settings.SleepAfter.Value() <= 0:
		err = errors.New(`sleep_after is not a time such as "90m", "24h" or "2d"`)
	case settings.CommandTimeout.Value() <= 0:
		err = errors.New(`command_timeout is not a time such as "90s" or "10m"`)
	case settings.MaxResidents < 1:
		err = errors.New("max_residents is less than 1")
	case strings.HasPrefix(settings.Model, "-"):
		err = errors.New("model starts with a dash")
	}
	return settings, err
}

// Save stores the settings.
func (s *Settings) Save(root home.Root) error {
	return disk.WriteJSON(root.Path(SettingsFile), s)
}
