package relief

import (
	"fmt"
	"slices"
	"strings"

	"bed-down/internal/claude"
	"bed-down/internal/seat"
	"bed-down/internal/talk"
	"bed-down/tmux"
)

// store puts on disk all that ending the live session would lose.
func (p *Plan) store() (seat.Record, error) {
	record := seat.Record{Reason: p.Request.Reason, Task: p.task, Undoes: p.Undoes.Number, Kept: p.Request.Keep}
	screen, err := p.server.Run(tmux.Command{"capture-pane", "-p", "-J", "-S", "-200", "-t", p.Pane.ID})
	if err != nil {
		return record, err
	}
	files := map[string][]byte{seat.ScreenFile: []byte(strings.TrimRight(screen, " \n") + "\n")}
	if p.Live.ID == "" {
		return p.Seat.Append(record, files)
	}
	record.Predecessor = p.predecessor()
	if draft := talk.Look(p.server, p.Pane.ID).Draft; draft != "" {
		files[seat.DraftFile] = []byte(draft + "\n")
	}
	if err := p.Seat.Take(&p.Live); err != nil {
		return record, err
	}
	if doc := &p.Review.Doc; !p.Request.Undo {
		record.Handoff, record.Summary, files[seat.HandoffFile] = doc.Path, doc.Summary(), doc.Raw
		if typed := p.typedText(); typed != "" {
			files[seat.TypedFile] = []byte(typed)
		}
		if err := p.Seat.UseHandoff(doc.Path); err != nil {
			return record, err
		}
	}
	return p.Seat.Append(record, files)
}

func (p *Plan) predecessor() seat.Predecessor {
	live := &p.Live
	old := seat.Predecessor{
		ID: live.ID, Name: live.Name, Transcript: live.Transcript, Began: live.Began(),
		State: live.Reading.State, Tokens: live.Reading.Tokens,
		Client: live.Client.Identity, Config: live.Config, Launch: p.current,
	}
	storable, secret := p.current.Flags.SplitSecrets()
	old.Launch.Flags = storable
	for _, flag := range secret {
		old.Withheld = append(old.Withheld, flag.Name())
		if !slices.ContainsFunc(p.Next.Flags, func(next claude.Flag) bool { return slices.Equal(next, flag) }) {
			old.Superseded = append(old.Superseded, flag.Name())
		}
	}
	return old
}

func (p *Plan) typedText() string {
	var text strings.Builder
	for i, prompt := range p.Review.Typed {
		fmt.Fprintf(&text, "## Message %d of %d\n\n%s\n\n", i+1, len(p.Review.Typed), prompt.Text)
	}
	return text.String()
}
