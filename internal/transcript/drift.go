package transcript

import (
	"errors"
)

// Signs that a newer client writes transcripts in another form.
var (
	errReplyUnmeasured = errors.New("its last reply has no usage that bed-down can read")
	errNoReplies       = errors.New("a turn ended with no reply that bed-down can recognise")
	errNoRecords       = errors.New("it has no line that bed-down can recognise")
)

// CheckFormat returns an error if a transcript's end shows that its reading cannot be trusted.
func CheckFormat(path string) error {
	const recordsToTry = 200
	verdict, tried, turnEnded := errNoRecords, 0, false
	err := fromEnd(path, []string{""}, func(r *record) bool {
		if tried++; r.Type != "" {
			verdict = nil
		}
		_, measured := r.reading()
		switch {
		case measured, r.IsAPIErrorMessage, r.Message.Model == "<synthetic>":
			return true
		case r.Type == "assistant" && r.Message.StopReason != "":
			verdict = errReplyUnmeasured
			return true
		case turnEnded && r.Origin.Kind == "human":
			verdict = errNoReplies
			return true
		}
		turnEnded = turnEnded || r.Subtype == "turn_duration"
		return tried >= recordsToTry
	})
	if err != nil {
		return err
	}
	return verdict
}
