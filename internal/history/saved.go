package history

import (
	"errors"
	"io/fs"
	"slices"

	"bed-down/internal/disk"
	"bed-down/internal/fault"
	"bed-down/internal/seat"
)

const largestSaved = 16 << 20

// Handoff returns the handoff of a relief, byte for byte.
func Handoff(holder *seat.Seat, number int) ([]byte, error) {
	return saved(holder, number, seat.HandoffFile)
}

// Screen returns the pane as it was before a relief, followed by any unsent draft.
func Screen(holder *seat.Seat, number int) ([]byte, error) {
	screen, err := saved(holder, number, seat.ScreenFile)
	if draft, noDraft := saved(holder, number, seat.DraftFile); noDraft == nil {
		screen = slices.Concat(screen, []byte("\nUnsent draft:\n"), draft)
	}
	return screen, err
}

func saved(holder *seat.Seat, number int, name string) ([]byte, error) {
	records, err := holder.Records()
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(records, func(r seat.Record) bool { return r.Number == number })
	if at < 0 {
		return nil, fault.Failed("%q has no relief %d", holder.Name, number).Advise("list them with: bed-down history")
	}
	data, _, err := disk.Read(records[at].Path(name), largestSaved)
	if errors.Is(err, fs.ErrNotExist) && records[at].Undoes != 0 {
		return nil, fault.Failed("relief %d of %q was an undo, which has no handoff", number, holder.Name)
	}
	return data, err
}
