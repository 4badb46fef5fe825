package claude

import (
	"encoding/json"
	"path/filepath"
	"time"

	"bed-down/internal/disk"
	"bed-down/internal/transcript"
)

// WithChoices returns flags that keep the model and effort that a session is using now.
func (f Flags) WithChoices(choices transcript.Choices, config Config, started time.Time) Flags {
	if choices.PickedModel == nil && !f.Has("--model") && choices.Model != "" && config.defaultModelMayDiffer(started) {
		choices.PickedModel = &choices.Model
	}
	return f.withPicked("--model", choices.PickedModel).withPicked("--effort", choices.PickedEffort)
}

func (f Flags) withPicked(name string, picked *string) Flags {
	switch {
	case picked == nil:
		return f
	case *picked == "":
		return f.Without(name) // the client saved the choice as its default
	default:
		return f.With(Flag{name, *picked})
	}
}

// defaultModelMayDiffer: /model in any other session rewrites the default for all new ones.
func (c Config) defaultModelMayDiffer(since time.Time) bool {
	data, info, err := disk.Read(filepath.Join(string(c), "settings.json"), 8<<20)
	var settings struct{ Model string }
	if err != nil || !info.ModTime().After(since) || json.Unmarshal(data, &settings) != nil {
		return false
	}
	return settings.Model != "" && settings.Model != "opusplan" // which is two models, not one id
}
