package relief

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bed-down/internal/claude"
	"bed-down/internal/disk"
	"bed-down/internal/handoff"
	"bed-down/internal/seat"
	"bed-down/internal/transcript"
	"bed-down/internal/words"
)

const reliefsRecalled = 3

// briefing is the successor's first prompt and the files that it attaches.
type briefing struct {
	prompt string
	files  []string // base names
	// borrowed is a folder in the project that is no longer needed once the files are attached.
	borrowed string
}

// brief writes the copies that the successor will read.
func (p *Plan) brief(record *seat.Record) (briefing, error) {
	var b briefing
	dir, mentioned := record.Path(seat.AttachedDir), record.Path(seat.AttachedDir)
	if p.Next.Flags.Has("--restricted") || !claude.CanMention(dir) {
		// The client would silently leave these out, but it takes a relative path in the project.
		mentioned = filepath.Join(handoff.Folder, "relief-"+disk.Key(record.Dir))
		dir = filepath.Join(p.Next.Dir, mentioned)
		b.borrowed = dir
		if err := handoff.MakeFolder(filepath.Dir(dir)); err != nil {
			return b, err
		}
	}
	var failure error
	attach := func(stem, text string) string {
		var mentions []string
		for i, piece := range claude.SplitForAttaching(text) {
			name := fmt.Sprintf("%s-%d.md", stem, i+1)
			if err := disk.Write(filepath.Join(dir, name), []byte(piece)); err != nil {
				failure = err
			}
			b.files, mentions = append(b.files, name), append(mentions, claude.Mention(filepath.Join(mentioned, name)))
		}
		return strings.Join(mentions, " ")
	}
	b.prompt = p.prompt(record, attach("handoff", p.Review.Doc.Text), attach("typed", p.typedText()))
	return b, failure
}

func (p *Plan) prompt(record *seat.Record, handoffMentions, typedMentions string) string {
	lines := []string{
		fmt.Sprintf("%s You are relieving a session that has ended on purpose, and you have none of its context.", receiptMark(record)),
		"Read its handoff first, then carry on from its next action: " + handoffMentions,
	}
	if typedMentions != "" {
		lines = append(lines, "The person wrote this after the handoff, word for word, and it overrides the handoff: "+typedMentions)
	}
	say := func(format string, arguments ...any) {
		lines = append(lines, claude.Unmention(words.OneLine(fmt.Sprintf(format, arguments...))))
	}
	if p.task != "" {
		say("The task is %q, on relief %d of at most %d.", p.task, p.reliefs.OnTask(p.task)+1, mostReliefsOnTask)
	}
	say("Your own handoff will go to %s when the time comes.", handoff.Shown(p.Review.Doc.Path, p.Next.Dir))
	say("The last reliefs of this seat, oldest first:")
	chain := append(slices.Clone(p.reliefs), *record)
	for _, relief := range chain[max(len(chain)-reliefsRecalled, 0):] {
		say("- %s, %s: %s", relief.At.Local().Format("Mon 15:04"), relief.Predecessor.Size(), relief.Summary)
	}
	return strings.Join(lines, "\n")
}

// receiptMark opens the prompt of one relief and of no other.
func receiptMark(record *seat.Record) string {
	return fmt.Sprintf("%s (relief %s)", transcript.OwnMark, disk.Key(filepath.Clean(record.Dir)))
}

// takenBy reports whether a transcript shows every file attached to the first request.
func (b *briefing) takenBy(opening transcript.Opening) bool {
	return !slices.ContainsFunc(b.files, func(name string) bool {
		return !slices.ContainsFunc(opening.Files, func(path string) bool { return filepath.Base(path) == name })
	})
}

func (b *briefing) giveBack() {
	if b.borrowed != "" {
		_ = os.RemoveAll(b.borrowed)
	}
}
