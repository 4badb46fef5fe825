package seat

import (
	"fmt"
	"testing"
)

func numbers(chain Chain) string {
	var all []int
	for _, record := range chain {
		all = append(all, record.Number)
	}
	return fmt.Sprint(all)
}

func TestUndoTakesAReliefBackAndUndoingThatRestoresIt(t *testing.T) {
	chain := Chain{{Number: 1}, {Number: 2}, {Number: 3, Undoes: 2}, {Number: 4, Undoes: 3}, {Number: 5, Undoes: 4}, {Number: 6}}
	for length, want := range map[int]string{2: "[1 2]", 3: "[1]", 4: "[1 2]", 5: "[1]", 6: "[1 6]"} {
		if got := numbers(chain[:length].Standing()); got != want {
			t.Errorf("after %d records: got %s, want %s", length, got, want)
		}
	}
}

func TestAnUnfinishedRecordCountsOnlyIfItsSessionEnded(t *testing.T) {
	of := func(number int, stage Stage, id string) Record {
		return Record{Number: number, Stage: stage, Predecessor: Predecessor{ID: id}}
	}
	chain := Chain{of(1, Stored, "a"), of(2, Failed, "a"), of(3, Done, "a"), of(4, Starting, "b")}
	for holder, want := range map[string]string{"b": "[3]", "c": "[3 4]", "": "[3 4]"} {
		if got := numbers(chain.Effective(holder)); got != want {
			t.Errorf("held by %q: got %s, want %s", holder, got, want)
		}
	}
}
