package handoff

import (
	"errors"
	"io/fs"
	"time"

	"bed-down/internal/config"
	"bed-down/internal/guard"
	"bed-down/internal/seat"
	"bed-down/internal/session"
	"bed-down/internal/transcript"
	"bed-down/internal/words"
)

// File servers and some file systems keep a clock that is slightly off.
const clockSlack = 5 * time.Second

// Review is a handoff and what its guards found.
type Review struct {
	Doc    Doc
	Checks guard.Checks
	// Typed is what the person entered that the doc cannot know of.
	Typed []transcript.Prompt
}

// Judge runs the guards on a seat's handoff. named is a path that the person
// gave; with none, the seat's own is used. The error is for bad settings and records.
func Judge(named string, live *session.Session, holder *seat.Seat, options config.Values) (Review, error) {
	maxAge, ageErr := options.Duration(config.MaxAge)
	maxGrowth, growthErr := options.Tokens(config.MaxGrowth)
	records, recordsErr := holder.Records()
	for _, err := range []error{ageErr, growthErr, recordsErr} {
		if err != nil {
			return Review{}, err
		}
	}
	path := named
	if path == "" {
		path = Path(live, holder, options)
	}
	doc, err := Load(path)
	review, shown := Review{Doc: doc}, Shown(path, live.Dir)
	if err != nil {
		review.Checks = guard.Checks{guard.Fail("handoff", guard.Document, "its handoff %s %v", shown, err).
			Advise("write %s, or have the agent do it: bed-down ask", shown)}
		return review, nil
	}
	after, err := transcript.Since(live.Transcript, doc.Saved)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return review, err
	}
	review.Typed = after.Prompts
	chain := records.Effective(live.ID)
	review.Checks = guard.Checks{
		guard.Pass("handoff", "%s, %s bytes", shown, words.Grouped(int64(len(doc.Raw)))),
		checkContent(&doc, chain.Standing()),
		checkAuthor(&doc, named != "", live, holder, chain),
		checkAge(time.Since(doc.Saved), maxAge),
		checkGrowth(after, maxGrowth),
	}
	for i, check := range review.Checks {
		if check.Failed {
			review.Checks[i] = check.Advise("rewrite %s, or have the agent do it: bed-down ask", shown)
		}
	}
	return review, nil
}

func checkContent(doc *Doc, reliefs seat.Chain) guard.Check {
	if doc.Unfilled() {
		return guard.Fail("content", guard.Freshness, "its handoff is an unfilled template")
	}
	if previous, exists := reliefs.Last(); exists && doc.SameAs(previous.Path(seat.HandoffFile)) {
		return guard.Fail("content", guard.Freshness, "its handoff says the same as the one it started from")
	}
	return guard.Pass("content", "filled in, and new")
}

// checkAuthor keeps a new session from passing off what an earlier one left under the same name.
func checkAuthor(doc *Doc, named bool, live *session.Session, holder *seat.Seat, chain seat.Chain) guard.Check {
	if named {
		return guard.Pass("author", "named by you")
	}
	owner, owned := seat.HandoffOwner(doc.Path)
	began := live.Began()
	if owned && owner.ID != holder.ID && (doc.Saved.Before(began) || Replaceable(doc.Path) && !doc.Unfilled()) {
		return guard.Fail("author", guard.Document, "the doc at its handoff's path was left by another seat")
	}
	if last := len(chain) - 1; last > 0 && chain[last].Undoes != 0 && doc.Saved.After(chain[last-1].At) && doc.Saved.Before(chain[last].At) {
		return guard.Fail("author", guard.Freshness, "its handoff was written for the session that was undone")
	}
	if doc.Saved.Before(began.Add(-time.Second)) { // some file systems round down to the second
		return guard.Fail("author", guard.Freshness, "its handoff was written before the session began")
	}
	return guard.Pass("author", "written during this session")
}

func checkAge(age, limit time.Duration) guard.Check {
	switch {
	case age < -clockSlack:
		return guard.Fail("age", guard.Freshness, "its handoff is dated %s in the future", words.Span(-age))
	case age > limit:
		return guard.Fail("age", guard.Freshness, "its handoff is %s old, and the limit is %s", words.Span(age), words.Span(limit))
	}
	return guard.Pass("age", "%s old", words.Span(age))
}

func checkGrowth(after transcript.Aftermath, limit int64) guard.Check {
	switch {
	case after.Compacted:
		return guard.Fail("growth", guard.Freshness, "it was compacted after its handoff was written")
	case after.Growth > limit:
		return guard.Fail("growth", guard.Freshness, "it grew by %s tokens after its handoff was written, and the limit is %s",
			words.Grouped(after.Growth), words.Grouped(limit))
	}
	return guard.Pass("growth", "%s tokens since", words.Grouped(max(after.Growth, 0)))
}
