package routine

import (
	"strings"
	"testing"
	"time"
)

func file(schedule string) string { return "---\nschedule: " + schedule + "\n---\nCheck the disks.\n" }

func TestSchedulesAsPeopleWriteThem(t *testing.T) {
	friday := time.Date(2026, 1, 2, 10, 1, 0, 0, time.UTC)
	for text, next := range map[string]string{
		file("*/5 * * * *"):                   "Fri 10:05",
		file(`"0 9 * * mon-fri"  # mornings`): "Mon 09:00",
		file("0\t9\u00a0* * 7"):               "Sun 09:00",
		file("0 9 * * 6-7"):                   "Sat 09:00",
		file("@daily"):                        "Sat 00:00",
		file("@every 90m"):                    "Fri 11:31",
		file("CRON_TZ=Asia/Tokyo 0 9 * * *"):  "Sat 00:00",
		"\n--- \nname: x\nSchedule:@hourly\n---\nCheck the disks.": "Fri 11:00",
	} {
		routine, err := Parse(text)
		if err != nil || routine.Prompt != "Check the disks." {
			t.Fatalf("%q: %+v, %v", text, routine, err)
		}
		if got := routine.Schedule.Next(friday).Format("Mon 15:04"); got != next {
			t.Errorf("%q: next at %s, want %s", text, got, next)
		}
	}
}

func TestBadFilesNameTheCause(t *testing.T) {
	for text, cause := range map[string]string{
		"":                                "three lines",
		"---\nschedule: @daily\nprompt":   "three lines",
		"---\nschedule: @daily\n---\n":    "no prompt",
		file("@daily\nschedule: @hourly"): "two schedules",
		file("TZ=UTC"):                    "five fields",
		file("0 0 30 2 *"):                "never comes",
		file("@every 1s"):                 "a minute",
		file("61 * * * *"):                "61",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", text, err, cause)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, schedule := range []string{"*/5 * * * *", "@every 1h", "TZ=UTC 0 0 1 1 1-7", "TZ=", "'"} {
		f.Add(file(schedule))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if routine, err := Parse(text); err == nil && (routine.Prompt == "" || !routine.Schedule.Next(time.Now()).After(time.Now().Add(-time.Second))) {
			t.Fatalf("accepted %+v", routine)
		}
	})
}
