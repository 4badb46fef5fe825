package transcript

import "time"

// Turn is how a transcript's last turn stands.
type Turn struct {
	Ended bool
	At    time.Time
	// Subagents counts those that were still running when it ended.
	Subagents int
}

// LastTurn tells whether the last turn has ended. A transcript with no turn counts as ended.
func LastTurn(path string) (Turn, error) {
	turn := Turn{Ended: true}
	err := fromEnd(path, []string{`"turn_duration"`, `"user"`, `"assistant"`}, func(r *record) bool {
		prompt, typed := r.prompt()
		switch {
		case r.Subtype == "turn_duration":
			turn = Turn{Ended: true, At: r.time(), Subagents: r.PendingBackgroundAgentCount}
		case r.Type == "assistant":
			turn = Turn{At: r.time()}
		case r.Type != "user", typed && prompt.Local, r.Origin.Kind == "" && writtenByClient(string(r.Message.Content)):
			return false
		default:
			turn = Turn{At: r.time()}
		}
		return true
	})
	return turn, err
}

// Answered reports whether the transcript has caught up with the last reply of a turn.
func Answered(path string) bool {
	answered := false
	_ = fromEnd(path, []string{`"turn_duration"`, `"user"`, `"assistant"`}, func(r *record) bool {
		answered = r.Type == "assistant" && r.Message.StopReason != "tool_use"
		return r.Type == "assistant" || r.Type == "user" || r.Subtype == "turn_duration"
	})
	return answered
}
